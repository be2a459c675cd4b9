//! Which periodic images a search needs. The choice lasts while the bodies stay near their places,
//! so that the broad phase sees the same rows in every frame, and can use the last.

use std::array::from_fn;
use std::ops::Range;

use super::answer::Neighbour;
use super::bodies::{Bodies, Body};
use super::cell::Cell;
use crate::broad::{Error, Fault};

/// In cells. Shifts are sums of three such numbers, and must fit an `i32`.
const FARTHEST: f64 = 1e8;
/// In cells. The home cell lies no further out, so that `f32` holds its fractions well.
const NEAR: f64 = 16.0;
/// How far a body may stray, in edges, summed over the axes. It adds twice that share of images.
const SKIN: f64 = 0.025;
/// Beyond this many images for each body, and the floor below, the input is taken to be a mistake.
const MOST_A_BODY: usize = 16;
const MOST_AT_LEAST: usize = 10_000_000;

#[derive(Clone, Copy)]
pub(super) struct Image<const D: usize> {
    pub row: u32,
    /// From the body's place in the home cell.
    pub shift: [i32; D],
}

/// The least and greatest fractions of each edge.
type Span<const D: usize> = [[f32; 2]; D];

#[derive(Default)]
pub(super) struct Images<const D: usize> {
    /// For each body, the shift that brings it to the home cell. It is empty in open space.
    homes: Vec<[i32; D]>,
    /// Whether that is no shift; empty if none is. Far more of these fit the cache.
    at_home: Vec<bool>,
    /// For each body, where it may lie there until the images are chosen anew.
    spans: Vec<Span<D>>,
    /// What the choice was made for: the periodic edges and the first set.
    chosen_for: Option<([bool; D], Option<usize>)>,
    /// The rows that every search holds: all of one set, or the smaller of two.
    pub residents: Range<usize>,
    /// What those are searched against.
    pub visitors: Vec<Image<D>>,
}

impl<const D: usize> Images<D> {
    #[inline]
    pub(super) fn home(&self, row: u32) -> [i32; D] {
        match self.at_home.get(row as usize) {
            Some(false) => self.homes[row as usize],
            _ => [0; D],
        }
    }

    /// What a row of a search holds, if its visitors start at `batch`.
    #[inline]
    pub(super) fn at(&self, slot: u32, batch: usize) -> Image<D> {
        match (slot as usize).checked_sub(self.residents.len()) {
            Some(visitor) => self.visitors[batch + visitor],
            None => Image {
                row: self.residents.start as u32 + slot,
                shift: [0; D],
            },
        }
    }

    /// Whether two rows of a search, in order, hold residents that were not moved.
    #[inline]
    pub(super) fn are_as_given(&self, [a, b]: [u32; 2]) -> bool {
        (b as usize) < self.residents.len()
            && (self.at_home.is_empty() || self.at_home[a as usize] & self.at_home[b as usize])
    }

    /// The bodies in two rows of a search, with both sets counted as one.
    #[inline(always)]
    pub(super) fn pair(&self, slots: [u32; 2], batch: usize) -> Neighbour<D> {
        let (a, b) = (self.at(slots[0], batch), self.at(slots[1], batch));
        let (homes, sign) = (
            [self.home(a.row), self.home(b.row)],
            if a.row > b.row { -1 } else { 1 },
        );
        Neighbour {
            i: a.row.min(b.row),
            j: a.row.max(b.row),
            shift: from_fn(|edge| sign * (b.shift[edge] + homes[1][edge] - homes[0][edge])),
        }
    }

    pub(super) fn update(&mut self, bodies: &Bodies<D>, cell: &Cell<D>) -> Result<(), Error> {
        let (len, wanted) = (bodies.all.len(), Some((cell.periodic(), bodies.first_set)));
        self.residents = match bodies.first_set {
            Some(first) if 2 * first <= len => 0..first,
            Some(first) => first..len,
            None => 0..len,
        };
        let is_open = cell.periodic() == [false; D];
        let kept = self.chosen_for.take() == wanted && self.spans.len() == len;
        if is_open {
            self.homes.clear();
            self.spans.clear();
            self.visitors.clear();
            let others = (0..len).filter(|row| !self.residents.contains(row));
            self.visitors.extend(others.map(|row| Image {
                row: row as u32,
                shift: [0; D],
            }));
        } else if !(kept && self.follow(bodies, cell)?) {
            self.place(bodies, cell)?;
            self.choose(bodies.first_set.is_some(), cell.periodic())?;
        }
        self.at_home.clear();
        if self
            .homes
            .as_flattened()
            .iter()
            .fold(0, |any, part| any | part)
            != 0
        {
            self.at_home
                .extend(self.homes.iter().map(|&home| home == [0; D]));
        }
        self.chosen_for = wanted;
        Ok(())
    }

