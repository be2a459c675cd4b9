//! Rapier, with 8-lane SIMD, on the ambient rayon pool.

use std::f32::consts::TAU;

use marbles::generic::{Body, D2, D3};
use marbles::geometry::Ray;
use marbles::lab::{Engine, Error};
use marbles::three::Vec3;
use marbles::{Combine, Kind, LinkKind, Vec2};

use crate::features::Feature;
use crate::pieces::{Piece, Raced, about_z};
use crate::setup::Setup;
use crate::tuning::CONTACT_HERTZ;

/// Its rule `average` gives way to `min`, where ours overrules it.
pub const LACKS: &[Feature] = &[Feature::Group, Feature::AverageRule];
/// Its limit on a distance only pulls, so a rod is a spring as stiff as a step allows.
const ROD_HERTZ: f32 = 1e4;

/// Gives a collider the material and the layers of a body or a shape.
macro_rules! material {
    ($rapier:ident, $collider:expr, $thing:expr) => {{
        use $rapier::prelude::{
            CoefficientCombineRule as Rule, Group, InteractionGroups, InteractionTestMode,
        };
        let rule = |rule| match rule {
            Combine::Multiply => Rule::Multiply,
            Combine::Max => Rule::Max,
            _ => Rule::Min,
        };
        let [layers, mask] = [$thing.layers, $thing.mask].map(Group::from_bits_retain);
        $collider
            .restitution($thing.restitution)
            .restitution_combine_rule(rule($thing.restitution_rule))
            .friction($thing.friction)
            .friction_combine_rule(rule($thing.friction_rule))
            .collision_groups(InteractionGroups::new(
                layers,
                mask,
                InteractionTestMode::And,
            ))
            .sensor($thing.sensor)
    }};
}

/// Rapier has a crate for each dimension, with the same names in both.
macro_rules! adapter {
    ($name:ident, $rapier:ident, $space:ty, $axes:literal, $collider:expr, $spin:expr, $its_spin:expr) => {
        pub struct $name {
            world: $rapier::prelude::PhysicsWorld,
            bodies: Vec<$rapier::prelude::RigidBodyHandle>,
            sleep: bool,
        }

        impl $name {
            pub fn new(setup: &Setup<$space>, substeps: u8) -> Self {
                use $rapier::prelude::{JointAxis, MotorModel, PhysicsWorld, RigidBodyBuilder, RopeJoint, SpringJoint, Vector};
                let vector = |own| Vector::from_array(<[f32; $axes]>::from(own));
                let mut world = PhysicsWorld::new();
                world.gravity = vector(setup.gravity);
                let parameters = &mut world.integration_parameters;
                parameters.num_solver_iterations = substeps.into();
                parameters.length_unit = setup.unit;
                parameters.normalized_max_linear_velocity = f32::MAX;
                parameters.contact_softness.natural_frequency = CONTACT_HERTZ;
                // The engines with soft contacts all make walls twice as stiff.
                parameters.static_contact_softness.natural_frequency = 2.0 * CONTACT_HERTZ;
                let place = |point: Vec3| vector(<$space>::lower(point));
                for part in &setup.level {
                    let moving = |pivot| RigidBodyBuilder::kinematic_velocity_based().translation(place(pivot)).linvel(vector(part.shape.velocity)).angvel($its_spin(part.shape.spin));
                    let parent = part.pivot.map(|pivot| world.insert_body(moving(pivot)));
                    for piece in &part.pieces {
                        world.insert_collider(material!($rapier, $collider(piece, part.shape.radius), part.shape), parent);
                    }
                }
                let ground = world.insert_body(RigidBodyBuilder::fixed());
                let mut engine = Self { world, bodies: Vec::new(), sleep: setup.sleep };
                setup.bodies.iter().for_each(|body| engine.add(body));
                for tie in &setup.links {
                    let spring = |hertz: f32, ratio: f32| {
                        let mut joint = SpringJoint::new(tie.link.length, (TAU * hertz).powi(2), 2.0 * ratio * TAU * hertz).data;
                        *joint.set_motor_model(JointAxis::LinX, MotorModel::AccelerationBased)
                    };
                    let mut joint = match tie.link.kind {
                        LinkKind::Rope => RopeJoint::new(tie.link.length).data,
                        LinkKind::Spring => spring(tie.link.frequency, tie.link.damping_ratio),
                        _ => spring(ROD_HERTZ, 1.0),
                    };
                    joint.set_local_anchor2(place(tie.point));
                    let b = tie.b.map_or(ground, |b| engine.bodies[b]);
                    engine.world.insert_impulse_joint(engine.bodies[tie.a], b, joint);
                }
                engine
            }

            pub fn add(&mut self, body: &Body<$space>) {
                use $rapier::prelude::{ColliderBuilder, RigidBodyBuilder, Vector};
                let vector = |own| Vector::from_array(<[f32; $axes]>::from(own));
                let mut moving = match body.kind {
                    Kind::Static => RigidBodyBuilder::fixed(),
                    Kind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
                    _ => RigidBodyBuilder::dynamic(),
                };
                if body.fixed_rotation {
                    moving = moving.lock_rotations();
                }
                let moving = moving
                    .translation(vector(body.position))
                    .linvel(vector(body.velocity))
                    .angvel($its_spin(body.spin))
                    .linear_damping(body.linear_damping)
                    .angular_damping(body.angular_damping)
                    .gravity_scale(body.gravity_scale)
                    .allow_fast_rotation(true)
                    .can_sleep(self.sleep);
                let ball = material!($rapier, ColliderBuilder::ball(body.radius).mass(body.mass), body);
                self.bodies.push(self.world.insert(moving, ball).0);
            }
        }

        impl Engine<$space> for $name {
            fn describe(&self) -> String {
                let parallel = match cfg!(feature = "parallel") {
                    true => "and",
                    false => "but not",
                };
                let substeps = self.world.integration_parameters.num_solver_iterations;
                format!(
                    "{} with simd8 {parallel} parallel, at {CONTACT_HERTZ} Hz and {substeps} sub-steps",
                    $rapier::VERSION
                )
            }

            fn step(&mut self, dt: f32) -> Result<(), Error> {
                self.world.integration_parameters.dt = dt;
                self.world.step();
                Ok(())
            }

            fn read(&self, bodies: &mut [Body<$space>]) {
                for (body, &handle) in bodies.iter_mut().zip(&self.bodies) {
                    let own = &self.world.bodies[handle];
                    body.position = own.translation().to_array().into();
                    body.velocity = own.linvel().to_array().into();
                    body.spin = $spin(own.angvel());
                }
            }
        }
    };
}

