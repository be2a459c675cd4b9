//! The awake bodies of one kind, in the form that the stages work on.

use std::ops::Range;

use super::box_tree::{BoxTree, CLUSTER};
use super::scheduler::{BLOCK, PerBlock, Rows, rows};
use super::tuning::JAMMING_DISSIPATION;
use crate::buffer::resize;
use crate::engine::space::Space;
use crate::engine::store::Collider;
use crate::geometry::Euclidean;
use crate::geometry::Geometry;
use crate::geometry::Precise;
use crate::invariant::invariant;
use crate::simd::Packed;
use crate::simd::{Indices, Ints, Lanes, MAX_WIDTH, Vector, record};

record! {
    pub(crate) struct SolverBall, WideBall<S: Space> {
        /// At the start of its path.
        center: S;
        radius,
        /// It and the friction are tagged with their rules.
        restitution,
    }
}

record! {
    /// The straight line that a body follows.
    pub(crate) struct Path, WidePath<S: Space> {
        /// Over a whole step. During the sub-steps, the displacement so far.
        displacement: S;
        /// The time of the body's latest impact, as a share of the step.
        start,
        friction,
    }
}

/// The mean of some displacements, and of their squares.
#[inline]
pub(crate) fn mean_displacement<S: Space>(paths: &[Packed<Path<S>>]) -> (S::Vector, f32) {
    let (mut mean, mut mean_square, share) = (S::Vector::ZERO, 0.0, 1.0 / paths.len() as f32);
    for Path { displacement, .. } in paths.iter().map(Packed::get) {
        mean += displacement * share;
        mean_square += displacement.length_squared() * share;
    }
    (mean, mean_square)
}

record! {
    pub(crate) struct Motion, WideMotion<S: Space> {
        /// At the end of the step. During the sub-steps, at the end of the current one.
        velocity: S,
        /// Spin times radius.
        rim_speed: S::SpinAxes;
        inverse_mass,
    }
}

/// One vector of rows, checked for any of the three columns above.
pub(crate) type RowIndices<L, S> = Indices<L, <S as Space>::Records>;

/// A spin, or what is counted like one, in lanes.
pub(crate) type WideSpin<L, S> = Vector<L, <S as Geometry>::SpinAxes>;

/// What holds a body in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Support {
    /// It has no soft contact or link.
    #[default]
    Free,
    /// It has only links, which let it spin freely.
    Linked,
    /// It has a soft contact, or is part of a mesh of links.
    Held,
    /// It has either with an obstacle that moves, and so cannot sleep.
    Carried,
}

impl Support {
    /// Which of the first rows of `column` have this support.
    #[inline(always)]
    pub(crate) fn mask<L: Lanes>(self, lanes: L, column: &[Self]) -> L::Mask {
        let mut numbers = [0; MAX_WIDTH];
        for (number, &support) in numbers.iter_mut().zip(&column[..L::WIDTH]) {
            *number = support as u32;
        }
        lanes.load_ints(&numbers).eq(lanes.splat_int(self as u32))
    }
}

/// The second party of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Other {
    /// A body of the same set.
    Row(u32),
    /// A wall, or a body that rests or is in an earlier set. Nothing in this set moves it.
    Obstacle(Collider),
}

/// Row `k` is the body in slot `slots.start + k`. The columns are padded to whole clusters.
#[derive(Default)]
pub(crate) struct SolverSet<S: Space> {
    pub(crate) slots: Range<usize>,
    pub(crate) balls: Vec<Packed<SolverBall<S>>>,
    pub(crate) paths: Vec<Packed<Path<S>>>,
    pub(crate) motions: Vec<Packed<Motion<S>>>,
    pub(crate) supports: Vec<Support>,
    /// What each body lost in the last step's impacts, and is about to lose in this one's. From
    /// `JAMMING_DISSIPATION` on, it is jammed. After the impacts: what it lost in them.
    pub(crate) dissipation: Vec<u8>,
    pub(crate) boxes: BoxTree<S, Vec<f32>>,
    /// By block: whether it is so far from the origin that rounding would disturb a pile.
    is_far: Vec<bool>,
    /// The slices of the usual step that each body is stepped in. It is empty if none has more than one.
    pub(crate) slices: Vec<u16>,
}

rows! {
    /// Whole blocks of a set.
    pub(crate) struct SolverRows<'a, S: Space> {
        pub(crate) slots: Range<usize>,
        pub(crate) balls: &'a mut [Packed<SolverBall<S>>],
        pub(crate) paths: &'a mut [Packed<Path<S>>],
        pub(crate) motions: &'a mut [Packed<Motion<S>>],
        pub(crate) supports: &'a mut [Support],
        pub(crate) dissipation: &'a mut [u8],
        pub(crate) boxes: BoxTree<S, &'a mut [f32]>,
        pub(crate) is_far: PerBlock<'a, bool>,
    }
}

