//! A table or a dump, told apart by its content and read one frame at a time.

use std::path::{Path, PathBuf};

use super::dump::{self, Dump};
use super::error::{Error, Result};
use super::frame::Frame;
use super::layout::ReadOptions;
use super::table::Table;
use super::text::Lines;

enum Reader {
    Table(Box<Table>),
    Dump(Box<Dump>),
}

/// A file of bodies. Only the frame being read is in memory.
pub(crate) struct BodyFile {
    path: PathBuf,
    reader: Reader,
    warnings: Vec<String>,
    warnings_taken: usize,
}

impl BodyFile {
    pub(crate) fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        let mut lines = Lines::open(path)?;
        if !lines.advance_past_blanks()? {
            return Err(Error::new(path, "the file is empty"));
        }
        lines.put_back();
        let reader = match dump::item(lines.text()) {
            Some(_) => Reader::Dump(Box::new(Dump::new(lines, options))),
            None => Reader::Table(Box::new(Table::new(lines, options)?)),
        };
        Ok(Self {
            path: path.to_owned(),
            reader,
            warnings: Vec::new(),
            warnings_taken: 0,
        })
    }

    /// The first call gives a frame or an error.
    pub(crate) fn next_frame(&mut self) -> Result<Option<Frame>> {
        let mut warnings = Vec::new();
        let frame = match &mut self.reader {
            Reader::Table(table) => table.next_frame(&mut warnings)?,
            Reader::Dump(dump) => dump.next_frame(&mut warnings)?,
        };
        warnings.extend(frame.iter().flat_map(Frame::warnings));
        for warning in warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        Ok(frame)
    }

    /// The warnings that have not been taken yet. Each is given once for the whole file.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let start = std::mem::replace(&mut self.warnings_taken, self.warnings.len());
        self.warnings[start..]
            .iter()
            .map(|warning| format!("{}: {warning}", self.path.display()))
            .collect()
    }

    /// The first frame of a file, and its warnings.
    pub(crate) fn first_frame(path: &Path, options: &ReadOptions) -> Result<(Frame, Vec<String>)> {
        let mut file = Self::open(path, options)?;
        let frame = file
            .next_frame()?
            .ok_or_else(|| Error::new(path, "the file has no frame"))?;
        if let Reader::Table(table) = &mut file.reader {
            table.check_rest()?;
        }
        Ok((frame, file.take_warnings()))
    }

    /// The dimensions of a whole recording: 2 only if every frame is flat.
    pub(crate) fn dimensions(path: &Path, options: &ReadOptions) -> Result<usize> {
        let mut file = Self::open(path, options)?;
        while let Some(frame) = file.next_frame()? {
            if frame.dimensions() == frame.axes_in_file() {
                return Ok(frame.dimensions());
            }
        }
        Ok(2)
    }

    /// Whether a file starts as a dump does.
    pub(crate) fn is_dump(path: &Path) -> bool {
        Lines::open(path).is_ok_and(|mut lines| {
            lines.advance_past_blanks().is_ok() && dump::item(lines.text()).is_some()
        })
    }
}
