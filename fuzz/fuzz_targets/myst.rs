#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| creqlint::fuzz_myst(text));
