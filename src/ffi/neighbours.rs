//! Neighbours in double precision, in a periodic cell, within one set or between two.

use std::array::from_fn;
use std::mem::MaybeUninit;

use super::boundary::{array, check_reserved, require};
use super::finder::MarblesFinderSettings;
use super::status::{Checked, MarblesStatus, guard};
use crate::broad::{self, Cell, MAX_BODIES, NeighbourFinder, Strategy};

/// A periodic cell. All zeros is open space.
#[repr(C)]
pub struct MarblesCell {
    /// Each edge's x, y and z. In 2D, the third edge and each z are ignored.
    pub edges: [[f64; 3]; 3],
    /// Whether space repeats along each edge.
    pub periodic: [bool; 3],
    pub reserved: [u64; 4],
}

/// Circles or spheres. `centers` holds x, y (and z) of each in turn. `radii` is null for points.
#[repr(C)]
pub struct MarblesSpheres {
    pub centers: *const f64,
    pub radii: *const f64,
    pub count: usize,
}

/// Body j, moved by `shift` edges of the cell, touches body i. In 2D, each z is 0.
#[repr(C)]
pub struct MarblesNeighbour {
    pub i: u32,
    pub j: u32,
    pub shift: [i32; 3],
    /// From the centre of i to that of the image of j, and its length.
    pub vector: [f64; 3],
    pub distance: f64,
}

/// The answer of a search. It is valid until the finder is next used or freed.
#[repr(C)]
pub struct MarblesNeighbours {
    pub items: *const MarblesNeighbour,
    pub count: usize,
    pub reserved: [u64; 4],
}

/// Finds neighbours. Keep it from frame to frame; the cell may change between them.
pub struct MarblesNeighbourFinder {
    finder: Finder,
    sorted: bool,
    found: Vec<MarblesNeighbour>,
}

enum Finder {
    Flat(NeighbourFinder<2>),
    Solid(NeighbourFinder<3>),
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
    let edges = from_fn(|edge| from_fn(|axis| cell.edges[edge][axis]));
    let cell = Cell::new(edges, from_fn(|edge| cell.periodic[edge]))?;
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
                shift: from_fn(|edge| pair.shift.get(edge).copied().unwrap_or(0)),
                vector: from_fn(|axis| vector.get(axis).copied().unwrap_or(0.0)),
                distance,
            }),
    );
    Ok(())
}

fn finder<const D: usize>(
    strategy: Strategy,
    settings: &MarblesFinderSettings,
) -> NeighbourFinder<D> {
    let finder = match settings.strategy.is_null() {
        true => NeighbourFinder::default(),
        false => NeighbourFinder::new(strategy.build()),
    };
    finder.with_pair_limit(settings.pair_limit)
}

/// Makes a finder of neighbours. Free it with marbles_neighbour_finder_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_neighbour_finder_new(
    settings: Option<&MarblesFinderSettings>,
    made: Option<&mut MaybeUninit<Box<MarblesNeighbourFinder>>>,
) -> MarblesStatus {
    guard(|| {
        require!(settings, made);
        // SAFETY: the header asks for a C string, or null.
        let strategy = unsafe { settings.check() }?;
        let finder = match settings.dimensions {
            2 => Finder::Flat(finder(strategy, settings)),
            _ => Finder::Solid(finder(strategy, settings)),
        };
        made.write(Box::new(MarblesNeighbourFinder {
            finder,
            sorted: settings.sorted,
            found: Vec::new(),
        }));
        Ok(())
    })
}

/// Frees a finder of neighbours. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_neighbour_finder_free(finder: Option<Box<MarblesNeighbourFinder>>) {
    drop(finder);
}

/// Finds the spheres that are no more than `tolerance` apart: those within `first` if `second` is
/// null, and otherwise one from each. Every periodic image counts, a body's own too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_neighbour_finder_find(
    finder: Option<&mut MarblesNeighbourFinder>,
    first: Option<&MarblesSpheres>,
    second: Option<&MarblesSpheres>,
    tolerance: f64,
    cell: Option<&MarblesCell>,
    neighbours: Option<&mut MaybeUninit<MarblesNeighbours>>,
) -> MarblesStatus {
    guard(|| {
        require!(finder, first, cell, neighbours);
        check_reserved(&cell.reserved)?;
        let MarblesNeighbourFinder {
            finder,
            sorted,
            found,
        } = finder;
        let dimensions = if matches!(finder, Finder::Flat(_)) {
            2
        } else {
            3
        };
        // SAFETY: the header asks for `count` centres and radii in each.
        let sets = unsafe {
            (
                first.read(dimensions)?,
                second.map(|set| set.read(dimensions)).transpose()?,
            )
        };
        match finder {
            Finder::Flat(finder) => search(finder, sets, tolerance, cell, *sorted, found),
            Finder::Solid(finder) => search(finder, sets, tolerance, cell, *sorted, found),
        }?;
        neighbours.write(MarblesNeighbours {
            items: found.as_ptr(),
            count: found.len(),
            reserved: [0; 4],
        });
        Ok(())
    })
}
