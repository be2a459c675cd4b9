//! The awake bodies of one kind, in the form that the step works on.

use std::ops::Range;

use super::bounds::Bounds;
use super::partition::Node;
use crate::broad::BoxesRef;
use crate::engine::StepReport;
use crate::engine::tuning::{BLOCK, CLUSTER};
use crate::engine::warm::Warm;
use crate::geometry::Precise;
use crate::simd::{Picks, Record, Records};

/// In `support`: the body has no soft contact.
pub(super) const FREE: f32 = 0.0;
/// It has one.
pub(super) const HELD: f32 = 1.0;
/// It has one with something outside its flock that will not let it sleep.
pub(super) const CARRIED: f32 = 2.0;

/// What the impacts stage counts for a body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tab {
    /// Changes whenever the path does, which voids what was predicted from it.
    pub(super) stamp: u16,
    pub(super) impacts: u8,
    /// Whether an obstacle is near.
    pub(super) anchored: bool,
}

/// Declares the columns once: owned by a [`Flock`], and lent to a task as [`Rows`].
macro_rules! flock {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// Row `k` is the body in slot `slots.start + k`. Columns are padded to whole clusters.
        #[derive(Default)]
        pub(super) struct Flock {
            pub(super) slots: Range<usize>,
            pub(super) nodes: Vec<Node>,
            pub(super) bounds: Bounds<Vec<f32>>,
            $($(#[$doc])* pub(super) $name: Vec<$type>,)*
        }

        /// Whole blocks of a flock, with rows counted from `start`.
        pub(super) struct Rows<'a> {
            pub(super) start: usize,
            /// Without the padding.
            pub(super) len: usize,
            pub(super) bounds: Bounds<&'a mut [f32]>,
            pub(super) warm: &'a mut [Warm],
            pub(super) warm_len: &'a mut [u8],
            $(pub(super) $name: &'a mut [$type],)*
        }

        impl Flock {
            pub(super) fn resize(&mut self, slots: Range<usize>) {
                let rows = slots.len().next_multiple_of(CLUSTER);
                $(resize(&mut self.$name, rows);)*
                self.bounds.resize(rows);
                self.nodes.resize_with((2 * rows.div_ceil(BLOCK)).saturating_sub(1), Node::default);
                self.slots = slots;
            }

            /// The stages before the contacts need no warm loads, and pass empty slices.
            pub(super) fn parts<'a>(&'a mut self, warm: &'a mut [Warm], warm_len: &'a mut [u8]) -> (&'a mut [Node], Rows<'a>) {
                let (len, bounds) = (self.slots.len(), self.bounds.lend());
                (&mut self.nodes, Rows { start: 0, len, bounds, warm, warm_len, $($name: &mut self.$name,)* })
            }
        }

        impl Rows<'_> {
            /// `row` begins a block.
            pub(super) fn split_at(&mut self, row: usize) -> (Rows<'_>, Rows<'_>) {
                $(let $name = self.$name.split_at_mut(row);)*
                let bounds = self.bounds.split_at(row);
                let warm = self.warm.split_at_mut_checked(row).unwrap_or_default();
                let warm_len = self.warm_len.split_at_mut_checked(row).unwrap_or_default();
                let (start, len) = (self.start + row, self.len - row);
                (
                    Rows { start: self.start, len: row, bounds: bounds.0, warm: warm.0, warm_len: warm_len.0, $($name: $name.0,)* },
                    Rows { start, len, bounds: bounds.1, warm: warm.1, warm_len: warm_len.1, $($name: $name.1,)* },
                )
            }
        }
    };
}

flock! {
    /// x and y at its clock; radius; restitution.
    place: Record,
    /// Travel in x and y over a whole step; its clock; friction. The clock is the time of its
    /// latest impact, as a share of the step. While solving, the travel is that so far.
    path: Record,
    /// Velocity in x and y at the end of the step; speed of the rim; inverse mass.
    motion: Record,
    /// While solving: `motion` a sub-step ago.
    before: Record,
    /// `FREE`, `HELD` or `CARRIED`.
    support: f32,
    tab: Tab,
    /// While colouring: the colours taken, a bit each.
    colours: u32,
}

/// Grows by a sixteenth and a little, where `Vec` would double.
#[cold]
fn grow<T>(items: &mut Vec<T>, len: usize) {
    items.reserve_exact(len + len / 16 + 1024 / size_of::<T>() - items.len());
}

pub(super) fn resize<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    if len > items.capacity() {
        grow(items, len);
    }
    items.resize(len, T::default());
}

#[inline(always)]
pub(super) fn push<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        grow(items, items.len() + 1);
    }
    items.push(item);
}

/// The straight path that a body is on.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    position: Precise,
    pub(super) clock: f64,
    /// Over a whole step.
    pub(super) travel: Precise,
    pub(super) radius: f64,
    pub(super) restitution: f32,
    pub(super) friction: f32,
}

impl Flight {
    #[inline]
    fn new(
        Record([x, y, radius, restitution]): Record,
        Record([dx, dy, clock, friction]): Record,
    ) -> Self {
        let (position, travel) = (
            Precise::new(x.into(), y.into()),
            Precise::new(dx.into(), dy.into()),
        );
        Self {
            position,
            clock: clock.into(),
            travel,
            radius: radius.into(),
            restitution,
            friction,
        }
    }

    #[inline]
    pub(super) fn at(&self, time: f64) -> Precise {
        self.position + self.travel * (time - self.clock)
    }
}

/// The paths of some rows, for a kernel to look up.
#[derive(Clone, Copy)]
pub(super) struct Flights<'a> {
    place: &'a [Record],
    path: &'a [Record],
}

impl Flights<'_> {
    /// For a vector of pairs: the places of their two ends, then their paths.
    #[inline(always)]
    pub(super) fn of_pairs<L: Records>(
        self,
        lanes: L,
        a: &[u32],
        b: &[u32],
    ) -> [[L::Floats; 4]; 4] {
        let len = self.place.len();
        let (a, b) = (&Picks::new(lanes, a, len), &Picks::new(lanes, b, len));
        [
            lanes.gather(self.place, a),
            lanes.gather(self.place, b),
            lanes.gather(self.path, a),
            lanes.gather(self.path, b),
        ]
    }
}

impl Rows<'_> {
    #[inline(always)]
    pub(super) fn flights(&self) -> Flights<'_> {
        Flights {
            place: self.place,
            path: &self.path[..self.place.len()],
        }
    }

    #[inline]
    pub(super) fn flight(&self, row: usize) -> Flight {
        Flight::new(self.place[row], self.path[row])
    }
}

impl Flock {
    #[inline]
    pub(super) fn flight(&self, row: usize) -> Flight {
        Flight::new(self.place[row], self.path[row])
    }

    pub(super) fn boxes(&self) -> BoxesRef<'_, 2> {
        let [min_x, min_y, max_x, max_y] = self
            .bounds
            .bodies()
            .each_ref()
            .map(|side| &side[..self.slots.len()]);
        BoxesRef::trusted([min_x, min_y], [max_x, max_y])
    }

    pub(super) fn count(&self, report: &mut StepReport) {
        for node in &self.nodes {
            report.pairs += node.anchors.len();
            report.contacts += node.contacts + node.impacts.count;
            report.impacts += node.impacts.count;
            report.tests += node.tests;
        }
    }
}
