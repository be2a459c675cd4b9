// Each thread finds the boxes of a tree that its own box meets. It pauses when the list of pairs is full or
// it has worked long enough, and goes on in the next dispatch.

struct Parameters {
    len: u32,
    height: u32,
    first_row: u32,
    queries: u32,
    first_query_row: u32,
    // A leaf's pairs may start anywhere below this, so the list has room for `LEAF` more.
    capacity: u32,
    resumes: u32,
}

struct Tally {
    claimed: atomic<u32>,
    // The end of the claim that filled the list.
    end: atomic<u32>,
    paused: atomic<u32>,
    leaves: atomic<u32>,
}

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(4) var<storage> queries: array<Box>;
@group(0) @binding(5) var<storage> query_rows: array<u32>;
@group(0) @binding(6) var<storage, read_write> next_leaves: array<u32>;
@group(0) @binding(7) var<storage, read_write> pairs: array<vec2<u32>>;
@group(0) @binding(8) var<storage, read_write> tally: Tally;

// Drivers end a shader that runs for long: Mesa's lavapipe in silence, after 65,535 turns of its loops.
const MOST_NODES = 1024u;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= given.queries {
        return;
    }
    let query = queries[id.x];
    let own_row = given.first_query_row + query_rows[id.x];
    // Within its own tree, a box looks only at the later ones.
    let first = select(0u, id.x + 1u, given.first_query_row == given.first_row);
    var walk = walk_from(select(first / LEAF, next_leaves[id.x], given.resumes == 1u));
    var leaves = 0u;
    for (var tested = 0u; tested < MOST_NODES && !has_ended(walk); tested++) {
        let leaf = advance(&walk, query);
        if leaf == NONE {
            continue;
        }
        leaves++;
        var hits = 0u;
        for (var index = max(first, leaf * LEAF); index < min(given.len, (leaf + 1u) * LEAF); index++) {
            hits |= u32(overlaps(boxes[index], query)) << (index % LEAF);
        }
        if hits == 0u {
            continue;
        }
        var place = atomicAdd(&tally.claimed, countOneBits(hits));
        if place >= given.capacity {
            walk.leaf = leaf;
            break;
        }
        for (; hits != 0u; hits &= hits - 1u) {
            let row = given.first_row + rows[leaf * LEAF + countTrailingZeros(hits)];
            pairs[place] = vec2(min(own_row, row), max(own_row, row));
            place++;
        }
        if place >= given.capacity {
            atomicStore(&tally.end, place);
        }
    }
    next_leaves[id.x] = walk.leaf;
    atomicAdd(&tally.leaves, leaves);
    if !has_ended(walk) {
        atomicStore(&tally.paused, 1u);
    }
}
