//! Tables of bodies, frame by frame.

use std::collections::{HashMap, HashSet};

use super::cells::{Cells, Separator};
use super::error::{Error, Result, quote};
use super::frame::Frame;
use super::header::{self, comment, fits, is_marked_row};
use super::options::ReadOptions;
use super::rows::{MAX_BODIES, RowReader};
use super::text::Lines;

/// First cells that mark a spreadsheet's footer, whose numbers are no body.
const SUMMARIES: [&str; 6] = ["total", "totals", "sum", "subtotal", "mean", "average"];

/// How many lines one quoted cell may span.
const MAX_CELL_LINES: u64 = 100;

const MAX_GATHERED_FRAMES: usize = 1_000_000;

pub(super) struct Table {
    lines: Lines,
    cells: Cells,
    rows: RowReader,
    /// The line on which the row in `cells` starts; none past the last row.
    row_line: Option<u64>,
    /// The value in the `frame` column of the row in `cells`.
    label: Option<f64>,
    labels_seen: HashSet<u64>,
    /// The first row so far whose frame has appeared before, apart from it, and that frame.
    stray: Option<(u64, f64)>,
    saw_marked_row: bool,
    started: bool,
}

impl Table {
    pub(super) fn new(mut lines: Lines, options: &ReadOptions) -> Result<Self> {
        let (layout, separator) = header::find(&mut lines, options)?;
        let mut table = Self {
            lines,
            cells: Cells::new(separator),
            rows: RowReader::new(layout, options),
            row_line: None,
            label: None,
            labels_seen: HashSet::new(),
            stray: None,
            saw_marked_row: false,
            started: false,
        };
        table.next_row()?;
        Ok(table)
    }

    pub(super) fn next_frame(&mut self, warnings: &mut Vec<String>) -> Result<Option<Frame>> {
        if std::mem::replace(&mut self.started, true) && self.row_line.is_none() {
            return Ok(None);
        }
        let (mut frame, label) = (self.rows.empty_frame(), self.label);
        while let Some(line) = self.row_line.filter(|_| self.label == label) {
            let pushed = self.rows.push(&self.cells, line, &mut frame);
            pushed.map_err(|cause| Error::at(self.lines.path(), line, cause))?;
            self.next_row()?;
        }
        self.check_together()?;
        self.finish(warnings)?;
        Ok(Some(frame))
    }

    /// Whether the rows of some frame lie apart, as in a table sorted by track. It reads on to find out.
    pub(super) fn is_interleaved(&mut self) -> Result<bool> {
        while self.label.is_some() && self.row_line.is_some() && self.stray.is_none() {
            self.next_row()?;
        }
        Ok(self.stray.is_some())
    }

    /// All the frames of an interleaved table, in the order of their numbers.
    pub(super) fn gather_frames(&mut self, warnings: &mut Vec<String>) -> Result<Vec<Frame>> {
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
            self.rows.push(&self.cells, line, frame).map_err(fault)?;
            rows += 1;
            self.next_row()?;
        }
        self.finish(warnings)?;
        let mut frames: Vec<(u64, Frame)> = frames.into_iter().collect();
        frames.sort_by(|a, b| f64::from_bits(a.0).total_cmp(&f64::from_bits(b.0)));
        Ok(frames.into_iter().map(|(_, frame)| frame).collect())
    }

    fn check_together(&self) -> Result<()> {
        self.stray.map_or(Ok(()), |(line, label)| {
            let cause = format!("frame {label} appears again after other frames: sort the rows by their frame, or give a file and not a pipe");
            Err(Error::at(self.lines.path(), line, cause))
        })
    }

    fn finish(&mut self, warnings: &mut Vec<String>) -> Result<()> {
        // Semicolons separate cells just where commas are decimal marks.
        if self.cells.separator() != Separator::Semicolon {
            self.rows
                .numbers
                .check_commas()
                .map_err(|cause| Error::new(self.lines.path(), cause))?;
        }
        warnings.append(&mut self.rows.layout.warnings);
        Ok(())
    }

    /// Makes sure that no later row belongs to a frame that has been read.
    pub(super) fn check_rest(&mut self) -> Result<()> {
        self.is_interleaved()?;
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

    /// Cuts the row that starts on the current line into cells; false if the line holds none.
    fn split(&mut self) -> Result<bool> {
        let (layout, line) = (&mut self.rows.layout, self.lines.number());
        self.cells.split(self.lines.text());
        if let Some(text) = comment(self.lines.text()) {
            if !is_marked_row(&self.cells, &layout.names) {
                self.cells.split(text);
                if self.cells.len() < layout.names.len() || !layout.is_header(&self.cells) {
                    return Ok(false);
                }
            } else if !std::mem::replace(&mut self.saw_marked_row, true) {
                layout.warnings.push(format!("line {line} starts with # but is read as a row; in a comment, put a space after the #"));
            }
        }
        while self.cells.is_open() {
            if self.lines.number() - line == MAX_CELL_LINES || !self.lines.advance()? {
                return Err(Error::at(
                    self.lines.path(),
                    line,
                    "a quote is opened and not closed",
                ));
            }
            self.cells.extend(self.lines.text());
        }
        match (self.cells.filled() > 0, layout.is_header(&self.cells), layout.key) {
            (true, true, None) => Err(self.lines.error(
                "the header appears again: remove it, or add a frame column if these are the frames of a recording",
            )),
            (filled, is_header, _) => Ok(filled && !is_header),
        }
    }

    fn check_row(&mut self) -> std::result::Result<(), String> {
        let (first, names) = (self.cells.get(0), &self.rows.layout.names);
        if SUMMARIES
            .iter()
            .any(|summary| first.trim_end_matches(':').eq_ignore_ascii_case(summary))
        {
            return Err(format!(
                "the row {} sums up the table and is no body: remove it",
                quote(first)
            ));
        }
        if !fits(&self.cells, names) {
            let hint = match self.cells.len() < names.len() {
                true if !self.lines.is_terminated() => "; the file seems to be cut off",
                false if self.cells.separator() == Separator::Comma => {
                    "; a decimal comma needs quotes around it, or semicolons between the cells"
                }
                _ => "",
            };
            let (found, listed) = (self.cells.len(), quote(&names.join(", ")));
            return Err(format!(
                "the row has {found} values for the {} columns {listed}{hint}",
                names.len()
            ));
        }
        let label = self.rows.key(&self.cells)?;
        let before = std::mem::replace(&mut self.label, label);
        if let Some(label) = label
            .filter(|&label| before != Some(label) && !self.labels_seen.insert(label.to_bits()))
        {
            self.stray.get_or_insert((self.lines.number(), label));
        }
        Ok(())
    }
}
