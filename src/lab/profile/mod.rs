//! Sampling profiles, as flamegraphs and as protobuf for `pprof`.

#[cfg(feature = "cli")]
mod difference;
mod stacks;
#[cfg(feature = "cli")]
mod strategy;
mod system;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use pprof::protos::Message;
use pprof::{Frames, ProfilerGuard, ProfilerGuardBuilder, Report, Symbol};
use serde::Serialize;

use super::Error;
use super::words::{count, plain};
#[cfg(feature = "cli")]
pub(crate) use difference::{Difference, Saved};
use stacks::{Function, Stacks};
#[cfg(feature = "cli")]
pub(crate) use strategy::{Profiled, StrategyRun};
use system::cpu_seconds;

/// Samples a second of CPU time. A prime, so as not to fall in step with the work.
const FREQUENCY: i32 = 199;
/// Shorter work is repeated until it has run for this long, which gives 600 samples or more.
#[cfg(feature = "cli")]
pub(crate) const ENOUGH: std::time::Duration = std::time::Duration::from_millis(3_100);
const HOTTEST: usize = 15;
/// Opens the comment in which a saved profile gives its steps.
const STEPS_COMMENT: &str = "steps: ";

/// Samples every thread of the process until it is finished. Only one can run at a time.
///
/// ```no_run
/// let profiler = marbles::lab::Profiler::start()?;
/// // The work to profile goes here.
/// let profile = profiler.finish()?;
/// std::fs::write("flamegraph.svg", profile.flamegraph("my work")?)?;
/// println!("{profile}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Profiler {
    guard: ProfilerGuard<'static>,
    cpu_seconds_before: Option<f64>,
}

/// Where the time went, with all threads merged. It prints as the hottest functions.
pub struct Profile {
    stacks: Stacks,
    report: Report,
    /// The samples that the CPU time called for, where the system tells it.
    due: Option<usize>,
    /// The steps or frames that it covers.
    pub(crate) steps: Option<usize>,
}

/// A function's share of the samples: its own, and with its callees.
#[derive(Serialize)]
pub(crate) struct Hotspot<'a> {
    function: &'a str,
    own: f64,
    total: f64,
}

impl Profiler {
    /// Starts sampling.
    ///
    /// # Errors
    /// If another profiler is running, the system refuses the timer, or, on Linux, the program has
    /// a handler of its own for `SIGPROF`.
    pub fn start() -> Result<Self, Error> {
        if system::handles_sigprof() {
            return Err(failed(
                "SIGPROF has a handler already; is another profiler running?",
            ));
        }
        let builder = ProfilerGuardBuilder::default().frequency(FREQUENCY);
        let guard = builder
            .blocklist(&system::blocked_libraries())
            .build()
            .map_err(failed)?;
        Ok(Self {
            guard,
            cpu_seconds_before: cpu_seconds(),
        })
    }

    /// Stops sampling.
    ///
    /// # Errors
    /// If no sample was caught.
    pub fn finish(self) -> Result<Profile, Error> {
        self.finish_without(|_| false)
    }

    /// Leaves out all that was done within the functions whose names `is_set_up` accepts.
    pub(crate) fn finish_without(self, is_set_up: impl Fn(&str) -> bool) -> Result<Profile, Error> {
        let spent = cpu_seconds()
            .zip(self.cpu_seconds_before)
            .map(|(now, before)| now - before);
        let mut report = self.guard.report().build().map_err(failed)?;
        drop(self.guard);
        let in_set_up = |frames: &Frames, _: &mut isize| {
            frames
                .frames
                .iter()
                .flatten()
                .any(|symbol| is_set_up(&symbol.name()))
        };
        let set_up: isize = report
            .data
            .extract_if(in_set_up)
            .map(|(_, samples)| samples)
            .sum();
        let stacks = stacks::tidy(report.data.drain().map(|(frames, samples)| {
            let symbols = frames.frames.iter().flatten().rev();
            let function = |symbol: &Symbol| Function {
                name: symbol.name(),
                symbol: symbol.raw_name().to_owned(),
            };
            (symbols.map(function).collect(), samples as usize)
        }));
        if stacks.is_empty() {
            return Err(Error::new(format!(
                "the profile caught no samples: one is taken for each {:.0} ms of CPU time, and the \
                 work was over before that; give it more steps, frames or bodies",
                1e3 / f64::from(FREQUENCY)
            )));
        }
        let merged = |(names, &samples): (&Vec<String>, &usize)| {
            // With no file names, a saved profile shows nothing of the machine that built it.
            let symbol = |name: &String| Symbol {
                name: Some(name.clone().into()),
                addr: None,
                lineno: None,
                filename: None,
            };
            let frames = Frames {
                frames: names.iter().rev().map(|name| vec![symbol(name)]).collect(),
                thread_name: "all threads".to_owned(),
                thread_id: 0,
                sample_timestamp: report.timing.start_time,
            };
            (frames, samples as isize)
        };
        report.data = stacks.iter().map(merged).collect();
        let due = spent.map(|seconds| (seconds * f64::from(FREQUENCY) - set_up as f64) as usize);
        Ok(Profile {
            stacks,
            report,
            due,
            steps: None,
        })
    }
}

