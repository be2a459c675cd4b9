//! What is predicted to happen, earliest first.

use std::cmp::Ordering;

use crate::engine::step::context::Context;
use crate::engine::step::scheduler::{Rows, rows};
use crate::engine::step::solver_set::{Other, SolverRows, SolverSet};
use crate::geometry::Vec2;

/// What this stage keeps for a body during a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ImpactState {
    /// Changes whenever the path does, which voids what was predicted from it.
    pub(super) generation: u16,
    pub(super) impacts: u8,
    pub(super) near_obstacle: bool,
}

rows! {
    pub(super) struct ImpactRows<'a> {
        pub(super) bodies: SolverRows<'a>,
        pub(super) states: &'a mut [ImpactState],
    }
}

impl<'a> ImpactRows<'a> {
    pub(super) fn new(set: &'a mut SolverSet, states: &'a mut [ImpactState]) -> Self {
        let bodies = set.rows();
        Self { bodies, states }
    }

    pub(super) fn preload(&self, context: &Context<'_>) {
        context.preload(self.bodies.discs);
        context.preload(self.bodies.paths);
        context.preload(self.bodies.motions);
        context.preload(self.states);
    }

    pub(super) fn any_deflected(&self) -> bool {
        // The fold has no early exit, so it runs in lanes.
        self.states
            .iter()
            .fold(false, |any, state| any | (state.generation != 0))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum EventKind {
    /// `generation` is the other body's, `rank` breaks ties, and the normal points at the body.
    Impact {
        other: Other,
        generation: u16,
        rank: u64,
        normal: Vec2,
    },
    /// The body reaches the end of its box, and searches `span` of the step further ahead.
    Search { span: f32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    /// As a share of the step.
    pub(super) time: f64,
    pub(super) row: u32,
    generation: u16,
    pub(super) kind: EventKind,
}

impl Event {
    #[inline]
    pub(super) fn new(time: f64, row: u32, rows: &ImpactRows<'_>, kind: EventKind) -> Self {
        Self {
            time,
            row,
            generation: rows.states[row as usize].generation,
            kind,
        }
    }

    /// Whether the paths that it was predicted from still stand.
    #[inline]
    pub(super) fn is_current(&self, rows: &ImpactRows<'_>) -> bool {
        let unchanged =
            |row: u32, generation: u16| rows.states[row as usize].generation == generation;
        match self.kind {
            EventKind::Impact {
                other: Other::Row(other),
                generation,
                ..
            } => unchanged(self.row, self.generation) && unchanged(other, generation),
            _ => unchanged(self.row, self.generation),
        }
    }

    /// With its rows counted from `rows` earlier.
    pub(super) fn shifted(mut self, rows: u32) -> Self {
        self.row += rows;
        if let EventKind::Impact { other, .. } = &mut self.kind {
            *other = other.shifted(rows);
        }
        self
    }

    /// Orders events of one time, whatever order they were found in.
    #[cold]
    #[inline(never)]
    fn tie(&self) -> (u32, Option<u64>) {
        match self.kind {
            EventKind::Impact { rank, .. } => (self.row, Some(rank)),
            EventKind::Search { .. } => (self.row, None),
        }
    }
}

impl Ord for Event {
    /// The earlier is the greater, as the heap gives the greatest first. Times are never negative.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other
            .time
            .to_bits()
            .cmp(&self.time.to_bits())
            .then_with(|| other.tie().cmp(&self.tie()))
    }
}

impl PartialOrd for Event {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// What the heap calls. Ties are rare, so this way it can sift without a branch to mispredict.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.time.to_bits(), other.time.to_bits());
        if mine == theirs {
            self.cmp(other).is_le()
        } else {
            mine > theirs
        }
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}
