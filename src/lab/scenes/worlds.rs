//! Every scene as a world to be stepped.

use super::benchmark::{self, GAS, PILE};
use super::recipe::{Lattice, Recipe};
use super::{DT, Options, Scene, Swarm, ordinary};
use crate::lab::Error;
use crate::{Body, Settings, Shape, Solver, Vec2, World};

type Built = Result<World, crate::Error>;

impl Scene {
    /// The scene as a world, for steps of [`DT`]. The bodies of a box scene become elastic, in a
    /// container and without gravity.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn world(self, options: &Options) -> Result<World, Error> {
        options.check()?;
        let world = match (self, benchmark::recipe(self)) {
            (_, Some(recipe)) => recipe.world(options),
            (Self::Ordinary, _) => ordinary::recipe(options.seed).world(options),
            (Self::Cradle, _) => cradle(options),
            (Self::Galton, _) => galton(options),
            _ => contained(&self.swarm(options)?),
        };
        world.map_err(|error| Error::new(format!("{self}: {error}")))
    }

    /// What this seed chooses, in a line, if it chooses more than the places of the bodies.
    pub fn choices(self, seed: u64) -> Option<String> {
        (self == Self::Ordinary).then(|| ordinary::describe(&ordinary::recipe(seed)))
    }
}

/// `gas` for the single-pass solver: a square, or a tall strip of so many columns.
pub(in crate::lab) fn single_pass_gas(
    bodies: usize,
    columns: Option<usize>,
) -> Result<World, Error> {
    let options = Options::new(bodies);
    options.check()?;
    let recipe = Recipe {
        rows: columns.map(|columns| bodies.div_ceil(columns)),
        shuffled: true,
        ..GAS
    };
    let mut world = recipe.world(&options).map_err(Error::new)?;
    let settings = Settings {
        solver: Solver::SinglePass,
        ..*world.settings()
    };
    world.set_settings(settings).map_err(Error::new)?;
    Ok(world)
}

fn cradle(options: &Options) -> Built {
    let mut world = weightless()?;
    world.add_shape(Shape::container(
        [-5.0, -2.0],
        point(options.bodies as f64 + 3.0, 2.0),
    ))?;
    for ball in 0..options.bodies {
        let body = match ball {
            0 => Body::new([-3.0, 0.0], 0.5).with_velocity([5.0 * options.speed, 0.0]),
            _ => Body::new(point(ball as f64 - 1.0, 0.0), 0.5),
        };
        world.add(elastic(body))?;
    }
    Ok(world)
}

/// From the bottom up: bins, pegs, a funnel and the balls, each part about as high as the balls.
fn galton(options: &Options) -> Built {
    const GAP: f64 = 3.0;
    const PEG: [[f64; 2]; 3] = [[-0.4, -0.3], [0.4, -0.3], [0.0, 0.4]];
    const BALLS: Recipe = Recipe {
        rows: None,
        shuffled: true,
        restitution: 0.3,
        friction: 0.1,
        ..PILE
    };
    let lattice = Lattice::new(&BALLS, options);
    let block = lattice.width();
    let bins_a_side = (block / GAP).ceil().clamp(3.0, 200.0) as i32;
    let half = block.max(3.0 * GAP);
    let gap = half / f64::from(bins_a_side);
    let (bins_top, neck, mouth) = (0.6 * half, 1.3 * half, 1.7 * half);

    let mut world = World::default();
    world.add_shape(Shape::container(
        point(-half, 0.0),
        point(half, mouth + block + 1.0),
    ))?;
    for x in (1 - bins_a_side..bins_a_side).map(|bin| f64::from(bin) * gap) {
        world.add_shape(Shape::segment(point(x, 0.0), point(x, bins_top)))?;
        for row in 1..((neck - bins_top) / gap) as i32 {
            let shift = if row % 2 == 0 { 0.25 } else { -0.25 };
            let (x, y) = (x + shift * gap, bins_top + f64::from(row) * gap);
            world.add_shape(Shape::polygon(PEG.map(|[dx, dy]| point(x + dx, y + dy))))?;
        }
    }
    for side in [-1.0, 1.0] {
        let lip = point(side * (half / 10.0).max(GAP), neck);
        world.add_shape(Shape::segment(lip, point(side * half * 0.8, mouth)))?;
    }
    for mut body in lattice.bodies() {
        body.position += point(-block / 2.0, mouth);
        world.add(body)?;
    }
    Ok(world)
}

fn contained(swarm: &Swarm<2>) -> Built {
    let mut world = weightless()?;
    let ([x, y], [dx, dy]) = (swarm.centers(), swarm.drifts());
    let (mut min, mut max) = ([-1.0_f32; 2], [1.0_f32; 2]);
    for (id, &radius) in swarm.radii().iter().enumerate() {
        let center = [x[id], y[id]];
        for axis in 0..2 {
            // Far from the origin, a margin of one radius would round away.
            let margin = 2.0 * radius + 1e-5 * center[axis].abs();
            min[axis] = min[axis].min(center[axis] - margin);
            max[axis] = max[axis].max(center[axis] + margin);
        }
        world.add(elastic(Body::new(center, radius)).with_velocity([dx[id] / DT, dy[id] / DT]))?;
    }
    world.add_shape(Shape::container(min, max))?;
    Ok(world)
}

fn weightless() -> Built {
    World::new(GAS.settings())
}

fn elastic(body: Body) -> Body {
    body.with_restitution(1.0).with_friction(0.0)
}

fn point(x: f64, y: f64) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