adapter!(
    Rapier,
    rapier2d,
    D2,
    2,
    flat_collider,
    |spin| spin,
    |spin| spin
);
adapter!(
    Rapier3d,
    rapier3d,
    D3,
    3,
    solid_collider,
    |spin: rapier3d::prelude::Vector| spin.to_array().into(),
    solid
);

impl Rapier3d {
    /// Makes its contacts as stiff as steps so many times shorter allow.
    pub fn stiffened(mut self, factor: f32) -> Self {
        let parameters = &mut self.world.integration_parameters;
        parameters.contact_softness.natural_frequency *= factor;
        parameters.static_contact_softness.natural_frequency *= factor;
        self
    }
}

fn vector(Vec2 { x, y }: Vec2) -> rapier2d::prelude::Vector {
    [x, y].into()
}

fn solid(Vec3 { x, y, z }: Vec3) -> rapier3d::prelude::Vector {
    [x, y, z].into()
}

fn flat_collider(piece: &Piece, radius: f32) -> rapier2d::prelude::ColliderBuilder {
    use rapier2d::prelude::ColliderBuilder;
    let flat = |point: Vec3| vector(D2::lower(point));
    match *piece {
        Piece::Block {
            center,
            half_size,
            turn,
        } => ColliderBuilder::cuboid(half_size.x, half_size.y)
            .translation(flat(center))
            .rotation(about_z(turn)),
        Piece::Segment([from, to]) if radius > 0.0 => {
            ColliderBuilder::capsule_from_endpoints(flat(from), flat(to), radius)
        }
        Piece::Segment([from, to]) => ColliderBuilder::segment(flat(from), flat(to)),
        Piece::Triangle([a, b, c]) if radius > 0.0 => {
            ColliderBuilder::round_triangle(flat(a), flat(b), flat(c), radius)
        }
        Piece::Triangle([a, b, c]) => ColliderBuilder::triangle(flat(a), flat(b), flat(c)),
        Piece::Mesh { .. } => unreachable!("the plane has no meshes"),
    }
}

fn solid_collider(piece: &Piece, _: f32) -> rapier3d::prelude::ColliderBuilder {
    use rapier3d::prelude::{ColliderBuilder, Rotation};
    match piece {
        &Piece::Block {
            center,
            half_size,
            turn,
        } => {
            let turn = Rotation::from_xyzw(turn.axis.x, turn.axis.y, turn.axis.z, turn.w);
            ColliderBuilder::cuboid(half_size.x, half_size.y, half_size.z)
                .translation(solid(center))
                .rotation(turn.to_scaled_axis())
        }
        Piece::Mesh {
            vertices,
            triangles,
        } => ColliderBuilder::trimesh(
            vertices.iter().copied().map(solid).collect(),
            triangles.clone(),
        )
        .expect("a mesh has triangles"),
        _ => unreachable!("space has only blocks and meshes"),
    }
}

impl Rapier {
    pub fn awake(&self) -> usize {
        let bodies = self.bodies.iter().map(|&body| &self.world.bodies[body]);
        bodies.filter(|body| !body.is_sleeping()).count()
    }

    /// Moves the bodies, and brings the tree that queries use up to date.
    pub fn place(&mut self, positions: impl Iterator<Item = Vec2>) {
        for (&body, position) in self.bodies.iter().zip(positions) {
            self.world.bodies[body].set_translation(vector(position), true);
        }
        // A whole step, for the upkeep of the tree, but too short to move anything.
        self.world.integration_parameters.dt = 1e-7;
        self.world.step();
    }

    /// The time of each ray's first hit. It asks for no normal, which is Rapier's fastest cast.
    pub fn cast(&self, rays: &[Ray]) -> Vec<Option<f32>> {
        let queries = self.world.query_pipeline_with_filter(Default::default());
        let cast = |ray: &Ray| {
            let ray = rapier2d::prelude::Ray::new(vector(ray.origin), vector(ray.delta));
            queries.cast_ray(&ray, 1.0, true).map(|(_, time)| time)
        };
        rays.iter().map(cast).collect()
    }
}
