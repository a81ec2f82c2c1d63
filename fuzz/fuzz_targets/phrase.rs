#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| _ = creqlint::fuzz_phrase(text));
