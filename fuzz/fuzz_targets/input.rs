//! Any bytes are read to their end, as either game and in every form, whole and in pieces.

#![no_main]

use flipzuma::input::{Form, Game, Reader, Record};
use std::io::Read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first byte picks the game and the form, and the second where the bytes are cut.
    let Some((&[choice, cut], bytes)) = bytes.split_first_chunk() else { return };
    let games = [Game::Flip, Game::Zuma { collapse: false }, Game::Zuma { collapse: true }];
    let form = Form::ALL.get(usize::from(choice / 3 % 12)).copied().unwrap_or_default();
    let read = |input: &mut dyn Read| -> Vec<Record> {
        let reader = Reader::new(input, games[usize::from(choice % 3)], form).keep_columns(true);
        reader.map(Result::unwrap).collect()
    };
    let whole = read(&mut &*bytes);
    assert!(whole.len() <= bytes.len() + 1);
    let (start, rest) = bytes.split_at(usize::from(cut).min(bytes.len()));
    assert_eq!(read(&mut start.chain(rest)), whole);
});
