//! Parts of a packed page, cut out without unpacking the rest.

use super::packed::{self, Group, Groups, HEAD_WORDS};
use super::width::Width;

/// The packed page with only the plans of up to `balls` balls in play. They come first in each
/// skeleton, so the others are dropped without being unpacked. `None` if the words are no page.
pub fn up_to_balls(words: &[u32], width: Width, balls: usize) -> Option<Vec<u32>> {
    let mut kept = Vec::new();
    for (_, Groups { start, count }) in packed::skeletons(words, width)? {
        let (groups, singles) = words[start as usize..].split_at(count as usize);
        let fits = |group: &&u32| Group(**group).totals().balls() as usize <= balls;
        let groups = &groups[..groups.iter().take_while(fits).count()];
        let plans: usize = groups.iter().map(|&group| Group(group).plans(width)).sum();
        if plans > 0 {
            let key = &words[start as usize - HEAD_WORDS..start as usize - 1];
            kept.extend(
                [key, &[groups.len() as u32], groups, &singles[..plans.div_ceil(2)]].concat(),
            );
        }
    }
    Some(kept)
}

/// The packed page with only the skeletons that are chosen, as each comes up.
pub fn some_skeletons(
    words: &[u32],
    width: Width,
    mut is_chosen: impl FnMut() -> bool,
) -> Option<Vec<u32>> {
    let starts =
        packed::skeletons(words, width)?.into_iter().map(|it| it.1.start as usize - HEAD_WORDS);
    let starts: Vec<usize> = starts.chain([words.len()]).collect();
    let chosen = starts.windows(2).filter(|_| is_chosen());
    Some(chosen.map(|it| &words[it[0]..it[1]]).collect::<Vec<_>>().concat())
}
