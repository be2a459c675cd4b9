use std::array::from_fn;

use marbles::SimdLevel;
use marbles::broad::{Cell, Error, Fault, Neighbour, NeighbourFinder, Neighbours, Strategy};

use crate::support::Random;

type Sphere<const D: usize> = ([f64; D], f64);

struct Space<const D: usize> {
    edges: [[f64; D]; D],
    periodic: [bool; D],
}

impl<const D: usize> Space<D> {
    /// Sheared by up to half an edge. Edge `k` has no part beyond axis `k`.
    fn random(random: &mut Random, side: f32) -> Self {
        let part = |edge: usize, axis: usize, random: &mut Random| match axis.cmp(&edge) {
            std::cmp::Ordering::Less => random.between(-0.4, 0.4) * side,
            std::cmp::Ordering::Equal => random.between(0.8, 1.2) * side,
            std::cmp::Ordering::Greater => 0.0,
        };
        Self {
            edges: from_fn(|edge| from_fn(|axis| part(edge, axis, random).into())),
            periodic: from_fn(|_| random.between(0.0, 1.0) < 0.75),
        }
    }

    fn cell(&self) -> Cell<D> {
        Cell::new(self.edges, self.periodic).unwrap()
    }

    fn offset(&self, shift: [f64; D]) -> [f64; D] {
        from_fn(|axis| {
            (0..D)
                .map(|edge| shift[edge] * self.edges[edge][axis])
                .sum()
        })
    }

    /// Up to a cell outside it.
    fn spheres(&self, random: &mut Random, count: usize, radius: f32) -> Vec<Sphere<D>> {
        let sphere = |_| {
            let shares = from_fn(|edge| {
                if self.periodic[edge] {
                    random.between(-1.0, 2.0)
                } else {
                    random.between(0.0, 1.0)
                }
            });
            (
                self.offset(shares.map(f64::from)),
                random.between(0.0, radius).into(),
            )
        };
        (0..count).map(sphere).collect()
    }

    /// Tries every shift of up to `reach` cells.
    fn brute(
        &self,
        first: &[Sphere<D>],
        second: Option<&[Sphere<D>]>,
        tolerance: f64,
        reach: i32,
    ) -> Vec<Neighbour<D>> {
        let (mut found, choices) = (Vec::new(), 2 * reach + 1);
        for index in 0..choices.pow(D as u32) {
            let shift: [i32; D] =
                from_fn(|edge| index / choices.pow(edge as u32) % choices - reach);
            if (0..D).any(|edge| shift[edge] != 0 && !self.periodic[edge]) {
                continue;
            }
            let offset = self.offset(shift.map(f64::from));
            for (i, a) in (0..).zip(first) {
                for (j, b) in (0..).zip(second.unwrap_or(first)) {
                    let squared: f64 = (0..D)
                        .map(|axis| (b.0[axis] - a.0[axis] + offset[axis]).powi(2))
                        .sum();
                    if squared <= (a.1 + b.1 + tolerance).powi(2)
                        && (second.is_some() || (i, [0; D]) < (j, shift))
                    {
                        found.push(Neighbour { i, j, shift });
                    }
                }
            }
        }
        found.sort_unstable();
        found
    }
}

