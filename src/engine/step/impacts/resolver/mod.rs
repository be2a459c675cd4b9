//! One node's queue with the rows below it, and the work that it may do in a round of the step.

mod listed;
mod pairs;
mod run;
mod search;
pub(super) mod windows;

use crate::engine::space::Space;
use crate::engine::step::broad_phase::Frames;
use crate::engine::step::context::Context;
use crate::engine::step::impacts::find::scan::Found;
use crate::engine::step::impacts::queue::Queue;
use crate::engine::step::impacts::rows::ImpactRows;
use crate::engine::step::impacts::schedule::Round;
use crate::engine::step::scheduler::{BLOCK, Node};
use crate::engine::step::solver_set::Other;
use crate::engine::store::Touch;
use crate::engine::workspace::WallImpulse;
use crate::invariant::invariant;

/// A node's part in the impacts of a step.
#[derive(Default)]
pub(crate) struct NodeImpacts<S: Space> {
    pub(super) queue: Queue<S>,
    /// The rows that a block leaves to the whole set's queue.
    pub(crate) bullets: Vec<u32>,
    /// The rows that one search found, and those that are to search.
    pub(crate) found: Found,
    pub(crate) searchers: Vec<u32>,
    /// The rows that a bounce has moved through their links.
    pub(crate) pulled: Vec<u32>,
    /// The two rows of each pair that is listed for the window, padded with zeros to whole vectors.
    pub(crate) relisted: [Vec<u32>; 2],
    /// The same for the pairs that searches have added.
    pub(crate) added: [Vec<u32>; 2],
    pub(crate) count: usize,
    pub(crate) tests: u64,
    /// Each with its row.
    pub(crate) wall_impulses: Vec<(u32, WallImpulse<S>)>,
    /// With events on: the impacts resolved, and the sensors that searches came across.
    pub(crate) touches: Vec<(u32, Other, Touch<S>)>,
    pub(crate) sensed: Vec<(u32, Other)>,
}

impl<S: Space> NodeImpacts<S> {
    pub(crate) fn clear(&mut self) {
        invariant!(self.queue.len() == 0);
        (self.count, self.tests) = (0, 0);
        self.added.iter_mut().for_each(Vec::clear);
        self.bullets.clear();
        self.wall_impulses.clear();
        self.touches.clear();
        self.sensed.clear();
    }
}

pub(crate) struct Resolver<'a, 'b, S: Space> {
    pub(crate) impacts: &'a mut NodeImpacts<S>,
    pub(crate) rows: &'a mut ImpactRows<'b, S>,
    pub(crate) round: Round,
    pub(crate) frames: Option<&'a Frames<S>>,
    pub(crate) context: &'a Context<'a, S>,
}

impl<'a, 'b, S: Space> Resolver<'a, 'b, S> {
    pub(crate) fn new(
        impacts: &'a mut NodeImpacts<S>,
        rows: &'a mut ImpactRows<'b, S>,
        round: Round,
        frames: Option<&'a Frames<S>>,
        context: &'a Context<'a, S>,
    ) -> Self {
        Self {
            impacts,
            rows,
            round,
            frames,
            context,
        }
    }

    /// Forgets the last step.
    pub(crate) fn begin(&mut self, node: Node) {
        self.impacts.clear();
        // Room for the usual load spares a steady world from allocating.
        let events = if node.is_block() { BLOCK / 16 } else { 16 };
        self.impacts.queue.reserve(events);
        self.impacts.wall_impulses.reserve(events);
        self.impacts.searchers.reserve(64);
        self.impacts.found.reserve();
        if node.is_block() {
            self.rows.reset();
        }
    }

    pub(crate) fn preload(&self) {
        self.rows.preload(self.context);
        self.impacts.queue.preload(self.context);
    }

    /// Once a block has used up its searches, its bodies meet only those that they are listed with.
    #[inline]
    pub(crate) fn may_search(&self, row: u32) -> bool {
        self.rows.work.0[row as usize / BLOCK].searched < self.round.allowance.searched
            || self.rows.states[row as usize].is_bullet
    }

    /// Once it has used up its impacts, its bodies pass through each other until the next round.
    /// They keep their speed and their time, and obstacles still stop them.
    #[inline]
    pub(crate) fn may_impact(&self, row: u32) -> bool {
        self.rows.work.0[row as usize / BLOCK].impacts < self.round.allowance.impacts
            || self.rows.states[row as usize].is_bullet
    }

    #[inline]
    pub(crate) fn spend_impact(&mut self, row: u32) {
        self.rows.work.0[row as usize / BLOCK].impacts += 1;
    }
}
