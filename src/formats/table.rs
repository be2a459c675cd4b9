//! Tables of bodies, frame by frame.

use std::collections::HashMap;

use super::error::{Error, Parsed, Result, quote};
use super::frame::Frame;
use super::header::{self, comment, fits, is_marked_row, is_spreadsheet_error};
use super::options::ReadOptions;
use super::rows::{MAX_BODIES, RowReader, too_many_bodies};
use super::text::Lines;
use super::values::{Separator, Values};

/// First values that mark a spreadsheet's footer, whose numbers are no body.
const SUMMARIES: [&str; 6] = ["total", "totals", "sum", "subtotal", "mean", "average"];

/// How many lines one quoted value may span.
const MAX_VALUE_LINES: u64 = 100;

const MAX_GATHERED_FRAMES: usize = 1_000_000;

pub(super) struct Table {
    lines: Lines,
    values: Values,
    rows: RowReader,
    /// The line on which the row in `values` starts; none past the last row.
    row_line: Option<u64>,
    /// The value in the `frame` column of the row in `values`.
    label: Option<f64>,
    /// The first row so far that follows one of a later frame, and its own frame.
    stray: Option<(u64, f64)>,
    /// The least that the next row's index may be, if the rows start with one that has no name.
    least_index: Option<u64>,
    /// The line of the first row, and whether that starts with `#`.
    first_row: Option<(u64, bool)>,
    started: bool,
}

impl Table {
    pub(super) fn new(mut lines: Lines, options: &ReadOptions) -> Result<Self> {
        let form = header::find(&mut lines, options)?;
        let mut table = Self {
            lines,
            values: Values::new(form.separator),
            rows: RowReader::new(form.layout, None),
            row_line: None,
            label: None,
            stray: None,
            least_index: form.is_indexed.then_some(0),
            first_row: None,
            started: false,
        };
        table.next_row()?;
        Ok(table)
    }

    pub(super) fn next_frame(&mut self) -> Result<Option<Frame>> {
        if std::mem::replace(&mut self.started, true) && self.row_line.is_none() {
            return Ok(None);
        }
        let (mut frame, label) = (self.rows.empty_frame(), self.label);
        while let Some(line) = self.row_line.filter(|_| self.label == label) {
            let pushed = self.rows.push(&self.values, line, &mut frame);
            pushed.map_err(|cause| Error::at(self.lines.path(), line, cause))?;
            self.next_row()?;
        }
        self.check_together()?;
        self.finish()?;
        Ok(Some(frame))
    }

    /// Whether the frames are out of order, as in a table sorted by track. It reads on to find out,
    /// and refuses one frame of too many rows before any is parsed.
    pub(super) fn look_ahead(&mut self) -> Result<bool> {
        let least_bytes = (MAX_BODIES * "0 0\n".len()) as u64;
        if self.label.is_none() && self.lines.size.is_some_and(|size| size > least_bytes) {
            let mut rows = 1;
            while rows <= MAX_BODIES && self.lines.advance_past_blanks()? {
                let text = self.lines.text();
                rows += usize::from(
                    comment(text).is_none() && text.contains(|c: char| c.is_ascii_digit()),
                );
            }
            if rows > MAX_BODIES {
                return Err(self.lines.error(too_many_bodies()));
            }
        }
        while self.label.is_some() && self.row_line.is_some() && self.stray.is_none() {
            self.next_row()?;
        }
        Ok(self.stray.is_some())
    }

    /// All the frames of an interleaved table, in the order of their numbers.
    pub(super) fn gather_frames(&mut self) -> Result<Vec<Frame>> {
        let (mut frames, mut rows): (HashMap<u64, Frame>, usize) = Default::default();
        while let Some((line, label)) = self.row_line.zip(self.label) {
            let fault = |cause| Error::at(self.lines.path(), line, cause);
            if rows == MAX_BODIES || frames.len() == MAX_GATHERED_FRAMES {
                return Err(fault(format!(
                    "interleaved frames are held at once, up to the limit of {MAX_BODIES} rows and \
                     {MAX_GATHERED_FRAMES} frames: sort the rows by their frame"
                )));
            }
            let frame = frames
                .entry(label.to_bits())
                .or_insert_with(|| self.rows.empty_frame());
            self.rows.push(&self.values, line, frame).map_err(fault)?;
            rows += 1;
            self.next_row()?;
        }
        self.finish()?;
        let mut frames: Vec<(u64, Frame)> = frames.into_iter().collect();
        frames.sort_by(|a, b| f64::from_bits(a.0).total_cmp(&f64::from_bits(b.0)));
        Ok(frames.into_iter().map(|(_, frame)| frame).collect())
    }

