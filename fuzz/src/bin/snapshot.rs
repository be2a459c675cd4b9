#![no_main]

#[path = "../../../src/engine/model/digest.rs"]
mod digest;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    marbles_fuzz::exercise_saved(bytes, None);
    // With its checksum put right, a mutation reaches the decoder.
    let Some((content, _)) = bytes.split_last_chunk::<8>() else {
        return;
    };
    let sealed = [content, &digest::Digest::of_bytes(content).to_le_bytes()].concat();
    marbles_fuzz::exercise_saved(&sealed, None);
});
