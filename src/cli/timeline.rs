//! `--timeline` and `--trace`: what each step cost, written as the run goes.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::outcome::Outcome;
use super::stage_times::millis as ms;
use crate::StepReport;
use crate::formats::AtomicFile;
use crate::lab::meter::Cost;
use crate::trace::Trace;

/// The track of the steps and their stages. That of the calling thread follows, and then those of the pool.
const STEPS: usize = 1;
/// Shorter work is joined to its neighbour, and so are shorter pauses, which keeps a trace small.
const GRAIN: Duration = Duration::from_micros(10);

pub(super) struct Timelines {
    table: Option<AtomicFile>,
    trace: Option<AtomicFile>,
    /// The time of the steps so far. A trace leaves out the work between them.
    elapsed: Duration,
    named_tracks: BTreeSet<usize>,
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
                "step,ms,{}{stages},waiting_ms",
                report.counts().map(|(name, _)| name).join(",")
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
            named_tracks: BTreeSet::new(),
        })
    }

    pub(super) fn has_trace(&self) -> bool {
        self.trace.is_some()
    }

    pub(super) fn add(
        &mut self,
        step: usize,
        report: &StepReport,
        cost: Cost,
        trace: Trace,
    ) -> Outcome {
        let time = cost.time + cost.waited;
        write(&mut self.table, |file| {
            write!(file, "{step},{}", ms(time))?;
            report
                .counts()
                .iter()
                .try_for_each(|(_, count)| write!(file, ",{count}"))?;
            report
                .stages()
                .try_for_each(|(_, time)| write!(file, ",{}", ms(time)))?;
            writeln!(file, ",{}", ms(cost.waited))
        })?;
        let start = self.elapsed;
        self.elapsed += time;
        write(&mut self.trace, |file| {
            let counter = |(name, count): (&str, usize)| json!({ "name": name, "ph": "C", "ts": micros(start), "pid": 1, "tid": STEPS, "args": { "count": count } });
            let mut events = Vec::from_iter(report.counts().map(counter));
            for Slice { track, name, span } in
                stages(report, cost).into_iter().chain(tasks(trace, time))
            {
                events.extend(self.named_tracks.insert(track).then(|| name_of(track)));
                let (ts, dur) = (micros(start + span.start), micros(span.end - span.start));
                events.push(json!({ "name": name, "ph": "X", "ts": ts, "dur": dur, "pid": 1, "tid": track, "args": { "step": step } }));
            }
            events
                .iter()
                .try_for_each(|event| write!(file, ",\n{event}"))
        })
    }

    pub(super) fn finish(mut self) -> Outcome<[Option<AtomicFile>; 2]> {
        write(&mut self.trace, |file| writeln!(file, "\n]}}"))?;
        Ok([self.table, self.trace])
    }
}

fn micros(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e3
}

fn name_of(track: usize) -> Value {
    let name = match track - STEPS {
        0 => "steps".to_owned(),
        1 => "main thread".to_owned(),
        later => format!("worker {}", later - 1),
    };
    json!({ "name": "thread_name", "ph": "M", "pid": 1, "tid": track, "args": { "name": name } })
}

struct Slice {
    track: usize,
    name: String,
    /// From the start of its step.
    span: Range<Duration>,
}

/// A step, and its stages end to end within it.
fn stages(report: &StepReport, cost: Cost) -> Vec<Slice> {
    let whole = cost.time + cost.waited;
    let slice = |name: &str, span: Range<Duration>| Slice {
        track: STEPS,
        name: name.to_owned(),
        span: span.start.min(whole)..span.end.min(whole),
    };
    let (mut slices, mut next) = (vec![slice("step", Duration::ZERO..whole)], Duration::ZERO);
    for (name, time) in (report.stages().chain([("waiting for a CPU", cost.waited)]))
        .filter(|(_, time)| !time.is_zero())
    {
        slices.push(slice(name, next..next + time));
        next += time;
    }
    slices
}

/// Each thread's work in a step that took `time`, cut where the stages end.
fn tasks(
    Trace {
        mut work,
        stage_ends,
    }: Trace,
    time: Duration,
) -> Vec<Slice> {
    let Some(&(end, _)) = stage_ends.last() else {
        return Vec::new();
    };
    let offset = |moment: Instant| time.saturating_sub(end.saturating_duration_since(moment));
    work.sort_by_key(|(thread, span)| (*thread, span.start));
    let mut slices: Vec<Slice> = Vec::new();
    for (thread, Range { mut start, end }) in work {
        let track = STEPS + thread.map_or(1, |index| index + 2);
        for &(stage_end, stage) in
            &stage_ends[stage_ends.partition_point(|&(stage_end, _)| stage_end <= start)..]
        {
            let (span, name) = (
                offset(start)..offset(end.min(stage_end)),
                format!("{stage} task"),
            );
            match slices
                .last_mut()
                .filter(|last| last.track == track && span.start < last.span.end + GRAIN)
            {
                Some(last) if last.name == name || span.end < span.start + GRAIN => {
                    last.span.end = span.end
                }
                _ => slices.push(Slice { track, name, span }),
            }
            start = stage_end;
            if start >= end {
                break;
            }
        }
    }
    slices
}
