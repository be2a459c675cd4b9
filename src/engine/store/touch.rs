//! Two things that touched during a step, singly and in lanes.

use bumpalo::Bump;

use crate::count::Components;
use crate::engine::model::{BodyId, ContactEvent, Phase, ShapeId, Target};
use crate::engine::space::Space;
use crate::geometry::Euclidean;
use crate::simd::{MAX_WIDTH, ones};

/// Marks a shape's handle. No table has so many entries.
const SHAPE: u64 = 1 << 31;

/// Walls of one shape whose normals have a greater cosine are one surface, with a seam between them.
pub(crate) const SAME_SURFACE: f32 = 0.9;

/// The share of a step within which the impacts of a pair are one blow, as when a wedged body rattles.
const INSTANT: f32 = 1e-3;

/// Two things that touched during a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch<S: Space> {
    /// The bits of the two handles. Of two bodies, the lower is first.
    pub(super) key: [u64; 2],
    pub(crate) point: S::Vector,
    /// Toward the second.
    pub(crate) normal: S::Vector,
    pub(crate) impulse: f32,
    /// That of the approach, and the share of the step before it ended. Each is NaN while it is not known.
    pub(crate) speed: f32,
    pub(crate) time: f32,
    pub(crate) sensor: bool,
    /// Whether it has an event even if the two touched before.
    pub(crate) is_blow: bool,
    /// Whether all those are final.
    pub(crate) is_measured: bool,
}

impl<S: Space> Touch<S> {
    /// Of solid things, in either order.
    #[inline]
    pub(crate) fn new(
        body: BodyId,
        other: Target,
        point: S::Vector,
        normal: S::Vector,
        impulse: f32,
    ) -> Self {
        let (key, sign) = match other {
            Target::Body(other) => {
                let (own, others) = (body.to_bits(), other.to_bits());
                std::hint::select_unpredictable(
                    other.0.index < body.0.index,
                    ([others, own], -1.0),
                    ([own, others], 1.0),
                )
            }
            Target::Shape(id) => ([body.to_bits(), id.to_bits() | SHAPE], 1.0),
        };
        Self {
            key,
            point,
            normal: normal * sign,
            impulse,
            speed: f32::NAN,
            time: f32::NAN,
            sensor: false,
            is_blow: false,
            is_measured: false,
        }
    }

    pub(crate) fn pair(&self) -> (BodyId, Target) {
        let other = match self.key[1] {
            bits if bits & SHAPE == 0 => Target::Body(BodyId::from_bits(bits)),
            bits => Target::Shape(ShapeId::from_bits(bits & !SHAPE)),
        };
        (BodyId::from_bits(self.key[0]), other)
    }

    /// The pair as each of its bodies sees it.
    pub(crate) fn both_pairs(&self) -> impl Iterator<Item = (BodyId, Target)> + use<S> {
        let (body, other) = self.pair();
        let mirrored = match other {
            Target::Body(other) => Some((other, Target::Body(body))),
            Target::Shape(_) => None,
        };
        [(body, other)].into_iter().chain(mirrored)
    }

