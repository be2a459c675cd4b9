// Walks the tree from any leaf onward. It needs no stack, so a leaf's number is all that a pause must keep.
// The parameters have the tree's `len` and `height`.

@group(0) @binding(1) var<storage> boxes: array<Box>;
@group(0) @binding(2) var<storage> nodes: array<Box>;
@group(0) @binding(3) var<storage> rows: array<u32>;

const NONE = 0xffffffffu;

// The node that starts at a leaf, and stands so many levels above it.
struct Walk {
    leaf: u32,
    level: u32,
}

fn walk_from(leaf: u32) -> Walk {
    return Walk(leaf, min(countTrailingZeros(leaf) / 2u, given.height));
}

fn has_ended(walk: Walk) -> bool {
    return walk.leaf * LEAF >= given.len;
}

// Tests one node, and goes into it or past it. Gives its number if it is a leaf that the query meets.
fn advance(walk: ptr<function, Walk>, query: Box) -> u32 {
    let at = *walk;
    let meets = overlaps(nodes[first_node(given.height - at.level) + (at.leaf >> (2u * at.level))], query);
    if meets && at.level > 0u {
        (*walk).level--;
        return NONE;
    }
    *walk = walk_from(at.leaf + (1u << (2u * at.level)));
    return select(NONE, at.leaf, meets);
}
