//! A scene as every engine is given it.

use marbles::generic::{Body, D2, D3, Dimension, Settings, World};
use marbles::three::{self, Vec3};
use marbles::{Outline, Vec2};

use crate::Outcome;

/// Walls are boxes this many metres thick in the peers, which have no solid container.
const WALL_THICKNESS: f32 = 10.0;

/// Bodies of one material in a closed box, with a level that stands still. The walls take that material too, so that every
/// engine's rule for mixing two materials gives the same.
pub struct Setup<D: Dimension = D2> {
    pub bodies: Vec<Body<D>>,
    /// Anticlockwise, from the lower left.
    pub corners: Vec<Vec2>,
    /// In space, the box runs between these values of z.
    ends: [f32; 2],
    /// The shapes after the box.
    pub level: Vec<D::Outline>,
    pub sleep: bool,
    pub gravity: D::Vector,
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

/// A box in space, turned about z.
pub struct Block {
    pub center: Vec3,
    pub half_size: Vec3,
    pub angle: f32,
}

/// A dimension in which the peers race.
pub trait Raced: Dimension {
    /// The corners and the ends of a box, if that is what the outline is.
    fn room(outline: &Self::Outline) -> Option<(Vec<Vec2>, [f32; 2])>;
    fn has_facets(outline: &Self::Outline) -> bool;
}

fn rectangle(min: Vec2, max: Vec2) -> Vec<Vec2> {
    vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

impl Raced for D2 {
    fn has_facets(outline: &Outline) -> bool {
        matches!(outline, Outline::Chain(_) | Outline::Polygon(_))
    }

    fn room(outline: &Outline) -> Option<(Vec<Vec2>, [f32; 2])> {
        match outline {
            &Outline::Container { min, max } => Some((rectangle(min, max), [0.0; 2])),
            Outline::Polygon(corners) => Some((corners.to_vec(), [0.0; 2])),
            _ => None,
        }
    }
}

impl Raced for D3 {
    fn has_facets(outline: &three::Outline) -> bool {
        matches!(outline, three::Outline::Mesh { .. })
    }

    fn room(outline: &three::Outline) -> Option<(Vec<Vec2>, [f32; 2])> {
        let flat = |point: &Vec3| Vec2::new(point.x, point.y);
        match outline {
            three::Outline::Container { min, max } => {
                Some((rectangle(flat(min), flat(max)), [min.z, max.z]))
            }
            // A tilted scene lists the near and the far vertex of each corner in turn.
            three::Outline::Mesh { vertices, .. } if vertices.len() == 8 => Some((
                vertices.iter().step_by(2).map(flat).collect(),
                [vertices[0].z, vertices[1].z],
            )),
            _ => None,
        }
    }
}

impl<D: Raced> Setup<D> {
    pub fn of(world: &World<D>) -> Outcome<Self> {
        let mut outlines = world.shapes().map(|(_, shape)| shape.outline.clone());
        let room = outlines.next().as_ref().and_then(D::room);
        let (corners, ends) =
            room.ok_or("the peers take only scenes whose first shape is a box")?;
        let level: Vec<D::Outline> = outlines.collect();
        if !level.iter().all(D::has_facets) {
            return Err("the peers take only chains, polygons and meshes within the box".into());
        }
        let bodies: Vec<Body<D>> = world.bodies().map(|(_, body)| body).collect();
        let first = *bodies.first().ok_or("the scene has no bodies")?;
        let settings = world.settings();
        // The slop is the one length among the settings, and a scene scales it with the rest.
        let unit = settings.slop / Settings::<D>::default().slop;
        Ok(Self {
            bodies,
            corners,
            ends,
            level,
            sleep: settings.sleep,
            gravity: settings.gravity,
            // The peers need one for a pile to rest, and their own default is a metre a second.
            bounce_threshold: if settings.gravity == Default::default() {
                settings.bounce_threshold
            } else {
                settings.bounce_threshold.max(unit)
            },
            restitution: first.restitution,
            friction: first.friction,
            unit,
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

/// A convex part of a level in the plane.
pub enum Piece {
    Segment([Vec2; 2]),
    /// The peers are quicker with one solid shape than with its three sides.
    Triangle([Vec2; 3]),
}

impl Setup {
    pub fn pieces(&self) -> Vec<Piece> {
        let segments = |points: &[Vec2]| {
            Vec::from_iter(
                points
                    .windows(2)
                    .map(|ends| Piece::Segment([ends[0], ends[1]])),
            )
        };
        let pieces = |outline: &Outline| match outline {
            Outline::Polygon(corners) => match corners[..] {
                [a, b, c] => vec![Piece::Triangle([a, b, c])],
                _ => segments(&[corners, &corners[..1]].concat()),
            },
            Outline::Chain(points) => segments(points),
            _ => Vec::new(),
        };
        self.level.iter().flat_map(pieces).collect()
    }
}

impl Setup<D3> {
    /// The walls drawn out along z, and a block at each end.
    pub fn blocks(&self) -> Vec<Block> {
        let ([near, far], thickness) = (self.ends, WALL_THICKNESS * self.unit);
        let walls: Vec<Wall> = self.walls().collect();
        let block = |center: Vec2, half: Vec2, along: Vec2, z: f32, depth: f32| Block {
            center: Vec3::new(center.x, center.y, z),
            half_size: Vec3::new(half.x, half.y, depth / 2.0),
            angle: along.y.atan2(along.x),
        };
        let side = |wall: &Wall| {
            block(
                wall.center,
                wall.half_size,
                wall.along,
                (near + far) / 2.0,
                far - near + 2.0 * thickness,
            )
        };
        let (middle, half) = (
            self.corners[0].lerp(self.corners[2], 0.5),
            Vec2::new(walls[0].half_size.x, walls[1].half_size.x),
        );
        let ends = [near - thickness / 2.0, far + thickness / 2.0]
            .map(|z| block(middle, half, walls[0].along, z, thickness));
        walls.iter().map(side).chain(ends).collect()
    }
}
