//! What is predicted to happen, earliest first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::Vec2;
use crate::engine::substep::flock::Rows;
use crate::engine::substep::obstacle::Other;

#[derive(Clone, Copy, Debug)]
pub(super) enum Due {
    /// An impact. `stamp` is a peer's, `serial` breaks ties, and the normal points at the body.
    Hit {
        other: Other,
        stamp: u16,
        serial: u64,
        normal: Vec2,
    },
    /// The body reaches the end of its box, and searches `span` of the step further ahead.
    Look { span: f32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    /// As a share of the step.
    pub(super) time: f64,
    pub(super) row: u32,
    stamp: u16,
    pub(super) due: Due,
}

impl Event {
    #[inline]
    pub(super) fn new(time: f64, row: u32, rows: &Rows<'_>, due: Due) -> Self {
        Self {
            time,
            row,
            stamp: rows.tab[row as usize].stamp,
            due,
        }
    }

    /// Whether the paths that it was predicted from still stand.
    #[inline]
    pub(super) fn is_current(&self, rows: &Rows<'_>) -> bool {
        let unchanged = |row: u32, stamp: u16| rows.tab[row as usize].stamp == stamp;
        match self.due {
            Due::Hit {
                other: Other::Peer(peer),
                stamp,
                ..
            } => unchanged(self.row, self.stamp) && unchanged(peer, stamp),
            _ => unchanged(self.row, self.stamp),
        }
    }

    /// With its rows counted from `rows` earlier.
    pub(super) fn shifted(mut self, rows: u32) -> Self {
        self.row += rows;
        if let Due::Hit {
            other: Other::Peer(peer),
            ..
        } = &mut self.due
        {
            *peer += rows;
        }
        self
    }

    /// Orders events of one time, whatever order they were found in.
    #[cold]
    #[inline(never)]
    fn tie(&self) -> (u32, Option<u64>) {
        match self.due {
            Due::Hit { serial, .. } => (self.row, Some(serial)),
            Due::Look { .. } => (self.row, None),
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

#[derive(Default)]
pub(super) struct Queue(BinaryHeap<Event>);

impl Queue {
    /// Room for the usual load spares a steady world from allocating.
    pub(super) fn reserve(&mut self, events: usize) {
        self.0.reserve(events);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn push(&mut self, event: Event) {
        self.0.push(event);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Event> {
        self.0.pop()
    }
}
