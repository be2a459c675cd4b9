//! Every scene as a world to be stepped.

use super::benchmark::{self, GAS, PILE};
use super::lattice::Lattice;
use super::recipe::Recipe;
use super::walls::Walls;
use super::{DT, Options, Scene, Swarm, ordinary};
use crate::Solver;
use crate::count::Components;
use crate::engine::AnyWorld;
use crate::generic::{Body, D2, D3, Settings, Shape, World};
use crate::geometry::Euclidean;
use crate::lab::Error;
use crate::lab::words::listed;

type Built<S> = Result<World<S>, crate::Error>;

/// What is poured into a level.
const BALLS: Recipe = Recipe {
    rows: None,
    shuffled: true,
    restitution: 0.3,
    friction: 0.1,
    ..PILE
};

impl Scene {
    /// The scene as a world, for steps of [`DT`]. The bodies of a box scene become elastic, in a
    /// container and without gravity.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn world(self, options: &Options) -> Result<World<D2>, Error> {
        self.build(options)
    }

    /// The twin of that world in space.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn world_3d(self, options: &Options) -> Result<World<D3>, Error> {
        self.build(options)
    }

    pub(crate) fn world_in(self, dimensions: usize, options: &Options) -> Result<AnyWorld, Error> {
        Ok(match dimensions {
            2 => AnyWorld::Two(self.build(options)?.into()),
            _ => AnyWorld::Three(self.build(options)?.into()),
        })
    }

    fn build<S: Walls>(self, options: &Options) -> Result<World<S>, Error> {
        options.check()?;
        let world = match (self, benchmark::recipe(self)) {
            (_, Some(recipe)) => Lattice::new(recipe, options).world(),
            (Self::Ordinary, _) => Lattice::new(ordinary::recipe(options.seed), options).world(),
            (Self::Cradle, _) => cradle(options),
            (Self::Galton, _) => galton(options),
            (Self::Funnel, _) => funnel(options),
            _ if S::LEN == 2 => contained(&self.swarm::<2>(options)?),
            _ => contained(&self.swarm::<3>(options)?),
        };
        world.map_err(|error| Error::new(format!("{self}: {error}")))
    }

    /// What this seed chooses, in a line, if it chooses more than the places of the bodies.
    pub(crate) fn choices(self, dimensions: usize, seed: u64) -> Option<String> {
        (self == Self::Ordinary).then(|| ordinary::describe(ordinary::recipe(seed), dimensions))
    }

    /// What it is in so many dimensions, and how the options change that.
    pub(in crate::lab) fn describe(self, dimensions: usize, options: &Options) -> String {
        let usual = if dimensions == 2 {
            self.description()
        } else {
            self.description_in_space()
        };
        let mut words =
            (self.choices(dimensions, options.seed)).unwrap_or_else(|| usual.to_owned());
        if let Some(recipe) = benchmark::recipe(self) {
            words += match options.shuffled.unwrap_or(recipe.shuffled) {
                true => ", added in random order",
                false => ", added row by row",
            };
        }
        let factor =
            |factor: f32, what: &str| (factor != 1.0).then(|| format!("{factor} times the {what}"));
        let spread = (options.spread)
            .map(|spread| format!("a largest radius of {spread} times the smallest"));
        let changes = Vec::from_iter(
            [
                factor(options.density, "density"),
                spread,
                factor(options.speed, "speed"),
            ]
            .into_iter()
            .flatten(),
        );
        match changes.is_empty() {
            true => words,
            false => format!(
                "a variant with {}. The usual scene is {words}",
                listed(&changes)
            ),
        }
    }
}

/// `gas` for the single-pass solver: a square, or a tall strip of so many columns.
pub(in crate::lab) fn single_pass_gas(
    bodies: usize,
    columns: Option<usize>,
) -> Result<World<D2>, Error> {
    let options = Options::new(bodies);
    options.check()?;
    let recipe = Recipe {
        rows: columns.map(|columns| bodies.div_ceil(columns)),
        shuffled: true,
        ..GAS
    };
    let mut world = Lattice::new(recipe, &options).world().map_err(Error::new)?;
    let settings = Settings {
        solver: Solver::SinglePass,
        ..*world.settings()
    };
    world.set_settings(settings).map_err(Error::new)?;
    Ok(world)
}

fn cradle<S: Walls>(options: &Options) -> Built<S> {
    let mut world = weightless()?;
    let (min, max) = (
        point::<S>(-5.0, -2.0, -2.0),
        point::<S>(options.bodies as f64 + 3.0, 2.0, 2.0),
    );
    world.add_shape(Shape::container(min, max))?;
    for ball in 0..options.bodies {
        let at = |x: f32| Body::new(S::Vector::along(0, x), 0.5);
        let body = match ball {
            0 => at(-3.0).with_velocity(S::Vector::along(0, 5.0 * options.speed)),
            _ => at((ball - 1) as f32),
        };
        world.add(elastic(body))?;
    }
    Ok(world)
}

