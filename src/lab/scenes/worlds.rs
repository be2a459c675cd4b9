//! Every scene as a world to be stepped.

use super::layout::lattice_side;
use super::{DT, Options, Scene, Swarm};
use crate::lab::Error;
use crate::lab::random::Random;
use crate::{Body, Settings, Shape, Vec2, World};

const GAS_PITCH: f64 = 1.25;
const GAS_DEVIATION: f64 = 3.0;
const PILE_PITCH: f64 = 1.1;
const PILE_ROWS: usize = 50;
const PILE_BOX_HEIGHT: f64 = 100.0;

type Built = Result<World, crate::Error>;

impl Scene {
    /// The scene as a world, for steps of [`DT`]. The bodies of a box scene become elastic, in a
    /// container and without gravity.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn world(self, options: &Options) -> Result<World, Error> {
        options.check()?;
        let world = match self {
            Self::Gas => gas(options),
            Self::Pile => pile(options),
            Self::Cradle => cradle(options),
            Self::Galton => galton(options),
            _ => contained(&self.swarm(options)?),
        };
        world.map_err(|error| Error::new(format!("{self}: {error}")))
    }
}

fn gas(options: &Options) -> Built {
    let side = lattice_side::<2>(options.bodies);
    let mut lattice = Lattice::new(options, side, GAS_PITCH);
    let mut world = weightless()?;
    let width = lattice.width();
    world.add_shape(Shape::container(Vec2::ZERO, point(width, width)))?;
    let deviation = GAS_DEVIATION * f64::from(options.speed);
    for body in lattice.bodies() {
        let velocity = [(); 2].map(|()| (deviation * lattice.random.normal()) as f32);
        world.add(elastic(body).with_velocity(velocity))?;
    }
    Ok(world)
}

fn pile(options: &Options) -> Built {
    let mut lattice = Lattice::new(options, options.bodies.div_ceil(PILE_ROWS), PILE_PITCH);
    let mut world = World::default();
    let height = PILE_BOX_HEIGHT.max(PILE_ROWS as f64 * lattice.pitch);
    world.add_shape(Shape::container(Vec2::ZERO, point(lattice.width(), height)))?;
    for body in lattice.bodies() {
        world.add(body.with_restitution(0.0).with_friction(0.5))?;
    }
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
    let mut lattice = Lattice::new(options, lattice_side::<2>(options.bodies), PILE_PITCH);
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
        world.add(body.with_restitution(0.3).with_friction(0.1))?;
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
    World::new(Settings {
        gravity: Vec2::ZERO,
        bounce_threshold: 0.0,
        ..Settings::default()
    })
}

fn elastic(body: Body) -> Body {
    body.with_restitution(1.0).with_friction(0.0)
}

fn point(x: f64, y: f64) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Rows of square cells from the origin up, with a body in each.
struct Lattice {
    options: Options,
    columns: usize,
    pitch: f64,
    random: Random,
}

impl Lattice {
    fn new(options: &Options, columns: usize, pitch: f64) -> Self {
        Self {
            options: *options,
            columns: columns.max(1),
            pitch: pitch / f64::from(options.density).sqrt(),
            random: Random::new(options.seed),
        }
    }

    fn width(&self) -> f64 {
        self.columns as f64 * self.pitch
    }

    /// In random order, each jittered as far as keeps the largest body within its cell.
    fn bodies(&mut self) -> Vec<Body> {
        let [small, large] = self.options.radii(2.0);
        let jitter = (self.pitch / 2.0 - large).max(0.0);
        let mut cells: Vec<usize> = (0..self.options.bodies).collect();
        self.random.shuffle(&mut cells);
        let body = |cell: usize| {
            let [x, y] = [cell % self.columns, cell / self.columns].map(|index| {
                (index as f64 + 0.5) * self.pitch + self.random.between(-jitter, jitter)
            });
            Body::new(point(x, y), self.random.between(small, large) as f32)
        };
        cells.into_iter().map(body).collect()
    }
}
