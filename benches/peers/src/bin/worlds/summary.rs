//! Many worlds side by side: each one's ratio, their geometric mean and the worst.

use serde_json::{Value, json};

use crate::table::{Table, join};
use crate::world_race::{Class, Finish, Maker, WorldRace, name};
use crate::{mean, percentile};

pub type Raced = (WorldRace, Vec<Finish>);

/// Nothing, unless marbles and a peer both raced.
pub fn tables(title: &str, worlds: &[&Raced], classes: &[Class]) -> Vec<Table> {
    let spreads: Vec<Value> = classes
        .iter()
        .filter_map(|&class| spread(worlds, class))
        .collect();
    if spreads.is_empty() {
        return Vec::new();
    }
    let rows = classes
        .iter()
        .flat_map(|&class| worlds.iter().filter_map(move |world| row(world, class)));
    vec![
        Table {
            title: format!("{title}: marbles against the faster peer"),
            rows: spreads,
            note: "The faster peer's mean step over ours, across the worlds. The last two columns \
                compare 99th-percentile steps in the same way.",
        },
        Table {
            title: format!("{title}, one by one"),
            rows: rows.collect(),
            note: "Milliseconds a step. Quality is that of marbles, and the better peer's.",
        },
    ]
}

/// marbles on more threads than one.
pub fn scaling(worlds: &[Raced]) -> Option<Table> {
    let rows = worlds.iter().flat_map(|(race, finishes)| {
        finishes.iter().filter_map(move |finish| {
            let scaling = json!({
                "mean_ms": finish.mean_ms(),
                "times_one_thread": finish.times_one_thread(finishes)?,
                "serial_percent": finish.serial_percent()?,
            });
            let world = json!({ "world": race.to_string() });
            Some(join([world, finish.entry.class.columns(), scaling]))
        })
    });
    let note = "Serial is the time in which there was work for one thread only.";
    Table::unless_empty("marbles on more threads".into(), rows, note)
}

fn ours(finishes: &[Finish], class: Class) -> Option<&Finish> {
    finishes
        .iter()
        .find(|finish| (finish.entry.maker, finish.entry.class) == (Maker::Marbles, class))
}

fn row((race, finishes): &Raced, class: Class) -> Option<Value> {
    let ours = ours(finishes, class)?;
    let mut times = json!({});
    for finish in finishes.iter().filter(|finish| finish.entry.class == class) {
        let engine = name(&finish.entry.maker);
        times[format!("{engine}_mean")] = finish.mean_ms().into();
        times[format!("{engine}_p99")] = finish.p99_ms().into();
    }
    let peer_overlaps = ours.best_peer(finishes, |peer| peer.quality.overlaps_past_half as f64)?;
    let verdict = json!({
        "ratio": ours.lead(finishes, Finish::mean_ms),
        "p99_ratio": ours.lead(finishes, Finish::p99_ms),
        "overlaps_past_half": ours.quality.overlaps_past_half,
        "peer_overlaps": peer_overlaps as usize,
        "energy_growth_percent": ours.quality.energy_growth_percent(),
        "peer_growth_percent": ours.best_peer(finishes, |peer| peer.quality.energy_growth_percent()),
        "escaped": ours.quality.escaped,
    });
    Some(join([
        json!({ "world": race.to_string() }),
        class.columns(),
        times,
        verdict,
    ]))
}

fn spread(worlds: &[&Raced], class: Class) -> Option<Value> {
    let leads = |time| -> Option<Vec<f64>> {
        worlds
            .iter()
            .map(|(_, finishes)| ours(finishes, class)?.lead(finishes, time))
            .collect()
    };
    let worst = |leads: &[f64]| {
        let (lead, (race, _)) = leads.iter().zip(worlds).min_by(|a, b| a.0.total_cmp(b.0))?;
        Some((*lead, race.to_string()))
    };
    let ratios = leads(Finish::mean_ms)?;
    let logs: Vec<f64> = ratios.iter().map(|ratio| ratio.ln()).collect();
    let (by_mean, by_p99) = (worst(&ratios)?, worst(&leads(Finish::p99_ms)?)?);
    let spread = json!({
        "worlds": worlds.len(),
        "geometric_mean": mean(&logs).exp(),
        "worst": by_mean.0,
        "worst_world": by_mean.1,
        "lower_quartile": percentile(&ratios, 25),
        "median": percentile(&ratios, 50),
        "upper_quartile": percentile(&ratios, 75),
        "best": percentile(&ratios, 100),
        "worst_p99": by_p99.0,
        "worst_p99_world": by_p99.1,
    });
    Some(join([class.columns(), spread]))
}