/// From the bottom up: bins, pegs, a funnel and the balls, each part about as high as the balls.
fn galton<S: Walls>(options: &Options) -> Built<S> {
    const GAP: f64 = 3.0;
    const PEG: [[f64; 2]; 3] = [[-0.4, -0.3], [0.4, -0.3], [0.0, 0.4]];
    let lattice = Lattice::<S>::new(BALLS, options);
    let block = lattice.width();
    let bins_a_side = (block / GAP).ceil().clamp(3.0, 200.0) as i32;
    let half = block.max(3.0 * GAP);
    let gap = half / f64::from(bins_a_side);
    let (bins_top, neck, mouth) = (0.6 * half, 1.3 * half, 1.7 * half);

    let (mut world, depth) = (World::default(), block as f32);
    let corner = |x: f64, y: f64| [x as f32, y as f32];
    world.add_shape(Shape::container(
        point::<S>(-half, 0.0, 0.0),
        point::<S>(half, mouth + block + 1.0, block),
    ))?;
    for x in (1 - bins_a_side..bins_a_side).map(|bin| f64::from(bin) * gap) {
        world.add_shape(S::segment([corner(x, 0.0), corner(x, bins_top)], depth))?;
        for row in 1..((neck - bins_top) / gap) as i32 {
            let shift = if row % 2 == 0 { 0.25 } else { -0.25 };
            let (x, y) = (x + shift * gap, bins_top + f64::from(row) * gap);
            world.add_shape(S::polygon(
                &PEG.map(|[dx, dy]| corner(x + dx, y + dy)),
                depth,
            ))?;
        }
    }
    for side in [-1.0, 1.0] {
        let lip = corner(side * (half / 10.0).max(GAP), neck);
        world.add_shape(S::segment([lip, corner(side * half * 0.8, mouth)], depth))?;
    }
    for mut body in lattice.bodies() {
        body.position += point::<S>(-block / 2.0, mouth, 0.0);
        world.add(body)?;
    }
    Ok(world)
}

fn funnel<S: Walls>(options: &Options) -> Built<S> {
    const RINGS: u32 = 32;
    let lattice = Lattice::<S>::new(BALLS, options);
    let block = lattice.width();
    let (neck, mouth) = ((block / 12.0).max(2.5), 0.75 * block + 3.0);
    let profile = (0..=RINGS).map(|ring| {
        let share = f64::from(ring) / f64::from(RINGS);
        [
            neck + (mouth - neck) * share,
            mouth * (1.0 + 0.4 * share * (1.0 + share)),
        ]
        .map(|part| part as f32)
    });
    let (mut world, top) = (World::default(), 1.8 * mouth);
    world.add_shape(Shape::container(
        point::<S>(-mouth, 0.0, -mouth),
        point::<S>(mouth, top + block + 1.0, mouth),
    ))?;
    for shape in S::revolved(&Vec::from_iter(profile)) {
        world.add_shape(shape)?;
    }
    for mut body in lattice.bodies() {
        body.position += point::<S>(-block / 2.0, top, -block / 2.0);
        world.add(body)?;
    }
    Ok(world)
}

fn contained<S: Walls, const D: usize>(swarm: &Swarm<D>) -> Built<S> {
    let mut world = weightless()?;
    let (mut min, mut max) = (S::Vector::splat(-1.0), S::Vector::splat(1.0));
    for (id, &radius) in swarm.radii().iter().enumerate() {
        let center = S::Vector::from_fn(|axis| swarm.centers()[axis][id]);
        let velocity = S::Vector::from_fn(|axis| swarm.drifts()[axis][id] / DT);
        // Far from the origin, a margin of one radius would round away.
        let margin = center.map(|part| 2.0 * radius + 1e-5 * part.abs());
        (min, max) = (
            min.zip(center - margin, f32::min),
            max.zip(center + margin, f32::max),
        );
        world.add(elastic(Body::new(center, radius)).with_velocity(velocity))?;
    }
    world.add_shape(Shape::container(min, max))?;
    Ok(world)
}

fn weightless<S: Walls>() -> Built<S> {
    World::new(GAS.settings())
}

fn elastic<S: Walls>(body: Body<S>) -> Body<S> {
    body.with_restitution(1.0).with_friction(0.0)
}

fn point<S: Walls>(x: f64, y: f64, z: f64) -> S::Vector {
    S::Vector::from_fn(|axis| [x, y, z][axis] as f32)
}
