// What both halves of a pass of the sort share. A workgroup takes a stretch of the keys, in rounds of
// one for each thread. There are as many digits as threads.

struct Parameters {
    len: u32,
    rounds: u32,
    groups: u32,
    shift: u32,
}

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> keys: array<u32>;
// By workgroup, then by digit.
@group(0) @binding(2) var<storage, read_write> counts: array<u32>;

fn digit_of(key: u32) -> u32 {
    return (key >> given.shift) % GROUP;
}
