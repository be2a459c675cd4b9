//! What both solvers work with. None of it affects a result.

use super::model::{BodyId, Error, LinkId, ShapeId};
use super::store::{Touch, TouchGroup};
use crate::arena::Arena;
use crate::broad::{self, Pairs, Strategy};
use crate::buffer::resize;
use crate::engine::space::Finder;
use crate::engine::space::Space;
use crate::geometry::Precise;
use crate::simd::SimdLevel;

#[derive(Default)]
pub(super) struct Workspace<S: Space> {
    pub(super) simd: SimdLevel,
    pub(super) finder: PairFinder<S>,
    pub(super) arena: Arena,
    /// With events on: one for each of the state's groups of touches, and at least one.
    pub(super) touches: Vec<TouchGroup<S>>,
    /// Those that slices of this step have found.
    pub(super) refined_touches: Vec<Touch<S>>,
    /// The links that may have passed their breaking force in this step, with repeats.
    pub(super) overloaded: Vec<LinkId>,
    pub(super) wall_impulses: Vec<WallImpulse<S>>,
}

/// What the impact of a body gave a shape.
#[derive(Clone, Copy)]
pub(crate) struct WallImpulse<S: Space> {
    pub(super) body: BodyId,
    pub(super) shape: ShapeId,
    pub(super) impulse: Precise<S>,
}

/// A broad phase and its latest pairs.
pub(super) struct PairFinder<S: Space> {
    /// `None` for the caller's own.
    pub(super) strategy: Option<Strategy>,
    pub(super) broad_phase: Box<S::BroadPhase>,
    pub(super) pairs: Pairs,
    /// Whether its answers go unchecked.
    pub(super) trusted: bool,
    /// A hash table of the pairs that the caller's own has reported.
    reported: Vec<[u32; 2]>,
}

impl<S: Space> Default for PairFinder<S> {
    fn default() -> Self {
        Self::built_in(Strategy::default(), SimdLevel::detect())
    }
}

impl<S: Space> PairFinder<S> {
    pub(super) fn built_in(strategy: Strategy, simd: SimdLevel) -> Self {
        Self {
            strategy: Some(strategy),
            trusted: true,
            ..Self::custom(Finder::<S>::built_in(strategy, simd))
        }
    }

    pub(super) fn custom(broad_phase: Box<S::BroadPhase>) -> Self {
        Self {
            strategy: None,
            broad_phase,
            pairs: Pairs::new(),
            trusted: false,
            reported: Vec::new(),
        }
    }

    /// Fills `pairs`, each once and with two different rows of the boxes between these `corners`. Returns the tests made.
    pub(super) fn find(&mut self, corners: [S::Of<&[f32]>; 2], limit: usize) -> Result<u64, Error> {
        if self.pairs.limit() != limit {
            self.pairs = Pairs::with_limit(limit);
        }
        let stats = self.broad_phase.find(corners, &mut self.pairs)?;
        if !self.trusted {
            let rows = corners[0][0].len();
            self.pairs.check_rows(rows)?;
            if let Some(pair) = self.repeated_pair() {
                return Err(broad::Error::InvalidPair { pair, rows }.into());
            }
        }
        Ok(stats.tests)
    }

    /// A pair that is listed twice would be solved twice.
    fn repeated_pair(&mut self) -> Option<[u32; 2]> {
        const VACANT: [u32; 2] = [0, 0];
        let (table, len) = (&mut self.reported, 2 * self.pairs.len());
        table.clear();
        resize(table, len);
        self.pairs.as_slice().iter().copied().find(|&pair| {
            let key = u64::from(pair[0]) << 32 | u64::from(pair[1]);
            let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mut entry = ((u128::from(hash) * len as u128) >> 64) as usize;
            while table[entry] != VACANT && table[entry] != pair {
                entry = if entry + 1 == len { 0 } else { entry + 1 };
            }
            std::mem::replace(&mut table[entry], pair) == pair
        })
    }
}
