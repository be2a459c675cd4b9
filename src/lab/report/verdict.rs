//! The findings in plain words.

use super::analysis::{Group, Study, Timed, grouped};
use crate::lab::words::{conditions, count, counted, duration, listed, place, times};
use crate::lab::{Results, Status};

const BUSY: f64 = 0.25;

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
    let claim = match (winners.len(), studies.iter().any(shared)) {
        _ if studies
            .iter()
            .all(|study| study.headline().ranked.len() < 2) =>
        {
            "ran without a rival"
        }
        (1, false) => "is fastest",
        (1, true) => "is fastest, or tied for it,",
        _ if most == studies.len() => "tie",
        _ => "each lead",
    };
    let inputs = match studies {
        [only] => only.title.clone(),
        [_, _] if most == 2 => "both inputs".to_owned(),
        _ if most == studies.len() => format!("all {most} inputs"),
        _ => format!("{most} of the {} inputs", studies.len()),
    };
    format!("{} {claim} on {inputs}.", listed(&winners))
}

/// The winner on one input and by how much, and where else the answer differs.
pub(super) fn on_input(study: &Study<'_>) -> String {
    let group = study.headline();
    let conditions = conditions(group.rows[0]);
    let Some(best) = group.ranked.first() else {
        return format!("no strategy finished ({conditions}).");
    };
    let leaders = group.leaders();
    let verb = match (leaders.len(), group.ranked.len()) {
        (_, 1) => "alone finished",
        (1, _) => "wins",
        _ => "tie",
    };
    let next = group.ranked.iter().find(|timed| !group.leads(timed));
    let margin = next.map_or(String::new(), |next| {
        let by_mean = next.timing.mean_ns_per_body / best.timing.mean_ns_per_body;
        let (by_median, by_mean) = (times(next.median / best.median), times(by_mean));
        format!(
            ", {by_median} as fast as {} ({by_mean} by the mean)",
            next.name()
        )
    });
    let time = duration(best.frame_ns());
    let main = format!(
        "{} {verb}{margin}: {time} a frame for {conditions}.",
        listed(&leaders)
    );
    let asides = [by_mean(group), exceptions(study)];
    let sentences: Vec<String> = [Some(main)].into_iter().chain(asides).flatten().collect();
    sentences.join(" ")
}

/// A winner by the median may lose once its rare, slow frames are counted.
fn by_mean(group: &Group<'_>) -> Option<String> {
    let mean = |timed: &Timed<'_>| timed.timing.mean_ns_per_body;
    let best = group
        .ranked
        .iter()
        .min_by(|a, b| mean(a).total_cmp(&mean(b)))?;
    (!group.leads(best)).then(|| format!("By the mean over frames, {} is ahead.", best.name()))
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
        .filter(|row| row.threads == 1)
        .filter_map(|row| row.timing.as_ref());
    let disturbed = timings
        .filter(|timing| timing.waiting_share > Some(BUSY))
        .count();
    if disturbed > 0 {
        alarms.push(format!(
            "The machine was busy: {} waited for a CPU over a quarter of the time, which stretches \
             means, and the medians of long frames.",
            counted(disturbed, "row", "rows")
        ));
    }
    let wrong = results
        .rows()
        .iter()
        .filter(|row| row.status == Status::Wrong);
    for (name, rows) in grouped(wrong, |row| &row.strategy) {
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
