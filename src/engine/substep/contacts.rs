//! Makes the soft contacts between the bodies of a flock, and remembers their loads.

use bumpalo::Bump;

use super::batch::{Batch, Partner, Side};
use super::classify::classify;
use super::colour::deal;
use super::flock::{Flights, HELD, Rows, resize};
use super::partition::{Buckets, Node, Visit, walk};
use super::scene::{Rules, Scene};
use super::{anchors, solve};
use crate::engine::limits::HUGE;
use crate::engine::tuning::PUSH_OUT;
use crate::simd::{Floats, Ints, MAX_WIDTH, Mask, Records, dispatch, ones};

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

    let (hands, support) = (deal(pairs, rows.colours, arena), &mut *rows.support);
    resize(&mut node.pairs, hands.len());
    for (batch, hand) in node.pairs.iter_mut().zip(hands) {
        batch.len = hand.len;
        for (lane, &contact) in hand.contacts.iter().enumerate() {
            [batch.a[lane], batch.side.b[lane]] = pairs[contact as usize];
        }
    }
    for &row in pairs.as_flattened() {
        support[row as usize] = HELD;
    }
    if pairs.len() > rows.len / 2 {
        scene.stream(rows.warm);
    }
    let serials = &scene.bodies.columns.serial[scene.first_slot + rows.start..][..rows.len];
    dispatch!(scene.rules.simd, |lanes| {
        let flights = rows.flights();
        for batch in &mut node.pairs {
            measure(lanes, batch, flights, serials, scene.rules);
        }
        // A loop of its own, short enough that many of its cache misses overlap.
        let (warm, warm_len) = (&rows.warm[..serials.len()], &rows.warm_len[..serials.len()]);
        for batch in &mut node.pairs {
            for lane in 0..MAX_WIDTH {
                let (a, b) = (batch.a[lane] as usize, batch.side.b[lane] as usize);
                [batch.impulse[0][lane], batch.impulse[1][lane]] =
                    warm[a].load(warm_len[a], serials[b] as u32);
            }
            batch.loads_to_impulses(scene.rules.h);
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
    let (warm, warm_len) = (&mut *rows.warm, &mut rows.warm_len[..rows.len]);
    let warm = &mut warm[..warm_len.len()];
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
            warm[row].remember(
                &mut warm_len[row],
                other as u32,
                [loads[0][lane], loads[1][lane]],
            );
        }
    }
}

/// Takes each normal where the two paths first touch, or else come closest. The line across it
/// then never stops a pair that would have missed.
#[inline(always)]
fn measure<L: Records>(
    lanes: L,
    batch: &mut Batch<Partner>,
    flights: Flights<'_>,
    serials: &[u64],
    rules: &Rules,
) {
    let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
    for lane in (0..MAX_WIDTH).step_by(L::WIDTH) {
        let (a, b) = (&mut batch.a[lane..], &mut batch.side.b[lane..]);
        let [
            [ax, ay, a_radius, _],
            [bx, by, b_radius, _],
            [a_dx, a_dy, _, a_grip],
            [b_dx, b_dy, _, b_grip],
        ] = flights.of_pairs(lanes, a, b);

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

        let swapped = put_owner_first(lanes, [a, b], [a_radius, b_radius], serials);
        swapped.select(-nx, nx).store(&mut batch.normal[0][lane..]);
        swapped.select(-ny, ny).store(&mut batch.normal[1][lane..]);
        gap.store(&mut batch.first_gap[lane..]);
        gap.store(&mut batch.gap[lane..]);
        a_grip.min(b_grip).store(&mut batch.friction[lane..]);
        (a_radius.min(b_radius) * lanes.splat(PUSH_OUT))
            .max(lanes.splat(rules.push_out))
            .store(&mut batch.push_out[lane..]);
    }
}

/// Makes `a` the body that remembers the load: the smaller, or else the older. Returns the lanes
/// in which that swapped the two.
#[inline(always)]
fn put_owner_first<L: Records>(
    lanes: L,
    [a, b]: [&mut [u32]; 2],
    [a_radius, b_radius]: [L::Floats; 2],
    serials: &[u64],
) -> L::Mask {
    let mut b_is_older = 0;
    for lane in ones(a_radius.eq(b_radius).bits()) {
        b_is_older |= u32::from(serials[b[lane] as usize] < serials[a[lane] as usize]) << lane;
    }
    let swapped = b_radius.lt(a_radius) | lanes.mask(b_is_older);
    let (a_rows, b_rows) = (
        lanes.load_ints(a).to_floats(),
        lanes.load_ints(b).to_floats(),
    );
    swapped.select(b_rows, a_rows).to_bits().store(a);
    swapped.select(a_rows, b_rows).to_bits().store(b);
    swapped
}
