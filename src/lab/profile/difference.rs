//! Saved profiles, and the difference between two.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::{fmt, fs};

use pprof::flamegraph::{self, Options};
use pprof::protos::{self, Message};
use serde::Serialize;

use super::stacks::Stacks;
use super::{Profile, STEPS_COMMENT, failed};
use crate::lab::Error;
use crate::lab::words::plain;

/// A profile of ours is some tens of kilobytes.
const MOST_BYTES: u64 = 64 << 20;
/// More than a profile of ours has: in one stack, and in all of them.
const MOST_FRAMES: [usize; 2] = [1_000, 1_000_000];

/// The standard deviations of sampling noise by which a change stands out. A profile has many functions to be unlucky with.
const DEVIATIONS: f64 = 4.0;
/// The factor by which a machine's speed may drift between two profiles.
const DRIFT: f64 = 1.5;

/// The stacks of a profile, and the steps or frames that they cover, if it says.
pub(crate) struct Saved {
    stacks: Stacks,
    steps: Option<usize>,
}

/// The samples of each stack before and after, with the first scaled to as much work as the second.
pub(crate) struct Difference {
    stacks: BTreeMap<Vec<String>, [f64; 2]>,
    scale: f64,
    same_work: bool,
}

/// A function's own samples, as shares of all those before.
#[derive(Serialize)]
pub(crate) struct Change<'a> {
    function: &'a str,
    before: f64,
    after: f64,
}

impl From<&Profile> for Saved {
    fn from(profile: &Profile) -> Self {
        Self {
            stacks: profile.stacks.clone(),
            steps: profile.steps,
        }
    }
}

impl Saved {
    /// Reads what [`Profile::protobuf`] wrote.
    pub(crate) fn load(path: &Path) -> Result<Self, Error> {
        let fault = |cause: &dyn fmt::Display| Error::new(format!("{}: {cause}", path.display()));
        let metadata = path
            .metadata()
            .map_err(|error| fault(&format!("cannot be read: {error}")))?;
        if !metadata.is_file() || metadata.len() > MOST_BYTES {
            return Err(fault(&"a saved profile is a regular file of up to 64 MiB"));
        }
        let bytes = fs::read(path).map_err(|error| fault(&format!("cannot be read: {error}")))?;
        let saved = protos::Profile::parse_from_bytes(&bytes)
            .ok()
            .and_then(|profile| Self::of(&profile));
        saved.ok_or_else(|| {
            fault(&"it is damaged, or is not a profile from `marbles profile --protobuf`")
        })
    }

    fn of(profile: &protos::Profile) -> Option<Self> {
        let text = |index: i64| profile.string_table.get(usize::try_from(index).ok()?);
        let functions: HashMap<u64, i64> = profile
            .function
            .iter()
            .map(|function| (function.id, function.name))
            .collect();
        let lines = profile
            .location
            .iter()
            .map(|location| (location.id, location.line.first()));
        let lines: HashMap<u64, _> = lines.collect();
        let name = |location: &u64| {
            let name = text(*functions.get(&(*lines.get(location)?)?.function_id)?)?;
            // A semicolon would end a frame of the flamegraph.
            Some(plain(&name.chars().take(200).collect::<String>()).replace(';', ","))
        };
        let depths = profile.sample.iter().map(|sample| sample.location_id.len());
        let sound = depths
            .clone()
            .all(|depth| (1..=MOST_FRAMES[0]).contains(&depth))
            && depths.sum::<usize>() <= MOST_FRAMES[1];
        // The period is written last, so a file that was cut short lacks it.
        if !sound || profile.period <= 0 {
            return None;
        }
        let mut stacks = Stacks::new();
        for sample in &profile.sample {
            let names = sample
                .location_id
                .iter()
                .rev()
                .map(name)
                .collect::<Option<_>>()?;
            *stacks.entry(names).or_default() +=
                u32::try_from(*sample.value.first()?).ok()? as usize;
        }
        let steps = |&index: &i64| text(index)?.strip_prefix(STEPS_COMMENT)?.parse().ok();
        let steps = profile
            .comment
            .iter()
            .find_map(steps)
            .filter(|&steps| steps > 0);
        stacks
            .values()
            .any(|&samples| samples > 0)
            .then_some(Self { stacks, steps })
    }
}

impl Difference {
    /// Step for step if both say how many they cover, and otherwise share for share.
    pub(crate) fn new(before: Saved, after: Saved) -> Self {
        let total = |profile: &Saved| profile.stacks.values().sum::<usize>();
        let steps = before.steps.zip(after.steps);
        let (from, to) = steps.unwrap_or((total(&before), total(&after)));
        let mut stacks: BTreeMap<_, [f64; 2]> = BTreeMap::new();
        for (side, (profile, scale)) in [(before, to as f64 / from as f64), (after, 1.0)]
            .into_iter()
            .enumerate()
        {
            for (names, samples) in profile.stacks {
                stacks.entry(names).or_default()[side] = scale * samples as f64;
            }
        }
        Self {
            stacks,
            scale: to as f64 / from as f64,
            same_work: steps.is_some(),
        }
    }

    fn totals(&self) -> [f64; 2] {
        [0, 1].map(|side| self.stacks.values().map(|samples| samples[side]).sum())
    }

    /// The CPU time of a step after, over that before.
    pub(crate) fn time_ratio(&self) -> Option<f64> {
        let [before, after] = self.totals();
        self.same_work.then_some(after / before)
    }

