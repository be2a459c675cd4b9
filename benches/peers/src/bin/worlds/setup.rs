//! A world as every peer is given it.

use std::collections::HashMap;

use marbles::generic::{Anchor, Body, D2, Link, Settings, Shape, World};
use marbles::three::Vec3;
use marbles::{Combine, Kind};

use crate::features::Features;
use crate::pieces::{Piece, Raced, corners};

/// The blocks that stand for planes are this many metres thick.
const WALL_THICKNESS: f32 = 10.0;
/// A lone plane reaches so many times the size of the scene, and as far as its fastest body goes in so many seconds.
const HORIZON: f32 = 20.0;
/// The peers are tuned for radii within this range of metres.
const TUNED_RADII: [f32; 2] = [0.1, 1.0];

pub struct Setup<D: Raced = D2> {
    /// Each with the world's damping added to its own.
    pub bodies: Vec<Body<D>>,
    pub level: Vec<Part<D>>,
    pub links: Vec<Tie<D>>,
    pub features: Features,
    /// The box around the bodies and the level.
    pub bounds: [D::Vector; 2],
    pub sleep: bool,
    pub gravity: D::Vector,
    pub bounce_threshold: f32,
    /// The world's units in a metre.
    pub unit: f32,
}

pub struct Part<D: Raced> {
    pub shape: Shape<D>,
    /// The point that it turns about, if it moves. Its pieces are then placed from there.
    pub pivot: Option<Vec3>,
    pub pieces: Vec<Piece>,
}

pub struct Tie<D: Raced> {
    pub link: Link<D>,
    /// Positions among the bodies. Without a second, the link ends at `point`.
    pub a: usize,
    pub b: Option<usize>,
    pub point: Vec3,
}

impl<D: Raced> Setup<D> {
    pub fn of(world: &World<D>) -> Self {
        let settings = world.settings();
        let damped = |(_, mut body): (_, Body<D>)| {
            body.linear_damping += settings.linear_damping;
            body.angular_damping += settings.angular_damping;
            body
        };
        let bodies = Vec::from_iter(world.bodies().map(damped));
        let unit = unit(settings, &bodies);
        let dynamic = bodies.iter().filter(|body| body.kind == Kind::Dynamic);
        let centers = Vec::from_iter(dynamic.map(|body| D::lift(body.position)));
        let level = world
            .shapes()
            .flat_map(|(_, shape)| D::surface(shape).corners);
        let [min, max] = bounds(level.chain(centers.iter().copied()));
        let speeds = bodies.iter().map(|body| D::lift(body.velocity).length());
        let reach = Vec3::from([HORIZON * speeds.fold((max - min).length() + unit, f32::max); 3]);

        let part = |(_, shape): (_, &Shape<D>)| {
            let pivot = D::is_moving(shape).then(|| shape.place(shape.pivot));
            let (mut local, origin) = (shape.clone(), pivot.map_or(Vec3::ZERO, D::lift));
            local.offset = D::lower(D::lift(shape.offset) - origin);
            let centers = Vec::from_iter(centers.iter().map(|&center| center - origin));
            let may_be_room = shape.radius == 0.0 && !shape.sensor && pivot.is_none();
            let horizon = corners(min - reach - origin, max + reach - origin);
            Part {
                shape: shape.clone(),
                pivot: pivot.map(D::lift),
                pieces: D::surface(&local).pieces(
                    &centers,
                    may_be_room,
                    &horizon,
                    WALL_THICKNESS * unit,
                ),
            }
        };
        let rows: HashMap<_, usize> = world.bodies().map(|(id, _)| id).zip(0..).collect();
        let tie = |(_, link): (_, Link<D>)| {
            let (b, point) = match link.b {
                Anchor::Body(id) => (Some(rows[&id]), Vec3::ZERO),
                Anchor::Point(point) => (None, D::lift(point)),
                _ => unreachable!("a link ends at a body or a point"),
            };
            Tie {
                link,
                a: rows[&link.a],
                b,
                point,
            }
        };
        Self {
            level: world.shapes().map(part).collect(),
            links: world.links().map(tie).collect(),
            features: Features::of(world),
            bounds: [min, max].map(D::lower),
            sleep: settings.sleep,
            gravity: settings.gravity,
            // The peers need one for a pile to rest, and their own default is a metre a second.
            bounce_threshold: match settings.gravity == Default::default() {
                true => settings.bounce_threshold,
                false => settings.bounce_threshold.max(unit),
            },
            bodies,
            unit,
        }
    }
}

/// The slop is the one length among the settings, and a scene that scales it has said what a metre is. Otherwise
/// the unit is 1, or the nearest that gives the median body a size that suits the peers.
fn unit<D: Raced>(settings: &Settings<D>, bodies: &[Body<D>]) -> f32 {
    let mut radii = Vec::from_iter(bodies.iter().map(|body| body.radius));
    radii.sort_by(f32::total_cmp);
    match (
        settings.slop / Settings::<D>::default().slop,
        radii.get(radii.len() / 2),
    ) {
        (0.0 | 1.0, Some(median)) => 1_f32.clamp(median / TUNED_RADII[1], median / TUNED_RADII[0]),
        (unit, _) => unit,
    }
}

fn bounds(points: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    let widen = |[min, max]: [[f32; 3]; 2], [point, _]: [[f32; 3]; 2]| {
        [
            [0, 1, 2].map(|axis| min[axis].min(point[axis])),
            [0, 1, 2].map(|axis| max[axis].max(point[axis])),
        ]
    };
    let ends = points.map(|point| [point.into(); 2]).reduce(widen);
    ends.unwrap_or_default().map(Vec3::from)
}

/// The rules of friction and restitution, as the id of a material in Box2D and Box3D.
pub fn material_id(friction: Combine, restitution: Combine) -> u64 {
    friction as u64 | (restitution as u64) << 8
}

pub extern "C" fn mix_friction(a: f32, id_a: u64, b: f32, id_b: u64) -> f32 {
    match (id_a as u8).max(id_b as u8) {
        rule if rule == Combine::Min as u8 => a.min(b),
        rule if rule == Combine::Average as u8 => (a + b) / 2.0,
        rule if rule == Combine::Multiply as u8 => a * b,
        _ => a.max(b),
    }
}

pub extern "C" fn mix_restitution(a: f32, id_a: u64, b: f32, id_b: u64) -> f32 {
    mix_friction(a, id_a >> 8, b, id_b >> 8)
}
