#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| marbles_fuzz::read_mesh(bytes, ".stl"));
