//! A world described by numbers: a lattice of bodies in a closed box.

use super::Options;
use super::layout::lattice_side;
use crate::lab::random::Random;
use crate::{Body, Error, Settings, Shape, Vec2, World};

/// A wide world repeats its disturbance once in this many columns, so that it stays as hard.
const COLUMNS_A_DISTURBANCE: usize = 200;
/// The height of a blast above the lattice's bottom.
const BLAST_HEIGHT: f64 = 20.0;
const BLAST_RADIUS: f64 = 15.0;
/// The gap under a boulder, and the least over it.
const BOULDER_GAP: f64 = 4.0;

/// Lengths and speeds are those of the upright world, before `unit` scales them.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// The lattice's depth: more bodies make it wider. Without one, it is square.
    pub(super) rows: Option<usize>,
    /// Few bodies make a shallower lattice, and not a narrower one than this.
    pub(super) min_columns: usize,
    pub(super) pitch: f64,
    /// Whether the bodies are added in random order, and not row by row.
    pub(super) shuffled: bool,

    pub(super) max_radius: f64,
    /// The largest radius over the smallest.
    pub(super) spread: f64,
    /// Whether radii are log-uniform, and not uniform.
    pub(super) graded: bool,
    /// Densities are log-uniform from 1 to this.
    pub(super) max_density: f64,
    pub(super) restitution: f32,
    pub(super) friction: f32,

    /// The deviation of each component of velocity.
    pub(super) deviation: f64,
    /// The velocity that all bodies share.
    pub(super) drift: [f64; 2],
    pub(super) disturbance: Option<Disturbance>,

    /// The box's width over the lattice's.
    pub(super) room: f64,
    /// The share of that room that lies to the lattice's left.
    pub(super) left: f64,
    /// The seconds of drift for which the box is made longer to the right.
    pub(super) runway: f64,
    /// The lattice's height above the floor.
    pub(super) drop: f64,
    /// The box's least height.
    pub(super) height: f64,
    /// The slope of the floor. The bodies turn with the box, and gravity does not.
    pub(super) slope: f64,
    /// Whether there is gravity, and with it a bounce threshold.
    pub(super) gravity: bool,
    /// The world's units in a metre.
    pub(super) unit: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Disturbance {
    /// The bodies near a point start outward.
    Blast { speed: f64 },
    /// A large body comes down on the lattice.
    Boulder { radius: f64, speed: f64 },
}

impl Recipe {
    pub(super) fn world(&self, options: &Options) -> Result<World, Error> {
        let lattice = Lattice::new(self, options);
        let mut world = World::new(self.settings())?;
        world.add_shape(lattice.walls())?;
        for body in lattice.bodies() {
            world.add(body)?;
        }
        Ok(world)
    }

    pub(super) fn settings(&self) -> Settings {
        let (usual, unit) = (Settings::default(), self.unit as f32);
        let (gravity, bounce_threshold) = match self.gravity {
            true => (usual.gravity * unit, usual.bounce_threshold * unit),
            false => (Vec2::ZERO, 0.0),
        };
        Settings {
            gravity,
            bounce_threshold,
            slop: usual.slop * unit,
            ..usual
        }
    }

    /// Turns and scales a vector of the upright world.
    fn transform(&self, [x, y]: [f64; 2]) -> Vec2 {
        let cos = self.unit / (1.0 + self.slope * self.slope).sqrt();
        let sin = cos * self.slope;
        Vec2::new((x * cos - y * sin) as f32, (x * sin + y * cos) as f32)
    }
}

/// A recipe at one size: rows of square cells, with a body in each.
pub(super) struct Lattice<'a> {
    recipe: &'a Recipe,
    options: &'a Options,
    columns: usize,
    pitch: f64,
}

/// A body of the upright world, before it is rounded to `f32`.
struct Grain {
    cell: usize,
    position: [f64; 2],
    velocity: [f64; 2],
    radius: f64,
    density: f64,
}

impl<'a> Lattice<'a> {
    pub(super) fn new(recipe: &'a Recipe, options: &'a Options) -> Self {
        let columns = match recipe.rows {
            Some(rows) => options.bodies.div_ceil(rows),
            None => lattice_side::<2>(options.bodies),
        };
        Self {
            recipe,
            options,
            columns: columns.max(recipe.min_columns),
            pitch: recipe.pitch / f64::from(options.density).sqrt(),
        }
    }

    pub(super) fn width(&self) -> f64 {
        self.columns as f64 * self.pitch
    }

