//! The part of a packed page that smaller limits need.

use super::packed::{self, Group, Groups, HEAD_WORDS};

/// The packed page with only the plans of up to `balls` balls in play. They come first in each
/// skeleton, so the others are dropped without being unpacked. `None` if the words are no page.
pub fn up_to_balls(words: &[u32], balls: usize) -> Option<Vec<u32>> {
    let mut kept = Vec::new();
    for (_, Groups { start, count }) in packed::skeletons(words)? {
        let (groups, singles) = words[start as usize..].split_at(count as usize);
        let fits = |group: &&u32| Group(**group).totals().balls() as usize <= balls;
        let groups = &groups[..groups.iter().take_while(fits).count()];
        let plans: usize = groups.iter().map(|&group| Group(group).plans()).sum();
        if plans > 0 {
            let key = &words[start as usize - HEAD_WORDS..start as usize - 1];
            kept.extend(
                [key, &[groups.len() as u32], groups, &singles[..plans.div_ceil(2)]].concat(),
            );
        }
    }
    Some(kept)
}