    /// Leaves one touch for each pair among those from `start` on, in the order of their first. Of several
    /// blows it leaves the last, and adds the others to `earlier`. Gives a hash table of their positions.
    pub(crate) fn merge_repeats<'a>(
        touches: &mut Vec<Self>,
        start: usize,
        earlier: &mut Vec<Self>,
        arena: &'a Bump,
    ) -> &'a [u32] {
        let (table, mut len) = (
            arena.alloc_slice_fill_copy((4 * (touches.len() - start)).next_power_of_two(), VACANT),
            start,
        );
        for index in start..touches.len() {
            let touch = touches[index];
            let entry = entry_of(table, touches, touch.key);
            if table[entry] == VACANT {
                (table[entry], touches[len]) = (len as u32, touch);
                len += 1;
            } else {
                earlier.extend(touches[table[entry] as usize].merge(touch));
            }
        }
        touches.truncate(len);
        table
    }

    /// Takes in another touch of the same pair, and returns the earlier if they are two blows.
    ///
    /// Else a blow, or what is timed, or the harder gives the point and the normal. Touches with no impulse come in any
    /// order, so the first and then their bits decide.
    fn merge(&mut self, mut other: Self) -> Option<Self> {
        let bits = |touch: &Self| {
            touch
                .point
                .components()
                .chain(touch.normal.components())
                .map(f32::to_bits)
        };
        let is_one_surface = self.normal.dot(other.normal) > SAME_SURFACE;
        let comes_later = (self.time - other.time).abs() > INSTANT;
        if self.is_blow && other.is_blow && (comes_later || !is_one_surface) {
            if other.time.total_cmp(&self.time).is_ge() {
                std::mem::swap(self, &mut other);
            }
            return Some(other);
        }
        let rank = |touch: &Self| (touch.is_blow, !touch.time.is_nan());
        let order = (rank(&other).cmp(&rank(self))).then(other.impulse.total_cmp(&self.impulse));
        if (order.then(self.time.total_cmp(&other.time)))
            .then_with(|| bits(self).cmp(bits(&other)))
            .is_gt()
        {
            std::mem::swap(self, &mut other);
        }
        // What bears a body elsewhere is no part of a blow.
        if is_one_surface || !self.is_blow {
            self.impulse += other.impulse;
        }
        None
    }

    pub(super) fn event(&self, phase: Phase) -> ContactEvent<S> {
        let (body, other) = self.pair();
        let [impulse, speed, time] = match phase {
            Phase::Begin => [self.impulse, self.speed, self.time].map(|value| value.min(f32::MAX)),
            Phase::End => [0.0; 3],
        };
        let Self {
            point,
            normal,
            sensor,
            ..
        } = *self;
        ContactEvent {
            phase,
            body,
            other,
            point,
            normal,
            impulse,
            speed,
            time,
            sensor,
            body_user: 0,
            other_user: 0,
        }
    }
}

/// Where the soft contacts of a batch touched.
#[derive(Clone, Copy)]
pub(crate) struct TouchLanes<S: Space> {
    pub(crate) points: S::Of<[f32; MAX_WIDTH]>,
    pub(crate) normals: S::Of<[f32; MAX_WIDTH]>,
    /// A bit for each lane that holds a touch.
    pub(crate) touching: u32,
}

impl<S: Space> TouchLanes<S> {
    #[inline(always)]
    pub(crate) fn touch(&self, lane: usize, body: BodyId, other: Target, impulse: f32) -> Touch<S> {
        let vector = |axes: &S::Of<[f32; MAX_WIDTH]>| S::Vector::from_fn(|axis| axes[axis][lane]);
        Touch::new(
            body,
            other,
            vector(&self.points),
            vector(&self.normals),
            impulse,
        )
    }

    /// The touches of two bodies among some `lanes`.
    #[inline(always)]
    pub(crate) fn touches(
        &self,
        lanes: u32,
        pair: impl Fn(usize) -> [BodyId; 2],
        impulse: impl Fn(usize) -> f32,
    ) -> impl Iterator<Item = Touch<S>> {
        ones(self.touching & lanes).map(move |lane| {
            let lane = lane % MAX_WIDTH;
            let [body, other] = pair(lane);
            self.touch(lane, body, Target::Body(other), impulse(lane))
        })
    }
}

const VACANT: u32 = u32::MAX;

/// Where a hash table of positions in `touches` has a key, or would have it.
#[inline]
pub(super) fn entry_of<S: Space>(table: &[u32], touches: &[Touch<S>], key: [u64; 2]) -> usize {
    let hash = (key[0] << 32 ^ key[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut entry = ((u128::from(hash) * table.len() as u128) >> 64) as usize;
    while table[entry] != VACANT && touches[table[entry] as usize].key != key {
        entry = (entry + 1) & (table.len() - 1);
    }
    entry
}
