//! One node's queue with the rows below it, and the work that it may do in a slice of the step.

use super::queue::Queue;
use super::rows::{ImpactRows, Work};
use super::scan::Found;
use crate::engine::space::Space;
use crate::engine::step::broad_phase::Frames;
use crate::engine::step::context::Context;
use crate::engine::step::scheduler::{BLOCK, Node};
use crate::engine::step::solver_set::Other;
use crate::engine::step::tuning::{IMPACT_WORK, SEARCH_WORK};
use crate::engine::store::Touch;
use crate::invariant::invariant;

/// A node's part in the impacts of a step.
#[derive(Default)]
pub(crate) struct NodeImpacts<S: Space> {
    pub(super) queue: Queue<S>,
    /// The rows that a block leaves to the whole set's queue.
    pub(super) bullets: Vec<u32>,
    /// The rows that one search found, and those that are to search.
    pub(super) found: Found,
    pub(super) searchers: Vec<u32>,
    /// The two rows of each pair that is listed for the window, padded with zeros to whole vectors.
    pub(super) relisted: [Vec<u32>; 2],
    /// The same for the pairs that searches have added.
    pub(super) added: [Vec<u32>; 2],
    pub(super) count: usize,
    pub(super) tests: u64,
    /// With events on: the impacts resolved, and the sensors that searches came across.
    pub(crate) touches: Vec<(u32, Other, Touch<S>)>,
    pub(crate) sensed: Vec<(u32, Other)>,
}

impl<S: Space> NodeImpacts<S> {
    pub(super) fn clear(&mut self) {
        invariant!(self.queue.len() == 0);
        (self.count, self.tests) = (0, 0);
        self.added.iter_mut().for_each(Vec::clear);
        self.bullets.clear();
        self.touches.clear();
        self.sensed.clear();
    }
}

/// A stretch of the step.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) number: u8,
    pub(super) end: f32,
    /// Whether the listed pairs will be scanned again. If so, a deflected body that stays in its
    /// box need not search.
    pub(super) rescans: bool,
    /// If pairs are listed anew for windows of the step: the end of this one.
    pub(super) window_end: Option<f32>,
    /// The work that a block may have done by then.
    allowance: Work,
}

impl Slice {
    /// No other slice has its number, since a queue for the whole set leaves nothing to search across.
    pub(super) const WHOLE_STEP: Self = Self {
        number: u8::MAX,
        end: 1.0,
        rescans: false,
        window_end: None,
        allowance: Work {
            searched: SEARCH_WORK * BLOCK as u32,
            impacts: IMPACT_WORK * BLOCK as u32,
            searched_in: 0,
        },
    };

    /// `number` counts from 1.
    pub(super) fn new(number: u8, slices: u8, rescans: bool, window_end: Option<f32>) -> Self {
        let (done, all) = (u32::from(number), u32::from(slices));
        let whole = Self::WHOLE_STEP.allowance;
        // A third is there from the start, for impacts that all come at once.
        let so_far = |work: u32| work * (all + 2 * done) / (3 * all);
        Self {
            number,
            end: done as f32 / all as f32,
            rescans,
            window_end,
            allowance: Work {
                searched: so_far(whole.searched),
                impacts: so_far(whole.impacts),
                ..whole
            },
        }
    }
}

pub(super) struct Resolver<'a, 'b, S: Space> {
    pub(super) impacts: &'a mut NodeImpacts<S>,
    pub(super) rows: &'a mut ImpactRows<'b, S>,
    pub(super) slice: Slice,
    pub(super) frames: Option<&'a Frames<S>>,
    pub(super) context: &'a Context<'a, S>,
}

impl<'a, 'b, S: Space> Resolver<'a, 'b, S> {
    pub(super) fn new(
        impacts: &'a mut NodeImpacts<S>,
        rows: &'a mut ImpactRows<'b, S>,
        slice: Slice,
        frames: Option<&'a Frames<S>>,
        context: &'a Context<'a, S>,
    ) -> Self {
        Self {
            impacts,
            rows,
            slice,
            frames,
            context,
        }
    }

    /// Forgets the last step.
    pub(super) fn begin(&mut self, node: Node) {
        self.impacts.clear();
        // Room for the usual load spares a steady world from allocating.
        let events = if node.is_block() { BLOCK / 16 } else { 16 };
        self.impacts.queue.reserve(events);
        self.impacts.searchers.reserve(64);
        self.impacts.found.reserve();
        if node.is_block() {
            self.rows.reset();
        }
    }

    pub(super) fn preload(&self) {
        self.rows.preload(self.context);
        self.impacts.queue.preload(self.context);
    }

    /// Once a block has used up its searches, its bodies meet only those that they are listed with.
    #[inline]
    pub(super) fn may_search(&self, row: u32) -> bool {
        self.rows.work.0[row as usize / BLOCK].searched < self.slice.allowance.searched
    }

    /// Once it has used up its impacts, its bodies pass through each other until the next slice.
    /// They keep their speed and their time, and obstacles still stop them.
    #[inline]
    pub(super) fn may_impact(&self, row: u32) -> bool {
        self.rows.work.0[row as usize / BLOCK].impacts < self.slice.allowance.impacts
    }

    #[inline]
    pub(super) fn spend_impact(&mut self, row: u32) {
        self.rows.work.0[row as usize / BLOCK].impacts += 1;
    }
}
