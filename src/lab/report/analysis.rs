//! Rows grouped by what they raced on, ranked, and followed across sizes.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use crate::lab::results::InputNotes;
use crate::lab::statistics::{clearly_slower, exponent, power_law_reaches};
use crate::lab::words::input_title;
use crate::lab::{Results, Row, Timing};

/// Fixed costs and caches bend the curve below this size, so a fit leaves such sizes out if it can.
const FIT_FROM: f64 = 1_000.0;
/// A fit is trusted up to this factor beyond the measured sizes.
const REACH: f64 = 10.0;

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
        &self.row.strategy
    }

    pub(super) fn frame_ns(&self) -> f64 {
        self.median * self.row.bodies as f64
    }

    pub(super) fn clearly_slower_than(&self, other: &Self) -> bool {
        clearly_slower(
            &self.timing.rounds_ns_per_body,
            &other.timing.rounds_ns_per_body,
        )
    }
}

/// The rows that raced each other: one input, size and thread count. There is at least one.
pub(super) struct Group<'a> {
    pub rows: Vec<&'a Row>,
    /// Those with times, the fastest first.
    pub ranked: Vec<Timed<'a>>,
}

impl<'a> Group<'a> {
    fn new(rows: Vec<&'a Row>) -> Self {
        let mut ranked: Vec<Timed<'a>> = rows.iter().copied().filter_map(Timed::new).collect();
        ranked.sort_by(|a, b| a.median.total_cmp(&b.median));
        Self { rows, ranked }
    }

    pub(super) fn bodies(&self) -> usize {
        self.rows[0].bodies
    }

    pub(super) fn threads(&self) -> usize {
        self.rows[0].threads
    }

    pub(super) fn row(&self, strategy: &str) -> Option<&'a Row> {
        self.rows
            .iter()
            .copied()
            .find(|row| row.strategy == strategy)
    }

    pub(super) fn timed(&self, strategy: &str) -> Option<Timed<'a>> {
        Timed::new(self.row(strategy)?)
    }

    /// Whether it is the fastest, or within the noise of the fastest.
    pub(super) fn leads(&self, timed: &Timed<'_>) -> bool {
        !timed.clearly_slower_than(&self.ranked[0])
    }

    pub(super) fn leaders(&self) -> Vec<&'a str> {
        self.ranked
            .iter()
            .filter(|timed| self.leads(timed))
            .map(Timed::name)
            .collect()
    }

    /// `fastest`, `tie` or `slower`.
    pub(super) fn standing(&self, timed: &Timed<'_>) -> &'static str {
        let others = || {
            self.ranked
                .iter()
                .filter(|other| other.name() != timed.name())
        };
        match self.leads(timed) {
            false => "slower",
            true if others().any(|other| self.leads(other)) => "tie",
            true => "fastest",
        }
    }
}

/// All the groups of one input in one number of dimensions.
pub(super) struct Study<'a> {
    pub title: String,
    pub notes: Option<&'a InputNotes>,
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
            strategies: grouped(rows, |row| row.strategy.as_str())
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
            .map(|timed| [timed.row.bodies as f64, timed.frame_ns()])
            .collect()
    }

    pub(super) fn exponent(&self, strategy: &str) -> Option<f64> {
        let curve = self.curve(strategy);
        let small = curve.partition_point(|point| point[0] < FIT_FROM);
        exponent(&curve[small.min(curve.len().saturating_sub(2))..])
    }

    pub(super) fn crossover(&self, strategy: &str, rival: &str) -> Option<Crossover> {
        let lead = |group: &Group<'_>| {
            let ratio = group.timed(rival)?.median / group.timed(strategy)?.median;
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
        Some(
            match factor.filter(|factor| (1.0 / REACH..=REACH).contains(factor)) {
                Some(factor) => Capacity::Extrapolated(bodies * factor),
                None if over.is_some() => Capacity::Under(bodies as usize),
                None => Capacity::Over(bodies as usize),
            },
        )
    }
}
