//! What each idea of data-oriented design buys a whole step.

mod rungs;
mod solver;
mod structs;

use std::fmt;

use rayon::ThreadPoolBuilder;

use super::chart::{self, Chart, colour};
use super::report::{Cell, Table};
use super::scenes::single_pass_gas;
use super::words::{count, duration, listed, times};
use super::{Error, Machine};
use crate::SimdLevel;
use rungs::Rung;

/// Each world's name, and its columns of bodies if they do not grow with their number.
const WORLDS: [(&str, Option<usize>); 2] = [("square", None), ("tall", Some(8))];
/// A gain under this is within the noise.
const NOTHING: f64 = 1.15;
/// Candidates a body do not depend on the size, so they are counted among no more than this.
const MOST_COUNTED: usize = 10_000;

/// The time of a whole single-pass step as each idea is added, from an array of structs with an
/// O(N²) loop to tiles on threads. It prints as the closing tables of `cargo bench`.
///
/// ```no_run
/// let ladder = marbles::lab::Ladder::climb(&[100, 1_000, 10_000])?;
/// std::fs::write("ladder.svg", ladder.plot())?;
/// println!("{ladder}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Ladder {
    machine: Machine,
    sizes: Vec<usize>,
    /// The nanoseconds of a step: by world, size and rung.
    times: Vec<Vec<[f64; Rung::ALL.len()]>>,
    beside: [Table; 2],
}

impl Ladder {
    /// Measures every rung at each number of bodies.
    ///
    /// # Errors
    /// If the sizes do not rise from 1 or more, or a rung's result differs from the others'.
    pub fn climb(sizes: &[usize]) -> Result<Self, Error> {
        let rising = sizes.first() > Some(&0) && sizes.is_sorted_by(|a, b| a < b);
        let &largest = (sizes.last().filter(|_| rising))
            .ok_or(Error::new("a ladder's sizes must rise from 1 or more"))?;
        let machine = Machine::detect(SimdLevel::detect());
        let pool = |threads| {
            ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .map_err(Error::new)
        };
        let pools = [pool(1)?, pool(machine.threads)?];
        let world = |&(_, columns): &(&str, Option<usize>)| {
            let size = |&bodies: &usize| rungs::race(&single_pass_gas(bodies, columns)?, &pools);
            sizes.iter().map(size).collect::<Result<Vec<_>, _>>()
        };
        Ok(Self {
            times: WORLDS.iter().map(world).collect::<Result<_, _>>()?,
            beside: [
                solver::candidates(largest.min(MOST_COUNTED))?,
                solver::gains(largest, &pools)?,
            ],
            sizes: sizes.to_vec(),
            machine,
        })
    }

    /// The log-log plot of both worlds, as an SVG that suits light and dark pages.
    pub fn plot(&self) -> String {
        let curve = |times: &[[f64; 8]], rung: usize| -> Vec<[f64; 2]> {
            self.sizes
                .iter()
                .zip(times)
                .map(|(&bodies, times)| [bodies as f64, times[rung]])
                .collect()
        };
        let rungs = || 0..Rung::ALL.len();
        let all = self
            .times
            .iter()
            .flat_map(|times| rungs().flat_map(|rung| curve(times, rung)));
        let all: Vec<[f64; 2]> = all.collect();
        let panel = |((name, _), times): (&(&str, _), &Vec<_>)| {
            let mut chart = Chart::of_scaling(all.iter());
            rungs().for_each(|rung| chart.line_with_dots(&curve(times, rung), colour(rung)));
            (format!("A single-pass step in a {name} world"), chart)
        };
        let panels: Vec<_> = WORLDS.iter().zip(&self.times).map(panel).collect();
        let key = rungs()
            .map(|rung| (Rung::ALL[rung].name().to_owned(), colour(rung)))
            .collect();
        chart::file(&panels, &key)
    }

    /// The square world at every size, the tall one at the largest, and each rung's gain there.
    fn table(&self) -> Table {
        let [square, tall] = [0, 1].map(|world| self.times[world][self.sizes.len() - 1]);
        let largest = count(self.sizes[self.sizes.len() - 1]);
        let sizes = self.sizes.iter().map(|&bodies| count(bodies));
        let ending = [
            "gain".to_owned(),
            format!("tall {largest}"),
            "gain".to_owned(),
        ];
        let title =
            "The mean time of a single-pass step, by the circles in a square world".to_owned();
        let mut table = Table::new(
            title,
            ["rung".to_owned()].into_iter().chain(sizes).chain(ending),
        );
        let gain = |times: [f64; 8], rung: usize| Some(times[rung.checked_sub(1)?] / times[rung]);
        for (index, rung) in Rung::ALL.into_iter().enumerate() {
            let by_size = self.times[0]
                .iter()
                .map(|times| duration(times[index]).into());
            let [first, second] =
                [square, tall].map(|world| Cell::from(gain(world, index).map(times)));
            let cells = [Cell::from(rung.name())].into_iter().chain(by_size);
            table.push(cells.chain([first, duration(tall[index]).into(), second]));
        }
        for ((name, _), world) in WORLDS.into_iter().zip([square, tall]) {
            let idle = (1..world.len()).filter(|&rung| gain(world, rung) < Some(NOTHING));
            let idle: Vec<&str> = idle
                .map(|rung| Rung::ALL[rung].name().trim_start_matches("+ "))
                .collect();
            if !idle.is_empty() {
                table.notes.push(format!(
                    "In the {name} world at {largest}, no gain from: {}.",
                    listed(&idle)
                ));
            }
        }
        let [square, tall] = [square, tall].map(|world| times(world[0] / world[world.len() - 1]));
        table.notes.push(format!(
            "Every rung gave the same hash. All together: {square} square, {tall} tall."
        ));
        table
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [candidates, gains] = self.beside.each_ref().map(Table::terminal);
        let ladder = self.table().terminal();
        write!(
            formatter,
            "{}\n\n{candidates}{gains}{}",
            self.machine,
            ladder.trim_end()
        )
    }
}
