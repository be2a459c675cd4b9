//! What both solvers work with. None of it affects a result.

use super::model::{ContactEvent, Error};
use crate::arena::Arena;
use crate::broad::{self, BoxesRef, BroadPhase, Pairs, Strategy, TiledSweep};
use crate::buffer::resize;
use crate::simd::SimdLevel;

#[derive(Default)]
pub(super) struct Workspace {
    pub(super) simd: SimdLevel,
    pub(super) finder: PairFinder,
    pub(super) arena: Arena,
    /// With events on: the touches found so far in this step, in any order.
    pub(super) touches: Vec<ContactEvent>,
}

/// A broad phase and its latest pairs.
pub(super) struct PairFinder {
    /// `None` for the caller's own.
    pub(super) strategy: Option<Strategy>,
    pub(super) broad_phase: Box<dyn BroadPhase<2>>,
    pub(super) pairs: Pairs,
    /// Whether its answers go unchecked.
    pub(super) trusted: bool,
    /// A hash table of the pairs that the caller's own has reported.
    reported: Vec<[u32; 2]>,
}

impl Default for PairFinder {
    fn default() -> Self {
        Self::built_in(Strategy::default(), SimdLevel::detect())
    }
}

impl PairFinder {
    pub(super) fn built_in(strategy: Strategy, simd: SimdLevel) -> Self {
        let broad_phase = match strategy {
            Strategy::TiledSweep => Box::new(TiledSweep::among_awake_threads(simd)),
            _ => strategy.build_at(simd),
        };
        Self {
            strategy: Some(strategy),
            trusted: true,
            ..Self::custom(broad_phase)
        }
    }

    pub(super) fn custom(broad_phase: Box<dyn BroadPhase<2>>) -> Self {
        Self {
            strategy: None,
            broad_phase,
            pairs: Pairs::new(),
            trusted: false,
            reported: Vec::new(),
        }
    }

    /// Fills `pairs`, each once and with two different rows of `boxes`. Returns the tests made.
    pub(super) fn find(&mut self, boxes: BoxesRef<'_, 2>, limit: usize) -> Result<u64, Error> {
        if self.pairs.limit() != limit {
            self.pairs = Pairs::with_limit(limit);
        }
        let stats = self.broad_phase.find_pairs(boxes, &mut self.pairs)?;
        if !self.trusted {
            self.pairs.check_rows(boxes.len())?;
            if let Some(pair) = self.repeated_pair() {
                let rows = boxes.len();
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
