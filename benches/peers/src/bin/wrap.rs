//! What a periodic cell costs a pair: two finders take turns on the same frames, one of them in open space.
//!
//! The arguments are the number of bodies, and optionally the dump of `scripts/lammps/liquid.in`.

use std::array::from_fn;
use std::error::Error;
use std::time::Instant;

use marbles::broad::{Cell, NeighbourFinder, Strategy};
use marbles::lab::scenes::{Options, Scene};

const ROUNDS: usize = 24;
/// Enough that each finder's memory is back in cache for most of its turn.
const FRAMES_A_ROUND: usize = 4;
/// A lattice repeats after its span and one more layer. With no gap, its opposite faces coincide.
const LAYER: f32 = 0.8;
const CUTOFF: f32 = 2.5;

type Frame<const D: usize> = Vec<([f32; D], f32)>;

fn main() -> Result<(), Box<dyn Error>> {
    let bodies: usize = std::env::args()
        .nth(1)
        .ok_or("give the number of bodies")?
        .parse()?;
    let searches = [Some(Strategy::default()), None];
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    println!(
        "| search | scene | pairs a body | ns a pair, open | periodic | ratio |\n|---|---|--:|--:|--:|--:|"
    );
    for (scene, gap) in [
        (Scene::Uniform, 0.0),
        (Scene::Packed, LAYER),
        (Scene::Packed, 0.0),
        (Scene::Dense30, 0.0),
        (Scene::Dense100, 0.0),
    ] {
        for strategy in searches {
            race_scene::<2>(scene, gap, bodies, strategy)?;
            race_scene::<3>(scene, gap, bodies, strategy)?;
        }
    }
    let Some(dump) = std::env::args().nth(2) else {
        return Ok(());
    };
    let (side, frames) = liquid(&std::fs::read_to_string(dump)?)?;
    for strategy in searches {
        let mut to_and_fro = frames.iter().chain(frames.iter().rev()).cycle().cloned();
        let next = || to_and_fro.next().unwrap_or_default();
        race("a LAMMPS liquid", Cell::upright([side; 3])?, strategy, next)?;
    }
    Ok(())
}

/// The side of the cube, and the frames, of what `scripts/lammps/liquid.in` writes.
fn liquid(dump: &str) -> Result<(f64, Vec<Frame<3>>), Box<dyn Error>> {
    let bounds = dump.lines().nth(5).and_then(|line| line.split_once(' '));
    let side = bounds.ok_or("the dump has no cell")?.1.parse()?;
    let atom = |line: &str| {
        let numbers: Vec<f32> = line
            .split(' ')
            .skip(1)
            .map(str::parse)
            .collect::<Result<_, _>>()?;
        Ok::<_, Box<dyn Error>>((numbers[..].try_into()?, CUTOFF / 2.0))
    };
    let tables = dump.split("ITEM: ATOMS id x y z\n").skip(1);
    let frames = tables.map(|table| {
        table
            .lines()
            .take_while(|line| !line.starts_with("ITEM"))
            .map(atom)
            .collect()
    });
    Ok((side, frames.collect::<Result<_, _>>()?))
}

/// The cell exceeds the span of the centres by `gap`.
fn race_scene<const D: usize>(
    scene: Scene,
    gap: f32,
    bodies: usize,
    strategy: Option<Strategy>,
) -> Result<(), Box<dyn Error>> {
    let mut swarm = scene.swarm::<D>(&Options::new(bodies))?;
    let extent = |axis: usize| {
        let centers = swarm.centers()[axis].iter().copied();
        centers.clone().fold(f32::MIN, f32::max) - centers.fold(f32::MAX, f32::min)
    };
    let cell = Cell::upright(from_fn(|axis| (extent(axis) + gap).into()))?;
    let note = if scene == Scene::Packed && gap == 0.0 {
        ", with no gap"
    } else {
        ""
    };
    race(&format!("{scene} in {D}D{note}"), cell, strategy, || {
        swarm.advance();
        swarm.circles().collect()
    })
}

/// Without a strategy, the finder chooses its own search.
fn race<const D: usize>(
    name: &str,
    cell: Cell<D>,
    strategy: Option<Strategy>,
    mut next: impl FnMut() -> Frame<D>,
) -> Result<(), Box<dyn Error>> {
    let (cells, mut bodies) = ([Cell::OPEN, cell], 0);
    let mut finders = [(); 2].map(|()| {
        strategy
            .map(|strategy| NeighbourFinder::<D>::new(strategy.build()))
            .unwrap_or_default()
    });
    let mut listed = Vec::new();
    let (mut nanoseconds, mut pairs) = ([0.0; 2], [0.0; 2]);
    // The first round only warms up.
    for round in 0..=ROUNDS {
        let frames: [Vec<_>; FRAMES_A_ROUND] = from_fn(|_| next());
        bodies = frames[0].len();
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
            return Err(
                format!("{name}: the pairs with no shift differ from those of open space").into(),
            );
        }
    }
    let [open, periodic] = [0, 1].map(|side| nanoseconds[side] / pairs[side]);
    let each = pairs[1] / (ROUNDS * FRAMES_A_ROUND * bodies) as f64;
    let search = strategy.map_or("its own", Strategy::name);
    println!(
        "| {search} | {name} | {each:.1} | {open:.1} | {periodic:.1} | {:.2} |",
        periodic / open
    );
    Ok(())
}
