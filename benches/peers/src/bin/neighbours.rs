//! Half lists of neighbours in a sheared periodic cell, against linkcell's crate, on one thread.
//!
//! Both keep their memory from call to call, and fill a column each for `i`, `j` and the shift. linkcell
//! also fills one of squared distances, which cannot be declined. The arguments are counts of points.

use std::array::from_fn;
use std::error::Error;
use std::f64::consts::PI;
use std::time::Instant;

use linkcell::{PairColumns, pairs_within_columns};
use marbles::broad::{Cell, Neighbour, NeighbourFinder};

const SHEAR: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.2, 1.0, 0.0], [0.1, -0.3, 1.0]];
const ROUNDS: usize = 7;
/// A round goes through structures with so many points in all, too many for a branch predictor to learn.
const POINTS_A_ROUND: usize = 5_000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut counts: Vec<usize> = std::env::args()
        .skip(1)
        .map(|count| count.parse())
        .collect::<Result<_, _>>()?;
    if counts.is_empty() {
        counts = vec![2, 8, 50, 500, 5_000, 100_000, 1_000_000];
    }
    println!("| points | neighbours | marbles, µs | linkcell | lead |\n|--:|--:|--:|--:|--:|");
    let mut leads = Vec::new();
    for count in counts {
        for neighbours in [6, 30, 100] {
            let [ours, theirs] = marbles::as_if_threads(1, || race(count, neighbours))?;
            println!(
                "| {count} | {neighbours} | {ours:.1} | {theirs:.1} | {:.2} |",
                theirs / ours
            );
            leads.push(theirs / ours);
        }
    }
    let mean = (leads.iter().map(|lead| lead.ln()).sum::<f64>() / leads.len() as f64).exp();
    let worst = leads.into_iter().fold(f64::INFINITY, f64::min);
    println!("\nThe lead is {mean:.2} as a geometric mean, and {worst:.2} at worst.");
    Ok(())
}

/// The median microseconds of a call, for each.
fn race(count: usize, neighbours: u32) -> Result<[f64; 2], Box<dyn Error>> {
    let side = (count as f64 * 4.0 / 3.0 * PI / f64::from(neighbours)).cbrt();
    let edges = SHEAR.map(|edge| edge.map(|part| part * side));
    let mut state = count as u64;
    let mut point = || {
        let shares = [(); 3].map(|()| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            (state >> 11) as f64 / (1_u64 << 53) as f64
        });
        from_fn(|axis| (0..3).map(|edge| shares[edge] * edges[edge][axis]).sum())
    };
    let structure = |_| Vec::from_iter((0..count).map(|_| point()));
    let structures: Vec<Vec<[f64; 3]>> =
        (0..POINTS_A_ROUND.div_ceil(count)).map(structure).collect();

    let (cell, their_cell) = (
        Cell::new(edges, [true; 3])?,
        linkcell::Cell::from_ase(edges)?,
    );
    let mut finder = NeighbourFinder::default();
    let mut search =
        |peer: usize, points: &[[f64; 3]], list: &mut PairColumns| -> Result<(), Box<dyn Error>> {
            if peer == 1 {
                return Ok(pairs_within_columns(
                    points,
                    &their_cell,
                    1.0,
                    None,
                    None,
                    true,
                    list,
                )?);
            }
            let found = finder.find(points.iter().map(|&point| (point, 0.0)), 1.0, &cell)?;
            list.i.clear();
            list.j.clear();
            list.shift.clear();
            found.append_to(&mut list.i, |pair| pair.i as i32);
            found.append_to(&mut list.j, |pair| pair.j as i32);
            found.append_to(&mut list.shift, |pair| pair.shift);
            Ok(())
        };
    let mut lists: [PairColumns; 2] = Default::default();
    for points in &structures {
        (0..2).try_for_each(|peer| search(peer, points, &mut lists[peer]))?;
        if sorted(&lists[0]) != sorted(&lists[1]) {
            return Err(
                format!("the lists of {count} points with {neighbours} neighbours differ").into(),
            );
        }
    }
    let mut times = [[0.0; ROUNDS]; 2];
    for (round, peer) in (0..ROUNDS).flat_map(|round| [(round, 0), (round, 1)]) {
        let start = Instant::now();
        structures
            .iter()
            .try_for_each(|points| search(peer, points, &mut lists[peer]))?;
        times[peer][round] = 1e6 * start.elapsed().as_secs_f64() / structures.len() as f64;
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1))
}

/// With each pair the same way round.
fn sorted(list: &PairColumns) -> Vec<Neighbour<3>> {
    let pair = |row: usize| {
        let (i, j, shift) = (list.i[row] as u32, list.j[row] as u32, list.shift[row]);
        Neighbour { i, j, shift }.min(Neighbour {
            i: j,
            j: i,
            shift: shift.map(|part| -part),
        })
    };
    let mut pairs = Vec::from_iter((0..list.i.len()).map(pair));
    pairs.sort_unstable();
    pairs
}