impl<S: Space> SolverSet<S> {
    pub(crate) fn resize(&mut self, slots: Range<usize>) {
        let padded = slots.len().next_multiple_of(CLUSTER);
        resize(&mut self.balls, padded);
        resize(&mut self.paths, padded);
        resize(&mut self.motions, padded);
        resize(&mut self.supports, padded);
        resize(&mut self.dissipation, padded);
        self.boxes.resize(padded);
        resize(&mut self.is_far, padded.div_ceil(BLOCK));
        self.slots = slots;
    }

    pub(crate) fn rows(&mut self) -> SolverRows<'_, S> {
        SolverRows {
            slots: self.slots.clone(),
            balls: &mut self.balls,
            paths: &mut self.paths,
            motions: &mut self.motions,
            supports: &mut self.supports,
            dissipation: &mut self.dissipation,
            boxes: self.boxes.rows(),
            is_far: PerBlock(&mut self.is_far),
        }
    }

    #[inline]
    pub(crate) fn is_refined(&self, row: usize) -> bool {
        self.slices.get(row).is_some_and(|&slices| slices > 1)
    }

    pub(crate) fn is_all_refined(&self) -> bool {
        !self.slices.is_empty() && !self.slices.contains(&1)
    }

    /// It is 1 for a body of another set.
    pub(crate) fn slices_of(&self, slot: usize) -> u16 {
        *self
            .slices
            .get(slot.wrapping_sub(self.slots.start))
            .unwrap_or(&1)
    }

    /// Those of the rows from `start` on.
    pub(crate) fn trajectories(&self, start: usize) -> Trajectories<'_, S> {
        Trajectories {
            balls: &self.balls[start..],
            paths: &self.paths[start..self.balls.len()],
        }
    }

    #[inline]
    pub(crate) fn trajectory(&self, row: usize) -> Trajectory<S> {
        Trajectory::new(self.balls[row].get(), self.paths[row].get())
    }
}

impl<S: Space> SolverRows<'_, S> {
    /// Without the padding.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.slots.end - self.slots.start
    }

    #[inline]
    pub(crate) fn slot(&self, row: usize) -> usize {
        invariant!(row < self.len());
        self.slots.start + row
    }

    #[inline]
    pub(crate) fn is_jammed(&self, row: usize) -> bool {
        self.dissipation[row] >= JAMMING_DISSIPATION
    }

    /// The same for each of `rows`, a bit each.
    #[inline(always)]
    pub(crate) fn jammed(&self, rows: &[u32]) -> u32 {
        // The sum carries into its ninth bit just where a body is jammed.
        let bit = |row: u32| {
            (u32::from(self.dissipation[row as usize]) + 256 - u32::from(JAMMING_DISSIPATION)) & 256
        };
        rows.iter().rfold(0, |bits, &row| 2 * bits + bit(row)) >> 8
    }

    #[inline]
    pub(crate) fn collider(&self, other: Other) -> Collider {
        match other {
            Other::Row(row) => Collider::Body(self.slot(row as usize) as u32),
            Other::Obstacle(collider) => collider,
        }
    }

    #[inline]
    pub(crate) fn trajectory(&self, row: usize) -> Trajectory<S> {
        Trajectory::new(self.balls[row].get(), self.paths[row].get())
    }

    #[inline(always)]
    pub(crate) fn trajectories(&self) -> Trajectories<'_, S> {
        Trajectories {
            balls: self.balls,
            paths: &self.paths[..self.balls.len()],
        }
    }
}

/// One body on its path, in double precision.
#[derive(Clone, Copy)]
pub(crate) struct Trajectory<S: Space> {
    center: Precise<S>,
    pub(crate) start: f64,
    pub(crate) displacement: Precise<S>,
    pub(crate) radius: f64,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
}

impl<S: Space> Trajectory<S> {
    #[inline]
    fn new(ball: SolverBall<S>, path: Path<S>) -> Self {
        Self {
            center: ball.center.precise(),
            start: path.start.into(),
            displacement: path.displacement.precise(),
            radius: ball.radius.into(),
            restitution: ball.restitution,
            friction: path.friction,
        }
    }

    /// The centre at a share of the step.
    #[inline]
    pub(crate) fn at(&self, time: f64) -> Precise<S> {
        self.center + self.displacement * (time - self.start)
    }
}

/// Two columns of one length, so that a kernel checks an index once for both.
#[derive(Clone, Copy)]
pub(crate) struct Trajectories<'a, S: Space> {
    pub(super) balls: &'a [Packed<SolverBall<S>>],
    pub(super) paths: &'a [Packed<Path<S>>],
}
