//! The bodies and the box of a recipe.

use std::array::from_fn;
use std::marker::PhantomData;

use super::Options;
use super::layout::{lattice_side, root};
use super::recipe::{Disturbance, IN_SPACE, Recipe};
use super::walls::Walls;
use crate::Error;
use crate::generic::{Body, Shape, World};
use crate::lab::random::Random;

/// A wide world repeats its disturbance once in this many columns, so that it stays as hard:
/// in the plane, and along each side in space.
const COLUMNS_A_DISTURBANCE: [usize; 2] = [200, 22];
/// The height of a blast above the lattice's bottom.
const BLAST_HEIGHT: f64 = 20.0;
const BLAST_RADIUS: f64 = 15.0;
/// The gap under a boulder, and the least over it.
const BOULDER_GAP: f64 = 4.0;

/// A recipe at one size: rows of square cells, with a body in each.
pub(super) struct Lattice<'a, S> {
    recipe: Recipe,
    options: &'a Options,
    columns: usize,
    pitch: f64,
    space: PhantomData<S>,
}

/// A body of the upright world, before it is rounded to `f32`. The plane ignores its z.
struct Grain {
    cell: usize,
    position: [f64; 3],
    velocity: [f64; 3],
    radius: f64,
    density: f64,
}

impl<'a, S: Walls> Lattice<'a, S> {
    pub(super) fn new(recipe: Recipe, options: &'a Options) -> Self {
        let recipe = if S::LEN == 3 {
            recipe.in_space()
        } else {
            recipe
        };
        let columns = match (recipe.rows, S::LEN) {
            (Some(rows), 2) => options.bodies.div_ceil(rows),
            (Some(rows), _) => lattice_side::<2>(options.bodies.div_ceil(rows)),
            (None, 2) => lattice_side::<2>(options.bodies),
            (None, _) => lattice_side::<3>(options.bodies),
        };
        Self {
            recipe,
            options,
            columns: columns.max(recipe.min_columns),
            pitch: recipe.pitch / root(options.density.into(), S::LEN),
            space: PhantomData,
        }
    }

    pub(super) fn world(&self) -> Result<World<S>, Error> {
        let mut world = World::new(self.recipe.settings())?;
        world.add_shape(self.walls())?;
        for body in self.bodies() {
            world.add(body)?;
        }
        Ok(world)
    }

    pub(super) fn width(&self) -> f64 {
        self.columns as f64 * self.pitch
    }

    /// The cells in a row, which in space is a whole layer.
    fn row_len(&self) -> usize {
        self.columns.pow(S::LEN as u32 - 1)
    }

    /// A cell's place along each axis.
    fn place(&self, cell: usize) -> [usize; 3] {
        [
            cell % self.columns,
            cell / self.row_len(),
            cell % self.row_len() / self.columns,
        ]
    }

    /// The point so many cells from the lattice's lowest corner.
    fn point(&self, [column, row, file]: [f64; 3]) -> [f64; 3] {
        let margin = self.recipe.left * (self.recipe.room - 1.0) * self.width();
        [
            margin + column * self.pitch,
            self.recipe.drop + row * self.pitch,
            file * self.pitch,
        ]
    }

    fn walls(&self) -> Shape<S> {
        let recipe = self.recipe;
        let runway = recipe.runway * recipe.drift[0] * f64::from(self.options.speed);
        let width = recipe.room * self.width() + runway;
        let [_, mut top, _] = self.point([0.0, recipe.rows.unwrap_or(self.columns) as f64, 0.0]);
        if let Some(Disturbance::Boulder { radius, .. }) = recipe.disturbance {
            top += 2.0 * (radius + BOULDER_GAP);
        }
        let height = recipe.height.max(top);
        if recipe.slope == 0.0 {
            let [min, max] = [[0.0; 3], [width, height, self.width()]]
                .map(|corner| recipe.transform::<S::Vector>(corner));
            return Shape::container(min, max);
        }
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        let corners = corners.map(|[x, y]| recipe.transform([x, y, 0.0]));
        S::polygon(&corners, (self.width() * recipe.unit) as f32)
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = Body<S>> {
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
            let density =
                grain.density / (1..S::LEN).fold(recipe.unit, |volume, _| volume * recipe.unit);
            let radius = grain.radius * recipe.unit;
            Body::new(recipe.transform::<S::Vector>(grain.position), radius as f32)
                .with_velocity(
                    recipe.transform::<S::Vector>(grain.velocity.map(|part| part * speed)),
                )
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
            let mut position = self.point(self.place(cell).map(|place| place as f64 + 0.5));
            for part in &mut position[..S::LEN] {
                *part += random.between(-jitter, jitter);
            }
            Grain {
                cell,
                position,
                radius: match recipe.graded {
                    true => random.log_between(small, large),
                    false => random.between(small, large),
                },
                velocity: [recipe.drift[0], recipe.drift[1], 0.0],
                density: 1.0,
            }
        };
        let mut grains: Vec<Grain> = cells.into_iter().map(grain).collect();
        for part in grains
            .iter_mut()
            .flat_map(|grain| &mut grain.velocity[..S::LEN])
        {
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
        let count = (self.columns / COLUMNS_A_DISTURBANCE[S::LEN - 2]).max(1);
        let middle = |index: usize| (index as f64 + 0.5) * self.columns as f64 / count as f64;
        let (all, scale) = if S::LEN == 2 {
            (count, 1.0)
        } else {
            (count * count, IN_SPACE)
        };
        for grain in grains {
            match disturbance {
                Disturbance::Blast { speed } => {
                    let [column, _, file] = self
                        .place(grain.cell)
                        .map(|place| middle(place * count / self.columns));
                    let mut center = self.point([column, 0.0, file]);
                    center[1] += scale * BLAST_HEIGHT;
                    let away: [f64; 3] = from_fn(|axis| grain.position[axis] - center[axis]);
                    let distance = away[..S::LEN]
                        .iter()
                        .map(|part| part * part)
                        .sum::<f64>()
                        .sqrt();
                    if distance > 0.0 && distance < scale * BLAST_RADIUS {
                        grain.velocity = away.map(|part| speed * part / distance);
                    }
                }
                // Boulders take the place of the last grains, so that the bodies are as many.
                Disturbance::Boulder { radius, speed } if grain.cell + all >= bodies => {
                    let (index, rows) =
                        (grain.cell + all - bodies, bodies.div_ceil(self.row_len()));
                    let [x, top, z] =
                        self.point([middle(index % count), rows as f64, middle(index / count)]);
                    grain.position = [x, top + BOULDER_GAP + radius, z];
                    (grain.radius, grain.velocity) = (radius, [0.0, -speed, 0.0]);
                }
                Disturbance::Boulder { .. } => {}
            }
        }
    }
}
