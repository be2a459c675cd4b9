//! What every pass over the contacts does: gather the bodies, apply an impulse, scatter them.

use super::constraint::{Batch, NodeContacts, Opposite, Side};
use crate::engine::space::Space;
use crate::engine::step::solver_set::{Motion, Path, RowIndices, SolverRows, WideMotion, WideSpin};
use crate::simd::Packed;
use crate::simd::{Indices, Lanes, MAX_WIDTH, RecordColumn, Records, SimdLevel, Vector, dispatch};

/// How the other side of each contact moves, seen from `a`.
pub(crate) struct RelativeMotion<L: Lanes, S: Space> {
    /// Positive when they part.
    pub(crate) normal_velocity: L::Floats,
    /// Of the two surfaces, as its cross product with the normal. In space it includes their spin about that.
    pub(crate) tangent_velocity: WideSpin<L, S>,
    /// The bodies' displacement along the normal in this step, if the pass asks for it.
    pub(crate) normal_displacement: L::Floats,
    /// The sum of the two.
    pub(crate) inverse_mass: L::Floats,
}

pub(crate) struct Impulse<L: Lanes, S: Space> {
    pub(crate) normal: L::Floats,
    pub(crate) tangent: WideSpin<L, S>,
}

/// What differs between passes.
pub(crate) trait Pass: Copy {
    const NEEDS_DISPLACEMENT: bool = false;

    /// The impulse to apply to the contacts of `batch` from `lane` on.
    fn impulse<L: Lanes, S: Space, O: Side<S>>(
        self,
        lanes: L,
        batch: &mut Batch<S, O>,
        lane: usize,
        relative: RelativeMotion<L, S>,
    ) -> Impulse<L, S>;
}

/// Runs a pass over a node's contacts. Obstacles come last, so that they have the last word.
#[inline(always)]
pub(crate) fn run<S: Space>(
    pass: impl Pass,
    contacts: &mut NodeContacts<S>,
    rows: &mut SolverRows<'_, S>,
    simd: SimdLevel,
) {
    if contacts.count > 0 {
        let fixed = contacts
            .fixed
            .split_at(contacts.fixed.len().min(contacts.with_bodies.len()));
        dispatch!(simd, |lanes| {
            run_batches(
                lanes,
                pass,
                &mut contacts.with_bodies,
                fixed.0,
                rows.motions,
                rows.paths,
            );
            run_batches(
                lanes,
                pass,
                &mut contacts.with_obstacles,
                fixed.1,
                rows.motions,
                rows.paths,
            );
        });
    }
}

#[inline(always)]
fn run_batches<L: Records, S: Space, P: Pass, O: Side<S>>(
    lanes: L,
    pass: P,
    batches: &mut [Batch<S, O>],
    fixed: &[[u32; 2]],
    motions: &mut [Packed<Motion<S>>],
    paths: &[Packed<Path<S>>],
) {
    let (len, paths) = (motions.len(), &paths[..motions.len()]);
    for (index, batch) in batches.iter_mut().enumerate() {
        let fixed = fixed.get(index);
        if 2 * L::WIDTH != MAX_WIDTH {
            // Padding repeats the last contact, which must not be solved again after its scatter.
            let filled = if L::WIDTH == MAX_WIDTH {
                MAX_WIDTH
            } else {
                batch.len()
            };
            for lane in (0..filled).step_by(L::WIDTH) {
                let indices = BodyIndices::new(lanes, batch, lane, len);
                let mut bodies = indices.gather::<P, O>(lanes, batch, lane, motions, paths);
                bodies.solve(lanes, pass, batch, lane);
                bodies.stop_turning(lanes, fixed, lane);
                indices.scatter(lanes, bodies, motions);
            }
            continue;
        }
        // Two half vectors go through each stage together, so that their latencies overlap.
        let low = BodyIndices::new(lanes, batch, 0, len);
        let high = BodyIndices::new(lanes, batch, L::WIDTH, len);
        let mut low_bodies = low.gather::<P, O>(lanes, batch, 0, motions, paths);
        let mut high_bodies = high.gather::<P, O>(lanes, batch, L::WIDTH, motions, paths);
        low_bodies.solve(lanes, pass, batch, 0);
        low_bodies.stop_turning(lanes, fixed, 0);
        low.scatter(lanes, low_bodies, motions);
        high_bodies.solve(lanes, pass, batch, L::WIDTH);
        high_bodies.stop_turning(lanes, fixed, L::WIDTH);
        high.scatter(lanes, high_bodies, motions);
    }
}

/// Where the bodies of one vector of contacts are.
struct BodyIndices<L, S: Space> {
    a: RowIndices<L, S>,
    b: Option<RowIndices<L, S>>,
}

