//! The awake bodies of one kind, in the form that the stages work on.

use std::ops::Range;

use super::box_tree::{BoxTree, CLUSTER};
use super::scheduler::{Rows, rows};
use super::tuning::JAMMING_DISSIPATION;
use crate::buffer::resize;
use crate::engine::model::Combine;
use crate::engine::space::Space;
use crate::engine::store::Collider;
use crate::geometry::Euclidean;
use crate::geometry::Geometry;
use crate::geometry::Precise;
use crate::invariant::invariant;
use crate::simd::Packed;
use crate::simd::{Floats, Indices, Ints, Lanes, MAX_WIDTH, RecordColumn, Records, Vector, record};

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
    Held,
    /// It has one with an obstacle that moves, and so cannot sleep.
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
        }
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
    balls: &'a [Packed<SolverBall<S>>],
    paths: &'a [Packed<Path<S>>],
}

impl<S: Space> Trajectories<'_, S> {
    /// The pairs of the first rows of `a` and `b`.
    #[inline(always)]
    pub(crate) fn gather<L: Records>(self, lanes: L, a: &[u32], b: &[u32]) -> WidePair<L, S> {
        let a = &Indices::new(lanes, a, self.balls.len());
        let b = &Indices::new(lanes, b, self.balls.len());
        let a = &a.loaded();
        let (a, path_a) = (self.balls.gather(lanes, a), self.paths.gather(lanes, a));
        let b = &b.loaded();
        let (b, path_b) = (self.balls.gather(lanes, b), self.paths.gather(lanes, b));
        WidePair {
            a,
            b,
            path_a,
            path_b,
        }
    }
}

/// Two bodies on their paths, in each lane.
pub(crate) struct WidePair<L: Lanes, S: Space> {
    pub(crate) a: WideBall<L, S>,
    pub(crate) b: WideBall<L, S>,
    pub(crate) path_a: WidePath<L, S>,
    pub(crate) path_b: WidePath<L, S>,
}

impl<L: Lanes, S: Space> WidePair<L, S> {
    /// The distance of the centres when the two touch.
    #[inline(always)]
    pub(crate) fn reach(&self) -> L::Floats {
        self.a.radius + self.b.radius
    }

    #[inline(always)]
    pub(crate) fn smaller_radius(&self) -> L::Floats {
        self.a.radius.min(self.b.radius)
    }

    #[inline(always)]
    pub(crate) fn restitution(&self, lanes: L) -> L::Floats {
        Combine::tagged_lanes(lanes, self.a.restitution, self.b.restitution)
    }

    #[inline(always)]
    pub(crate) fn friction(&self, lanes: L) -> L::Floats {
        Combine::tagged_lanes(lanes, self.path_a.friction, self.path_b.friction)
    }

    /// The later start of the two paths, and `b` as seen from `a` from then on.
    #[inline(always)]
    pub(crate) fn since_later_start(&self) -> (L::Floats, RelativePath<L, S>) {
        let (a, b, mut path) = (&self.path_a, &self.path_b, self.relative());
        let start = a.start.max(b.start);
        let since = b.displacement * (start - b.start) - a.displacement * (start - a.start);
        path.offset = path.offset + since;
        (start, path)
    }

    /// `b` as seen from `a`, if both paths start at one time.
    #[inline(always)]
    pub(crate) fn relative(&self) -> RelativePath<L, S> {
        RelativePath {
            offset: self.b.center - self.a.center,
            displacement: self.path_b.displacement - self.path_a.displacement,
        }
    }
}

/// The point `offset + time * displacement`.
#[derive(Clone, Copy)]
pub(crate) struct RelativePath<L: Lanes, S: Space> {
    pub(crate) offset: Vector<L, S>,
    pub(crate) displacement: Vector<L, S>,
}

impl<L: Lanes, S: Space> RelativePath<L, S> {
    #[inline(always)]
    pub(crate) fn at(self, time: L::Floats) -> Vector<L, S> {
        self.offset + self.displacement * time
    }

    /// The distance from zero, times the rate at which that shrinks.
    #[inline(always)]
    pub(crate) fn approach(self) -> L::Floats {
        -self.offset.dot(self.displacement)
    }
}