fn agrees_with_brute_force<const D: usize>() {
    let mut total = 0;
    for seed in 0..48 {
        let random = &mut Random(seed);
        let mut finder = match seed {
            0..32 => {
                NeighbourFinder::new(Strategy::ALL[seed as usize % Strategy::ALL.len()].build())
            }
            _ => NeighbourFinder::default(),
        };
        // In a quarter of the cases the cutoff is larger than the cell.
        let (count, side, tolerance, reach) = if seed % 32 < 8 {
            (12, 1.0, 1.3, 9)
        } else {
            (60, 6.0, 0.4, 4)
        };
        let mut space = Space::<D>::random(random, side);
        let mut spheres = space.spheres(random, count, 0.5);
        for frame in 0..4 {
            let mut found = finder
                .find(spheres.iter().copied(), tolerance, &space.cell())
                .unwrap();
            found.sort();
            assert_eq!(
                Vec::from_iter(found.pairs()),
                space.brute(&spheres, None, tolerance, reach),
                "seed {seed}, frame {frame}"
            );
            total += found.pairs().len();
            // The cell breathes and the bodies drift: too little for new images at first, then more.
            let pace = 0.002 * 10_f32.powi(frame);
            space.edges[0][0] *= 1.0 + f64::from(pace) / 4.0;
            for (center, _) in &mut spheres {
                *center = center.map(|part| part + f64::from(random.between(-pace, pace)));
            }
        }
        let others = space.spheres(random, [3, 100][seed as usize % 2], 0.5);
        let mut found = finder
            .find_between(
                spheres.iter().copied(),
                others.iter().copied(),
                tolerance,
                &space.cell(),
            )
            .unwrap();
        found.sort();
        assert_eq!(
            Vec::from_iter(found.pairs()),
            space.brute(&spheres, Some(&others), tolerance, reach),
            "seed {seed}"
        );
        for (pair, vector) in found.pairs().zip(found.vectors()) {
            let (offset, from, to) = (
                space.offset(pair.shift.map(f64::from)),
                spheres[pair.i as usize].0,
                others[pair.j as usize].0,
            );
            assert_eq!(vector, from_fn(|axis| to[axis] - from[axis] + offset[axis]));
        }
    }
    assert!(total > 10_000);
}

#[test]
fn wrapped_pairs_are_those_of_a_brute_force_over_all_images() {
    agrees_with_brute_force::<2>();
    agrees_with_brute_force::<3>();
}

/// The finder remembers where the cell lay, and leaves bodies that barely overhang it unshifted.
fn follows_a_cell_that_jumps<const D: usize>() {
    let random = &mut Random(5);
    let space = Space::<D> {
        periodic: [true; D],
        ..Space::random(random, 6.0)
    };
    for mut finder in [
        NeighbourFinder::default(),
        NeighbourFinder::new(Strategy::default().build()),
    ] {
        for corner in [0.0, 0.005, 0.3, -0.7, 9.0, 31.5, -1e5, 0.0] {
            for overhang in [0.0, 0.012, 0.2] {
                let sphere = |_| {
                    let shares =
                        from_fn(|_| corner + f64::from(random.between(-overhang, 1.0 + overhang)));
                    (space.offset(shares), 0.3)
                };
                let spheres: Vec<Sphere<D>> = (0..100).map(sphere).collect();
                let mut found = finder
                    .find(spheres.iter().copied(), 0.5, &space.cell())
                    .unwrap();
                found.sort();
                assert_eq!(
                    Vec::from_iter(found.pairs()),
                    space.brute(&spheres, None, 0.5, 2),
                    "{corner}, {overhang}"
                );
                assert!(found.pairs().any(|pair| pair.shift != [0; D]));
            }
        }
    }
}

#[test]
fn wrapped_pairs_are_exact_wherever_the_cell_starts() {
    follows_a_cell_that_jumps::<2>();
    follows_a_cell_that_jumps::<3>();
}

#[test]
fn one_point_in_a_cube_meets_the_shells_of_its_own_images() {
    let (mut finder, cell) = (NeighbourFinder::default(), Cell::upright([2.0; 3]).unwrap());
    // The lattice points within 1, √2, √3 and 20 of one, by halves.
    for (cutoff, pairs) in [(1.99, 0), (2.0, 3), (2.9, 9), (3.5, 13), (40.0, 16_700)] {
        assert_eq!(
            finder
                .find([([7e6, -3.0, 0.5], 0.0)], cutoff, &cell)
                .unwrap()
                .pairs()
                .len(),
            pairs
        );
    }
    assert_eq!(
        finder
            .find_boxes([([0.0; 3], [2.0; 3])], 0.0, &cell)
            .unwrap()
            .pairs()
            .len(),
        13
    );
}

#[test]
fn the_answer_and_the_work_are_the_same_far_from_the_origin() {
    let mut random = Random(5);
    let mut grain = || f64::from((random.between(0.0, 40.0) * 1024.0).round()) / 1024.0;
    let points: Vec<[f64; 2]> = (0..2_000).map(|_| [grain(), grain()]).collect();
    let [near, far] = [0.0, 1e11].map(|offset| {
        let mut finder = NeighbourFinder::default();
        let moved = points
            .iter()
            .map(|point| (point.map(|part| part + offset), 0.5));
        let mut found = finder.find(moved, 0.0, &Cell::OPEN).unwrap();
        found.sort();
        (Vec::from_iter(found.pairs()), found.stats.tests)
    });
    assert!(near.0.len() > 3_000 && near.0 == far.0 && far.1 < near.1 * 11 / 10);
}

