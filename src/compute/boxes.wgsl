// Boxes as integers. WGSL may flush, fuse and reorder floats, but its integers are exact.

struct Box {
    low: Ints,
    high: Ints,
}

// The boxes in a leaf of the tree. Any other node has four children.
const LEAF = 8u;

// A number that orders as the float with these bits does. Both zeros give 0.
fn ordered(bits: u32) -> i32 {
    let size = i32(bits & 0x7fffffffu);
    return select(size, -size, bits > 0x7fffffffu);
}

fn overlaps(a: Box, b: Box) -> bool {
    return all((a.low <= b.high) & (b.low <= a.high));
}

// The nodes are stored by depth, from the root.
fn first_node(depth: u32) -> u32 {
    return 0x55555555u & ((1u << (2u * depth)) - 1u);
}
