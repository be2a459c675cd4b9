//! What each idea of data-oriented design buys a whole step.

mod rungs;
mod solver;
mod structs;
mod work;

use std::fmt;

use super::chart::{self, Chart, colour};
use super::meter::MeteredPool;
use super::report::{Cell, Table};
use super::scenes::single_pass_gas;
use super::words::{count, duration, number, times, whole_percent};
use super::{Error, Machine};
use crate::SimdLevel;
use rungs::Rung;
use work::Work;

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
    beside: Vec<Table>,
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
        let pools = [MeteredPool::new(1)?, MeteredPool::new(machine.threads)?];
        let mut beside = vec![
            solver::candidates(largest.min(MOST_COUNTED))?,
            solver::gains(largest, &pools)?,
        ];
        let mut times = Vec::new();
        for (name, columns) in WORLDS {
            let size = |&bodies: &usize| rungs::race(&single_pass_gas(bodies, columns)?, &pools);
            let work = sizes.iter().map(size).collect::<Result<Vec<_>, _>>()?;
            beside.extend(
                work.last()
                    .map(|rungs| reasons(name, largest, rungs, &pools)),
            );
            times.push(
                work.iter()
                    .map(|rungs| rungs.each_ref().map(Work::step_ns))
                    .collect(),
            );
        }
        Ok(Self {
            times,
            beside,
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
            rungs().for_each(|rung| chart.line_with_dots(&curve(times, rung), &colour(rung)));
            (format!("A single-pass step in a {name} world"), chart)
        };
        let panels: Vec<_> = WORLDS.iter().zip(&self.times).map(panel).collect();
        let key = rungs()
            .map(|rung| (Rung::ALL[rung].name().to_owned(), colour(rung)))
            .collect();
        chart::file(&panels, &key)
    }

    /// The square world at every size.
    fn table(&self) -> Table {
        let sizes = self.sizes.iter().map(|&bodies| count(bodies));
        let title = "The mean time of a single-pass step, by the circles in a square world";
        let mut table = Table::new(
            title.to_owned(),
            ["rung".to_owned()].into_iter().chain(sizes),
        );
        for (index, rung) in Rung::ALL.into_iter().enumerate() {
            let by_size = self.times[0]
                .iter()
                .map(|times| duration(times[index]).into());
            table.push([Cell::from(rung.name())].into_iter().chain(by_size));
        }
        let [square, tall] = [0, 1].map(|world| {
            let [first, .., last] = self.times[world][self.sizes.len() - 1];
            times(first / last)
        });
        table.notes.push(format!(
            "Every rung gave the same hash. All together: {square} square, {tall} tall."
        ));
        table
    }
}

/// What each rung gains in one world, and why.
fn reasons(world: &str, bodies: usize, rungs: &[Work; 8], pools: &[MeteredPool; 2]) -> Table {
    let title = format!(
        "Why each idea pays, or does not: {} circles in a {world} world",
        count(bodies)
    );
    let mut table = Table::new(
        title,
        [
            "rung",
            "step",
            "gain",
            "over floor",
            "candidates a body",
            "in search",
            "why",
        ],
    );
    // Every rung has the same input and output.
    let [.., last] = rungs;
    for (index, (rung, work)) in Rung::ALL.into_iter().zip(rungs).enumerate() {
        let before = index.checked_sub(1).map(|index| &rungs[index]);
        table.push([
            Cell::from(rung.name()),
            duration(work.step_ns()).into(),
            before
                .map(|before| times(before.step_ns() / work.step_ns()))
                .into(),
            times(work.step_ns() / last.floor_ns(rung.pool(pools))).into(),
            number(candidates(work) / bodies as f64).into(),
            whole_percent(work.stage_ns("broad_phase") / work.step_ns()).into(),
            before.map(|before| why(rung, before, work)).into(),
        ]);
    }
    table
}

fn candidates(work: &Work) -> f64 {
    work.tests as f64 / work.steps as f64
}

/// A search takes its candidates times the cost of each.
fn why(rung: Rung, before: &Work, after: &Work) -> String {
    if rung == Rung::Threads {
        return format!(
            "{} of the step is serial",
            whole_percent(after.serial_share())
        );
    }
    if before.tests == 0 || after.tests == 0 {
        return "too few bodies to tell".to_owned();
    }
    let cost = |work: &Work| work.stage_ns("broad_phase") / candidates(work);
    let change = |ratio: f64, [less, same, more]: [&str; 3]| match ratio {
        NOTHING.. => format!("{} {less}", times(ratio)),
        _ if ratio < 1.0 / NOTHING => format!("{} {more}", times(1.0 / ratio)),
        _ => same.to_owned(),
    };
    let many = change(
        candidates(before) / candidates(after),
        ["fewer", "as many", "more"],
    );
    format!(
        "{many} candidates, each {}",
        change(cost(before) / cost(after), ["cheaper", "as dear", "dearer"])
    )
}

impl fmt::Display for Ladder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let beside: String = self.beside.iter().map(Table::terminal).collect();
        write!(
            formatter,
            "{}\n\n{beside}{}",
            self.machine,
            self.table().terminal().trim_end()
        )
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_gain_is_put_down_to_the_count_of_candidates_and_their_cost() {
        let work = |tests, ms| Work {
            steps: 1,
            tests,
            time: Duration::from_millis(ms),
            ..Work::default()
        };
        assert_eq!(
            why(Rung::Simd, &work(900, 80), &work(900, 10)),
            "as many candidates, each 8.00× cheaper"
        );
        assert_eq!(
            why(Rung::Tiles, &work(900, 80), &work(90, 16)),
            "10.0× fewer candidates, each 2.00× dearer"
        );
    }
}
