//! What a periodic cell costs a pair: two finders take turns on the same frames, one of them in open space.
//!
//! The one argument is the number of bodies.

use std::array::from_fn;
use std::error::Error;
use std::time::Instant;

use marbles::broad::{Cell, NeighbourFinder, Strategy};
use marbles::lab::scenes::{Options, Scene};

const ROUNDS: usize = 24;
/// Enough that each finder's memory is back in cache for most of its turn.
const FRAMES_A_ROUND: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let bodies: usize = std::env::args()
        .nth(1)
        .ok_or("give the number of bodies")?
        .parse()?;
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    println!(
        "| search | scene | pairs a body | ns a pair, open | periodic | ratio |\n|---|---|--:|--:|--:|--:|"
    );
    for scene in [
        Scene::Uniform,
        Scene::Packed,
        Scene::Dense30,
        Scene::Dense100,
    ] {
        for strategy in [Some(Strategy::default()), None] {
            race::<2>(scene, bodies, strategy)?;
            race::<3>(scene, bodies, strategy)?;
        }
    }
    Ok(())
}

/// Without a strategy, the finder chooses its own search.
fn race<const D: usize>(
    scene: Scene,
    bodies: usize,
    strategy: Option<Strategy>,
) -> Result<(), Box<dyn Error>> {
    let mut swarm = scene.swarm::<D>(&Options::new(bodies))?;
    let extent = |axis: usize| {
        let centers = swarm.centers()[axis].iter().copied();
        centers.clone().fold(f32::MIN, f32::max) - centers.fold(f32::MAX, f32::min)
    };
    let cells = [
        Cell::OPEN,
        Cell::upright(from_fn(|axis| extent(axis).into()))?,
    ];
    let mut finders = [(); 2].map(|()| {
        strategy
            .map(|strategy| NeighbourFinder::<D>::new(strategy.build()))
            .unwrap_or_default()
    });
    let mut listed = Vec::new();
    let (mut nanoseconds, mut pairs) = ([0.0; 2], [0.0; 2]);
    // The first round only warms up.
    for round in 0..=ROUNDS {
        let frames: [Vec<_>; FRAMES_A_ROUND] = from_fn(|_| {
            swarm.advance();
            swarm.circles().collect()
        });
        let mut unshifted = [[0; FRAMES_A_ROUND]; 2];
        for side in 0..2 {
            for (frame, unshifted) in frames.iter().zip(&mut unshifted[side]) {
                let start = Instant::now();
                let found = finders[side].find(frame.iter().copied(), 0.0, &cells[side])?;
                listed.clear();
                listed.extend(found.pairs());
                if round > 0 {
                    nanoseconds[side] += start.elapsed().as_nanos() as f64;
                    pairs[side] += found.pairs().len() as f64;
                }
                let inner = listed.iter().filter(|pair| pair.shift == [0; D]);
                *unshifted = inner
                    .map(|pair| u64::from(pair.i) * u64::from(pair.j))
                    .fold(0, u64::wrapping_add);
            }
        }
        if unshifted[0] != unshifted[1] {
            return Err(format!(
                "{scene}: the pairs with no shift differ from those of open space"
            )
            .into());
        }
    }
    let [open, periodic] = [0, 1].map(|side| nanoseconds[side] / pairs[side]);
    let each = pairs[1] / (ROUNDS * FRAMES_A_ROUND * bodies) as f64;
    let search = strategy.map_or("its own", Strategy::name);
    println!(
        "| {search} | {scene} in {D}D | {each:.1} | {open:.1} | {periodic:.1} | {:.2} |",
        periodic / open
    );
    Ok(())
}