#[test]
fn the_default_keeps_its_list_while_coordinates_are_wrapped() {
    let mut random = Random(2);
    let mut pair = |reach: f32| [(); 2].map(|()| f64::from(random.between(-reach, reach)));
    let bodies: Vec<_> = (0..4_000).map(|_| (pair(35.0), pair(0.02))).collect();
    let (mut finder, cell) = (
        NeighbourFinder::new(Strategy::default().build()),
        Cell::upright([70.0; 2]).unwrap(),
    );
    let reused = (0..30).filter(|&frame| {
        let at = |(start, step): &([f64; 2], [f64; 2])| {
            (
                from_fn(|axis| (start[axis] + step[axis] * f64::from(frame)).rem_euclid(70.0)),
                0.5,
            )
        };
        finder
            .find(bodies.iter().map(at), 0.0, &cell)
            .unwrap()
            .stats
            .reused
            == Some(true)
    });
    assert!(reused.count() >= 18);
}

#[test]
fn bad_input_is_named_and_the_finder_goes_on() {
    for edges in [
        [[1.0, 0.0], [2.0, 1e-9]],
        [[1.0, 0.0], [0.0; 2]],
        [[f64::NAN, 0.0], [0.0, 1.0]],
        [[1e200, 0.0], [0.0, 1.0]],
    ] {
        assert_eq!(Cell::new(edges, [true; 2]), Err(Error::InvalidCell));
    }
    let cell = Cell::new([[1.0, 0.0], [f64::NAN; 2]], [true, false]).unwrap();
    let mut finder = NeighbourFinder::default().with_pair_limit(50);
    let mut find = |sphere: Sphere<2>, tolerance| {
        finder
            .find([([0.0; 2], 0.1), sphere], tolerance, &cell)
            .map(|found| found.pairs().len())
    };
    let row = |fault| Err(Error::InvalidRow { row: 1, fault });
    assert_eq!(find(([f64::NAN, 0.0], 0.1), 0.0), row(Fault::NotFinite));
    assert_eq!(find(([0.0, 0.0], -0.1), 0.0), row(Fault::NegativeRadius));
    assert_eq!(find(([1e9, 0.0], 0.1), 0.0), row(Fault::TooFar));
    assert_eq!(find(([0.0, 1e300], 0.1), 0.0), row(Fault::TooFar));
    assert_eq!(find(([0.0, 0.0], 0.1), -1.0), Err(Error::InvalidTolerance));
    assert_eq!(
        find(([0.0, 0.0], 0.1), 100.0),
        Err(Error::TooManyPairs { limit: 50 })
    );
    assert_eq!(
        find(([0.0, 0.0], 1e30), 0.0),
        Err(Error::TooManyImages { limit: 10_000_000 })
    );
    assert_eq!(find(([5.9, 0.0], 0.1), 0.0), Ok(1));
    let none: [Sphere<2>; 0] = [];
    assert!(
        finder
            .find_between(none, [([0.0; 2], 9.0)], 0.0, &cell)
            .unwrap()
            .pairs()
            .next()
            .is_none()
    );
}

/// The pairs of the default finder, at every SIMD level, are those of a tree of boxes. Gives whether it used pencils.
fn agrees_with_boxes<const D: usize>(
    spheres: &[Sphere<D>],
    tolerance: f64,
    cell: &Cell<D>,
) -> bool {
    let answers = |mut finder: NeighbourFinder<D>| {
        let (first, second) = spheres.split_at(spheres.len() * 2 / 3);
        let sorted = |mut found: Neighbours<'_, D>| {
            found.sort();
            let answer = (Vec::from_iter(found.pairs()), found.box_pairs.is_none());
            assert!(
                answer
                    .0
                    .iter()
                    .map(|pair| [pair.i, pair.j])
                    .eq(found.into_rows())
            );
            answer
        };
        let (within, in_pencils) = sorted(
            finder
                .find(spheres.iter().copied(), tolerance, cell)
                .unwrap(),
        );
        let between = finder.find_between(
            first.iter().copied(),
            second.iter().copied(),
            tolerance,
            cell,
        );
        ([within, sorted(between.unwrap()).0], in_pencils)
    };
    let (expected, _) = answers(NeighbourFinder::new(Strategy::Bvh.build()));
    assert!(!expected[1].is_empty());
    SimdLevel::available().fold(true, |all, level| {
        let (found, in_pencils) = answers(NeighbourFinder::default().with_simd(level));
        assert!(found == expected, "{level:?}");
        all & in_pencils
    })
}

