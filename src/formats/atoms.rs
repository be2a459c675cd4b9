//! A counted block of rows, as LAMMPS and XYZ files have them.

use std::collections::HashMap;

use super::error::{Error, Parsed, Result, quote};
use super::frame::Frame;
use super::number::Numbers;
use super::rows::{MAX_BODIES, RowReader};
use super::text::Lines;
use super::values::{Separator, Values};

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

/// Tells whether a last row with no line end has lost digits.
#[derive(Default)]
pub(super) struct Ending {
    /// The most characters from the point on in the last value of a row. A row with fewer is cut off.
    decimals: usize,
}

impl Ending {
    /// For rows whose writer always ends its lines.
    pub(super) const REQUIRED: Self = Self {
        decimals: usize::MAX,
    };

    /// Checks the current line, whose last value is `last`.
    pub(super) fn check(&mut self, lines: &Lines, last: &str) -> Result<()> {
        let decimals = last.bytes().skip_while(|&byte| byte != b'.').count();
        self.decimals = self.decimals.max(decimals);
        if decimals < self.decimals && !lines.is_terminated() && lines.text().ends_with(last) {
            return Err(lines.error(format!(
                "the last line has no line end, so its last value, {}, may be cut off; if it is whole, end the line",
                quote(last)
            )));
        }
        Ok(())
    }
}

/// The type or the species of each row.
#[derive(Default)]
pub(super) struct Kinds {
    numbers: HashMap<String, u32>,
    rows: Vec<u32>,
}

impl Kinds {
    pub(super) fn push(&mut self, name: &str) {
        let (known, next) = (self.numbers.get(name).copied(), self.numbers.len() as u32);
        self.rows.push(known.unwrap_or(next));
        if known.is_none() {
            self.numbers.insert(name.to_owned(), next);
        }
    }

    /// Each row's mass, or NaN where its kind has none.
    pub(super) fn masses(&self, mass_of: impl Fn(&str) -> Option<f64>) -> Vec<f32> {
        let mut masses = vec![f32::NAN; self.numbers.len()];
        for (name, &number) in &self.numbers {
            masses[number as usize] = mass_of(name).map_or(f32::NAN, |mass| mass as f32);
        }
        self.rows.iter().map(|&row| masses[row as usize]).collect()
    }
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
    /// None if nothing depends on a row's last value.
    pub(super) ending: Option<Ending>,
}

impl Block {
    /// Leaves `lines` before whatever follows. `also` reads what only this format has in a row.
    pub(super) fn read(
        mut self,
        lines: &mut Lines,
        mut rows: RowReader,
        mut also: impl FnMut(&Values) -> Parsed<()>,
    ) -> Result<Frame> {
        let (mut frame, count) = (rows.empty_frame(), self.count);
        let (mut values, width) = (Values::new(Separator::Space), rows.layout.names.len());
        while lines.advance_past_blanks()? {
            let text = (self.content)(lines.text());
            if text.is_empty() {
                continue;
            } else if (self.ends)(text) {
                lines.put_back();
                break;
            } else if frame.len() == count {
                // What is left of a later frame's first line is that frame's fault.
                if !lines.is_terminated() && "ITEM:".starts_with(text) {
                    lines.put_back();
                    break;
                }
                return Err(
                    lines.error(format!("the frame claims {count} atoms, but has more rows"))
                );
            }
            values.split(text);
            if !(self.fits)(values.len(), width) {
                let hint = if lines.is_terminated() {
                    ""
                } else {
                    "; the file is cut off"
                };
                return Err(lines.error(format!(
                    "the row has {} values for {width} columns, {}{hint}",
                    values.len(),
                    quote(&rows.layout.names.join(" "))
                )));
            }
            if let Some(ending) = &mut self.ending {
                ending.check(lines, values.get(values.len().saturating_sub(1)))?;
            }
            let mut read = || {
                frame.ids.extend(rows.key(&values)?.map(f64::to_bits));
                rows.push(&values, lines.number(), &mut frame)?;
                also(&values)
            };
            read().map_err(|cause| lines.error(cause))?;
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
        check_ids(lines, &mut frame)?;
        Ok(frame)
    }
}

/// LAMMPS writes 0 for every id when it keeps none.
fn check_ids(lines: &Lines, frame: &mut Frame) -> Result<()> {
    if frame.ids.iter().all(|&id| id == 0) {
        frame.ids.clear();
    }
    let mut sorted = frame.ids.clone();
    sorted.sort_unstable();
    let Some(&[id, _]) = sorted.windows(2).find(|two| two[0] == two[1]) else {
        return Ok(());
    };
    let rows = frame.ids.iter().zip(&frame.lines);
    let places: Vec<u64> = rows.filter(|row| *row.0 == id).map(|row| *row.1).collect();
    let cause = format!("id {} is already on line {}", f64::from_bits(id), places[0]);
    Err(Error::at(lines.path(), places[1], cause))
}
