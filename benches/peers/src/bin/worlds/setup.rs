//! A scene as every engine is given it.

use marbles::{Body, Outline, Settings, Vec2, World};

use crate::Outcome;

/// Walls are boxes this many metres thick in the peers, which have no solid container.
const WALL_THICKNESS: f32 = 10.0;

/// Bodies of one material in a closed box. The walls take that material too, so that every
/// engine's rule for mixing two materials gives the same.
pub struct Setup {
    pub bodies: Vec<Body>,
    /// Anticlockwise, from the lower left.
    pub corners: Vec<Vec2>,
    pub gravity: Vec2,
    pub bounce_threshold: f32,
    pub restitution: f32,
    pub friction: f32,
    /// The world's units in a metre.
    pub unit: f32,
}

/// A turned box.
pub struct Wall {
    pub center: Vec2,
    pub half_size: Vec2,
    /// The direction of its first axis.
    pub along: Vec2,
}

impl Setup {
    pub fn of(world: &World) -> Outcome<Self> {
        let outlines: Vec<&Outline> = world.shapes().map(|(_, shape)| &shape.outline).collect();
        let corners = match outlines[..] {
            [&Outline::Container { min, max }] => {
                vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
            }
            [Outline::Polygon(corners)] => corners.clone(),
            _ => return Err("the peers take only scenes whose level is one box".into()),
        };
        let bodies: Vec<Body> = world.bodies().map(|(_, body)| body).collect();
        let first = *bodies.first().ok_or("the scene has no bodies")?;
        let settings = world.settings();
        Ok(Self {
            bodies,
            corners,
            gravity: settings.gravity,
            bounce_threshold: settings.bounce_threshold,
            restitution: first.restitution,
            friction: first.friction,
            // The slop is the one length among the settings, and a scene scales it with the rest.
            unit: settings.slop / Settings::default().slop,
        })
    }

    /// Each side's start, and the vector to its end.
    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let ends = self.corners.iter().cycle().skip(1);
        (self.corners.iter().zip(ends)).map(|(&start, &end)| (start, end - start))
    }

    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        let thickness = WALL_THICKNESS * self.unit;
        self.sides().map(move |(start, side)| {
            let along = side.normalize_or_zero();
            Wall {
                center: start + (side - along.perp() * thickness) / 2.0,
                half_size: Vec2::new(side.length() / 2.0 + thickness, thickness / 2.0),
                along,
            }
        })
    }
}
