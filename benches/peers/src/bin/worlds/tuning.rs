//! The peers' settings, chosen from what a world holds.

use marbles::generic::Dimension;

use crate::setup::Setup;

/// The stiffness of a contact in marbles, at its default sub-steps and 60 steps a second.
pub const CONTACT_HERTZ: f32 = 40.0;

/// In metres a second: far above any speed of a scene, where the defaults of 400 and 500 are not.
pub const SPEED_LIMIT: f32 = 1e5;

/// What the peers have to simulate.
#[derive(Clone, Copy)]
pub enum Regime {
    /// Bodies come to rest on each other, so contacts must be as stiff as ours.
    Resting,
    /// Without gravity bodies only collide, and no contact bears a load.
    Colliding,
    /// Without gravity or relative motion, bodies do not even meet.
    Coasting,
}

impl Regime {
    pub fn of<D: Dimension>(setup: &Setup<D>) -> Self {
        let velocity = setup.bodies[0].velocity;
        if setup.gravity != D::Vector::default() {
            Self::Resting
        } else if setup.bodies.iter().any(|body| body.velocity != velocity) {
            Self::Colliding
        } else {
            Self::Coasting
        }
    }

    /// Box3D has the same solver.
    pub fn box2d_substeps(self) -> u8 {
        match self {
            // Its usual number. It needs 6 to be as stiff as marbles, and is then slower.
            Self::Resting => 4,
            Self::Colliding => 2,
            Self::Coasting => 1,
        }
    }

    /// Jolt's contacts are rigid, and take velocity iterations in place of sub-steps.
    #[cfg(feature = "jolt")]
    pub fn jolt_iterations(self) -> u8 {
        match self {
            Self::Resting => 10,
            // Its friction needs two.
            Self::Colliding => 2,
            Self::Coasting => 1,
        }
    }

    pub fn rapier_substeps(self) -> u8 {
        match self {
            Self::Resting => 4,
            Self::Colliding | Self::Coasting => 1,
        }
    }
}
