//! The peers' settings, chosen from what a world holds.

use crate::pieces::Raced;
use crate::setup::Setup;

/// The stiffness of a contact in marbles, at its default sub-steps and 60 steps a second.
pub const CONTACT_HERTZ: f32 = 40.0;

/// In metres a second: far above any speed of a scene, where the defaults of 400 and 500 are not.
pub const SPEED_LIMIT: f32 = 1e5;

/// What the peers have to simulate.
#[derive(Clone, Copy)]
pub enum Regime {
    /// Bodies come to rest on each other or hang on links, so contacts must be as stiff as ours.
    Resting,
    /// Without gravity bodies only collide, and no contact bears a load.
    Colliding,
    /// Without gravity or relative motion, bodies do not even meet.
    Coasting,
}

impl Regime {
    pub fn of<D: Raced>(setup: &Setup<D>) -> Self {
        let velocity = setup.bodies[0].velocity;
        if setup.gravity != D::Vector::default() || !setup.links.is_empty() {
            Self::Resting
        } else if setup.bodies.iter().any(|body| body.velocity != velocity)
            || setup.level.iter().any(|part| part.pivot.is_some())
        {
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

/// Box2D and Box3D have one distance joint, with the same fields.
macro_rules! tune_joint {
    ($joint:expr, $link:expr) => {{
        $joint.base.collideConnected = true;
        // They need some length.
        $joint.length = $link.length.max(f32::EPSILON);
        $joint.enableSpring = $link.kind != marbles::LinkKind::Rod;
        match $link.kind {
            marbles::LinkKind::Spring => {
                ($joint.hertz, $joint.dampingRatio) = ($link.frequency, $link.damping_ratio)
            }
            marbles::LinkKind::Rope => {
                ($joint.enableLimit, $joint.maxLength) = (true, $joint.length)
            }
            _ => {}
        }
    }};
}
pub(crate) use tune_joint;

/// They also describe a shape alike, but for the name of its material.
macro_rules! tune_shape {
    ($definition:expr, $material:ident, $thing:expr) => {{
        $definition.$material.restitution = $thing.restitution;
        $definition.$material.friction = $thing.friction;
        $definition.$material.userMaterialId =
            crate::setup::material_id($thing.friction_rule, $thing.restitution_rule);
        $definition.filter.categoryBits = $thing.layers.into();
        $definition.filter.maskBits = $thing.mask.into();
        $definition.isSensor = $thing.sensor;
    }};
}
pub(crate) use tune_shape;

/// And a body, in all that has no dimension.
macro_rules! tune_body {
    ($definition:expr, $shape:expr, $body:expr) => {{
        $definition.linearDamping = $body.linear_damping;
        $definition.angularDamping = $body.angular_damping;
        $definition.gravityScale = $body.gravity_scale;
        $definition.motionLocks.angularZ = $body.fixed_rotation;
        $definition.allowFastRotation = true;
        $shape.density = $body.mass / $body.with_density(1.0).mass;
        $shape.filter.groupIndex = -(($body.group % i32::MAX as u32) as i32);
    }};
}
pub(crate) use tune_body;
