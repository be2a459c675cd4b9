//! Makes the soft contacts between the bodies of a flock, and remembers their loads.

use std::hint::select_unpredictable;

use bumpalo::Bump;

use super::batch::{Batch, Partner, Side};
use super::classify::classify;
use super::colour::{deal, pad};
use super::flock::{HELD, Rows};
use super::partition::{Buckets, Node, Visit, walk};
use super::scene::{Rules, Scene};
use super::{anchors, solve};
use crate::engine::limits::HUGE;
use crate::engine::tuning::PUSH_OUT;
use crate::simd::{Floats, MAX_WIDTH, Mask, Records, dispatch};

/// Fills each node's batches and its list of pairs to watch, and warm-starts the batches.
#[inline(never)]
pub(super) fn prepare(
    nodes: &mut [Node],
    rows: &mut Rows<'_>,
    buckets: Option<&Buckets>,
    scene: &Scene<'_>,
) {
    walk(nodes, rows, scene, &|visit, node, rows| {
        if visit == Visit::Block {
            scene.stream(rows.place);
            scene.stream(rows.path);
        }
        if visit != Visit::Up {
            prepare_node(node, rows, buckets, scene);
        }
        if visit != Visit::Down {
            solve::start(visit, node, rows, scene);
        }
    });
}

fn prepare_node(
    node: &mut Node,
    rows: &mut Rows<'_>,
    buckets: Option<&Buckets>,
    scene: &Scene<'_>,
) {
    let arena = scene.arena();
    if let Some(buckets) = buckets {
        let soft = classify(node, rows, buckets.of(rows), scene, &arena);
        prepare_pairs(node, rows, soft, scene, &arena);
    }
    anchors::prepare(node, rows, scene, &arena);
    node.totals.clear();
    if scene.rules.events {
        node.totals
            .resize(node.pairs.len() + node.surfaces.len(), [0.0; MAX_WIDTH]);
    }
}

fn prepare_pairs(
    node: &mut Node,
    rows: &mut Rows<'_>,
    pairs: &[[u32; 2]],
    scene: &Scene<'_>,
    arena: &Bump,
) {
    node.contacts += pairs.len();

    let (len, h) = (rows.len, scene.rules.h);
    let (serials, place) = (
        &scene.bodies.columns.serial[scene.first_slot + rows.start..][..len],
        &rows.place[..len],
    );
    let support = &mut rows.support[..len];
    deal(
        pairs,
        &mut rows.colours[..len],
        &mut node.pairs,
        arena,
        #[inline(always)]
        |pair, batch, lane| {
            let [i, j] = pairs[pair].map(|row| row as usize);
            // The smaller body remembers the load, or else the older.
            let rank = |row: usize| u64::from(place[row].0[2].to_bits()) << 1;
            let i_remembers = rank(i) < rank(j) + u64::from(serials[i] < serials[j]);
            let a = select_unpredictable(i_remembers, i, j);
            (support[i], support[j]) = (HELD, HELD);
            (batch.a[lane], batch.side.b[lane]) = (a as u32, (i ^ j ^ a) as u32);
        },
    );
    // A loop of its own, short enough that many of its cache misses overlap.
    if pairs.len() > len / 2 {
        scene.stream(rows.warm);
    }
    let (warm, warm_len) = (&rows.warm[..len], &rows.warm_len[..len]);
    for batch in &mut node.pairs {
        pad(&mut batch.a, batch.len);
        pad(&mut batch.side.b, batch.len);
        for lane in 0..MAX_WIDTH {
            let (a, b) = (batch.a[lane] as usize, batch.side.b[lane] as usize);
            batch.start_from(lane, warm[a].load(warm_len[a], serials[b] as u32), h);
        }
    }
    dispatch!(scene.rules.simd, |lanes| {
        for batch in &mut node.pairs {
            measure(lanes, batch, rows, scene.rules);
        }
    });
}

/// Stores the loads of a node's contacts with their bodies.
pub(super) fn remember(node: &Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    remember_batches(&node.surfaces, node, rows, scene);
    remember_batches(&node.pairs, node, rows, scene);
}

fn remember_batches<S: Side>(
    batches: &[Batch<S>],
    node: &Node,
    rows: &mut Rows<'_>,
    scene: &Scene<'_>,
) {
    let (serials, per_h) = (
        &scene.bodies.columns.serial[scene.first_slot + rows.start..],
        1.0 / scene.rules.h,
    );
    for batch in batches {
        let mut loads = batch.impulse;
        loads
            .as_flattened_mut()
            .iter_mut()
            .for_each(|load| *load = (*load * per_h).clamp(-HUGE, HUGE));
        for lane in 0..batch.len.min(MAX_WIDTH) {
            let other = match batch.side.bodies() {
                Ok(partner) => serials[partner.b[lane] as usize],
                Err(surface) => node.anchors[surface.anchor[lane] as usize].serial,
            };
            let row = batch.a[lane] as usize;
            rows.warm[row].remember(
                &mut rows.warm_len[row],
                other as u32,
                [loads[0][lane], loads[1][lane]],
            );
        }
    }
}

/// Takes each normal where the two paths first touch, or else come closest. The line across it
/// then never stops a pair that would have missed.
#[inline(always)]
fn measure<L: Records>(lanes: L, batch: &mut Batch<Partner>, rows: &Rows<'_>, rules: &Rules) {
    let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
    for lane in (0..batch.len).step_by(L::WIDTH) {
        let (a, b) = (&batch.a[lane..], &batch.side.b[lane..]);
        let ([ax, ay, a_radius, _], [bx, by, b_radius, _]) =
            (lanes.gather(rows.place, a), lanes.gather(rows.place, b));
        let ([a_dx, a_dy, _, a_grip], [b_dx, b_dy, _, b_grip]) =
            (lanes.gather(rows.path, a), lanes.gather(rows.path, b));

        // In units of the two radii, so that fourth powers stay in range at any scale.
        let reach = a_radius + b_radius;
        let unit = one / reach;
        let (x, y, dx, dy) = (
            (bx - ax) * unit,
            (by - ay) * unit,
            (b_dx - a_dx) * unit,
            (b_dy - a_dy) * unit,
        );
        let (approach, pace, excess) = (-(x * dx + y * dy), dx * dx + dy * dy, x * x + y * y - one);
        let discriminant = approach * approach - pace * excess;
        let hits = discriminant.gt(zero);
        let time = hits.select(excess, approach)
            / hits.select(approach + discriminant.max(zero).sqrt(), pace);
        let time = (approach.gt(zero) & excess.gt(zero)).select(time.max(zero).min(one), zero);
        let (then_x, then_y) = (x + dx * time, y + dy * time);
        let squared = then_x * then_x + then_y * then_y;
        let (distinct, scale) = (squared.gt(lanes.splat(1e-30)), one / squared.sqrt());
        let (nx, ny) = (
            distinct.select(then_x * scale, one),
            distinct.select(then_y * scale, zero),
        );
        let gap = (x * nx + y * ny - one) * reach;

        nx.store(&mut batch.normal[0][lane..]);
        ny.store(&mut batch.normal[1][lane..]);
        gap.store(&mut batch.first_gap[lane..]);
        gap.store(&mut batch.gap[lane..]);
        a_grip.min(b_grip).store(&mut batch.friction[lane..]);
        (a_radius * lanes.splat(PUSH_OUT))
            .max(lanes.splat(rules.push_out))
            .store(&mut batch.push_out[lane..]);
    }
}