    /// Whether a function's samples differ by more than chance and the machine explain. The machine may have changed
    /// by as much as the other functions did, or not at all.
    fn stands_out(&self, [before, after]: [f64; 2], [all_before, all_after]: [f64; 2]) -> bool {
        let others = (all_after - after + 1.0) / (all_before - before + 1.0);
        let drift = if self.same_work {
            others.clamp(1.0 / DRIFT, DRIFT)
        } else {
            1.0
        };
        let expected = after.clamp(before * drift.min(1.0), before * drift.max(1.0));
        (after - expected).abs() > DEVIATIONS * (after + self.scale * expected).sqrt()
    }

    /// The functions whose own time has clearly changed, by how much.
    pub(crate) fn changes(&self) -> Vec<Change<'_>> {
        let [whole, _] = self.totals();
        let mut own: BTreeMap<&str, [f64; 2]> = BTreeMap::new();
        for (names, [before, after]) in &self.stacks {
            let shares = own
                .entry(names.last().map_or("", String::as_str))
                .or_default();
            *shares = [shares[0] + before / whole, shares[1] + after / whole];
        }
        let change = |(function, [before, after]): (_, [f64; 2])| Change {
            function,
            before,
            after,
        };
        let totals = self.totals();
        own.retain(|_, shares| self.stands_out(shares.map(|share| share * whole), totals));
        let mut changes: Vec<Change<'_>> = own.into_iter().map(change).collect();
        changes.sort_by(|a, b| {
            (b.after - b.before)
                .abs()
                .total_cmp(&(a.after - a.before).abs())
        });
        changes
    }

    /// The second profile's flamegraph, red where a function's own time grew and blue where it shrank.
    pub(crate) fn flamegraph(&self, title: &str) -> Result<Vec<u8>, Error> {
        let changes = self.changes();
        let line = |(names, [before, after]): (&Vec<String>, &[f64; 2])| {
            let has_changed = (changes.iter())
                .any(|change| names.last().is_some_and(|name| name == change.function));
            let before = if has_changed { before } else { after };
            format!("{} {before:.0} {after:.0}", names.join(";"))
        };
        let lines: Vec<String> = self.stacks.iter().map(line).collect();
        let mut options = Options::default();
        options.title = plain(title);
        options.subtitle = Some(format!(
            "{}. Red grew and blue shrank; widths are those after.",
            self.summary()
        ));
        let mut svg = Vec::new();
        flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), &mut svg)
            .map_err(failed)?;
        Ok(svg)
    }

    fn summary(&self) -> String {
        match self.time_ratio() {
            ratio
                if self.changes().is_empty()
                    && ratio.is_none_or(|ratio| (1.0 / DRIFT..DRIFT).contains(&ratio)) =>
            {
                "Nothing stands out from the noise of sampling and the drift of a machine"
                    .to_owned()
            }
            Some(ratio) => format!("A step or frame takes {ratio:.3}× the CPU time that it did"),
            None => {
                "One profile does not say how many steps it covers, so only shares are compared"
                    .to_owned()
            }
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.changes().is_empty() {
            return write!(formatter, "{}.", self.summary());
        }
        write!(
            formatter,
            "{}. Own time, as a share of all the time before:",
            self.summary()
        )?;
        write!(formatter, "\n before    after   change  function")?;
        self.changes().iter().try_for_each(
            |Change {
                 function,
                 before,
                 after,
             }| {
                let [before, after] = [100.0 * before, 100.0 * after];
                write!(
                    formatter,
                    "\n{before:6.1}%  {after:6.1}%  {:+6.1}%  {function}",
                    after - before
                )
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(steps: Option<usize>, own: [(&str, usize); 2]) -> Saved {
        let stack =
            |(name, samples): (&str, usize)| (vec!["step".to_owned(), name.to_owned()], samples);
        Saved {
            stacks: own.map(stack).into(),
            steps,
        }
    }

    #[test]
    fn profiles_of_different_lengths_are_compared_step_for_step() {
        let after = || saved(Some(20), [("solve", 40), ("sweep", 20)]);
        let difference = Difference::new(saved(Some(10), [("solve", 20), ("loop", 80)]), after());
        assert_eq!(difference.time_ratio(), Some(0.3));
        let changes = difference.changes();
        let changes: Vec<_> = changes
            .iter()
            .map(|change| (change.function, change.before, change.after))
            .collect();
        assert_eq!(changes, [("loop", 0.8, 0.0), ("sweep", 0.0, 0.1)]);
        assert!(
            String::from_utf8(difference.flamegraph("t").unwrap())
                .unwrap()
                .contains("sweep")
        );

        let by_share = Difference::new(saved(None, [("solve", 2), ("sweep", 1)]), after());
        assert!(by_share.time_ratio().is_none() && by_share.changes().is_empty());
    }

    #[test]
    fn only_what_stands_out_from_sampling_and_from_the_machine_is_a_change() {
        let changed = |solve, sweep| {
            let [before, after] = [[400, 200], [solve, sweep]]
                .map(|[solve, sweep]| saved(Some(9), [("solve", solve), ("sweep", sweep)]));
            Vec::from_iter(
                Difference::new(before, after)
                    .changes()
                    .iter()
                    .map(|change| change.function.to_owned()),
            )
        };
        assert!(
            [changed(440, 170), changed(560, 280), changed(290, 150)]
                .iter()
                .all(Vec::is_empty)
        );
        assert_eq!(
            [changed(400, 320), changed(600, 200)],
            [["sweep"], ["solve"]]
        );
        assert_eq!(changed(1_200, 600), ["solve", "sweep"]);
    }
}