    fn check_together(&self) -> Result<()> {
        self.stray.map_or(Ok(()), |(line, label)| {
            let cause = format!("frame {label} comes after a later one: sort the rows by their frame, or give a file and not a pipe");
            Err(Error::at(self.lines.path(), line, cause))
        })
    }

    fn finish(&self) -> Result<()> {
        // Semicolons separate values just where commas are decimal marks.
        if self.values.separator() != Separator::Semicolon {
            self.rows
                .numbers
                .check_commas()
                .map_err(|cause| Error::new(self.lines.path(), cause))?;
        }
        Ok(())
    }

    /// Makes sure that no later row belongs to a frame that has been read.
    pub(super) fn check_rest(&mut self) -> Result<()> {
        self.look_ahead()?;
        self.check_together()
    }

    fn next_row(&mut self) -> Result<()> {
        self.row_line = None;
        while self.lines.advance_past_blanks()? {
            let line = self.lines.number();
            if self.split()? {
                self.check_row()
                    .map_err(|cause| Error::at(self.lines.path(), line, cause))?;
                self.row_line = Some(line);
                break;
            }
        }
        Ok(())
    }

    /// Cuts the row that starts on the current line into values; false if the line holds none.
    fn split(&mut self) -> Result<bool> {
        let (layout, line) = (&self.rows.layout, self.lines.number());
        self.values.split(self.lines.text());
        let mut is_marked = false;
        if let Some(text) = comment(self.lines.text()) {
            is_marked = is_marked_row(&self.values, &layout.names);
            if !is_marked {
                self.values.split(text);
                if self.values.len() < layout.names.len() || !layout.is_header(&self.values) {
                    return Ok(false);
                }
            }
        }
        while self.values.is_open() {
            if self.lines.number() - line == MAX_VALUE_LINES || !self.lines.advance()? {
                return Err(Error::at(
                    self.lines.path(),
                    line,
                    "a quote is opened and not closed",
                ));
            }
            self.values.extend(self.lines.text());
        }
        match (self.values.filled() > 0, layout.is_header(&self.values), layout.key) {
            (true, true, None) => Err(self.lines.error(
                "the header appears again: remove it, or add a frame column if these are the frames of a recording",
            )),
            (true, false, _) if is_marked && is_spreadsheet_error(self.values.get(0)) => Ok(true),
            (true, false, _) => self.check_mark(line, is_marked).map(|()| true),
            _ => Ok(false),
        }
    }

    /// A `#` before every row is part of a label. Before some of them, it may as well comment them out.
    fn check_mark(&mut self, line: u64, is_marked: bool) -> Result<()> {
        match *self.first_row.get_or_insert((line, is_marked)) {
            (_, first_is_marked) if first_is_marked == is_marked => Ok(()),
            (first, _) => Err(Error::at(
                self.lines.path(),
                if is_marked { line } else { first },
                "this starts with # and may be a row or a comment: put a space after the # of a comment, \
                 or quotes around a label",
            )),
        }
    }

    fn check_row(&mut self) -> Parsed<()> {
        let (first, names) = (self.values.get(0), &self.rows.layout.names);
        if first.starts_with(char::is_alphabetic)
            && SUMMARIES
                .iter()
                .any(|summary| first.trim_end_matches(':').eq_ignore_ascii_case(summary))
        {
            return Err(format!(
                "the row {} sums up the table and is no body: remove it",
                quote(first)
            ));
        }
        if !fits(&self.values, names) {
            let hint = match self.values.len() < names.len() {
                true if !self.lines.is_terminated() => "; the file seems to be cut off",
                false if self.values.separator() == Separator::Comma => {
                    "; a decimal comma needs quotes around it, or semicolons between the values"
                }
                _ => "",
            };
            let (found, listed) = (self.values.len(), quote(&names.join(", ")));
            return Err(format!(
                "the row has {found} values for the {} columns {listed}{hint}",
                names.len()
            ));
        }
        if let Some(least) = &mut self.least_index {
            let index = first.parse::<u64>().ok().filter(|index| index >= least);
            *least = index.ok_or(
                "the rows have one more value than the header has names, and the first does not count up as \
                 an index would: name the columns with --columns",
            )?.saturating_add(1);
        }
        let label = self.rows.key(&self.values)?;
        let before = std::mem::replace(&mut self.label, label);
        if let Some(label) = label.filter(|_| label < before) {
            self.stray.get_or_insert((self.lines.number(), label));
        }
        Ok(())
    }
}
