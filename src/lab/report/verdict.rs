//! The findings in plain words.

use super::analysis::{Group, Study, Timed, grouped};
use super::{limit, slow_steps};
use crate::lab::results::Quality;
use crate::lab::statistics::Standing;
use crate::lab::words::{
    count, counted, duration, listed, number, percent, place, times, whole_percent,
};
use crate::lab::{Results, Status};

/// Waiting for a CPU for more than this share of the time spoils the times of several threads.
const BUSY: f64 = 0.25;
/// A fault is worse at this many times another's, if it also differs by a fair amount.
const WORSE: f64 = 1.25;

/// Who won the most inputs.
pub(super) fn overall(studies: &[Study<'_>]) -> String {
    let leaders = studies.iter().flat_map(|study| study.headline().leaders());
    let wins = grouped(leaders, |name| *name);
    let Some(most) = wins.iter().map(|(_, wins)| wins.len()).max() else {
        return "Nothing was timed.".to_owned();
    };
    let winners = wins.iter().filter(|(_, wins)| wins.len() == most);
    let winners: Vec<&str> = winners.map(|(name, _)| *name).collect();
    let shared = |study: &Study<'_>| {
        let leaders = study.headline().leaders();
        leaders.len() > 1 && leaders.contains(&winners[0])
    };
    let undecided = |study: &Study<'_>| {
        study
            .headline()
            .behind(Standing::Undecided)
            .next()
            .is_some()
    };
    let claim = match (winners.len(), studies.iter().any(shared)) {
        _ if studies
            .iter()
            .all(|study| study.headline().ranked.len() < 2) =>
        {
            "ran without a rival"
        }
        (1, false) => "is fastest",
        (1, true) => "is fastest, or not shown to be slower,",
        _ if most == studies.len() && studies.iter().any(undecided) => "cannot be told apart",
        _ if most == studies.len() => "tie",
        _ => "each lead",
    };
    let inputs = match studies {
        [only] => only.title.clone(),
        [_, _] if most == 2 => "both inputs".to_owned(),
        _ if most == studies.len() => format!("all {most} inputs"),
        _ => format!("{most} of the {} inputs", studies.len()),
    };
    let has_flaws = |study: &&Study<'_>| {
        let group = study.headline();
        let mut crowned = group
            .ranked
            .iter()
            .filter(|timed| group.leads(timed) && winners.contains(&timed.name()));
        crowned.any(|timed| worse_quality(group, timed).is_some())
    };
    let price = match studies.iter().filter(has_flaws).count() {
        0 => String::new(),
        all if all == most => ", but with worse quality".to_owned(),
        some => format!(", but with worse quality on {some}"),
    };
    format!("{} {claim} on {inputs}{price}.", listed(&winners))
}

/// The winner on one input and by how much, where else the answer differs, and then why.
pub(super) fn on_input(study: &Study<'_>) -> [String; 2] {
    let group = study.headline();
    let conditions = study.conditions(group);
    let Some(best) = group.ranked.first() else {
        return [
            format!("no strategy finished ({conditions})."),
            String::new(),
        ];
    };
    let names = |standing| group.behind(standing).map(Timed::name);
    let tied: Vec<&str> = [best.name()]
        .into_iter()
        .chain(names(Standing::Tie))
        .collect();
    let undecided = undecided(group);
    let verb = match (tied.len(), group.ranked.len()) {
        _ if group.rows.len() == 1 => "ran alone",
        (_, 1) => "alone finished",
        (1, _) if undecided.is_some() => "has the lowest mean",
        (1, _) => "wins",
        _ => "tie",
    };
    let margin = group
        .behind(Standing::Slower)
        .next()
        .map_or(String::new(), |next| {
            let (by_mean, by_median) = (
                times(next.over(best).estimate),
                times(next.median / best.median),
            );
            format!(
                ", {by_mean} as fast as {} ({by_median} by the median)",
                next.name()
            )
        });
    let (time, unit) = (duration(best.frame_ns()), study.unit());
    let main = format!(
        "{} {verb}{margin}: {time} a {unit} for {conditions}.",
        listed(&tied)
    );
    let staged = slow_steps::staged(group);
    let reasons = [
        facts(study),
        reuse(group),
        agreement(group),
        limit::explain(study),
        staged
            .first()
            .filter(|_| study.whole_step)
            .map(slow_steps::explain),
    ];
    let leaders = group.ranked.iter().filter(|timed| group.leads(timed));
    let distinct = grouped(leaders, |timed| {
        timed.row.hash.as_deref().unwrap_or(timed.name())
    });
    let flaws = distinct
        .iter()
        .map(|(_, alike)| worse_quality(group, alike[0]));
    [
        joined(
            [Some(main), undecided]
                .into_iter()
                .chain(flaws)
                .chain([exceptions(study)]),
        ),
        joined(reasons),
    ]
}

