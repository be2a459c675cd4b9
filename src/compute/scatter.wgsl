// Moves each key, with its row, to after those with a lower digit and the earlier ones with the same.

@group(0) @binding(3) var<storage> rows: array<u32>;
@group(0) @binding(4) var<storage, read_write> to_keys: array<u32>;
@group(0) @binding(5) var<storage, read_write> to_rows: array<u32>;

const WORDS = GROUP / 32u;

// The next place for each digit, and a bit for each thread that holds it in this round.
var<workgroup> next: array<u32, GROUP>;
var<workgroup> holders: array<atomic<u32>, WORDS * GROUP>;

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    var total = 0u;
    var before = 0u;
    for (var other = 0u; other < given.groups; other++) {
        let count = counts[other * GROUP + thread];
        total += count;
        before += select(0u, count, other < group.x);
    }
    next[thread] = total;
    workgroupBarrier();
    for (var digit = 0u; digit < thread; digit++) {
        before += next[digit];
    }
    workgroupBarrier();
    next[thread] = before;

    let own_word = thread / 32u;
    let own_bit = 1u << (thread % 32u);
    for (var turn = 0u; turn < given.rounds; turn++) {
        let index = (group.x * given.rounds + turn) * GROUP + thread;
        let key = keys[min(index, given.len - 1u)];
        let digit = digit_of(key);
        if index < given.len {
            atomicOr(&holders[own_word * GROUP + digit], own_bit);
        }
        workgroupBarrier();
        if index < given.len {
            var place = next[digit] + countOneBits(atomicLoad(&holders[own_word * GROUP + digit]) & (own_bit - 1u));
            for (var word = 0u; word < own_word; word++) {
                place += countOneBits(atomicLoad(&holders[word * GROUP + digit]));
            }
            to_keys[place] = key;
            to_rows[place] = rows[index];
        }
        workgroupBarrier();
        for (var word = 0u; word < WORDS; word++) {
            next[thread] += countOneBits(atomicExchange(&holders[word * GROUP + thread], 0u));
        }
        workgroupBarrier();
    }
}
