// Writes the nodes of one depth, each around its children.

struct Parameters {
    depth: u32,
    children: u32,
    are_leaves: u32,
}

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> boxes: array<Box>;
@group(0) @binding(2) var<storage, read_write> nodes: array<Box>;

fn child(index: u32) -> Box {
    if given.are_leaves == 1u {
        return boxes[index];
    }
    return nodes[first_node(given.depth + 1u) + index];
}

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let width = select(4u, LEAF, given.are_leaves == 1u);
    let first = id.x * width;
    if first < given.children {
        var bounds = child(first);
        for (var index = first + 1u; index < min(first + width, given.children); index++) {
            let other = child(index);
            bounds = Box(min(bounds.low, other.low), max(bounds.high, other.high));
        }
        nodes[first_node(given.depth) + id.x] = bounds;
    }
}
