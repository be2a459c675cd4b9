//! Rows grouped by what they raced on, ranked, and followed across sizes.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use crate::lab::results::{Facts, Hardware, InputNotes};
use crate::lab::statistics::{Ratio, Standing, exponent, power_law_reaches};
use crate::lab::words::{count, counted, input_title};
use crate::lab::{Results, Row, Timing};

/// Fixed costs and caches bend the curve below this size, so a fit leaves such sizes out if it can.
const FIT_FROM: f64 = 1_000.0;
/// A fit is trusted up to this factor beyond the measured sizes.
const REACH: f64 = 10.0;
const USUAL_BUDGETS_MS: [f64; 2] = [4.0, 8.0];

/// A row that has times.
#[derive(Clone, Copy)]
pub(super) struct Timed<'a> {
    pub row: &'a Row,
    pub median: f64,
    pub timing: &'a Timing,
}

impl<'a> Timed<'a> {
    pub(super) fn new(row: &'a Row) -> Option<Self> {
        let (median, timing) = row.measured()?;
        Some(Self {
            row,
            median,
            timing,
        })
    }

    pub(super) fn name(&self) -> &'a str {
        &self.row.label
    }

    /// The time of a mean frame.
    pub(super) fn frame_ns(&self) -> f64 {
        self.timing.mean_ns_per_body * self.row.mean_bodies()
    }

    /// A time a body as that of a frame. Where the count changes, it tells nothing of that.
    pub(super) fn in_every_frame(&self, ns_per_body: f64) -> Option<f64> {
        let bodies = self.row.bodies as f64;
        (self.row.mean_bodies() == bodies).then_some(ns_per_body * bodies)
    }

    /// The time of the slowest frame.
    pub(super) fn worst_ns(&self) -> Option<f64> {
        let plotted = || Some(1e6 * self.row.timeline.as_ref()?.ms.values().fold(0.0, f64::max));
        self.in_every_frame(self.timing.worst_ns_per_body)
            .or_else(plotted)
    }

    /// Its mean time over that of another row of the same benchmark.
    pub(super) fn over(&self, other: &Self) -> Ratio {
        Ratio::of(&self.timing.round_totals(), &other.timing.round_totals())
    }
}

/// The rows that raced each other: one input, size and thread count. There is at least one.
pub(super) struct Group<'a> {
    pub rows: Vec<&'a Row>,
    /// Those with times, the fastest by the mean first.
    pub ranked: Vec<Timed<'a>>,
}

impl<'a> Group<'a> {
    fn new(rows: Vec<&'a Row>) -> Self {
        let mut ranked: Vec<Timed<'a>> = rows.iter().copied().filter_map(Timed::new).collect();
        ranked.sort_by(|a, b| a.frame_ns().total_cmp(&b.frame_ns()));
        Self { rows, ranked }
    }

    pub(super) fn bodies(&self) -> usize {
        self.rows[0].bodies
    }

    pub(super) fn threads(&self) -> usize {
        self.rows[0].threads
    }

    pub(super) fn row(&self, strategy: &str) -> Option<&'a Row> {
        self.rows.iter().copied().find(|row| row.label == strategy)
    }

    pub(super) fn timed(&self, strategy: &str) -> Option<Timed<'a>> {
        Timed::new(self.row(strategy)?)
    }

    /// How it stands against the fastest, with which the fastest itself ties.
    fn against_fastest(&self, timed: &Timed<'_>) -> Standing {
        match std::ptr::eq(timed.row, self.ranked[0].row) {
            true => Standing::Tie,
            false => timed.over(&self.ranked[0]).standing(),
        }
    }

    /// Whether it is the fastest, or not shown to be slower.
    pub(super) fn leads(&self, timed: &Timed<'_>) -> bool {
        self.against_fastest(timed) != Standing::Slower
    }

    /// The rows behind the fastest that stand so against it.
    pub(super) fn behind(&self, standing: Standing) -> impl Iterator<Item = &Timed<'a>> {
        let others = self.ranked.iter().skip(1);
        others.filter(move |timed| self.against_fastest(timed) == standing)
    }

    pub(super) fn leaders(&self) -> Vec<&'a str> {
        self.ranked
            .iter()
            .filter(|timed| self.leads(timed))
            .map(Timed::name)
            .collect()
    }

    /// `fastest`, `tie`, `undecided` or `slower`.
    pub(super) fn standing(&self, timed: &Timed<'_>) -> &'static str {
        let any = |standing| self.behind(standing).next().is_some();
        match self.against_fastest(timed) {
            Standing::Slower => "slower",
            Standing::Undecided => "undecided",
            Standing::Tie if any(Standing::Tie) => "tie",
            Standing::Tie if any(Standing::Undecided) => "undecided",
            Standing::Tie => "fastest",
        }
    }
}

/// All the groups of one input in one number of dimensions.
pub(super) struct Study<'a> {
    pub title: String,
    pub notes: Option<&'a InputNotes>,
    pub hardware: Option<&'a Hardware>,
    pub whole_step: bool,
    /// The last is the one that a chart shows.
    pub budgets_ms: Vec<f64>,
    /// The rows' labels.
    pub strategies: Vec<&'a str>,
    /// By threads, then by size. There is at least one.
    pub groups: Vec<Group<'a>>,
}

/// Where one strategy starts to beat another for good.
pub(super) enum Crossover {
    /// It is ahead already at this size, the smallest.
    Below(usize),
    At(f64),
    /// It is still behind at this size, the largest.
    NotBy(usize),
}

/// The bodies that fit in a budget. Far from the measured sizes, only a bound is known.
pub(super) enum Capacity {
    Interpolated(f64),
    Extrapolated(f64),
    /// Beyond the reach of the fit, which ends here.
    FarBelow(f64),
    FarAbove(f64),
    /// Without a fit.
    Under(usize),
    Over(usize),
}

