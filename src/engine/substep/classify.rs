//! Sorts a node's pairs into soft contacts and pairs to watch for an impact.

use bumpalo::Bump;

use super::flock::{Rows, resize};
use super::obstacle::Other;
use super::partition::Node;
use super::scene::{Rules, Scene};
use crate::broad::sort::{counts_to_starts, take_place};
use crate::engine::role::Relation;
use crate::engine::tuning::{BLOCK, SKIN, SLEEP_SPEED};
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, Records, dispatch};

/// Two things that the broad phase paired, in lanes.
pub(super) struct Meeting<L: Lanes> {
    pub(super) gap: L::Floats,
    /// By how much the gap would close in this step.
    pub(super) approach: L::Floats,
    /// The smaller radius.
    pub(super) radius: L::Floats,
    pub(super) restitution: L::Floats,
}

impl<L: Lanes> Meeting<L> {
    /// Which get a soft contact: those that neither bounce nor are too fast for one.
    #[inline(always)]
    pub(super) fn is_soft(&self, lanes: L, rules: &Rules) -> L::Mask {
        let (zero, speed, skin) = (
            lanes.splat(0.0),
            self.approach.abs(),
            self.radius * lanes.splat(2.0 * SKIN),
        );
        let too_fast = if rules.settings.continuous {
            self.radius
        } else {
            lanes.splat(f32::INFINITY)
        };
        // An overlap that would take ages to drift apart is pushed out, whatever the threshold.
        let stuck =
            self.gap.lt(-skin) & speed.le(self.radius * lanes.splat(5.0 * SLEEP_SPEED * rules.dt));
        let settling = speed.le(lanes.splat(rules.bounce_speed * rules.dt))
            & self.gap.le(skin + self.approach.max(zero));
        speed.le(too_fast) & (self.restitution.eq(zero) | settling | stuck)
    }
}

/// Fills `node.watched`, and returns the pairs that get a soft contact, in ascending order.
pub(super) fn classify<'a, 'b>(
    node: &mut Node,
    rows: &Rows<'_>,
    pairs: impl Iterator<Item = &'b [[u32; 2]]> + Clone,
    scene: &Scene<'_>,
    arena: &'a Bump,
) -> &'a mut [[u32; 2]] {
    let room = pairs.clone().map(<[_]>::len).sum::<usize>() + MAX_WIDTH;
    let [a, b, soft_a, soft_b] = [(); 4].map(|()| arena.alloc_slice_fill_copy(room, 0_u32));
    let (start, mut len) = (rows.start as u32, 0);
    for pairs in pairs {
        for ((a, b), pair) in a[len..].iter_mut().zip(&mut b[len..]).zip(pairs) {
            (*a, *b) = (pair[0] - start, pair[1] - start);
        }
        len += pairs.len();
    }
    if !scene.bodies.all_plain() {
        len = keep_colliding(node, [a, b], len, scene);
    }
    let (soft, watched) = dispatch!(scene.rules.simd, |lanes| sift(
        lanes,
        [a, b],
        len,
        [soft_a, soft_b],
        rows,
        scene.rules
    ));
    for (list, rows) in node.watched.iter_mut().zip([a, b]) {
        resize(list, watched.next_multiple_of(MAX_WIDTH));
        list[..watched].copy_from_slice(&rows[..watched]);
        list[watched..].fill(0);
    }
    ascending(&soft_a[..soft], &soft_b[..soft], rows.len, arena)
}

/// Moves the pairs that collide to the front, and returns their count.
fn keep_colliding(
    node: &mut Node,
    [a, b]: [&mut [u32]; 2],
    len: usize,
    scene: &Scene<'_>,
) -> usize {
    let mut kept = 0;
    for pair in 0..len {
        let role = |row: u32| scene.role(node.start + row as usize);
        match role(a[pair]).relation(role(b[pair])) {
            Relation::Collide => {
                (a[kept], b[kept]) = (a[pair], b[pair]);
                kept += 1;
            }
            Relation::Sense if scene.rules.events => {
                node.sensed.push((a[pair], Other::Peer(b[pair])))
            }
            Relation::Sense | Relation::Ignore => {}
        }
    }
    kept
}

/// Writes the soft pairs to `soft`, and the watched ones over `pairs`. Returns the two counts.
#[inline(always)]
fn sift<L: Records>(
    lanes: L,
    pairs: [&mut [u32]; 2],
    len: usize,
    soft: [&mut [u32]; 2],
    rows: &Rows<'_>,
    rules: &Rules,
) -> (usize, usize) {
    let ([a, b], [soft_a, soft_b], mut softs, mut watched) = (pairs, soft, 0, 0);
    let flights = rows.flights();
    for first in (0..len).step_by(L::WIDTH) {
        let [
            [ax, ay, a_radius, a_bounce],
            [bx, by, b_radius, b_bounce],
            [a_dx, a_dy, ..],
            [b_dx, b_dy, ..],
        ] = flights.of_pairs(lanes, &a[first..], &b[first..]);
        let (x, y) = (bx - ax, by - ay);
        let distance = (x * x + y * y).sqrt();
        let meeting = Meeting::<L> {
            gap: distance - (a_radius + b_radius),
            approach: ((a_dx - b_dx) * x + (a_dy - b_dy) * y) / distance.max(lanes.splat(1e-19)),
            radius: a_radius.min(b_radius),
            restitution: a_bounce.min(b_bounce),
        };
        let travel = (a_dx * a_dx + a_dy * a_dy).sqrt() + (b_dx * b_dx + b_dy * b_dy).sqrt();
        let near = meeting
            .gap
            .le(travel + (a_radius + b_radius) * lanes.splat(SKIN));
        let (is_soft, real) = (
            near & meeting.is_soft(lanes, rules),
            lanes.first(len - first),
        );
        let (to_solve, to_watch) = (real & is_soft, real & !is_soft);
        let (a_rows, b_rows) = (lanes.load_ints(&a[first..]), lanes.load_ints(&b[first..]));
        a_rows.compress(to_solve).store(&mut soft_a[softs..]);
        b_rows.compress(to_solve).store(&mut soft_b[softs..]);
        a_rows.compress(to_watch).store(&mut a[watched..]);
        b_rows.compress(to_watch).store(&mut b[watched..]);
        softs += to_solve.count();
        watched += to_watch.count();
    }
    (softs, watched)
}

/// Sorting makes the contacts' order independent of the broad phase.
fn ascending<'a>(a: &[u32], b: &[u32], rows: usize, arena: &'a Bump) -> &'a mut [[u32; 2]] {
    let pairs = arena.alloc_slice_fill_iter(a.iter().zip(b).map(|(&a, &b)| [a, b]));
    if rows > BLOCK || pairs.len() < BLOCK / 4 {
        pairs.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        return pairs;
    }
    let mut cursors = [[0_u32; BLOCK]; 2];
    for pair in &*pairs {
        cursors[0][pair[0] as usize % BLOCK] += 1;
        cursors[1][pair[1] as usize % BLOCK] += 1;
    }
    for counts in &mut cursors {
        counts_to_starts(counts);
    }
    let mut deal = |end: usize, from: &[[u32; 2]], to: &mut [[u32; 2]]| {
        for &pair in from {
            to[take_place(&mut cursors[end][pair[end] as usize % BLOCK])] = pair;
        }
    };
    let spare = arena.alloc_slice_copy(pairs);
    deal(1, pairs, spare);
    deal(0, spare, pairs);
    pairs
}