/// Their state. An obstacle's is zero.
struct BodyStates<L: Lanes, S: Space> {
    a: WideMotion<L, S>,
    b: WideMotion<L, S>,
    normal_displacement: L::Floats,
}

impl<L: Records, S: Space> BodyIndices<L, S> {
    #[inline(always)]
    fn new<O: Side<S>>(lanes: L, batch: &Batch<S, O>, lane: usize, len: usize) -> Self {
        Self {
            a: Indices::new(lanes, &batch.a[lane..], len),
            b: match batch.side.opposite() {
                Opposite::Bodies(side) => Some(Indices::new(lanes, &side.b[lane..], len)),
                Opposite::Obstacles(_) => None,
            },
        }
    }

    #[inline(always)]
    fn gather<P: Pass, O>(
        &self,
        lanes: L,
        batch: &Batch<S, O>,
        lane: usize,
        motions: &[Packed<Motion<S>>],
        paths: &[Packed<Path<S>>],
    ) -> BodyStates<L, S> {
        let mut displacement = Vector::zero(lanes);
        if P::NEEDS_DISPLACEMENT {
            let of_a = paths.gather(lanes, &self.a).displacement;
            if let Some(b) = &self.b {
                displacement = paths.gather(lanes, b).displacement;
            }
            displacement = displacement - of_a;
        }
        BodyStates {
            normal_displacement: displacement.dot(Vector::load(lanes, &batch.normal, lane)),
            a: motions.gather(lanes, &self.a),
            b: match &self.b {
                Some(b) => motions.gather(lanes, b),
                None => WideMotion {
                    velocity: Vector::zero(lanes),
                    rim_speed: Vector::zero(lanes),
                    inverse_mass: lanes.splat(0.0),
                },
            },
        }
    }

    #[inline(always)]
    fn scatter(&self, lanes: L, bodies: BodyStates<L, S>, motions: &mut [Packed<Motion<S>>]) {
        motions.scatter(lanes, &self.a, bodies.a);
        if let Some(b) = &self.b {
            motions.scatter(lanes, b, bodies.b);
        }
    }
}

impl<L: Lanes, S: Space> BodyStates<L, S> {
    /// Takes back the spin of bodies whose rotation is fixed. Their friction then needs a few passes
    /// more to take hold, and the others pay for no second formula.
    #[inline(always)]
    fn stop_turning(&mut self, lanes: L, fixed: Option<&[u32; 2]>, lane: usize) {
        if let Some([a, b]) = fixed {
            self.a.rim_speed =
                Vector::select(lanes.mask(a >> lane), Vector::zero(lanes), self.a.rim_speed);
            self.b.rim_speed =
                Vector::select(lanes.mask(b >> lane), Vector::zero(lanes), self.b.rim_speed);
        }
    }

    #[inline(always)]
    fn solve<O: Side<S>>(
        &mut self,
        lanes: L,
        pass: impl Pass,
        batch: &mut Batch<S, O>,
        lane: usize,
    ) {
        let (a, b) = (&mut self.a, &mut self.b);
        let (normal, velocity) = (
            Vector::<L, S>::load(lanes, &batch.normal, lane),
            b.velocity - a.velocity,
        );
        let mut relative = RelativeMotion::<L, S> {
            normal_velocity: velocity.dot(normal),
            tangent_velocity: normal.cross(velocity) - (a.rim_speed + b.rim_speed),
            normal_displacement: self.normal_displacement,
            inverse_mass: a.inverse_mass + b.inverse_mass,
        };
        if let Opposite::Obstacles(side) = batch.side.opposite() {
            relative.normal_velocity =
                relative.normal_velocity + lanes.load(&side.normal_velocity[lane..]);
            relative.tangent_velocity =
                relative.tangent_velocity + Vector::load(lanes, &side.tangent_velocity, lane);
            relative.inverse_mass = a.inverse_mass / lanes.load(&side.share[lane..]);
        }

        let impulse = pass.impulse(lanes, batch, lane, relative);
        let linear = normal.combine(impulse.normal, impulse.tangent);
        let angular = impulse.tangent * lanes.splat(S::RIM_GAIN);
        if let Opposite::Obstacles(side) = batch.side.opposite() {
            let share = lanes.load(&side.share[lane..]);
            (a.velocity, a.rim_speed) =
                (a.velocity - linear * share, a.rim_speed - angular * share);
            return;
        }
        let mass = lanes.splat(1.0) / (a.inverse_mass + b.inverse_mass);
        let (share_a, share_b) = (a.inverse_mass * mass, b.inverse_mass * mass);
        a.velocity = a.velocity - linear * share_a;
        a.rim_speed = a.rim_speed - angular * share_a;
        b.velocity = b.velocity + linear * share_b;
        b.rim_speed = b.rim_speed - angular * share_b;
    }
}
