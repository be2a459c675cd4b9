//! The tables about one input.

use super::analysis::{Capacity, Crossover, Group, Study, Timed, grouped};
use super::document::{Cell, Table};
use crate::lab::Status;
use crate::lab::words::{bytes, count, counted, duration, number, percent, roughly, times};

/// The O(N²) loops, which the others are measured against. The first is the oracle.
const LOOPS: [&str; 2] = ["brute", "brute-simd"];

/// Every measurement of the rows of one group.
pub(super) fn details(study: &Study<'_>, group: &Group<'_>) -> Table {
    let headers = [
        "strategy",
        "standing",
        "95% interval",
        "mean",
        "median",
        "p99",
        "worst",
        "cold",
        "memory",
    ];
    let title = format!(
        "The time of a {}: {}",
        study.unit(),
        study.conditions(group)
    );
    let mut table = Table::new(title, headers);
    for (rank, timed) in group.ranked.iter().enumerate() {
        let (row, timing, ratio) = (timed.row, timed.timing, timed.over(&group.ranked[0]));
        let standing = match group.standing(timed) {
            "slower" => times(ratio.estimate) + " the time",
            leading => leading.to_owned(),
        };
        let interval = (rank > 0 && ratio.interval[1] < 1e9)
            .then(|| ratio.interval.map(number).join("–") + "×");
        let frame = |ns_per_body: f64| timed.in_every_frame(ns_per_body).map(duration);
        table.push([
            Cell::from(timed.name()),
            standing.into(),
            interval.into(),
            Cell::from(duration(timed.frame_ns())).strong_if(group.leads(timed)),
            frame(timed.median).into(),
            timing.p99_ns_per_body.and_then(frame).into(),
            timed.worst_ns().map(duration).into(),
            duration(timing.cold_ns_per_body * row.bodies as f64).into(),
            timing.peak_bytes.map(bytes).into(),
        ]);
        table.notes.extend(
            row.engine
                .as_ref()
                .map(|engine| format!("{} is {engine}.", timed.name())),
        );
    }
    let rounds = |timed: &Timed<'_>| timed.timing.rounds_ns_per_body.len();
    if let Some(fastest) = group.ranked.first()
        && group
            .ranked
            .iter()
            .any(|timed| rounds(timed) < rounds(fastest))
    {
        let note = "Some rows sat out the extra rounds. A ratio is over the rounds that both took.";
        table.notes.push(note.to_owned());
    }
    for row in group.rows.iter().filter(|row| row.status != Status::Ok) {
        table.push([row.label.as_str().into(), row.status.name().into()]);
        let reason = row.reason.as_deref().unwrap_or("no reason was saved");
        table
            .notes
            .push(format!("{} is {}: {reason}.", row.label, row.status.name()));
    }
    table.without_empty_columns()
}

/// How well each row simulated. Rows with one hash share a line.
pub(super) fn quality(group: &Group<'_>) -> Table {
    let headers = [
        "rows",
        "mean step",
        "overlaps past half",
        "p99 overlap",
        "energy growth",
        "energy drift",
        "escaped",
        "link stretch",
        "hash",
    ];
    let mut table = Table::new("Quality beside time".to_owned(), headers);
    for (_, alike) in grouped(&group.ranked, |timed| {
        timed.row.hash.as_deref().unwrap_or(timed.name())
    }) {
        let Some(quality) = &alike[0].row.quality else {
            continue;
        };
        let name = match alike.len() - 1 {
            0 => alike[0].name().to_owned(),
            more => format!("{} and {more} more", alike[0].name()),
        };
        table.push([
            Cell::from(name),
            duration(alike[0].frame_ns()).into(),
            count(quality.overlaps_past_half).into(),
            percent(quality.p99_overlap).into(),
            quality.energy_growth.map(percent).into(),
            quality.energy_drift.map(percent).into(),
            count(quality.escaped).into(),
            quality.link_stretch.map(percent).into(),
            alike[0].row.hash.clone().into(),
        ]);
    }
    table.without_empty_columns()
}

/// The time of a frame at each size, the fitted exponent, and where the loops are overtaken.
pub(super) fn scaling(study: &Study<'_>) -> Table {
    let threads = counted(study.headline().threads(), "thread", "threads");
    let overtakes = LOOPS.map(|rival| format!("overtakes {rival}"));
    let mut table = Table::new(
        format!(
            "Mean time of a {} by number of bodies, {threads}",
            study.unit()
        ),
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

fn size_headers(study: &Study<'_>) -> impl Iterator<Item = String> {
    let sizes = study.by_size().iter().map(|group| count(group.bodies()));
    ["strategy".to_owned()].into_iter().chain(sizes)
}

/// The gain from more threads at the largest size, beside the serial share that bounds it.
pub(super) fn threads(study: &Study<'_>) -> Option<Table> {
    let (base, wider) = (study.headline(), study.wider());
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
                    .map(|wider| times(timed.over(&wider).estimate)),
            )
        };
        let cells = [timed.name().into()]
            .into_iter()
            .chain(wider.iter().map(gain));
        // A step can tell its serial share only when it has more threads than one.
        let widest = wider.last().and_then(|group| group.timed(timed.name()));
        let telling = if study.whole_step {
            widest
        } else {
            Some(*timed)
        };
        let serial = telling.and_then(|timed| timed.timing.serial_share);
        table.push(cells.chain([serial.map(percent).into()]));
    }
    (!wider.is_empty()).then(|| table.without_empty_columns())
}

/// The bodies that fit in each budget.
pub(super) fn capacity(study: &Study<'_>) -> Table {
    let threads = counted(study.headline().threads(), "thread", "threads");
    let budgets = study.budgets_ms.iter().map(|budget| format!("{budget} ms"));
    let mut table = Table::new(
        format!("Bodies that fit in a budget, {threads}"),
        ["strategy".to_owned()].into_iter().chain(budgets),
    );
    for &name in &study.strategies {
        let fits = |budget: &f64| {
            Cell::from(
                study
                    .capacity(name, 1e6 * budget)
                    .map(|capacity| match capacity {
                        Capacity::Interpolated(bodies) => roughly(bodies),
                        Capacity::Extrapolated(bodies) => format!("~{}", roughly(bodies)),
                        Capacity::FarBelow(bodies) => format!("under ~{}", roughly(bodies)),
                        Capacity::FarAbove(bodies) => format!("over ~{}", roughly(bodies)),
                        Capacity::Under(bodies) => format!("under {}", count(bodies)),
                        Capacity::Over(bodies) => format!("over {}", count(bodies)),
                    }),
            )
        };
        table.push(
            [name.into()]
                .into_iter()
                .chain(study.budgets_ms.iter().map(fits)),
        );
    }
    table
        .notes
        .push("~ is extrapolated from the measured sizes.".to_owned());
    table.without_empty_columns()
}
