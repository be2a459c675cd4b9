//! Rapier, with 8-lane SIMD, on the ambient rayon pool.

use marbles::Vec2;
use marbles::generic::{Body, D2, D3};
use marbles::geometry::Ray;
use marbles::lab::{Engine, Error};
use marbles::three::Outline;

use crate::setup::{Block, Piece, Setup, Wall};
use crate::tuning::CONTACT_HERTZ;

/// Rapier has a crate for each dimension, with the same names in both.
macro_rules! adapter {
    ($name:ident, $rapier:ident, $space:ty, $axes:literal, $walls:expr, $spin:expr) => {
        pub struct $name {
            world: $rapier::prelude::PhysicsWorld,
            bodies: Vec<$rapier::prelude::RigidBodyHandle>,
            sleep: bool,
        }

        impl $name {
            pub fn new(setup: &Setup<$space>, substeps: u8) -> Self {
                use $rapier::prelude::{ColliderBuilder, PhysicsWorld, Vector};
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
                let mut engine = Self { world, bodies: Vec::new(), sleep: setup.sleep };
                setup.bodies.iter().for_each(|body| engine.add(body));
                engine
            }

            pub fn add(&mut self, body: &Body<$space>) {
                use $rapier::prelude::{ColliderBuilder, RigidBodyBuilder, Vector};
                let vector = |own| Vector::from_array(<[f32; $axes]>::from(own));
                let moving = RigidBodyBuilder::dynamic()
                    .translation(vector(body.position))
                    .linvel(vector(body.velocity))
                    .allow_fast_rotation(true)
                    .can_sleep(self.sleep);
                let ball = ColliderBuilder::ball(body.radius).mass(body.mass);
                let ball = ball.restitution(body.restitution).friction(body.friction);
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
    use rapier2d::prelude::ColliderBuilder;
    let pieces = setup.pieces().into_iter().map(|piece| match piece {
        Piece::Segment([from, to]) => ColliderBuilder::segment(vector(from), vector(to)),
        Piece::Triangle([a, b, c]) => ColliderBuilder::triangle(vector(a), vector(b), vector(c)),
    });
    setup
        .walls()
        .map(
            |Wall {
                 center,
                 half_size,
                 along,
             }| {
                ColliderBuilder::cuboid(half_size.x, half_size.y)
                    .translation(vector(center))
                    .rotation(along.y.atan2(along.x))
            },
        )
        .chain(pieces)
}

fn blocks(setup: &Setup<D3>) -> impl Iterator<Item = rapier3d::prelude::ColliderBuilder> {
    use rapier3d::prelude::ColliderBuilder;
    let meshes = setup.level.iter().filter_map(|outline| {
        let Outline::Mesh {
            vertices,
            triangles,
        } = outline
        else {
            return None;
        };
        let vertices = vertices
            .iter()
            .map(|&vertex| <[f32; 3]>::from(vertex).into());
        Some(
            ColliderBuilder::trimesh(vertices.collect(), triangles.to_vec())
                .expect("it has triangles"),
        )
    });
    setup
        .blocks()
        .into_iter()
        .map(
            |Block {
                 center,
                 half_size,
                 angle,
             }| {
                ColliderBuilder::cuboid(half_size.x, half_size.y, half_size.z)
                    .translation(<[f32; 3]>::from(center).into())
                    .rotation([0.0, 0.0, angle].into())
            },
        )
        .chain(meshes)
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
