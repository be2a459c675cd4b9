//! The tables that take all the inputs together.

use super::analysis::{Study, Timed, grouped};
use super::document::{Cell, Table};
use crate::lab::Row;
use crate::lab::results::Quality;
use crate::lab::statistics::geometric_mean;
use crate::lab::words::{count, counted, duration, percent, times};

/// One row and the rivals that it is held against. There is at least one.
struct Margin<'a> {
    input: &'a str,
    own: Timed<'a>,
    rivals: Vec<Timed<'a>>,
}

impl Margin<'_> {
    /// The least of a measure among the rivals.
    fn best(&self, measure: impl Fn(&Timed<'_>) -> Option<f64>) -> Option<f64> {
        self.rivals.iter().filter_map(measure).reduce(f64::min)
    }

    fn by_mean(&self) -> f64 {
        self.best(|rival| Some(rival.over(&self.own).estimate))
            .unwrap_or(1.0)
    }

    fn by_p99(&self) -> Option<f64> {
        self.best(|rival| Some(rival.row.step_ms?.p99 / self.own.row.step_ms?.p99))
    }
}

/// The speed of each built-in row against the best rival from outside marbles, with a line for each world
/// too. If there is no such rival, that of every row against the best other.
pub(super) fn tables(studies: &[Study<'_>]) -> Vec<Table> {
    let mut rows = (studies.iter().flat_map(|study| &study.groups)).flat_map(|group| &group.ranked);
    let has_outsiders =
        rows.clone().any(|timed| timed.row.built_in) && rows.any(|timed| !timed.row.built_in);
    let counts = |own: &Row, rival: &Row| match has_outsiders {
        true => own.built_in && !rival.built_in,
        false => own.label != rival.label,
    };
    let rivals = if has_outsiders {
        "the best rival from outside marbles"
    } else {
        "the best rival"
    };
    let mut margins = Vec::new();
    for study in studies {
        for group in &study.groups {
            for &own in &group.ranked {
                let rivals = group
                    .ranked
                    .iter()
                    .copied()
                    .filter(|rival| counts(own.row, rival.row));
                margins.push(Margin {
                    input: &study.title,
                    own,
                    rivals: rivals.collect(),
                });
            }
        }
    }
    margins.retain(|margin| !margin.rivals.is_empty());
    let mut tables = Vec::new();
    let classes = grouped(&margins, |margin| {
        (margin.own.row.dimensions, margin.own.row.threads)
    });
    for ((dimensions, threads), margins) in classes {
        let threads = counted(threads, "thread", "threads");
        tables.push(averages(
            format!("Speed against {rivals}, {dimensions}D, {threads}"),
            &margins,
        ));
        if has_outsiders && studies[0].whole_step {
            tables.push(worlds(format!("World by world, {threads}"), &margins));
        }
    }
    tables
}

fn averages(title: String, margins: &[&Margin<'_>]) -> Table {
    let headers = [
        "strategy",
        "rows",
        "by mean",
        "worst row",
        "which is",
        "worst p99",
    ];
    let mut table = Table::new(title, headers);
    let by_mean = |margins: &[&Margin<'_>]| {
        geometric_mean(&Vec::from_iter(
            margins.iter().map(|margin| margin.by_mean()),
        ))
    };
    let mut strategies = grouped(margins.iter().copied(), |margin| margin.own.name());
    strategies.sort_by(|a, b| by_mean(&b.1).total_cmp(&by_mean(&a.1)));
    for (name, margins) in strategies {
        let worst = margins
            .iter()
            .min_by(|a, b| a.by_mean().total_cmp(&b.by_mean()));
        table.push([
            Cell::from(name),
            count(margins.len()).into(),
            times(by_mean(&margins)).into(),
            worst.map(|worst| times(worst.by_mean())).into(),
            worst
                .map(|worst| format!("{}, {}", worst.input, count(worst.own.row.bodies)))
                .into(),
            margins
                .iter()
                .filter_map(|margin| margin.by_p99())
                .reduce(f64::min)
                .map(times)
                .into(),
        ]);
    }
    table.without_empty_columns()
}

fn worlds(title: String, margins: &[&Margin<'_>]) -> Table {
    let headers = [
        "world",
        "bodies",
        "strategy",
        "mean",
        "best rival",
        "its mean",
        "by mean",
        "by p99",
        "overlaps past half",
        "energy growth",
        "escaped",
    ];
    let mut table = Table::new(title, headers);
    let one_strategy = margins
        .iter()
        .all(|margin| margin.own.name() == margins[0].own.name());
    for margin in margins {
        let (own, rival) = (margin.own, margin.rivals[0]);
        let both = |measure: fn(&Quality) -> Option<f64>, words: fn(f64) -> String| {
            let of = |timed: &Timed<'_>| measure(timed.row.quality.as_ref()?);
            Cell::from(
                of(&own)
                    .zip(margin.best(of))
                    .map(|(own, best)| format!("{} ({})", words(own), words(best))),
            )
        };
        let whole = |value: f64| count(value as usize);
        table.push([
            Cell::from(margin.input),
            count(own.row.bodies).into(),
            if one_strategy { "" } else { own.name() }.into(),
            duration(own.frame_ns()).into(),
            rival.name().into(),
            duration(rival.frame_ns()).into(),
            times(margin.by_mean()).into(),
            margin.by_p99().map(times).into(),
            both(|quality| Some(quality.overlaps_past_half as f64), whole),
            both(|quality| quality.energy_growth, percent),
            both(|quality| Some(quality.escaped as f64), whole),
        ]);
    }
    table
        .notes
        .push("In brackets is the best quality among the rivals.".to_owned());
    table.without_empty_columns()
}

/// What the most threads buy the fastest row of each input.
pub(super) fn threads(studies: &[Study<'_>]) -> Table {
    let headers = [
        "input",
        "strategy",
        "bodies",
        "threads",
        "mean",
        "speed-up",
        "serial share",
    ];
    let mut table = Table::new("Speed-up over the fewest threads".to_owned(), headers);
    let line = |study: &Study<'_>| {
        let base = study.headline().ranked.first()?;
        let wide = study.wider().last()?.timed(base.name())?;
        Some([
            Cell::from(study.title.as_str()),
            base.name().into(),
            count(wide.row.bodies).into(),
            count(wide.row.threads).into(),
            duration(wide.frame_ns()).into(),
            times(base.over(&wide).estimate).into(),
            wide.timing.serial_share.map(percent).into(),
        ])
    };
    studies
        .iter()
        .filter_map(line)
        .for_each(|cells| table.push(cells));
    table.without_empty_columns()
}
