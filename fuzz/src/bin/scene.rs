#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A scene that names another file would send the reader anywhere on the disk.
    if String::from_utf8_lossy(bytes).contains("file") {
        return;
    }
    if let Some((saved, dt)) = marbles::fuzz::scene_file(marbles_fuzz::file_with(bytes).path()) {
        assert!(marbles_fuzz::exercise_saved(&saved, Some(dt)));
    }
});
