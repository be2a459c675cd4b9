#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    marbles_fuzz::read_named(&[&[0; 256], bytes].concat(), ".aabbs");
});