impl Profile {
    /// How many samples were caught.
    pub fn samples(&self) -> usize {
        self.stacks.values().sum()
    }

    /// The flamegraph, as SVG.
    ///
    /// # Errors
    /// If it cannot be drawn.
    pub fn flamegraph(&self, title: &str) -> Result<Vec<u8>, Error> {
        let mut options = pprof::flamegraph::Options::default();
        (options.title, options.subtitle) = (plain(title), Some(self.summary()));
        options.deterministic = true;
        let mut svg = Vec::new();
        self.report
            .flamegraph_with_options(&mut svg, &mut options)
            .map_err(failed)?;
        Ok(svg)
    }

    /// The same stacks in the format of `pprof`.
    ///
    /// # Errors
    /// If they cannot be encoded.
    pub fn protobuf(&self) -> Result<Vec<u8>, Error> {
        let mut saved = self.report.pprof().map_err(failed)?;
        if let Some(steps) = self.steps {
            saved.comment.push(saved.string_table.len() as i64);
            saved.string_table.push(format!("{STEPS_COMMENT}{steps}"));
        }
        saved.write_to_bytes().map_err(failed)
    }

    /// The functions with the most samples of their own.
    pub(crate) fn hottest(&self) -> Vec<Hotspot<'_>> {
        let mut counts: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
        for (names, samples) in &self.stacks {
            for name in names.iter().collect::<BTreeSet<_>>() {
                let [own, total] = counts.entry(name).or_default();
                *own += if names.last() == Some(name) {
                    *samples
                } else {
                    0
                };
                *total += samples;
            }
        }
        let mut counts: Vec<(&str, [usize; 2])> = counts
            .into_iter()
            .filter(|(_, [own, _])| *own > 0)
            .collect();
        counts.sort_by_key(|&(_, counts)| std::cmp::Reverse(counts));
        let share = |samples: usize| samples as f64 / self.samples() as f64;
        let shares = |(function, [own, total]): (_, [usize; 2])| Hotspot {
            function,
            own: share(own),
            total: share(total),
        };
        counts.into_iter().take(HOTTEST).map(shares).collect()
    }

    /// About how many samples were lost, where that can be known.
    pub(crate) fn dropped(&self) -> Option<usize> {
        self.due.map(|due| due.saturating_sub(self.samples()))
    }

    fn summary(&self) -> String {
        let dropped = self
            .dropped()
            .map_or("some".to_owned(), |lost| format!("about {}", count(lost)));
        let samples = count(self.samples());
        format!(
            "{samples} samples at {FREQUENCY} Hz; {dropped} more were dropped, as in system libraries"
        )
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n   own   total  function", self.summary())?;
        for Hotspot {
            function,
            own,
            total,
        } in self.hottest()
        {
            write!(
                formatter,
                "\n{:5.1}%  {:5.1}%  {function}",
                100.0 * own,
                100.0 * total
            )?;
        }
        Ok(())
    }
}

fn failed(error: impl fmt::Display) -> Error {
    Error::new(format!("the profiler failed: {error}"))
}
