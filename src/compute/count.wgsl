// Counts each digit in a workgroup's keys.

var<workgroup> tally: array<atomic<u32>, GROUP>;

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    for (var turn = 0u; turn < given.rounds; turn++) {
        let index = (group.x * given.rounds + turn) * GROUP + thread;
        if index < given.len {
            atomicAdd(&tally[digit_of(keys[index])], 1u);
        }
    }
    workgroupBarrier();
    counts[group.x * GROUP + thread] = atomicLoad(&tally[thread]);
}
