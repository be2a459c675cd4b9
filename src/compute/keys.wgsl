// Writes a word of each box's key: its class of size, then its place along a Hilbert curve.
// Any keys give a right answer, so floats may round here as they like.

struct Parameters {
    len: u32,
    samples: u32,
    bits: u32,
    word: u32,
    typical: vec3<f32>,
}

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> columns: array<f32>;
@group(0) @binding(2) var<storage> knots: array<vec2<f32>>;
@group(0) @binding(3) var<storage, read_write> keys: array<u32>;
@group(0) @binding(4) var<storage, read_write> rows: array<u32>;

fn cell(axis: u32, corner: f32) -> u32 {
    var below = axis * given.samples;
    var above = below + given.samples - 1u;
    while above - below > 1u {
        let middle = (below + above) / 2u;
        if knots[middle].x <= corner {
            below = middle;
        } else {
            above = middle;
        }
    }
    let start = knots[below];
    let span = knots[above] - start;
    let share = clamp(corner - start.x, 0.0, span.x) / max(span.x, 1e-37);
    return min(u32(start.y + share * span.y), (1u << given.bits) - 1u);
}

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= given.len {
        return;
    }
    if given.word == 0u {
        rows[id.x] = id.x;
    }
    let row = rows[id.x];
    var cells = Ints();
    var exceeds = vec3<bool>();
    for (var axis = 0u; axis < D; axis++) {
        let corner = columns[axis * given.len + row] * 0.5;
        let side = columns[(D + axis) * given.len + row] * 0.5 - corner;
        cells[axis] = i32(cell(axis, corner));
        exceeds |= side / vec3(4.0, 32.0, 512.0) > vec3(given.typical[axis]);
    }
    // Large boxes come last. They then swell no small one's nodes, and are found by the small ones.
    var key = vec2(u32(exceeds.x) + u32(exceeds.y) + u32(exceeds.z), 0u);
    // Each bit reflects or exchanges the finer ones, which leaves a Gray code (Skilling, 2004).
    var parity = 0;
    for (var level = given.bits; level > 0u; level--) {
        let finer = (1 << (level - 1u)) - 1;
        for (var axis = 0u; axis < D; axis++) {
            let bit = (cells[axis] >> (level - 1u)) & 1;
            parity ^= bit;
            key = (key << vec2(1u)) | vec2(u32(parity), key.x >> 31u);
            let exchanged = select((cells[0] ^ cells[axis]) & finer, 0, bit == 1);
            cells[0] ^= exchanged | (bit * finer);
            cells[axis] ^= exchanged;
        }
    }
    keys[id.x] = key[given.word];
}
