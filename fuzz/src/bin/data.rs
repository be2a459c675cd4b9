#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    marbles_fuzz::read_body_file(&[b"title\n1 atom types\n", bytes].concat());
});
