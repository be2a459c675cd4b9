//! `--timeline` and `--trace`: what each step cost, written as the run goes.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::{Value, json};

use super::outcome::Outcome;
use crate::StepReport;
use crate::formats::AtomicFile;

pub(super) struct Timelines {
    table: Option<AtomicFile>,
    trace: Option<AtomicFile>,
    /// The time of the steps so far. A trace leaves out the work between them.
    elapsed: Duration,
}

fn counts(report: &StepReport) -> [(&'static str, usize); 4] {
    [
        ("awake", report.awake),
        ("pairs", report.pairs),
        ("contacts", report.contacts),
        ("impacts", report.impacts),
    ]
}

fn write(
    file: &mut Option<AtomicFile>,
    content: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Outcome {
    match file {
        Some(file) => Ok(content(file).map_err(|error| file.error(error))?),
        None => Ok(()),
    }
}

impl Timelines {
    pub(super) fn start(
        mut table: Option<AtomicFile>,
        mut trace: Option<AtomicFile>,
    ) -> Outcome<Self> {
        write(&mut table, |file| {
            let report = StepReport::default();
            // Two stages share their names with counts.
            let stages: String = report
                .stages()
                .map(|(name, _)| format!(",{name}_ms"))
                .collect();
            writeln!(
                file,
                "step,ms,{}{stages}",
                counts(&report).map(|(name, _)| name).join(",")
            )
        })?;
        write(&mut trace, |file| {
            let name = json!({ "name": "process_name", "ph": "M", "pid": 1, "tid": 1, "args": { "name": "marbles" } });
            write!(
                file,
                "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{name}"
            )
        })?;
        Ok(Self {
            table,
            trace,
            elapsed: Duration::ZERO,
        })
    }

    pub(super) fn add(&mut self, step: usize, report: &StepReport, time: Duration) -> Outcome {
        write(&mut self.table, |file| {
            let ms = |time: Duration| time.as_nanos() as f64 / 1e6;
            write!(file, "{step},{}", ms(time))?;
            counts(report)
                .iter()
                .try_for_each(|(_, count)| write!(file, ",{count}"))?;
            report
                .stages()
                .try_for_each(|(_, time)| write!(file, ",{}", ms(time)))?;
            writeln!(file)
        })?;
        let start = self.elapsed;
        self.elapsed += time;
        write(&mut self.trace, |file| {
            events(step, report, start, time)
                .iter()
                .try_for_each(|event| write!(file, ",\n{event}"))
        })
    }

    pub(super) fn finish(mut self) -> Outcome<[Option<AtomicFile>; 2]> {
        write(&mut self.trace, |file| writeln!(file, "\n]}}"))?;
        Ok([self.table, self.trace])
    }
}

/// A step, its counters, and its stages end to end within it.
fn events(step: usize, report: &StepReport, start: Duration, time: Duration) -> Vec<Value> {
    let micros = |time: Duration| time.as_nanos() as f64 / 1e3;
    let slice = |name: &str, start: Duration, time: Duration| json!({ "name": name, "ph": "X", "ts": micros(start), "dur": micros(time), "pid": 1, "tid": 1, "args": { "step": step } });
    let counter = |(name, count): (&str, usize)| json!({ "name": name, "ph": "C", "ts": micros(start), "pid": 1, "tid": 1, "args": { "count": count } });
    let mut events = vec![slice("step", start, time)];
    events.extend(counts(report).map(counter));
    let mut next = start;
    for (name, time) in report.stages().filter(|(_, time)| !time.is_zero()) {
        events.push(slice(name, next, time));
        next += time;
    }
    events
}
