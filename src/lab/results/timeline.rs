//! A row's time frame by frame, with what each frame had to do.

use std::num::ParseFloatError;

use serde::{Deserialize, Serialize};

/// Columns of one length. In a long run, a point is the slowest of some consecutive frames.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::lab) struct Timeline {
    /// The number of each frame or step.
    pub frames: Series,
    pub ms: Series,
    /// The milliseconds of each phase of a search, or stage of a step.
    pub phases: Vec<(String, Series)>,
    pub counts: Vec<(String, Series)>,
}

/// Saved as numbers apart by spaces: one line in the file, not thousands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(in crate::lab) struct Series(pub Vec<f32>);

impl Timeline {
    pub(in crate::lab) const MOST_POINTS: usize = 1_200;

    pub(in crate::lab) fn len(&self) -> usize {
        self.ms.0.len()
    }

    /// Makes a frame the point at `index`, which is the last or the next, unless that is slower.
    pub(in crate::lab) fn offer(
        &mut self,
        index: usize,
        frame: usize,
        ms: f64,
        phases: impl Iterator<Item = (&'static str, f64)>,
        counts: &[(&'static str, usize)],
    ) {
        if self
            .ms
            .0
            .get(index)
            .is_some_and(|&held| f64::from(held) >= ms)
        {
            return;
        }
        self.frames.set(index, frame as f32);
        self.ms.set(index, ms as f32);
        // To a tenth of a microsecond, which keeps the file short.
        let phases = phases.map(|(name, ms)| (name, ((1e4 * ms).round() / 1e4) as f32));
        set_named(&mut self.phases, index, phases);
        let counts = counts.iter().map(|&(name, count)| (name, count as f32));
        set_named(&mut self.counts, index, counts);
    }

    /// What is left of each time if it counts only as far as the `replay` repeats it.
    pub(in crate::lab) fn confirmed_by(&self, replay: &Self) -> Self {
        let least = |own: &mut Series, again: &Series| {
            (own.0.iter_mut().zip(&again.0)).for_each(|(own, again)| *own = own.min(*again));
        };
        let mut confirmed = self.clone();
        least(&mut confirmed.ms, &replay.ms);
        for ((_, own), (_, again)) in confirmed.phases.iter_mut().zip(&replay.phases) {
            least(own, again);
        }
        confirmed
    }

    pub(super) fn is_sound(&self) -> bool {
        let named = self.phases.iter().chain(&self.counts);
        let mut all = named
            .map(|(_, series)| series)
            .chain([&self.frames, &self.ms]);
        let in_range = |value: &f32| (0.0..=1e18).contains(value);
        (1..=Self::MOST_POINTS).contains(&self.len())
            && self.frames.0.is_sorted()
            && all.all(|series| series.0.len() == self.len() && series.0.iter().all(in_range))
    }
}

/// A column that `values` does not name gets zero.
fn set_named(
    columns: &mut Vec<(String, Series)>,
    index: usize,
    values: impl Iterator<Item = (&'static str, f32)>,
) {
    columns
        .iter_mut()
        .for_each(|(_, series)| series.set(index, 0.0));
    for (name, value) in values {
        let known = columns.iter().position(|column| column.0 == name);
        let place = known.unwrap_or_else(|| {
            columns.push((name.to_owned(), Series::default()));
            columns.len() - 1
        });
        columns[place].1.set(index, value);
    }
}

impl Series {
    fn set(&mut self, last: usize, value: f32) {
        self.0.resize(last + 1, 0.0);
        self.0[last] = value;
    }

    pub(in crate::lab) fn at(&self, index: usize) -> f64 {
        self.0[index].into()
    }

    pub(in crate::lab) fn values(&self) -> impl Iterator<Item = f64> + Clone {
        self.0.iter().copied().map(f64::from)
    }
}

impl From<Series> for String {
    fn from(series: Series) -> Self {
        let numbers: Vec<String> = series.0.iter().map(f32::to_string).collect();
        numbers.join(" ")
    }
}

impl TryFrom<String> for Series {
    type Error = ParseFloatError;

    fn try_from(text: String) -> Result<Self, ParseFloatError> {
        let numbers = text.split_whitespace().map(str::parse);
        numbers.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_the_slowest_of_its_frames_with_that_frame_s_own_phases() {
        let mut timeline = Timeline::default();
        let frames = [(1.0, "a"), (5.0, "b"), (2.0, "a"), (3.0, "a"), (1.0, "c")];
        for (frame, (ms, phase)) in frames.into_iter().enumerate() {
            timeline.offer(
                frame / 3,
                frame,
                ms,
                [(phase, ms)].into_iter(),
                &[("pairs", frame)],
            );
        }
        assert!(timeline.is_sound());
        let saved = serde_json::to_string(&timeline).unwrap();
        let expected = r#"{"frames":"1 3","ms":"5 3","phases":[["a","0 3"],["b","5 0"]],"counts":[["pairs","1 3"]]}"#;
        assert_eq!(saved, expected);
    }
}
