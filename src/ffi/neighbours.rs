//! Neighbours in double precision, in a periodic cell, within one set or between two.

use std::array::from_fn;

use super::boundary::array;
use super::declarations::{Several, c_struct, opaque};
use super::export::{Out, export};
use super::finder::MarblesFinderSettings;
use super::status::Checked;
use crate::broad::{self, Cell, MAX_BODIES, NeighbourFinder, Strategy};

c_struct! {
    /// A periodic cell. All zeros is open space.
    pub(super) struct MarblesCell {
        /// Each edge's x, y and z. In 2D, the third edge and each z are ignored.
        edges: Several<Several<f64, 3>, 3>,
        /// Whether space repeats along each edge.
        periodic: Several<bool, 3>,
    }
}

c_struct! {
    /// Circles or spheres. `centers` holds x, y (and z) of each in turn. `radii` is null for points.
    pub(super) struct MarblesSpheres {
        centers: *const f64,
        radii: *const f64,
        count: usize,
    }
}

c_struct! {
    /// Body j, moved by `shift` edges of the cell, touches body i. In 2D, each z is 0.
    pub(super) struct MarblesNeighbour {
        i: u32,
        j: u32,
        shift: Several<i32, 3>,
        /// From the centre of i to that of the image of j, and its length.
        vector: Several<f64, 3>,
        distance: f64,
    }
}

c_struct! {
    /// The answer of a search. It is valid until the finder is next used or freed.
    pub(super) struct MarblesNeighbours {
        items: *const MarblesNeighbour,
        count: usize,
    }
}

struct MarblesNeighbourFinder {
    finder: Finder,
    sorted: bool,
    found: Vec<MarblesNeighbour>,
}
opaque!(
    MarblesNeighbourFinder,
    "Finds neighbours. Keep it from frame to frame; the cell may change between them."
);

enum Finder {
    Flat(Box<NeighbourFinder<2>>),
    Solid(Box<NeighbourFinder<3>>),
}

/// One set's centres and radii.
type Set<'a> = (&'a [f64], &'a [f64]);

impl MarblesSpheres {
    /// # Safety
    /// The pointers must be as the header describes them.
    unsafe fn read(&self, dimensions: usize) -> Checked<Set<'_>> {
        if self.count > MAX_BODIES {
            return Err(broad::Error::TooManyBodies { limit: MAX_BODIES }.into());
        }
        let radii = if self.radii.is_null() { 0 } else { self.count };
        // SAFETY: the caller vouches for `count` centres, and as many radii unless there are none.
        unsafe {
            Ok((
                array("centers", self.centers, self.count * dimensions)?,
                array("radii", self.radii, radii)?,
            ))
        }
    }
}

fn search<const D: usize>(
    finder: &mut NeighbourFinder<D>,
    (first, second): (Set<'_>, Option<Set<'_>>),
    tolerance: f64,
    cell: &MarblesCell,
    sorted: bool,
    out: &mut Vec<MarblesNeighbour>,
) -> Result<(), broad::Error> {
    fn spheres<'a, const D: usize>(
        (centers, radii): Set<'a>,
    ) -> impl Iterator<Item = ([f64; D], f64)> + 'a {
        centers
            .as_chunks()
            .0
            .iter()
            .copied()
            .zip(radii.iter().copied().chain(std::iter::repeat(0.0)))
    }
    let edges = from_fn(|edge| from_fn(|axis| cell.edges.0[edge].0[axis]));
    let cell = Cell::new(edges, from_fn(|edge| cell.periodic.0[edge]))?;
    let mut found = match second {
        Some(second) => finder.find_between(spheres(first), spheres(second), tolerance, &cell),
        None => finder.find(spheres(first), tolerance, &cell),
    }?;
    if sorted {
        found.sort();
    }
    out.clear();
    let measures = found.vectors().zip(found.distances());
    out.extend(
        found
            .pairs()
            .zip(measures)
            .map(|(pair, (vector, distance))| MarblesNeighbour {
                i: pair.i,
                j: pair.j,
                shift: Several(from_fn(|edge| pair.shift.get(edge).copied().unwrap_or(0))),
                vector: Several(from_fn(|axis| vector.get(axis).copied().unwrap_or(0.0))),
                distance,
            }),
    );
    Ok(())
}

fn new_finder<const D: usize>(
    strategy: Option<Strategy>,
    pair_limit: usize,
) -> Box<NeighbourFinder<D>> {
    let finder = strategy.map(|strategy| NeighbourFinder::new(strategy.build()));
    Box::new(finder.unwrap_or_default().with_pair_limit(pair_limit))
}

export! {
    /// Makes a finder of neighbours. Free it with marbles_neighbour_finder_free.
    fn marbles_neighbour_finder_new(settings: &MarblesFinderSettings, made: Out<'_, Option<Box<MarblesNeighbourFinder>>>) {
        // SAFETY: the header asks for a C string, or null.
        let strategy = unsafe { settings.check() }?;
        let finder = match settings.dimensions {
            2 => Finder::Flat(new_finder(strategy, settings.pair_limit)),
            _ => Finder::Solid(new_finder(strategy, settings.pair_limit)),
        };
        made.set(Some(Box::new(MarblesNeighbourFinder { finder, sorted: settings.sorted, found: Vec::new() })))
    }

    /// Frees a finder of neighbours. Null is allowed.
    fn marbles_neighbour_finder_free(finder: Option<Box<MarblesNeighbourFinder>>) -> () {
        drop(finder);
    }

    /// Finds the spheres that are no more than `tolerance` apart: those within `first` if `second` is
    /// null, and otherwise one from each. Every periodic image counts, a body's own too.
    fn marbles_neighbour_finder_find(
        finder: &mut MarblesNeighbourFinder, first: &MarblesSpheres, second: Option<&MarblesSpheres>, tolerance: f64,
        cell: &MarblesCell, neighbours: Out<'_, MarblesNeighbours>
    ) {
        let MarblesNeighbourFinder { finder, sorted, found } = finder;
        let dimensions = if matches!(finder, Finder::Flat(_)) { 2 } else { 3 };
        // SAFETY: the header asks for `count` centres and radii in each.
        let sets = unsafe { (first.read(dimensions)?, second.map(|set| set.read(dimensions)).transpose()?) };
        match finder {
            Finder::Flat(finder) => search(finder, sets, tolerance, cell, *sorted, found),
            Finder::Solid(finder) => search(finder, sets, tolerance, cell, *sorted, found),
        }?;
        neighbours.set(MarblesNeighbours { items: found.as_ptr(), count: found.len() })
    }
}
