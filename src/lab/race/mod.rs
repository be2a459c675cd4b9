//! Measuring: the same frames for everyone, in interleaved rounds, with every answer verified.

mod benchmark;
mod enclosure;
mod entry;
mod facts;
mod forecast;
mod frames;
mod input;
mod pairs;
mod quality;
mod question;
mod recording;
mod reference;
mod samples;
mod scale;
mod scenery;
mod settings;
mod stepper;
mod steps;
mod variant;
mod yardstick;

use std::collections::BTreeSet;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use benchmark::{Benchmark, Size};
pub(super) use frames::InputInfo;
pub use input::Input;
use input::Source;
#[cfg(feature = "cli")]
pub(crate) use input::title;
#[cfg(feature = "cli")]
pub(crate) use question::Bodies;
#[cfg(all(profiler, feature = "cli"))]
pub(super) use question::Searcher;
pub use settings::Race;
use variant::Variant;

use super::Error;
use super::meter::MeteredPool;
use super::results::{Baseline, Machine, Results};

/// Seconds, shared among the benchmarks: a race with few of them can wait longer for a slow strategy.
const TIME_BUDGET: f64 = 80.0;

impl Race {
    /// Runs it. A wrong answer is a row of the results, not an error.
    ///
    /// # Errors
    /// If a setting is out of range, a name is used twice, or an input cannot be read or has
    /// too many pairs.
    pub fn run(&self) -> Result<Results, Error> {
        let inputs = Input::named_apart(&self.inputs);
        self.check(&inputs)?;
        let variants = Variant::all(&self.vary)?;
        let infos = inputs.iter().map(|input| input.inspect(self.spheres));
        let infos: Vec<InputInfo> = infos.collect::<Result<_, _>>()?;
        if let Some((input, _)) = inputs
            .iter()
            .zip(&infos)
            .find(|(_, info)| self.spheres && !info.round)
        {
            return Err(Error::new(format!(
                "{}: it holds boxes, and not circles or spheres",
                input.name
            )));
        }
        let gpu = self
            .contenders
            .iter()
            .filter_map(|contender| contender.built_in()?.adapter())
            .next();
        let machine = Machine {
            gpu: gpu.transpose().map_err(Error::new)?,
            ..Machine::detect(self.simd)
        };
        let baseline =
            (self.baseline.as_ref()).map(|results| Baseline::new(results, &machine, self.seed));
        let mut results = Results::new(machine, self.seed, self.whole_step);
        let pools = self.pools(results.machine().threads)?;
        let progress = self.progress_bar();

        let mut plan = Vec::new();
        for (input, info) in inputs.iter().zip(&infos) {
            let sizes = self.sizes_of(input);
            for dimensions in self.dimensions_of(input, info) {
                for (index, &size) in sizes.iter().enumerate() {
                    plan.push((input, info, dimensions, size, index + 1 == sizes.len()));
                }
            }
        }
        progress.set_length(plan.len() as u64);
        let least_time_limit = (TIME_BUDGET / plan.len() as f64).clamp(3.0, 20.0);
        for (input, info, dimensions, size, is_largest) in plan {
            let all_pools = is_largest || !self.threads.is_empty();
            let benchmark = &Benchmark {
                race: self,
                input,
                info,
                size,
                is_largest,
                pools: if all_pools { &pools } else { &pools[..1] },
                baseline: baseline.as_ref(),
                progress: &progress,
                least_time_limit,
            };
            let outcome = match dimensions {
                _ if self.whole_step => steps::run(benchmark, dimensions, &variants),
                2 => pairs::run::<2>(benchmark),
                _ => pairs::run::<3>(benchmark),
            };
            let Some((rows, notes)) = outcome? else {
                results.0.interrupted = true;
                break;
            };
            // Two scales of a tiny input can come to the same size. The later one stands.
            let earlier = &mut results.0.rows;
            earlier.retain(|earlier| rows.iter().all(|row| row.group() != earlier.group()));
            let smaller = earlier
                .iter_mut()
                .filter(|row| (&row.input, row.dimensions) == (&notes.name, notes.dimensions));
            smaller.for_each(|row| (row.timeline, row.replay) = (None, None));
            results.add(rows, vec![notes]);
            progress.inc(1);
        }
        results.0.hardware = Some(pools[0].hardware());
        Ok(results)
    }

    fn dimensions_of(&self, input: &Input, info: &InputInfo) -> Vec<usize> {
        let has_twins = self.whole_step || !self.inputs.iter().any(Input::is_box_scene);
        match info.dimensions {
            Some(own) => vec![own],
            None if has_twins || input.is_box_scene() => ascending(&self.dimensions),
            None => vec![2],
        }
    }

    fn sizes_of(&self, input: &Input) -> Vec<Size> {
        if let Source::Scene(..) = input.source {
            return ascending(&self.sizes)
                .into_iter()
                .map(Size::Bodies)
                .collect();
        }
        let mut scales = self.scales.clone();
        scales.sort_by(f32::total_cmp);
        scales.into_iter().map(Size::Scale).collect()
    }

    fn pools(&self, cores: usize) -> Result<Vec<MeteredPool>, Error> {
        let usual = [1, cores];
        let counts = ascending(if self.threads.is_empty() {
            &usual
        } else {
            &self.threads
        });
        counts.into_iter().map(MeteredPool::new).collect()
    }

    fn progress_bar(&self) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{spinner} {elapsed:>3} {bar:24} {pos}/{len} {wide_msg}");
        match style {
            Ok(style) if self.progress => {
                let bar = ProgressBar::new(0).with_style(style);
                bar.with_finish(ProgressFinish::AndClear)
            }
            _ => ProgressBar::hidden(),
        }
    }
}

fn ascending(values: &[usize]) -> Vec<usize> {
    BTreeSet::from_iter(values).into_iter().copied().collect()
}
