//! Solves some slices of a layer, from the candidates that the phase before has sorted out.

use super::{SLICE_BITS, bounds_of, limits_of};
use crate::error::{Error, Result};
use crate::format::Header;
use crate::support::simd::InstructionSet;
use crate::tablebase::writing::{Contents, blocks, plain_blocks};
use crate::tasks::workflow::Subtask;
use crate::tasks::workflow::schedule::Sweep;
use crate::zuma::Rule;
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::generate::shuffle::Gather;
use crate::zuma::generate::unit::slice_count;
use crate::zuma::index::page::Page;
use crate::zuma::index::width::Width;
use std::ops::Range;

/// The slices of one part of a sweep.
pub fn slices_of(width: Width, sweep: Sweep, part: usize, parts: usize) -> Range<usize> {
    sweep.slices(slice_count(width, sweep.layer.runs), part, parts)
}

pub fn solve<const W: usize>(subtask: &Subtask<'_>, sweep: Sweep) -> Result<()> {
    let layer = sweep.layer;
    let (limits, bounds) = (limits_of(subtask.plan())?, bounds_of(subtask.plan(), layer)?);
    let slices = slices_of(Width::of_words(W), sweep, subtask.part(), subtask.phase().parts);
    let slice_of = |key: u64| (key % (1 << SLICE_BITS)) as usize;
    // For each slice, the file and the block of each of its parcels.
    let (mut files, mut parcels) = (Vec::new(), vec![Vec::new(); slices.len()]);
    for file in subtask.all_inputs() {
        let mut file = file?;
        file.reader.retain(|key| slices.contains(&slice_of(key)));
        for block in 0..file.reader.blocks() {
            let slice = slice_of(file.reader.keys_of(block).start);
            parcels[slice - slices.start].push((files.len(), block));
        }
        files.push(file);
    }

    // Only the layers of a table need their census.
    let is_kept = bounds.rule == Rule::Exact && layer.balls as usize == limits.balls();
    let (instructions, hands) =
        (InstructionSet::best(), is_kept.then(|| Hands::<W>::up_to(limits.max_hand())));
    let mut expander = hands.as_ref().map(|hands| Expander::new(hands, limits, instructions));
    let (mut gather, mut words) = (Gather::<W>::new(bounds, instructions), Vec::new());
    let (mut output, mut contents) = (subtask.output()?, Contents::default());
    for parcels in parcels {
        let words_of = |&(file, block): &(usize, usize)| files[file].reader.bytes_of(block) / 4;
        words.resize(parcels.iter().map(words_of).sum(), 0);
        let mut rest = &mut words[..];
        for parcel @ &(file, block) in &parcels {
            let own = rest.split_off_mut(..words_of(parcel)).unwrap_or_default();
            files[file]
                .read(|reader| reader.read_block_into(block, bytemuck::cast_slice_mut(own)))?;
        }
        let candidates = Page::from_words(words);
        let page = gather.solve(&candidates);
        words = candidates.into_words();
        let (solved, more) = match &mut expander {
            Some(expander) => blocks(&page, limits, expander, instructions)
                .map_err(Error::io("write", subtask.plan().table.as_ref()))?,
            None => (plain_blocks(&page, instructions), Contents::default()),
        };
        contents.add(&more);
        solved.into_iter().try_for_each(|block| output.append(block))?;
    }
    output.publish(contents.header(&Header::default()))
}