    /// The point so many cells from the lattice's lower left corner.
    fn point(&self, column: f64, row: f64) -> [f64; 2] {
        let margin = self.recipe.left * (self.recipe.room - 1.0) * self.width();
        [
            margin + column * self.pitch,
            self.recipe.drop + row * self.pitch,
        ]
    }

    fn walls(&self) -> Shape {
        let recipe = self.recipe;
        let runway = recipe.runway * recipe.drift[0] * f64::from(self.options.speed);
        let width = recipe.room * self.width() + runway;
        let [_, mut top] = self.point(0.0, recipe.rows.unwrap_or(self.columns) as f64);
        if let Some(Disturbance::Boulder { radius, .. }) = recipe.disturbance {
            top += 2.0 * (radius + BOULDER_GAP);
        }
        let height = recipe.height.max(top);
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        let corners = corners.map(|corner| recipe.transform(corner));
        if recipe.slope == 0.0 {
            Shape::container(corners[0], corners[2])
        } else {
            Shape::polygon(corners)
        }
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = Body> {
        let recipe = self.recipe;
        let mut grains = self.grains();
        if let Some(disturbance) = recipe.disturbance {
            self.disturb(&mut grains, disturbance);
        }
        if !self.options.shuffled.unwrap_or(recipe.shuffled) {
            grains.sort_unstable_by_key(|grain| grain.cell);
        }
        let speed = f64::from(self.options.speed);
        grains.into_iter().map(move |grain| {
            // A mass does not change with the unit of length.
            let density = grain.density / (recipe.unit * recipe.unit);
            let radius = grain.radius * recipe.unit;
            Body::new(recipe.transform(grain.position), radius as f32)
                .with_velocity(recipe.transform(grain.velocity.map(|part| part * speed)))
                .with_density(density as f32)
                .with_restitution(recipe.restitution)
                .with_friction(recipe.friction)
        })
    }

    /// In random order, each jittered as far as keeps the largest body within its cell.
    fn grains(&self) -> Vec<Grain> {
        let (recipe, mut random) = (self.recipe, Random::new(self.options.seed));
        let large = recipe.max_radius;
        let small = large / self.options.spread.map_or(recipe.spread, f64::from);
        let jitter = (self.pitch / 2.0 - large).max(0.0);
        let mut cells: Vec<usize> = (0..self.options.bodies).collect();
        random.shuffle(&mut cells);
        let grain = |cell: usize| {
            let [column, row] = [cell % self.columns, cell / self.columns];
            let center = self.point(column as f64 + 0.5, row as f64 + 0.5);
            Grain {
                cell,
                position: center.map(|part| part + random.between(-jitter, jitter)),
                radius: match recipe.graded {
                    true => random.log_between(small, large),
                    false => random.between(small, large),
                },
                velocity: recipe.drift,
                density: 1.0,
            }
        };
        let mut grains: Vec<Grain> = cells.into_iter().map(grain).collect();
        for part in grains.iter_mut().flat_map(|grain| &mut grain.velocity) {
            *part += recipe.deviation * random.normal();
        }
        if recipe.max_density > 1.0 {
            for grain in &mut grains {
                grain.density = random.log_between(1.0, recipe.max_density);
            }
        }
        grains
    }

    fn disturb(&self, grains: &mut [Grain], disturbance: Disturbance) {
        let bodies = grains.len();
        let count = (self.columns / COLUMNS_A_DISTURBANCE).max(1);
        let middle = |index: usize| (index as f64 + 0.5) * self.columns as f64 / count as f64;
        for grain in grains {
            match disturbance {
                Disturbance::Blast { speed } => {
                    let nearest = grain.cell % self.columns * count / self.columns;
                    let [x, bottom] = self.point(middle(nearest), 0.0);
                    let dx = grain.position[0] - x;
                    let dy = grain.position[1] - (bottom + BLAST_HEIGHT);
                    let distance = (dx * dx + dy * dy).sqrt();
                    if distance > 0.0 && distance < BLAST_RADIUS {
                        grain.velocity = [dx, dy].map(|part| speed * part / distance);
                    }
                }
                // Boulders take the place of the last grains, so that the bodies are as many.
                Disturbance::Boulder { radius, speed } if grain.cell + count >= bodies => {
                    let rows = bodies.div_ceil(self.columns) as f64;
                    let [x, top] = self.point(middle(grain.cell + count - bodies), rows);
                    grain.position = [x, top + BOULDER_GAP + radius];
                    (grain.radius, grain.velocity) = (radius, [0.0, -speed]);
                }
                Disturbance::Boulder { .. } => {}
            }
        }
    }
}
