//! The impulse of an impact: Newton's restitution, with Coulomb's friction.
//!
//! It is given as the change in relative velocity, of which each body takes its share.

use crate::engine::space::Space;
use crate::engine::step::solver_set::WideSpin;
use crate::simd::{Floats, Lanes, Vector};

/// Two things as they meet. The normal points at the first, and the velocity is its own as the second sees it.
pub(super) struct Encounter<L: Lanes, S: Space> {
    pub(super) normal: Vector<L, S>,
    pub(super) velocity: Vector<L, S>,
    /// The sum of the two.
    pub(super) rim_speed: WideSpin<L, S>,
    pub(super) restitution: L::Floats,
    pub(super) friction: L::Floats,
    /// The share of their inverse mass that belongs to bodies which friction can turn.
    pub(super) turning: L::Floats,
}

pub(super) struct Blow<L: Lanes, S: Space> {
    pub(super) along_normal: L::Floats,
    pub(super) velocity: Vector<L, S>,
    pub(super) rim_speed: WideSpin<L, S>,
}

impl<L: Lanes, S: Space> Encounter<L, S> {
    #[inline(always)]
    pub(super) fn blow(&self, lanes: L) -> Blow<L, S> {
        let (normal, one, rim_gain) = (self.normal, lanes.splat(1.0), lanes.splat(S::RIM_GAIN));
        let closing = (-self.velocity.dot(normal)).max(lanes.splat(0.0));
        let along_normal = closing * (one + self.restitution);
        let sliding = normal.without_twist(self.rim_speed - normal.cross(self.velocity));
        let grip = sliding * (one / (one + rim_gain * self.turning));
        let across = grip.limited(lanes, along_normal * self.friction);
        Blow {
            along_normal,
            velocity: normal.combine(along_normal, across),
            rim_speed: -across * rim_gain,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generic::D2;
    use crate::geometry::Vec2;
    use crate::simd::Scalar;

    /// A disc that comes down on the floor at (4, -3): its velocity and its rim's speed afterwards.
    fn landing(restitution: f32, friction: f32, turning: f32) -> (Vec2, f32) {
        let encounter = Encounter::<Scalar, D2> {
            normal: Vector::splat(Scalar, Vec2::new(0.0, 1.0)),
            velocity: Vector::splat(Scalar, Vec2::new(4.0, -3.0)),
            rim_speed: Vector::zero(Scalar),
            restitution: Scalar.splat(restitution),
            friction: Scalar.splat(friction),
            turning: Scalar.splat(turning),
        };
        let blow = encounter.blow(Scalar);
        (
            (encounter.velocity + blow.velocity).first(),
            blow.rim_speed.first(),
        )
    }

    #[test]
    fn a_smooth_disc_keeps_its_share_of_the_closing_speed() {
        assert_eq!(landing(0.5, 0.0, 1.0), (Vec2::new(4.0, 1.5), 0.0));
    }

    #[test]
    fn a_rough_disc_leaves_rolling_at_two_thirds_of_its_speed() {
        let (velocity, rim_speed) = landing(0.0, 1.0, 1.0);
        assert!((velocity.x - 8.0 / 3.0).abs() < 1e-6 && (rim_speed + 8.0 / 3.0).abs() < 1e-6);
    }

    #[test]
    fn friction_takes_no_more_than_its_share_of_the_blow() {
        assert_eq!(landing(1.0, 0.125, 1.0).0, Vec2::new(3.25, 3.0));
    }

    #[test]
    fn a_rough_disc_that_cannot_turn_stops() {
        assert_eq!(landing(0.0, 2.0, 0.0).0, Vec2::ZERO);
    }
}
