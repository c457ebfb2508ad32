//! Any bytes are read to their end, as either game and in every form.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert!(flipzuma::hooks::read_input(bytes) <= bytes.len());
});