fn pencils_are_exact<const D: usize>() {
    let random = &mut Random(7);
    for (side, count) in [(3.0, 400), (12.0, 3_000), (90.0, 6_000)] {
        let space = Space::<D>::random(random, side);
        assert!(agrees_with_boxes(
            &space.spheres(random, count, 0.2),
            0.8,
            &space.cell()
        ));
    }
    // On a lattice whose spacing is no binary fraction, nearly every pair is a close call.
    for (offset, shape) in [
        (0.0, [20, 20, 10]),
        (1e7, [2, 2_000, 1]),
        (-300.0, [1, 60, 60]),
        (0.0, [3_000, 1, 1]),
    ] {
        let at = |index: usize| {
            from_fn(|axis| {
                offset
                    + 0.1 * (index / shape[..axis].iter().product::<usize>() % shape[axis]) as f64
            })
        };
        let points: Vec<Sphere<D>> = (0..shape[..D].iter().product())
            .map(|index| (at(index), 0.0))
            .collect();
        assert!(agrees_with_boxes(&points, 0.2, &Cell::OPEN));
    }
}

#[test]
fn the_search_in_pencils_is_exact() {
    pencils_are_exact::<2>();
    pencils_are_exact::<3>();
}

#[test]
fn an_outlier_or_a_giant_leaves_the_search_to_the_boxes() {
    let random = &mut Random(3);
    let even: Vec<Sphere<3>> = (0..4_000)
        .map(|_| (from_fn(|_| random.between(0.0, 15.0).into()), 0.5))
        .collect();
    for odd in [([3e3; 3], 0.5), ([1e30, 0.0, 0.0], 0.5), ([7.0; 3], 9.0)] {
        assert!(!agrees_with_boxes(
            &[&even[..], &[odd]].concat(),
            0.0,
            &Cell::OPEN
        ));
    }
}

fn sorted<const D: usize>(mut found: Neighbours<'_, D>) -> Vec<Neighbour<D>> {
    found.sort();
    found.pairs().collect()
}

/// Sizes on both sides of the count at which spheres are sorted, in cells that the cutoff crosses several times.
fn every_form_follows_from_the_half_list<const D: usize>() {
    for (seed, (count, side, cutoff)) in (0..).zip(
        [
            (1, 1.0, 2.2),
            (7, 1.0, 1.7),
            (130, 2.0, 1.3),
            (300, 6.0, 0.7),
        ]
        .repeat(3),
    ) {
        let random = &mut Random(seed);
        let space = Space::<D>::random(random, side);
        let (spheres, cell) = (space.spheres(random, count, 0.1), space.cell());
        let half = space.brute(&spheres, None, cutoff, if count < 10 { 12 } else { 6 });
        let mut finder = NeighbourFinder::default();
        assert_eq!(
            sorted(finder.find(spheres.clone(), cutoff, &cell).unwrap()),
            half
        );

        let reverse = |pair: &Neighbour<D>| Neighbour {
            i: pair.j,
            j: pair.i,
            shift: pair.shift.map(|part| -part),
        };
        let mut full = [half.clone(), half.iter().map(reverse).collect()].concat();
        full.sort_unstable();
        let mut found = finder.find(spheres.clone(), cutoff, &cell).unwrap();
        (0..2).for_each(|_| found.add_reverses().unwrap());
        found.group();
        assert!(found.pairs().is_sorted_by_key(|pair| pair.i));
        assert_eq!(sorted(found), full);

        let mut rows = Vec::from_iter(
            half.iter()
                .map(|pair| [pair.i, pair.j])
                .filter(|[i, j]| i != j),
        );
        rows.dedup();
        finder.set_pair_once(true);
        let once = sorted(finder.find(spheres, cutoff, &cell).unwrap());
        assert!(
            once.iter().map(|pair| [pair.i, pair.j]).eq(rows),
            "seed {seed}"
        );
        assert!(once.iter().all(|pair| half.binary_search(pair).is_ok()));
    }
}

