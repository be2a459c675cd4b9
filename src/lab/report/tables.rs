//! The report's tables.

use super::analysis::{Capacity, Crossover, Group, Study, Timed, grouped};
use super::document::{Cell, Table};
use crate::lab::statistics::geometric_mean;
use crate::lab::words::{
    bytes, conditions, count, counted, duration, number, percent, roughly, times,
};
use crate::lab::{Row, Status};

/// The O(N²) loops, which the others are measured against. The first is the oracle.
const LOOPS: [&str; 2] = ["brute", "brute-simd"];
const BUDGETS_MS: [f64; 2] = [4.0, 8.0];

/// Every measurement of the rows of one group.
pub(super) fn details(group: &Group<'_>) -> Table {
    let first = group.rows[0];
    let pairs = counted(first.pairs as usize, "pair", "pairs");
    let headers = [
        "strategy",
        "standing",
        "median",
        "95% interval",
        "mean",
        "cold",
        "worst",
        "p99",
        "tests a pair",
        "memory",
        "serial",
    ];
    let mut table = Table::new(
        format!(
            "{}, {pairs} at first: nanoseconds a body",
            conditions(first)
        ),
        headers,
    );
    for timed in &group.ranked {
        let timing = timed.timing;
        let standing = match group.standing(timed) {
            "slower" => times(timed.median / group.ranked[0].median) + " the time",
            leading => leading.to_owned(),
        };
        let [low, high] = timing.interval_ns_per_body.map(number);
        table.push([
            Cell::from(timed.name()),
            standing.into(),
            Cell::from(number(timed.median)).strong_if(group.leads(timed)),
            format!("{low}–{high}").into(),
            number(timing.mean_ns_per_body).into(),
            number(timing.cold_ns_per_body).into(),
            number(timing.worst_ns_per_body).into(),
            timing.p99_ns_per_body.map(number).into(),
            timing.tests_per_pair.map(number).into(),
            timing.peak_bytes.map(bytes).into(),
            timing.serial_share.map(percent).into(),
        ]);
    }
    for row in group.rows.iter().filter(|row| row.status != Status::Ok) {
        table.push([row.strategy.as_str().into(), row.status.name().into()]);
        let reason = row.reason.as_deref().unwrap_or("no reason was saved");
        table.notes.push(format!(
            "{} is {}: {reason}.",
            row.strategy,
            row.status.name()
        ));
    }
    table.without_empty_columns()
}

/// The time of a frame at each size, the fitted exponent, and where the loops are overtaken.
pub(super) fn scaling(study: &Study<'_>) -> Table {
    let threads = counted(study.headline().threads(), "thread", "threads");
    let overtakes = LOOPS.map(|rival| format!("overtakes {rival}"));
    let mut table = Table::new(
        format!("Time of a frame by number of bodies, {threads}"),
        size_headers(study)
            .chain(["exponent".to_owned()])
            .chain(overtakes),
    );
    for &name in &study.strategies {
        let time = |group: &Group<'_>| match group.timed(name) {
            Some(timed) => Cell::from(duration(timed.frame_ns())).strong_if(group.leads(&timed)),
            None => group
                .row(name)
                .map(|row| row.status.name().to_owned())
                .into(),
        };
        let overtakes = |rival: &str| {
            let crossover = study
                .crossover(name, rival)
                .filter(|_| !LOOPS.contains(&name));
            Cell::from(crossover.map(|crossover| match crossover {
                Crossover::Below(bodies) => format!("below {}", count(bodies)),
                Crossover::At(bodies) => format!("at {}", roughly(bodies)),
                Crossover::NotBy(bodies) => format!("not by {}", count(bodies)),
            }))
        };
        let exponent = study
            .exponent(name)
            .map(|exponent| format!("{exponent:.2}"));
        let cells = [name.into()]
            .into_iter()
            .chain(study.by_size().iter().map(time));
        table.push(cells.chain([exponent.into()]).chain(LOOPS.map(overtakes)));
    }
    for two in study.by_size().windows(2) {
        if let (Some(old), Some(new)) = (two[0].ranked.first(), two[1].ranked.first())
            && !two[1].leaders().contains(&old.name())
            && let Some(Crossover::At(bodies)) = study.crossover(new.name(), old.name())
        {
            let (new, old, bodies) = (new.name(), old.name(), roughly(bodies));
            table
                .notes
                .push(format!("{new} overtakes {old} at about {bodies} bodies."));
        }
    }
    table.without_empty_columns()
}

pub(super) fn speed_ups(study: &Study<'_>) -> Table {
    let mut table = Table::new(format!("Speed-up over {}", LOOPS[0]), size_headers(study));
    for &name in study.strategies.iter().filter(|&&name| name != LOOPS[0]) {
        let ratio =
            |group: &Group<'_>| Some(group.timed(LOOPS[0])?.median / group.timed(name)?.median);
        let cells = study
            .by_size()
            .iter()
            .map(|group| ratio(group).map(times).into());
        table.push([name.into()].into_iter().chain(cells));
    }
    table.without_empty_columns()
}

fn size_headers(study: &Study<'_>) -> impl Iterator<Item = String> {
    let sizes = study.by_size().iter().map(|group| count(group.bodies()));
    ["strategy".to_owned()].into_iter().chain(sizes)
}

