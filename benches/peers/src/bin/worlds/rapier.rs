//! Rapier, with 8-lane SIMD, on the ambient rayon pool.

use marbles::geometry::Ray;
use marbles::lab::{Engine, Error};
use marbles::{Body, Vec2};
use rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, QueryFilter, RigidBodyBuilder, RigidBodyHandle, Vector,
};

use crate::setup::{Setup, Wall};
use crate::tuning::CONTACT_HERTZ;

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn vector(Vec2 { x, y }: Vec2) -> Vector {
    Vector::new(x, y)
}

impl Rapier {
    pub fn new(setup: &Setup, substeps: u8) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(setup.gravity);
        let parameters = &mut world.integration_parameters;
        parameters.num_solver_iterations = substeps.into();
        parameters.length_unit = setup.unit;
        parameters.normalized_max_linear_velocity = f32::MAX;
        parameters.contact_softness.natural_frequency = CONTACT_HERTZ;
        // All three engines make walls twice as stiff.
        parameters.static_contact_softness.natural_frequency = 2.0 * CONTACT_HERTZ;
        let material = |collider: ColliderBuilder| {
            collider
                .restitution(setup.restitution)
                .friction(setup.friction)
        };
        for Wall {
            center,
            half_size,
            along,
        } in setup.walls()
        {
            let wall = ColliderBuilder::cuboid(half_size.x, half_size.y)
                .translation(vector(center))
                .rotation(along.y.atan2(along.x));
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
        let queries = self
            .world
            .query_pipeline_with_filter(QueryFilter::default());
        let cast = |ray: &Ray| {
            let ray = rapier2d::prelude::Ray::new(vector(ray.origin), vector(ray.delta));
            queries.cast_ray(&ray, 1.0, true).map(|(_, time)| time)
        };
        rays.iter().map(cast).collect()
    }
}

impl Engine for Rapier {
    fn describe(&self) -> String {
        let parallel = if cfg!(feature = "parallel") {
            "and"
        } else {
            "but not"
        };
        let substeps = self.world.integration_parameters.num_solver_iterations;
        format!(
            "{} with simd8 {parallel} parallel, at {CONTACT_HERTZ} Hz and {substeps} sub-steps",
            rapier2d::VERSION
        )
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.world.integration_parameters.dt = dt;
        self.world.step();
        Ok(())
    }

    fn read(&self, bodies: &mut [Body]) {
        for (body, &handle) in bodies.iter_mut().zip(&self.bodies) {
            let own = &self.world.bodies[handle];
            [body.position, body.velocity] =
                [own.translation(), own.linvel()].map(|vector| Vec2::new(vector.x, vector.y));
            body.spin = own.angvel();
        }
    }
}
