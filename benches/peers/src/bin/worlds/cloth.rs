//! A square of rods that hangs from its top row, and swings in a slanted gravity.

use std::time::Instant;

use marbles::lab::scenes::DT;
use marbles::{Body, Kind, Link, Settings, Vec2, World};
use serde_json::json;

use crate::games::Box2dGame;
use crate::table::Table;
use crate::{Outcome, count, mean, percentile, pool};

const PITCH: f32 = 0.25;
const GRAVITY: Vec2 = Vec2::new(3.0, -10.0);
const STEPS_A_TURN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The bodies along each side
    #[arg(long, value_parser = count, default_value = "100")]
    side: usize,
    #[arg(long, value_parser = count, default_value = "600")]
    steps: usize,
    #[arg(long, default_value_t = 4)]
    peer_substeps: u8,
}

#[derive(Default)]
struct Record {
    step_ms: Vec<f64>,
    /// The mean and the greatest of each sample, as shares of a length.
    stretches: [Vec<f64>; 2],
}

impl Record {
    fn time(&mut self, step: impl FnOnce()) {
        let start = Instant::now();
        step();
        self.step_ms.push(1e3 * start.elapsed().as_secs_f64());
    }

    fn sample(&mut self, rods: &[[usize; 2]], position: impl Fn(usize) -> Vec2) {
        let stretch = |&[a, b]: &[usize; 2]| {
            f64::from(((position(a) - position(b)).length() / PITCH - 1.0).abs())
        };
        let stretches: Vec<f64> = rods.iter().map(stretch).collect();
        self.stretches[0].push(mean(&stretches));
        self.stretches[1].push(percentile(&stretches, 100));
    }
}

pub fn race(
    &Args {
        side,
        steps,
        peer_substeps,
    }: &Args,
) -> Outcome<Vec<Table>> {
    let mut ours = World::new(Settings::default().with_gravity(GRAVITY).with_sleep(false))?;
    let (mut theirs, mut ids, mut rods) = (Box2dGame::new(GRAVITY), Vec::new(), Vec::new());
    for k in 0..side * side {
        let (column, row) = (k % side, k / side);
        let kind = if row == 0 {
            Kind::Static
        } else {
            Kind::Dynamic
        };
        let body = Body::new(Vec2::new(column as f32, -(row as f32)) * PITCH, 0.2 * PITCH)
            .with_kind(kind)
            .with_user(k as u64);
        ids.push(ours.add(body)?);
        theirs.put(body);
        if row > 0 {
            rods.push([k - side, k]);
            rods.extend((column > 0).then(|| [k - 1, k]));
        }
    }
    for &[a, b] in &rods {
        ours.add_link(Link::rod(ids[a], ids[b], PITCH))?;
        theirs.tie(a, b, PITCH);
    }
    let mut records = [Record::default(), Record::default()];
    pool(1)?.install(|| {
        for _ in 0..steps.div_ceil(STEPS_A_TURN) {
            (0..STEPS_A_TURN).for_each(|_| {
                records[0].time(|| _ = ours.step(DT).expect("the cloth is in range"))
            });
            (0..STEPS_A_TURN).for_each(|_| records[1].time(|| theirs.step(DT, peer_substeps)));
            records[0].sample(&rods, |k| {
                ours.body(ids[k]).expect("no body is removed").position
            });
            records[1].sample(&rods, |k| theirs.position(k));
        }
    });
    let row = |(name, record): (&str, &Record)| {
        json!({
            "engine": name,
            "mean_ms": mean(&record.step_ms),
            "p99_ms": percentile(&record.step_ms, 99),
            "times_ours": mean(&record.step_ms) / mean(&records[0].step_ms),
            "mean_stretch_percent": 100.0 * mean(&record.stretches[0]),
            "worst_stretch_percent": 100.0 * percentile(&record.stretches[1], 100),
        })
    };
    Ok(vec![Table {
        title: format!(
            "A cloth of {side} by {side}, with {} rods; Box2D takes {peer_substeps} sub-steps",
            rods.len()
        ),
        rows: ["marbles", "Box2D"]
            .into_iter()
            .zip(&records)
            .map(row)
            .collect(),
        note: "One step on one thread, with the engines taking turns. The bodies are circles that can collide.",
    }])
}