/// The faults of which a row has clearly more than another of its group.
fn worse_quality(group: &Group<'_>, timed: &Timed<'_>) -> Option<String> {
    type Fault = (
        &'static str,
        fn(&Quality) -> Option<f64>,
        f64,
        fn(f64) -> String,
    );
    let whole = |value: f64| count(value as usize);
    let faults: [Fault; 6] = [
        (
            "escaped bodies",
            |quality| Some(quality.escaped as f64),
            0.0,
            whole,
        ),
        (
            "overlaps past half",
            |quality| Some(quality.overlaps_past_half as f64),
            1.0,
            whole,
        ),
        (
            "p99 overlap",
            |quality| Some(quality.p99_overlap),
            0.01,
            percent,
        ),
        (
            "energy growth",
            |quality| quality.energy_growth,
            0.005,
            percent,
        ),
        (
            "energy drift",
            |quality| quality.energy_drift,
            0.005,
            percent,
        ),
        (
            "link stretch",
            |quality| quality.link_stretch,
            0.005,
            percent,
        ),
    ];
    let worse = |(name, measure, fair_amount, words): Fault| {
        let of = |timed: &Timed<'_>| measure(timed.row.quality.as_ref()?);
        let all = group
            .ranked
            .iter()
            .filter_map(|rival| Some((of(rival)?, rival.name())));
        let (own, (best, rival)) = (of(timed)?, all.min_by(|a, b| a.0.total_cmp(&b.0))?);
        (own > WORSE * best + fair_amount).then(|| {
            format!(
                "{name} ({} against {} for {rival})",
                words(own),
                words(best)
            )
        })
    };
    let faults: Vec<String> = faults.into_iter().filter_map(worse).collect();
    (!faults.is_empty()).then(|| format!("But {} is worse in {}.", timed.name(), listed(&faults)))
}

fn joined(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn undecided(group: &Group<'_>) -> Option<String> {
    let span = |timed: &Timed<'_>| match timed.over(&group.ranked[0]).interval {
        [low, high] if high < 1e9 => format!(
            "{} ({} to {} the time)",
            timed.name(),
            times(low),
            times(high)
        ),
        _ => timed.name().to_owned(),
    };
    let rivals: Vec<String> = group.behind(Standing::Undecided).map(span).collect();
    (!rivals.is_empty()).then(|| format!("It is undecided against {}.", listed(&rivals)))
}

fn facts(study: &Study<'_>) -> Option<String> {
    let (facts, unit) = (study.facts()?, study.unit());
    let motion = facts.radii_a_frame.map(|radii| match radii {
        0.0 => "do not move".to_owned(),
        ..0.01 => format!("move under 0.01 radii a {unit}"),
        _ => format!("move {} radii a {unit}", number(radii)),
    });
    let pairs = format!("have {} pairs a body", number(facts.pairs_a_body));
    let spread = facts.spread.map(|spread| match spread {
        ..1.005 => "are all of one size".to_owned(),
        _ => format!("differ in size by up to {}", times(spread)),
    });
    let clauses: Vec<String> = [motion, Some(pairs), spread]
        .into_iter()
        .flatten()
        .collect();
    Some(format!("The bodies {}.", listed(&clauses)))
}

/// How often the strategies that keep something between frames could use it.
fn reuse(group: &Group<'_>) -> Option<String> {
    let share = |timed: &Timed<'_>| {
        Some(format!(
            "{} in {}",
            timed.name(),
            whole_percent(timed.timing.reused_share?)
        ))
    };
    let shares: Vec<String> = group.ranked.iter().filter_map(share).collect();
    (!shares.is_empty()).then(|| {
        format!(
            "An earlier list, tree or order served {} of the frames.",
            listed(&shares)
        )
    })
}

fn agreement(group: &Group<'_>) -> Option<String> {
    let hash = group.ranked.get(1)?.row.hash.as_ref()?;
    let same = (group.ranked.iter()).all(|timed| timed.row.hash.as_ref() == Some(hash));
    same.then(|| "All rows end with the same hash.".to_owned())
}

/// The sizes and thread counts at which all the headline's leaders are clearly beaten.
fn exceptions(study: &Study<'_>) -> Option<String> {
    let headline = study.headline();
    let usual = headline.leaders();
    let differs = |group: &&Group<'_>| {
        let leaders = group.leaders();
        !leaders.is_empty() && !leaders.iter().any(|name| usual.contains(name))
    };
    let describe = |group: &Group<'_>| match group.threads() {
        threads if threads == headline.threads() => count(group.bodies()),
        threads => format!(
            "{} ({})",
            count(group.bodies()),
            counted(threads, "thread", "threads")
        ),
    };
    let winners = grouped(study.groups.iter().filter(differs), |group| {
        group.ranked[0].name()
    });
    let clause = |(name, groups): &(&str, Vec<&Group<'_>>)| {
        let sizes: Vec<String> = groups.iter().copied().map(describe).collect();
        format!("{name} leads at {} bodies", listed(&sizes))
    };
    let clauses: Vec<String> = winners.iter().map(clause).collect();
    (!clauses.is_empty()).then(|| format!("But {}.", clauses.join("; ")))
}

/// What a reader must know before believing the rest.
pub(super) fn alarms(results: &Results) -> Vec<String> {
    let mut alarms = Vec::new();
    if results.machine().debug {
        alarms
            .push("This was a debug build: its times say little about a release build.".to_owned());
    }
    if results.interrupted() {
        alarms.push("The race was interrupted: these are the rows that had finished.".to_owned());
    }
    let timings = results
        .rows()
        .iter()
        .filter(|row| row.threads > 1)
        .filter_map(|row| row.timing.as_ref());
    let disturbed = timings
        .filter(|timing| timing.waiting_share > Some(BUSY))
        .count();
    if disturbed > 0 {
        alarms.push(format!(
            "The machine was busy: {} on several threads waited for a CPU over a quarter of the time. \
             That time is left out, but what threads gain is then only a rough guess.",
            counted(disturbed, "row", "rows")
        ));
    }
    let wrong = results
        .rows()
        .iter()
        .filter(|row| row.status == Status::Wrong);
    for (name, rows) in grouped(wrong, |row| &row.label) {
        let reason = rows[0].reason.as_deref().unwrap_or("no reason was saved");
        let more = match rows.len() - 1 {
            0 => String::new(),
            more => format!(
                " It is wrong in {} too.",
                counted(more, "other row", "other rows")
            ),
        };
        alarms.push(format!(
            "{name} is wrong on {}: {reason}.{more}",
            place(rows[0])
        ));
    }
    alarms
}
