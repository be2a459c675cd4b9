//! What the engine asks of a dimension.

use crate::broad::{self, BoxesRef, BroadPhase, Pairs, Stats, Strategy};
use crate::count::{Components, Count, Dim, Plain, Serial};
use crate::engine::model::Error;
use crate::geometry::{Geometry, Precise, Primitive, Rotation};
use crate::simd::{Lanes, SimdLevel, Vector};

/// The plane, or space.
pub trait Space: Geometry {
    /// How a body is turned.
    type Angle: Turning<Self>;
    /// Where a shape is.
    type Outline: Boundary<Self>;
    type BroadPhase: Finder<Self> + ?Sized;
    /// The records of four floats that each of the solver's structs takes.
    type Records: Count;
    /// A type that is aligned to their size.
    type Alignment: wide::bytemuck::Pod + Send + Sync;
    /// The most balls that can touch one that is no larger than they are.
    type Touching: Count;

    /// The area or the volume of a ball of radius 1.
    const UNIT_BALL: f32;
    /// Mass times the square of the radius, over the moment of inertia. An impulse along the
    /// surface changes the speed of the rim so many times as much as that of the centre.
    const RIM_GAIN: f32;
    /// What errors call the centre and the radius of a ball.
    const BALL_NAMES: [&str; 2];
}

/// An orientation, in lanes.
pub(crate) type WideAngle<L, S> = Vector<L, <<S as Space>::Angle as Components>::Count>;

pub(crate) trait Turning<S: Geometry>: Components + Plain + Serial {
    fn check(self) -> Result<(), Error>;

    fn rotation(self) -> Rotation<S>;

    /// The shortest turn that leads to `goal`.
    fn turn_to(self, goal: Self) -> Precise<S::SpinAxes>;

    /// `angle` after a further `turn`, in radians.
    fn turned<L: Lanes>(
        lanes: L,
        angle: Vector<L, Self::Count>,
        turn: Vector<L, S::SpinAxes>,
    ) -> Vector<L, Self::Count>;
}

/// The outline of a shape.
pub(crate) trait Boundary<S: Geometry>:
    Clone + std::fmt::Debug + PartialEq + Send + Sync + Serial
{
    fn floor(y: f32) -> Self;
    fn container(min: S::Vector, max: S::Vector) -> Self;
    fn is_floor(&self) -> bool;
    fn check(&self) -> Result<(), Error>;
    /// Whether its facets enclose something, with no gap.
    fn is_closed(&self) -> bool;
    /// The count of its convex pieces, which are all planes or all facets.
    fn pieces(&self) -> usize;
    fn piece(&self, index: usize) -> Primitive<S>;
}

/// A broad phase, for code that cannot name its number of dimensions.
pub(crate) trait Finder<S: Count>: Send + Sync {
    fn built_in(strategy: Strategy, simd: SimdLevel) -> Box<Self>;

    /// The columns must hold valid boxes.
    fn find(
        &mut self,
        corners: [S::Of<&[f32]>; 2],
        pairs: &mut Pairs,
    ) -> Result<Stats, broad::Error>;
}

impl<const D: usize> Finder<Dim<D>> for dyn BroadPhase<D> {
    fn built_in(strategy: Strategy, simd: SimdLevel) -> Box<Self> {
        strategy.build_with(simd, true)
    }

    fn find(
        &mut self,
        [min, max]: [[&[f32]; D]; 2],
        pairs: &mut Pairs,
    ) -> Result<Stats, broad::Error> {
        self.find_pairs(BoxesRef::trusted(min, max), pairs)
    }
}
