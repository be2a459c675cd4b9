//! The pairs of a frame, decided by the file's own numbers.

use super::cell::Space;
use super::error::Parsed;
use super::frame::Frame;
use super::options::Wrap;
use crate::broad::{self, Cell, NeighbourFinder, Neighbours};

/// What counts as a pair.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// Whether circles and spheres stand for their boxes.
    pub(crate) as_boxes: bool,
    pub(crate) tolerance: f64,
}

impl Touch {
    /// Searches the [`Frame::rows`] of circles or spheres if they are `round`, or else of boxes.
    pub(crate) fn find<'a, const D: usize>(
        self,
        finder: &'a mut NeighbourFinder<D>,
        rows: impl Iterator<Item = [[f64; D]; 2]>,
        round: bool,
        cell: &Cell<D>,
    ) -> Result<Neighbours<'a, D>, broad::Error> {
        if round && !self.as_boxes {
            let spheres = rows.map(|[center, radius]| (center, radius[0]));
            return finder.find(spheres, self.tolerance, cell);
        }
        let boxes = rows.map(|row| corners(row, round).into());
        finder.find_boxes::<f64>(boxes, self.tolerance, cell)
    }

    /// Fails if the file does not say whether its cell is periodic, nor does the user, and it matters.
    pub(crate) fn check_sides(self, frame: &Frame, wrap: &Wrap) -> Parsed<()> {
        if *wrap != Wrap::AsStated || frame.cell.is_none_or(|cell| cell.periodic.is_some()) {
            return Ok(());
        }
        let counts = frame
            .space(&Wrap::ALWAYS)
            .and_then(|space| match space.axes.len() {
                2 => self.count::<2>(frame, &space),
                _ => self.count::<3>(frame, &space),
            });
        let choice = match counts {
            Ok([wrapped, open]) if wrapped == open => return Ok(()),
            Ok([wrapped, open]) => {
                format!("there are {wrapped} pairs with --wrap, and {open} with --no-wrap")
            }
            Err(cause) => format!("give --no-wrap, or mend what stops --wrap: {cause}"),
        };
        Err(format!(
            "the file does not say whether its box is periodic, and the answer depends on it: {choice}"
        ))
    }

    /// The pairs in a periodic cell, and those of them that cross no side.
    fn count<const D: usize>(self, frame: &Frame, space: &Space) -> Parsed<[usize; 2]> {
        let (mut finder, cell) = (NeighbourFinder::<D>::default(), space.cell()?);
        let found = self.find(&mut finder, frame.rows(space), frame.is_round(), &cell);
        let found = found.map_err(|error| error.to_string())?;
        let within = found.pairs().filter(|pair| pair.shift == [0; D]);
        Ok([found.pairs().len(), within.count()])
    }
}

/// The box of one of [`Frame::rows`].
#[inline]
pub(crate) fn corners<const D: usize>(row: [[f64; D]; 2], round: bool) -> [[f64; D]; 2] {
    let [center, radius] = row;
    match round {
        true => [-radius[0], radius[0]].map(|reach| center.map(|part| part + reach)),
        false => row,
    }
}
