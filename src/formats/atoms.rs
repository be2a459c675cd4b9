//! A counted block of rows, as LAMMPS and XYZ files have them.

use super::cells::{Cells, Separator};
use super::error::{Error, Parsed, Result, quote};
use super::frame::Frame;
use super::number::Numbers;
use super::rows::{MAX_BODIES, RowReader};
use super::text::Lines;

/// The number of atoms that a file claims. No memory is set aside on the strength of it.
pub(super) fn count(text: &str) -> Parsed<usize> {
    match text.parse::<u128>() {
        Ok(count) if count <= MAX_BODIES as u128 => Ok(count as usize),
        Ok(count) => Err(format!(
            "the frame claims {count} atoms, more than the limit of {MAX_BODIES}"
        )),
        Err(_) => Err(format!(
            "the number of atoms is {}, which is not a whole number from 0 up",
            quote(text)
        )),
    }
}

/// The numbers of some words, or the first that is none.
pub(super) fn numbers<'a>(words: impl IntoIterator<Item = &'a str>) -> Parsed<Vec<f64>> {
    words
        .into_iter()
        .map(|word| Numbers::default().parse(word))
        .collect()
}

/// How one format writes its rows.
pub(super) struct Block {
    pub(super) count: usize,
    /// Whether a row may have this many values, given that many columns.
    pub(super) fits: fn(usize, usize) -> bool,
    /// Whether a line opens whatever follows the rows.
    pub(super) ends: fn(&str) -> bool,
    /// A line without its comment.
    pub(super) content: fn(&str) -> &str,
}

impl Block {
    /// Leaves `lines` before whatever follows.
    pub(super) fn read(
        &self,
        lines: &mut Lines,
        mut rows: RowReader,
        warnings: &mut Vec<String>,
    ) -> Result<Frame> {
        let (mut frame, count) = (rows.empty_frame(), self.count);
        let (mut cells, width) = (Cells::new(Separator::Space), rows.layout.names.len());
        while lines.advance_past_blanks()? {
            let text = (self.content)(lines.text());
            if text.is_empty() {
                continue;
            } else if (self.ends)(text) {
                lines.put_back();
                break;
            } else if frame.len() == count {
                return Err(
                    lines.error(format!("the frame claims {count} atoms, but has more rows"))
                );
            }
            cells.split(text);
            if !(self.fits)(cells.len(), width) {
                let hint = if lines.is_terminated() {
                    ""
                } else {
                    "; the file is cut off"
                };
                return Err(lines.error(format!(
                    "the row has {} values for {width} columns{hint}",
                    cells.len()
                )));
            }
            if !lines.is_terminated() {
                warnings.push(
                    "the last line has no line end, so its last value may be cut off".to_owned(),
                );
            }
            let id = rows.key(&cells).map_err(|cause| lines.error(cause))?;
            frame.ids.extend(id.map(f64::to_bits));
            rows.push(&cells, lines.number(), &mut frame)
                .map_err(|cause| lines.error(cause))?;
        }
        if frame.len() < count {
            return Err(lines.error(format!(
                "the frame claims {count} atoms, but is cut off after {}",
                frame.len()
            )));
        }
        rows.numbers
            .check_commas()
            .map_err(|cause| Error::new(lines.path(), cause))?;
        warnings.append(&mut rows.layout.warnings);
        check_ids(lines, &mut frame)?;
        Ok(frame)
    }
}

/// LAMMPS writes 0 for every id when it keeps none.
fn check_ids(lines: &Lines, frame: &mut Frame) -> Result<()> {
    if frame.ids.iter().all(|&id| id == 0) {
        frame.ids.clear();
    }
    let mut ids: Vec<(u64, u64)> = frame
        .ids
        .iter()
        .copied()
        .zip(frame.lines.iter().copied())
        .collect();
    ids.sort_unstable();
    match ids.windows(2).find(|two| two[0].0 == two[1].0) {
        Some(&[(id, first), (_, second)]) => Err(Error::at(
            lines.path(),
            second,
            format!("id {} is already on line {first}", f64::from_bits(id)),
        )),
        _ => Ok(()),
    }
}
