// Writes the boxes in their sorted order, as integers.

@group(0) @binding(0) var<uniform> len: u32;
@group(0) @binding(1) var<storage> columns: array<u32>;
@group(0) @binding(2) var<storage> rows: array<u32>;
@group(0) @binding(3) var<storage, read_write> boxes: array<Box>;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < len {
        var box = Box();
        for (var axis = 0u; axis < D; axis++) {
            box.low[axis] = ordered(columns[axis * len + rows[id.x]]);
            box.high[axis] = ordered(columns[(D + axis) * len + rows[id.x]]);
        }
        boxes[id.x] = box;
    }
}
