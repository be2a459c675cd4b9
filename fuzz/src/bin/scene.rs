#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A scene that names another file would send the reader anywhere on the disk.
    if String::from_utf8_lossy(bytes).contains("bodies_file") {
        return;
    }
    if let Some((world, dt)) = marbles::fuzz::scene_file(marbles_fuzz::file_with(bytes).path()) {
        marbles_fuzz::exercise(world, dt);
    }
});
