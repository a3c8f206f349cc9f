//! Fuzzes the essay reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| sente_fuzz::read_essay(input));