#[test]
fn full_grouped_and_single_lists_follow_from_the_half_list() {
    every_form_follows_from_the_half_list::<2>();
    every_form_follows_from_the_half_list::<3>();
}

#[test]
fn a_skewed_cell_gives_the_pairs_and_the_work_of_the_upright_one() {
    let random = &mut Random(11);
    let space = Space {
        edges: [[2.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 2.5]],
        periodic: [true; 3],
    };
    let spheres = space.spheres(random, 150, 0.1);
    let mut finder = NeighbourFinder::default();
    let found = finder.find(spheres.clone(), 2.4, &space.cell()).unwrap();
    let (tests, upright) = (found.stats.tests, sorted(found));
    for terms in [
        [[1, 0, 0], [1, 1, 0], [-1, 0, 1]],
        [[1, 0, 0], [90_000, 1, 0], [0, 0, 1]],
        [[5, -7, 0], [-2, 3, 0], [40, 31, -1]],
    ] {
        let edges = terms.map(|terms| space.offset(terms.map(f64::from)));
        let found = finder
            .find(spheres.clone(), 2.4, &Cell::new(edges, [true; 3]).unwrap())
            .unwrap();
        assert!(found.stats.tests < tests * 5 / 4);
        let skewed = sorted(found);
        assert!(
            skewed.is_sorted()
                && skewed
                    .iter()
                    .all(|pair| (pair.i, [0; 3]) < (pair.j, pair.shift))
        );
        let mut converted = Vec::from_iter(skewed.iter().map(|&Neighbour { i, j, shift }| {
            let shift: [i32; 3] =
                from_fn(|axis| (0..3).map(|edge| shift[edge] * terms[edge][axis]).sum());
            let sign = if i == j && shift < [0; 3] { -1 } else { 1 };
            Neighbour {
                i,
                j,
                shift: shift.map(|part| sign * part),
            }
        }));
        converted.sort_unstable();
        assert!(converted == upright, "{terms:?}");
    }
}

#[test]
fn no_shape_of_input_tests_many_more_candidates_than_it_has_pairs() {
    let random = &mut Random(4);
    let mut points = |count: usize, sides: [f32; 3]| {
        Vec::from_iter((0..count).map(|_| (sides.map(|side| random.between(0.0, side)), 0.0)))
    };
    let mut finder = NeighbourFinder::default();
    for (name, count, sides, cutoff) in [
        ("half the box", 1_000, [2.0; 3], 1.1),
        ("a thin slab", 4_000, [40.0, 40.0, 0.1], 1.0),
        ("two points", 2, [1.0; 3], 20.0),
    ] {
        let cell = Cell::upright(sides.map(f64::from)).unwrap();
        let found = finder.find(points(count, sides), cutoff, &cell).unwrap();
        assert!(
            found.stats.tests < 12 * found.pairs().len() as u64,
            "{name}: {:?}, {}",
            found.stats,
            found.pairs().len()
        );
    }
    let found = finder
        .find_between(
            points(300, [5.0; 3]),
            points(30_000, [5.0; 3]),
            0.5,
            &Cell::OPEN,
        )
        .unwrap();
    assert!(found.box_pairs.is_none() && found.stats.tests < 20 * found.pairs().len() as u64);

    finder.set_pair_once(true);
    let found = finder
        .find(points(50, [1.0; 3]), 1e6, &Cell::upright([1.0; 3]).unwrap())
        .unwrap();
    assert!(found.pairs().len() == 50 * 49 / 2 && found.stats.tests < 50 * 50 * 8);
}

#[test]
fn any_count_of_threads_gives_the_same_lists() {
    let random = &mut Random(8);
    let space = Space::<3> {
        periodic: [true; 3],
        ..Space::random(random, 45.0)
    };
    let spheres = space.spheres(random, 110_000, 0.05);
    let [one, three] = [1, 3].map(|threads| {
        marbles::thread_pool(threads).unwrap().install(|| {
            let (mut finder, mut list) = (NeighbourFinder::default(), Vec::new());
            let mut found = finder
                .find(spheres.iter().copied(), 1.0, &space.cell())
                .unwrap();
            found.add_reverses().unwrap();
            found.sort();
            found.append_to(&mut list, |pair| pair);
            list
        })
    });
    assert!(one.len() > 400_000 && one.is_sorted() && one == three);
}
