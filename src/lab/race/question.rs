//! What a race asks of a strategy: boxes or spheres, in open space or in a periodic cell.

use std::array::from_fn;

use crate::SimdLevel;
use crate::broad::{Boxes, BroadPhase, Cell, Error, Neighbour, NeighbourFinder, Pairs, Stats};
use crate::formats::Touch;
use crate::lab::meter::{Cost, Meter};
use crate::lab::verify::{self, Fingerprint};

/// One frame of an input.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bodies<const D: usize> {
    pub boxes: Boxes<D>,
    /// The file's own numbers, if the search can use them: see `Frame::rows`. And whether they are of spheres.
    pub rows: Vec<[[f64; D]; 2]>,
    pub round: bool,
    /// Only if it wraps.
    pub cell: Option<Cell<D>>,
}

/// A strategy, with what it needs to answer the question.
pub(crate) enum Searcher<const D: usize> {
    Boxes(Box<dyn BroadPhase<D>>),
    Neighbours {
        finder: Box<NeighbourFinder<D>>,
        spheres: bool,
        /// The latest answer. Listing each pair with its shift is part of the work.
        found: Vec<Neighbour<D>>,
    },
}

/// A timed search, and a digest of its answer.
pub(super) struct Answer {
    pub cost: Cost,
    pub stats: Stats,
    pub fingerprint: Fingerprint,
}

impl<const D: usize> Searcher<D> {
    /// For frames like `first`. With `spheres`, each box stands for the circle or sphere within it.
    pub(crate) fn new(
        strategy: Box<dyn BroadPhase<D>>,
        simd: SimdLevel,
        first: &Bodies<D>,
        spheres: bool,
        pair_limit: usize,
    ) -> Self {
        if first.cell.is_none() && !spheres {
            return Self::Boxes(strategy);
        }
        Self::with_finder(NeighbourFinder::new(strategy), simd, spheres, pair_limit)
    }

    pub(super) fn with_finder(
        finder: NeighbourFinder<D>,
        simd: SimdLevel,
        spheres: bool,
        pair_limit: usize,
    ) -> Self {
        let finder = Box::new(finder.with_simd(simd).with_pair_limit(pair_limit));
        Self::Neighbours {
            finder,
            spheres,
            found: Vec::new(),
        }
    }

    /// One search and nothing else. Only plain boxes fill `pairs`.
    #[cfg(all(profiler, feature = "cli"))]
    pub(crate) fn search(&mut self, frame: &Bodies<D>, pairs: &mut Pairs) -> Result<(), Error> {
        match self {
            Self::Boxes(finder) => finder.find_pairs(frame.boxes.view(), pairs).map(drop),
            Self::Neighbours {
                finder,
                spheres,
                found,
            } => neighbours(finder, frame, *spheres, found).map(drop),
        }
    }

    /// A panic or an error comes back in words.
    pub(super) fn answer(
        &mut self,
        meter: &Meter,
        frame: &Bodies<D>,
        pairs: &mut Pairs,
    ) -> Result<Answer, String> {
        match self {
            Self::Boxes(finder) => {
                let (cost, stats) = verify::call(meter, &mut **finder, frame.boxes.view(), pairs)?;
                Ok(Answer {
                    cost,
                    stats,
                    fingerprint: Fingerprint::of(pairs),
                })
            }
            Self::Neighbours {
                finder,
                spheres,
                found,
            } => {
                let (cost, stats) =
                    verify::timed(meter, || neighbours(finder, frame, *spheres, found))?;
                Ok(Answer {
                    cost,
                    stats,
                    fingerprint: Fingerprint::of_neighbours(found),
                })
            }
        }
    }

    /// What is wrong with its latest answer, which differs from the reference's. Nothing, if the
    /// reference erred about plain boxes.
    pub(super) fn diagnose(
        &mut self,
        mut reference: Self,
        frame: &Bodies<D>,
        pairs: &mut Pairs,
    ) -> Option<String> {
        let mut right = Pairs::with_limit(pairs.limit());
        if let Err(fault) = reference.answer(&Meter::default(), frame, &mut right) {
            return Some(format!("it differs from the reference, and then {fault}"));
        }
        let (
            Self::Neighbours { found: own, .. },
            Self::Neighbours {
                found: mut right, ..
            },
        ) = (self, reference)
        else {
            return verify::fault(frame.boxes.view(), pairs, &right);
        };
        own.sort_unstable();
        right.sort_unstable();
        // The exact test leaves no pair that is invented.
        let repeated = own
            .windows(2)
            .find(|two| two[0] == two[1])
            .map(|two| ("repeated", &two[0]));
        let dropped = || {
            right
                .iter()
                .find(|pair| own.binary_search(pair).is_err())
                .map(|pair| ("dropped", pair))
        };
        let (verb, Neighbour { i, j, shift }) = repeated.or_else(dropped)?;
        Some(format!(
            "it {verb} the pair ({i}, {j}) with the shift {shift:?}"
        ))
    }
}

fn neighbours<const D: usize>(
    finder: &mut NeighbourFinder<D>,
    frame: &Bodies<D>,
    spheres: bool,
    list: &mut Vec<Neighbour<D>>,
) -> Result<Stats, Error> {
    let (boxes, cell) = (frame.boxes.view().iter(), &frame.cell.unwrap_or(Cell::OPEN));
    let sphere = |(min, max): ([f32; D], [f32; D])| {
        let [min, max] = [min, max].map(|corner| corner.map(f64::from));
        let widths: f64 = (0..D).map(|axis| max[axis] - min[axis]).sum();
        (
            from_fn(|axis| (min[axis] + max[axis]) / 2.0),
            widths / (2 * D) as f64,
        )
    };
    let touch = Touch {
        as_boxes: !spheres,
        tolerance: 0.0,
    };
    let found = match spheres {
        _ if !frame.rows.is_empty() => {
            touch.find(finder, frame.rows.iter().copied(), frame.round, cell)
        }
        true => finder.find(boxes.map(sphere), 0.0, cell),
        false => finder.find_boxes(boxes, 0.0, cell),
    }?;
    list.clear();
    list.extend(found.pairs());
    Ok(found.stats)
}