/// The gain from more threads at the largest size, beside the serial share that bounds it.
pub(super) fn threads(study: &Study<'_>) -> Option<Table> {
    let base = study.headline();
    let wider = &study.groups[study.by_size().len()..];
    let wider: Vec<&Group<'_>> = wider
        .iter()
        .filter(|group| group.bodies() == base.bodies())
        .collect();
    let threads = |group: &Group<'_>| counted(group.threads(), "thread", "threads");
    let headers = ["strategy".to_owned()]
        .into_iter()
        .chain(wider.iter().map(|group| threads(group)));
    let mut table = Table::new(
        format!(
            "Speed-up over {}, at {} bodies",
            threads(base),
            count(base.bodies())
        ),
        headers.chain(["serial share".to_owned()]),
    );
    for timed in &base.ranked {
        let gain = |group: &&Group<'_>| {
            Cell::from(
                group
                    .timed(timed.name())
                    .map(|wider| times(timed.median / wider.median)),
            )
        };
        let cells = [timed.name().into()]
            .into_iter()
            .chain(wider.iter().map(gain));
        table.push(cells.chain([timed.timing.serial_share.map(percent).into()]));
    }
    (!wider.is_empty()).then(|| table.without_empty_columns())
}

pub(super) fn capacity(study: &Study<'_>) -> Table {
    let threads = counted(study.headline().threads(), "thread", "threads");
    let budgets = BUDGETS_MS.map(|budget| format!("{budget} ms"));
    let mut table = Table::new(
        format!("Bodies that fit in a budget, {threads}"),
        ["strategy".to_owned()].into_iter().chain(budgets),
    );
    for &name in &study.strategies {
        let fits = |budget: f64| {
            Cell::from(
                study
                    .capacity(name, 1e6 * budget)
                    .map(|capacity| match capacity {
                        Capacity::Interpolated(bodies) => roughly(bodies),
                        Capacity::Extrapolated(bodies) => format!("~{}", roughly(bodies)),
                        Capacity::Under(bodies) => format!("under {}", count(bodies)),
                        Capacity::Over(bodies) => format!("over {}", count(bodies)),
                    }),
            )
        };
        table.push([name.into()].into_iter().chain(BUDGETS_MS.map(fits)));
    }
    let note = match study.by_size() {
        [_] => "One size gives only bounds: see --sizes and --scale.",
        _ => "~ is extrapolated from the measured sizes.",
    };
    table.notes.push(note.to_owned());
    table.without_empty_columns()
}

/// How one row stands against its best rival: that rival's time over its own.
struct Margin<'a> {
    input: &'a str,
    row: &'a Row,
    by_median: f64,
    by_mean: f64,
}

/// Geometric means of each strategy's speed against the best of the rivals that `counts` admits.
pub(super) fn margins(
    studies: &[Study<'_>],
    rivals: &str,
    counts: impl Fn(&Row, &Row) -> bool,
) -> Vec<Table> {
    let mut margins = Vec::new();
    for study in studies {
        for group in &study.groups {
            for own in &group.ranked {
                let best = |time: fn(&Timed<'_>) -> f64| {
                    let rivals = group
                        .ranked
                        .iter()
                        .filter(|rival| counts(own.row, rival.row));
                    Some(rivals.map(time).min_by(f64::total_cmp)? / time(own))
                };
                let ratios =
                    best(|timed| timed.median).zip(best(|timed| timed.timing.mean_ns_per_body));
                let (input, row) = (study.title.as_str(), own.row);
                margins.extend(ratios.map(|(by_median, by_mean)| Margin {
                    input,
                    row,
                    by_median,
                    by_mean,
                }));
            }
        }
    }
    let table = |((dimensions, threads), margins): ((usize, usize), Vec<&Margin<'_>>)| {
        let threads = counted(threads, "thread", "threads");
        margin_table(
            format!("Speed against {rivals}, {dimensions}D, {threads}"),
            margins,
        )
    };
    let groups = grouped(&margins, |margin| {
        (margin.row.dimensions, margin.row.threads)
    });
    groups.into_iter().map(table).collect()
}

fn margin_table(title: String, margins: Vec<&Margin<'_>>) -> Table {
    let mut table = Table::new(
        title,
        [
            "strategy",
            "rows",
            "by median",
            "by mean",
            "worst row",
            "which is",
        ],
    );
    let average = |margins: &[&Margin<'_>], ratio: fn(&&Margin<'_>) -> f64| {
        geometric_mean(&margins.iter().map(ratio).collect::<Vec<_>>())
    };
    let by_median = |margins: &[&Margin<'_>]| average(margins, |margin| margin.by_median);
    let mut strategies = grouped(margins, |margin| margin.row.strategy.as_str());
    strategies.sort_by(|a, b| by_median(&b.1).total_cmp(&by_median(&a.1)));
    for (name, margins) in strategies {
        let least = |margin: &Margin<'_>| margin.by_median.min(margin.by_mean);
        let worst = margins.iter().min_by(|a, b| least(a).total_cmp(&least(b)));
        table.push([
            Cell::from(name),
            count(margins.len()).into(),
            times(by_median(&margins)).into(),
            times(average(&margins, |margin| margin.by_mean)).into(),
            worst.map(|worst| times(least(worst))).into(),
            worst
                .map(|worst| format!("{}, {}", worst.input, count(worst.row.bodies)))
                .into(),
        ]);
    }
    table
}
