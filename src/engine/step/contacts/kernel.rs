//! What every pass over the contacts does: gather the bodies, apply an impulse, scatter them.

use super::constraint::{Batch, NodeContacts, Opposite, Side};
use crate::engine::step::solver_set::{Motion, Path, SolverRows};
use crate::simd::{
    Indices, Lanes, MAX_WIDTH, RecordColumn, Records, SimdLevel, Vector, Wide, dispatch,
};

/// How the other side of each contact moves, seen from `a`.
pub(crate) struct RelativeMotion<L: Lanes> {
    /// Positive when they part.
    pub(crate) normal_velocity: L::Floats,
    /// Of the two surfaces.
    pub(crate) tangent_velocity: L::Floats,
    /// The bodies' displacement along the normal in this step, if the pass asks for it.
    pub(crate) normal_displacement: L::Floats,
    /// The sum of the two.
    pub(crate) inverse_mass: L::Floats,
}

pub(crate) struct Impulse<L: Lanes> {
    pub(crate) normal: L::Floats,
    pub(crate) tangent: L::Floats,
}

/// What differs between passes.
pub(crate) trait Pass: Copy {
    const NEEDS_DISPLACEMENT: bool = false;

    /// The impulse to apply to the contacts of `batch` from `lane` on.
    fn impulse<L: Lanes, S: Side>(
        self,
        lanes: L,
        batch: &mut Batch<S>,
        lane: usize,
        relative: RelativeMotion<L>,
    ) -> Impulse<L>;
}

/// Runs a pass over a node's contacts. Obstacles come last, so that they have the last word.
#[inline(always)]
pub(crate) fn run(
    pass: impl Pass,
    contacts: &mut NodeContacts,
    rows: &mut SolverRows<'_>,
    simd: SimdLevel,
) {
    if contacts.count > 0 {
        dispatch!(simd, |lanes| {
            run_batches(
                lanes,
                pass,
                &mut contacts.with_bodies,
                rows.motions,
                rows.paths,
            );
            run_batches(
                lanes,
                pass,
                &mut contacts.with_obstacles,
                rows.motions,
                rows.paths,
            );
        });
    }
}

#[inline(always)]
fn run_batches<L: Records, P: Pass, S: Side>(
    lanes: L,
    pass: P,
    batches: &mut [Batch<S>],
    motions: &mut [Motion],
    paths: &[Path],
) {
    let (len, paths) = (motions.len(), &paths[..motions.len()]);
    for batch in batches {
        if 2 * L::WIDTH != MAX_WIDTH {
            // Padding repeats the last contact, which must not be solved again after its scatter.
            let filled = if L::WIDTH == MAX_WIDTH {
                MAX_WIDTH
            } else {
                batch.len()
            };
            for lane in (0..filled).step_by(L::WIDTH) {
                let indices = BodyIndices::new(lanes, batch, lane, len);
                let mut bodies = indices.gather::<P, S>(lanes, batch, lane, motions, paths);
                bodies.solve(lanes, pass, batch, lane);
                indices.scatter(lanes, bodies, motions);
            }
            continue;
        }
        // Two half vectors go through each stage together, so that their latencies overlap.
        let low = BodyIndices::new(lanes, batch, 0, len);
        let high = BodyIndices::new(lanes, batch, L::WIDTH, len);
        let mut low_bodies = low.gather::<P, S>(lanes, batch, 0, motions, paths);
        let mut high_bodies = high.gather::<P, S>(lanes, batch, L::WIDTH, motions, paths);
        low_bodies.solve(lanes, pass, batch, 0);
        low.scatter(lanes, low_bodies, motions);
        high_bodies.solve(lanes, pass, batch, L::WIDTH);
        high.scatter(lanes, high_bodies, motions);
    }
}

/// Where the bodies of one vector of contacts are.
struct BodyIndices<L> {
    a: Indices<L>,
    b: Option<Indices<L>>,
}

/// Their state. An obstacle's is zero.
struct BodyStates<L: Lanes> {
    a: Wide<Motion, L>,
    b: Wide<Motion, L>,
    normal_displacement: L::Floats,
}

impl<L: Records> BodyIndices<L> {
    #[inline(always)]
    fn new<S: Side>(lanes: L, batch: &Batch<S>, lane: usize, len: usize) -> Self {
        Self {
            a: Indices::new(lanes, &batch.a[lane..], len),
            b: match batch.side.opposite() {
                Opposite::Bodies(side) => Some(Indices::new(lanes, &side.b[lane..], len)),
                Opposite::Obstacles(_) => None,
            },
        }
    }

    #[inline(always)]
    fn gather<P: Pass, S>(
        &self,
        lanes: L,
        batch: &Batch<S>,
        lane: usize,
        motions: &[Motion],
        paths: &[Path],
    ) -> BodyStates<L> {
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
                None => Motion {
                    velocity: Vector::zero(lanes),
                    rim_speed: lanes.splat(0.0),
                    inverse_mass: lanes.splat(0.0),
                },
            },
        }
    }

    #[inline(always)]
    fn scatter(&self, lanes: L, bodies: BodyStates<L>, motions: &mut [Motion]) {
        motions.scatter(lanes, &self.a, bodies.a);
        if let Some(b) = &self.b {
            motions.scatter(lanes, b, bodies.b);
        }
    }
}

impl<L: Lanes> BodyStates<L> {
    #[inline(always)]
    fn solve<S: Side>(&mut self, lanes: L, pass: impl Pass, batch: &mut Batch<S>, lane: usize) {
        let (a, b) = (&mut self.a, &mut self.b);
        let (normal, velocity) = (
            Vector::load(lanes, &batch.normal, lane),
            b.velocity - a.velocity,
        );
        let mut relative = RelativeMotion::<L> {
            normal_velocity: velocity.dot(normal),
            tangent_velocity: normal.cross(velocity) - (a.rim_speed + b.rim_speed),
            normal_displacement: self.normal_displacement,
            inverse_mass: a.inverse_mass + b.inverse_mass,
        };
        if let Opposite::Obstacles(side) = batch.side.opposite() {
            relative.normal_velocity =
                relative.normal_velocity + lanes.load(&side.normal_velocity[lane..]);
            relative.tangent_velocity =
                relative.tangent_velocity + lanes.load(&side.tangent_velocity[lane..]);
        }

        let impulse = pass.impulse(lanes, batch, lane, relative);
        let linear = normal.combine(impulse.normal, impulse.tangent);
        // A solid disc's rim takes twice the change that its centre does.
        let angular = impulse.tangent + impulse.tangent;
        if let Opposite::Obstacles(_) = batch.side.opposite() {
            (a.velocity, a.rim_speed) = (a.velocity - linear, a.rim_speed - angular);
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
