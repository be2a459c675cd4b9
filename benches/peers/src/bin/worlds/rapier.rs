//! Rapier, with 8-lane SIMD, on the ambient rayon pool.

use marbles::Vec2;
use marbles::geometry::Ray;
use marbles::lab::CountingAllocator;
use rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, QueryFilter, RigidBodyBuilder, RigidBodyHandle, Vector,
};

use crate::Outcome;
use crate::engine::{Engine, PEER_SUBSTEPS, Setup};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn vector(Vec2 { x, y }: Vec2) -> Vector {
    Vector::new(x, y)
}

impl Rapier {
    pub fn new(setup: &Setup) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(setup.gravity);
        world.integration_parameters.num_solver_iterations = PEER_SUBSTEPS.into();
        let material = |collider: ColliderBuilder| {
            collider
                .restitution(setup.restitution)
                .friction(setup.friction)
        };
        for [center, half] in setup.walls() {
            let wall = ColliderBuilder::cuboid(half.x, half.y).translation(vector(center));
            world.insert_collider(material(wall), None);
        }
        let mut bodies = Vec::new();
        for body in &setup.bodies {
            let moving = RigidBodyBuilder::dynamic()
                .translation(vector(body.position))
                .linvel(vector(body.velocity))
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
    fn step(&mut self, dt: f32) -> Outcome<()> {
        self.world.integration_parameters.dt = dt;
        self.world.step();
        Ok(())
    }

    fn motions(&self) -> Vec<[Vec2; 2]> {
        let motion = |&body: &RigidBodyHandle| {
            let body = &self.world.bodies[body];
            [body.translation(), body.linvel()].map(|vector| Vec2::new(vector.x, vector.y))
        };
        self.bodies.iter().map(motion).collect()
    }

    fn weigh(self: Box<Self>) -> Option<usize> {
        CountingAllocator::freed_by_dropping(self.world)
    }
}
