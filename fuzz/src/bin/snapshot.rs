#![no_main]

#[path = "../../../src/engine/snapshot/digest.rs"]
mod digest;

use marbles::{Snapshot, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Snapshot::from_bytes(bytes);
    // With its checksum put right, a mutation reaches the decoder.
    let Some((content, _)) = bytes.split_last_chunk::<8>() else {
        return;
    };
    let sealed = [content, &digest::Digest::of_bytes(content).to_le_bytes()].concat();
    if let Ok(snapshot) = Snapshot::from_bytes(&sealed) {
        let mut world = World::default();
        world.restore(&snapshot);
        let dt = world.last_dt().unwrap_or(1.0 / 60.0);
        marbles_fuzz::exercise(world, dt);
    }
});
