//! What is predicted to happen, earliest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::rows::ImpactRows;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::solver_set::Other;
use crate::invariant::invariant;

#[derive(Clone, Copy, Debug)]
pub(super) enum EventKind<S: Space> {
    /// `generation` is the other body's, and the normal points at the body.
    Impact {
        other: Other,
        generation: u16,
        normal: S::Vector,
    },
    /// The body reaches the end of its box, and searches `span` of the step further ahead.
    Search { span: f32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Event<S: Space> {
    /// As a share of the step.
    pub(super) time: f64,
    pub(super) row: u32,
    generation: u16,
    pub(super) kind: EventKind<S>,
}

impl<S: Space> Event<S> {
    #[inline]
    pub(super) fn new(time: f64, row: u32, rows: &ImpactRows<'_, S>, kind: EventKind<S>) -> Self {
        let generation = rows.states[row as usize].generation;
        Self {
            time,
            row,
            generation,
            kind,
        }
    }

    /// Whether the paths that it was predicted from still stand.
    #[inline]
    pub(super) fn is_current(&self, rows: &ImpactRows<'_, S>) -> bool {
        let unchanged =
            |row: u32, generation: u16| rows.states[row as usize].generation == generation;
        match self.kind {
            EventKind::Impact {
                other: Other::Row(other),
                generation,
                ..
            } => unchanged(self.row, self.generation) & unchanged(other, generation),
            _ => unchanged(self.row, self.generation),
        }
    }
}

/// Events by their time in single precision, and then by where they are kept. So they must arrive
/// in an order that no broad phase or index has a say in.
#[derive(Default)]
pub(super) struct Queue<S: Space> {
    /// The bits of a time, above a position in `events`. One word sifts without a branch.
    keys: BinaryHeap<Reverse<u64>>,
    events: Vec<Event<S>>,
    /// Positions in `events` to use again, which keeps it in cache.
    vacant: Vec<u32>,
}

impl<S: Space> Queue<S> {
    /// Room for the usual load spares a steady world from allocating.
    pub(super) fn reserve(&mut self, events: usize) {
        self.keys.reserve(events);
        self.events.reserve(events);
        self.vacant.reserve(events);
    }

    pub(super) fn preload(&self, context: &Context<'_, S>) {
        context.preload(&self.events);
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub(super) fn push(&mut self, event: Event<S>, rows: &mut ImpactRows<'_, S>) {
        invariant!(event.time >= 0.0);
        if let EventKind::Impact {
            other: Other::Row(other),
            ..
        } = event.kind
        {
            rows.states[event.row as usize].is_queued = true;
            rows.states[other as usize].is_queued = true;
        }
        let time = (event.time as f32).abs().to_bits();
        let position = self.vacant.pop().unwrap_or_else(|| {
            self.events.push(event);
            self.events.len() as u32 - 1
        });
        self.events[position as usize] = event;
        self.keys
            .push(Reverse(u64::from(time) << 32 | u64::from(position)));
    }

    /// The first event, unless it comes after `end`.
    #[inline]
    pub(super) fn pop_until(&mut self, end: f32) -> Option<Event<S>> {
        let &Reverse(key) = self.keys.peek()?;
        if f32::from_bits((key >> 32) as u32) > end {
            return None;
        }
        self.keys.pop();
        let event = self.events[key as u32 as usize];
        self.vacant.push(key as u32);
        if self.keys.is_empty() {
            self.events.clear();
            self.vacant.clear();
        }
        Some(event)
    }
}
