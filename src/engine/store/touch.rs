//! Two things that touched during a step, singly and in lanes.

use bumpalo::Bump;

use crate::count::Components;
use crate::engine::model::{BodyId, ContactEvent, Phase, ShapeId, Target};
use crate::engine::space::Space;
use crate::simd::{MAX_WIDTH, ones};

/// Marks a shape's handle. No table has so many entries.
const SHAPE: u64 = 1 << 31;

/// Two things that touched during a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch<S: Space> {
    /// The bits of the two handles. Of two bodies, the lower is first.
    pub(super) key: [u64; 2],
    pub(crate) point: S::Vector,
    /// Toward the second.
    pub(crate) normal: S::Vector,
    impulse: f32,
    pub(crate) sensor: bool,
    pub(crate) bounced: bool,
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
            sensor: false,
            bounced: false,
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

    /// Leaves one touch for each pair among those from `start` on, in the order of their first. Gives a
    /// hash table of their positions.
    pub(crate) fn merge_repeats<'a>(
        touches: &mut Vec<Self>,
        start: usize,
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
                touches[table[entry] as usize].merge(&touch);
            }
        }
        touches.truncate(len);
        table
    }

    /// Takes in another touch of the same pair. The harder gives the point and the normal. Touches with no
    /// impulse come in any order, so their bits decide.
    fn merge(&mut self, other: &Self) {
        let bits = |touch: &Self| {
            touch
                .point
                .components()
                .chain(touch.normal.components())
                .map(f32::to_bits)
        };
        let harder = other.impulse.total_cmp(&self.impulse);
        if harder.then_with(|| bits(self).cmp(bits(other))).is_gt() {
            (self.point, self.normal) = (other.point, other.normal);
        }
        self.impulse += other.impulse;
        self.bounced |= other.bounced;
    }

    pub(super) fn event(&self, phase: Phase) -> ContactEvent<S> {
        let (body, other) = self.pair();
        let impulse = if phase == Phase::Begin {
            self.impulse.min(f32::MAX)
        } else {
            0.0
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
