//! Rapier, with 8-lane SIMD, on the ambient rayon pool.

use marbles::Vec2;
use marbles::generic::{Body, D2, D3};
use marbles::geometry::Ray;
use marbles::lab::{Engine, Error};

use crate::setup::{Block, Setup, Wall};
use crate::tuning::CONTACT_HERTZ;

/// Rapier has a crate for each dimension, with the same names in both.
macro_rules! adapter {
    ($name:ident, $rapier:ident, $space:ty, $axes:literal, $walls:expr, $spin:expr) => {
        pub struct $name {
            world: $rapier::prelude::PhysicsWorld,
            bodies: Vec<$rapier::prelude::RigidBodyHandle>,
        }

        impl $name {
            pub fn new(setup: &Setup<$space>, substeps: u8) -> Self {
                use $rapier::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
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
                let material = |collider: ColliderBuilder| {
                    (collider.restitution(setup.restitution)).friction(setup.friction)
                };
                for wall in $walls(setup) {
                    world.insert_collider(material(wall), None);
                }
                let mut bodies = Vec::new();
                for body in &setup.bodies {
                    let moving = RigidBodyBuilder::dynamic()
                        .translation(vector(body.position))
                        .linvel(vector(body.velocity))
                        .allow_fast_rotation(true)
                        .can_sleep(false);
                    let ball = material(ColliderBuilder::ball(body.radius).mass(body.mass));
                    bodies.push(world.insert(moving, ball).0);
                }
                Self { world, bodies }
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

adapter!(Rapier, rapier2d, D2, 2, walls, |spin| spin);
adapter!(
    Rapier3d,
    rapier3d,
    D3,
    3,
    blocks,
    |spin: rapier3d::prelude::Vector| spin.to_array().into()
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

fn walls(setup: &Setup) -> impl Iterator<Item = rapier2d::prelude::ColliderBuilder> {
    setup.walls().map(
        |Wall {
             center,
             half_size,
             along,
         }| {
            rapier2d::prelude::ColliderBuilder::cuboid(half_size.x, half_size.y)
                .translation(vector(center))
                .rotation(along.y.atan2(along.x))
        },
    )
}

fn blocks(setup: &Setup<D3>) -> impl Iterator<Item = rapier3d::prelude::ColliderBuilder> {
    setup.blocks().into_iter().map(
        |Block {
             center,
             half_size,
             angle,
         }| {
            rapier3d::prelude::ColliderBuilder::cuboid(half_size.x, half_size.y, half_size.z)
                .translation(<[f32; 3]>::from(center).into())
                .rotation([0.0, 0.0, angle].into())
        },
    )
}

impl Rapier {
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