    /// Brings each body back beside its last place, even if its coordinates were wrapped since.
    /// Gives whether all are still within their spans.
    fn follow(&mut self, bodies: &Bodies<D>, cell: &Cell<D>) -> Result<bool, Error> {
        for (row, (home, span)) in self.homes.iter_mut().zip(&self.spans).enumerate() {
            let within = |now: [[f64; 2]; D]| {
                (0..D).fold(true, |all, edge| {
                    all & (now[edge][0] >= span[edge][0].into())
                        & (now[edge][1] <= span[edge][1].into())
                })
            };
            if !within(extent(bodies, row, *home, cell)) {
                *home = home_of(
                    bodies,
                    row,
                    span.map(|[low, high]| f64::from(low + high) / 2.0),
                    cell,
                )?;
                if !within(extent(bodies, row, *home, cell)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn place(&mut self, bodies: &Bodies<D>, cell: &Cell<D>) -> Result<(), Error> {
        let skin = SKIN / D as f64;
        self.homes.clear();
        self.spans.clear();
        // Bodies that were wrapped into a cell, wherever it starts, then need no shift.
        let widen = |ends: [[f64; 2]; D], body: &Body<D>| {
            let fractions = cell.fractions(body.center);
            from_fn(|edge| {
                let ([low, high], at) = (ends[edge], fractions[edge]);
                [
                    if at < low { at } else { low },
                    if at > high { at } else { high },
                ]
            })
        };
        let ends = bodies.all.iter().fold([[f64::MAX, f64::MIN]; D], widen);
        let middle = ends.map(|[low, high]| {
            if high - low < 2.0 && high.abs() < NEAR {
                (low + high) / 2.0
            } else {
                0.5
            }
        });
        for row in 0..bodies.all.len() {
            let home = home_of(bodies, row, middle, cell)?;
            let widened = |[low, high]: [f64; 2]| [(low - skin) as f32, (high + skin) as f32];
            self.spans
                .push(extent(bodies, row, home, cell).map(widened));
            self.homes.push(home);
        }
        Ok(())
    }

    /// Lists the images that reach a resident's span. Within one set, a shift and its opposite
    /// give the same pairs, so only the positive one is taken.
    fn choose(&mut self, two_sets: bool, periodic: [bool; D]) -> Result<(), Error> {
        let join = |all: Span<D>, one: &Span<D>| {
            from_fn(|edge| {
                [
                    all[edge][0].min(one[edge][0]),
                    all[edge][1].max(one[edge][1]),
                ]
            })
        };
        let hull = self.spans[self.residents.clone()]
            .iter()
            .fold([[f32::MAX, f32::MIN]; D], join);
        let shifts = |span: &Span<D>| -> [[f64; 2]; D] {
            let gap = |from: f32, to: f32| f64::from(to) - f64::from(from);
            from_fn(|edge| match periodic[edge] {
                // The margin covers the error of the fractions in a very oblique cell.
                true => [
                    (gap(span[edge][1], hull[edge][0]) - 1e-4).ceil(),
                    (gap(span[edge][0], hull[edge][1]) + 1e-4).floor(),
                ],
                false => [0.0; 2],
            })
        };
        let count = |shifts: &[[f64; 2]; D]| {
            shifts
                .iter()
                .map(|[low, high]| (high - low + 1.0).max(0.0))
                .product::<f64>()
        };
        let reaches_across = |span: &Span<D>| {
            (0..D).any(|edge| {
                periodic[edge]
                    & ((span[edge][0] + 0.99 <= hull[edge][1])
                        | (span[edge][1] - 0.99 >= hull[edge][0]))
            })
        };
        let is_visitor = |&(row, span): &(usize, &Span<D>)| {
            if two_sets {
                !self.residents.contains(&row)
            } else {
                reaches_across(span)
            }
        };
        let visitors = self
            .spans
            .iter()
            .enumerate()
            .filter(is_visitor)
            .map(|(row, span)| (row as u32, shifts(span)));
        let limit = MOST_AT_LEAST.max(MOST_A_BODY * self.spans.len());
        if visitors
            .clone()
            .map(|(_, shifts)| count(&shifts))
            .sum::<f64>()
            > limit as f64
        {
            return Err(Error::TooManyImages { limit });
        }
        self.visitors.clear();
        for (row, shifts) in visitors {
            for mut index in 0..count(&shifts) as i32 {
                let shift = shifts.map(|[low, high]| {
                    let choices = (high - low) as i32 + 1;
                    let shift = low as i32 + index % choices;
                    index /= choices;
                    shift
                });
                if two_sets || shift > [0; D] {
                    self.visitors.push(Image { row, shift });
                }
            }
        }
        Ok(())
    }
}

/// The shift that brings a body nearest to these fractions of the cell.
#[inline(always)]
fn home_of<const D: usize>(
    bodies: &Bodies<D>,
    row: usize,
    near: [f64; D],
    cell: &Cell<D>,
) -> Result<[i32; D], Error> {
    let (fractions, periodic) = (cell.fractions(bodies.all[row].center), cell.periodic());
    if !fractions.iter().all(|fraction| fraction.abs() < FARTHEST) {
        return Err(Error::InvalidRow {
            row,
            fault: Fault::TooFar,
        });
    }
    Ok(from_fn(|edge| {
        let gap = near[edge] - fractions[edge];
        if periodic[edge] {
            (gap + 0.5_f64.copysign(gap)) as i32
        } else {
            0
        }
    }))
}

/// The fractions that a body's box covers, after a shift.
#[inline(always)]
fn extent<const D: usize>(
    bodies: &Bodies<D>,
    row: usize,
    shift: [i32; D],
    cell: &Cell<D>,
) -> [[f64; 2]; D] {
    let middle = cell.fractions(cell.moved(bodies.all[row].center, shift));
    let reach = cell.reaches(bodies.half_widths(row));
    from_fn(|edge| [middle[edge] - reach[edge], middle[edge] + reach[edge]])
}
