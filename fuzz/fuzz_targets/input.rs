//! Any bytes are read to their end, as either game and in every form.

#![no_main]

use flipzuma::input::{Form, Game, Next, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first byte picks the game and the form.
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let games = [Game::Flip, Game::Zuma { collapse: false }, Game::Zuma { collapse: true }];
    let form = Form::ALL.get(usize::from(choice / 3 % 12)).copied().unwrap_or_default();
    let (mut reader, mut records) = (Reader::new(bytes, games[usize::from(choice % 3)], form), 0);
    loop {
        match reader.poll() {
            Next::Record(_) => records += 1,
            Next::NeedsInput if reader.fill().is_ok() => {}
            Next::NeedsInput | Next::End => break,
        }
    }
    assert!(records <= bytes.len() + 1);
});
