//! What a race needs of an engine, and the scene as every engine is given it.

use marbles::{Body, Outline, Vec2, World};

use crate::Outcome;

/// Walls are boxes this thick in the peers, which have no solid container.
const WALL_THICKNESS: f32 = 10.0;
/// Box2D's advice and Rapier's default.
pub const PEER_SUBSTEPS: u8 = 4;

/// A world that never sleeps.
pub trait Engine: Send {
    fn step(&mut self, dt: f32) -> Outcome<()>;

    /// Each body's position and velocity, in the order of the setup.
    fn motions(&self) -> Vec<[Vec2; 2]>;

    /// The name and total seconds of each stage, if the engine keeps them.
    fn stages(&self) -> &[(&'static str, f64)] {
        &[]
    }

    /// Destroys the world, and gives the bytes of heap that it held.
    fn weigh(self: Box<Self>) -> Option<usize>;
}

/// Bodies of one material in a closed box.
pub struct Setup {
    pub bodies: Vec<Body>,
    pub min: Vec2,
    pub max: Vec2,
    pub gravity: Vec2,
    pub bounce_threshold: f32,
    pub restitution: f32,
    pub friction: f32,
}

impl Setup {
    pub fn of(world: &World) -> Outcome<Self> {
        let outlines: Vec<&Outline> = world.shapes().map(|(_, shape)| &shape.outline).collect();
        let [&Outline::Container { min, max }] = outlines[..] else {
            return Err("the peers take only scenes whose level is one container".into());
        };
        let bodies: Vec<Body> = world.bodies().map(|(_, body)| body).collect();
        let first = *bodies.first().ok_or("the scene has no bodies")?;
        Ok(Self {
            bodies,
            min,
            max,
            gravity: world.settings().gravity,
            bounce_threshold: world.settings().bounce_threshold,
            restitution: first.restitution,
            friction: first.friction,
        })
    }

    /// Each wall's centre and half-size. They take the bodies' material, so that every engine's
    /// rule for mixing two materials gives the same.
    pub fn walls(&self) -> [[Vec2; 2]; 4] {
        let (middle, half) = ((self.min + self.max) / 2.0, (self.max - self.min) / 2.0);
        let thickness = WALL_THICKNESS / 2.0;
        let upright = Vec2::new(thickness, half.y + WALL_THICKNESS);
        let flat = Vec2::new(half.x + WALL_THICKNESS, thickness);
        let (right, up) = (
            Vec2::new(half.x + thickness, 0.0),
            Vec2::new(0.0, half.y + thickness),
        );
        [
            [middle - up, flat],
            [middle + up, flat],
            [middle - right, upright],
            [middle + right, upright],
        ]
    }
}