pub(super) fn studies<'a>(results: &'a Results) -> Vec<Study<'a>> {
    let inputs = grouped(results.rows(), |row| (&row.input, row.dimensions));
    let study = |((input, dimensions), rows): ((&String, usize), Vec<&'a Row>)| {
        let mut groups: BTreeMap<_, Vec<&Row>> = BTreeMap::new();
        for &row in &rows {
            groups
                .entry((row.threads, row.bodies))
                .or_default()
                .push(row);
        }
        let mut notes = results.0.inputs.iter();
        Study {
            title: input_title(input, dimensions),
            notes: notes.find(|notes| notes.name == *input && notes.dimensions == dimensions),
            hardware: results.0.hardware.as_ref(),
            whole_step: results.0.whole_step,
            budgets_ms: results
                .0
                .budget_ms
                .map_or(USUAL_BUDGETS_MS.into(), |budget| vec![budget]),
            strategies: grouped(rows, |row| row.label.as_str())
                .into_iter()
                .map(|(name, _)| name)
                .collect(),
            groups: groups.into_values().map(Group::new).collect(),
        }
    };
    inputs.into_iter().map(study).collect()
}

/// Items under their keys, with the keys in the order of their first appearance.
pub(super) fn grouped<T, K: Copy + Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut places = HashMap::new();
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key(&item);
        let place = *places.entry(key).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(item);
    }
    groups
}

impl<'a> Study<'a> {
    /// What was timed.
    pub(super) fn unit(&self) -> &'static str {
        if self.whole_step { "step" } else { "frame" }
    }

    /// They are of the largest size.
    pub(super) fn facts(&self) -> Option<&'a Facts> {
        self.notes?.facts.as_ref()
    }

    /// A group's bodies, as a range if their count changes, and its threads.
    pub(super) fn conditions(&self, group: &Group<'_>) -> String {
        let facts = self
            .facts()
            .filter(|_| group.bodies() == self.headline().bodies());
        let bodies = match facts.map(|facts| facts.bodies) {
            Some([fewest, most]) if fewest < most => {
                format!("{} to {} bodies", count(fewest), count(most))
            }
            _ => counted(group.bodies(), "body", "bodies"),
        };
        format!(
            "{bodies}, {}",
            counted(group.threads(), "thread", "threads")
        )
    }

    /// The groups with more threads than the headline, at its size.
    pub(super) fn wider(&self) -> Vec<&Group<'a>> {
        let wider = self.groups[self.by_size().len()..].iter();
        wider
            .filter(|group| group.bodies() == self.headline().bodies())
            .collect()
    }

    /// The groups with the fewest threads, by size.
    pub(super) fn by_size(&self) -> &[Group<'a>] {
        let fewest = self.groups[0].threads();
        &self.groups[..self
            .groups
            .partition_point(|group| group.threads() == fewest)]
    }

    /// The group that the verdict is about: the most bodies on the fewest threads.
    pub(super) fn headline(&self) -> &Group<'a> {
        &self.groups[self.by_size().len() - 1]
    }

    /// A strategy's bodies and nanoseconds a frame, by size.
    pub(super) fn curve(&self, strategy: &str) -> Vec<[f64; 2]> {
        let timed = self
            .by_size()
            .iter()
            .filter_map(|group| group.timed(strategy));
        timed
            .map(|timed| [timed.row.mean_bodies(), timed.frame_ns()])
            .collect()
    }

    pub(super) fn exponent(&self, strategy: &str) -> Option<f64> {
        let curve = self.curve(strategy);
        let small = curve.partition_point(|point| point[0] < FIT_FROM);
        exponent(&curve[small.min(curve.len().saturating_sub(2))..])
    }

    pub(super) fn crossover(&self, strategy: &str, rival: &str) -> Option<Crossover> {
        let lead = |group: &Group<'_>| {
            let ratio = group.timed(rival)?.over(&group.timed(strategy)?).estimate;
            Some([group.bodies() as f64, ratio])
        };
        let leads: Vec<[f64; 2]> = self.by_size().iter().filter_map(lead).collect();
        Some(match leads.iter().rposition(|[_, ratio]| *ratio <= 1.0) {
            None => Crossover::Below(leads.first()?[0] as usize),
            Some(behind) => match leads.get(behind + 1) {
                Some(&ahead) => Crossover::At(power_law_reaches(leads[behind], ahead, 1.0)),
                None => Crossover::NotBy(leads[behind][0] as usize),
            },
        })
    }

    /// How many bodies take `budget_ns` a frame.
    pub(super) fn capacity(&self, strategy: &str, budget_ns: f64) -> Option<Capacity> {
        let curve = self.curve(strategy);
        let over = curve.iter().position(|point| point[1] > budget_ns);
        if let Some(over @ 1..) = over {
            let bodies = power_law_reaches(curve[over - 1], curve[over], budget_ns);
            return Some(Capacity::Interpolated(bodies));
        }
        let [bodies, time] = *if over.is_some() {
            curve.first()
        } else {
            curve.last()
        }?;
        // Beyond the data, growth is taken as no better than linear.
        let factor = self
            .exponent(strategy)
            .map(|growth| (budget_ns / time).powf(1.0 / growth.max(1.0)));
        Some(match factor {
            Some(factor) if factor > REACH => Capacity::FarAbove(bodies * REACH),
            Some(factor) if factor < 1.0 / REACH => Capacity::FarBelow(bodies / REACH),
            Some(factor) => Capacity::Extrapolated(bodies * factor),
            None if over.is_some() => Capacity::Under(bodies as usize),
            None => Capacity::Over(bodies as usize),
        })
    }
}
