//! A file as numbered lines of text, whatever its encoding and line ends.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::bytes::{self, Stream, peek, unreadable};
use super::error::{Error, Result};

const MAX_LINE_BYTES: usize = 1 << 20;
/// A format is known from this much of a file.
const OPENING_BYTES: u64 = 16 << 10;

pub(super) const NOT_TEXT: &str = "binary data where text should be; if this is UTF-16 without its byte-order mark, save it as UTF-8";

/// A stream as UTF-8, which it is unless a byte-order mark says otherwise. Other encodings differ from
/// that only in titles and labels, which are never read.
pub(super) fn decode(stream: Stream) -> Stream {
    let mut builder = DecodeReaderBytesBuilder::new();
    Box::new(
        builder
            .encoding(Some(UTF_8))
            .bom_override(true)
            .build(stream),
    )
}

/// A cursor over the lines of a file. It holds one line at a time.
pub(super) struct Lines {
    path: PathBuf,
    source: BufReader<Stream>,
    /// The start of the file, with plain line ends.
    pub(super) opening: String,
    /// The size of the file, unless it is packed or a pipe.
    pub(super) size: Option<u64>,
    /// The most bytes in a line.
    pub(super) longest: usize,
    text: String,
    number: u64,
    /// The byte that ended the current line; none if the file ended first.
    ending: Option<u8>,
    repeat: bool,
}

impl Lines {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let opened = bytes::open(path)?;
        Self::of(path, opened.stream, opened.size)
    }

    pub(super) fn of(path: &Path, stream: Stream, size: Option<u64>) -> Result<Self> {
        let (opening, stream) =
            peek(decode(stream), OPENING_BYTES).map_err(|error| unreadable(path, &error))?;
        Ok(Self {
            path: path.to_owned(),
            source: BufReader::with_capacity(1 << 16, stream),
            opening: String::from_utf8_lossy(&opening)
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
            size,
            longest: MAX_LINE_BYTES,
            text: String::new(),
            number: 0,
            ending: None,
            repeat: false,
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The current line's number, counted from 1.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    pub(super) fn is_terminated(&self) -> bool {
        self.ending.is_some()
    }

    /// An error on the current line.
    pub(super) fn error(&self, cause: impl Display) -> Error {
        Error::at(&self.path, self.number, cause)
    }

    /// Makes the next `advance` stay on the current line.
    pub(super) fn put_back(&mut self) {
        self.repeat = true;
    }

    /// Moves to the next line that holds more than spaces; false at the end of the file.
    pub(super) fn advance_past_blanks(&mut self) -> Result<bool> {
        while self.advance()? {
            // Old DOS tools end a file with Ctrl-Z.
            if !self.text.chars().all(|c| c.is_whitespace() || c == '\x1a') {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next line that holds more than spaces, which the file must have before it ends.
    pub(super) fn expect(&mut self, wanted: &str) -> Result<&str> {
        if self.advance_past_blanks()? {
            Ok(self.text.trim())
        } else {
            Err(self.error(format!("the file is cut off before {wanted}")))
        }
    }

    /// Moves to the next line; false at the end of the file.
    pub(super) fn advance(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.repeat) {
            return Ok(true);
        }
        let mut line = std::mem::take(&mut self.text).into_bytes();
        line.clear();
        let found = self
            .read_line(&mut line)
            .map_err(|error| unreadable(&self.path, &error))?;
        self.number += u64::from(found);
        if memchr::memchr(0, &line).is_some() {
            return Err(self.error(NOT_TEXT));
        }
        if line.len() > self.longest {
            return Err(self.error("the line is longer than the limit of 1 MiB"));
        }
        self.text = String::from_utf8(line).map_err(|error| self.error(error))?;
        Ok(found)
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        if self.ending.take() == Some(b'\r') && self.source.fill_buf()?.first() == Some(&b'\n') {
            self.source.consume(1);
        }
        while self.ending.is_none() && line.len() <= self.longest {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() {
                return Ok(!line.is_empty());
            }
            let length = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
            line.extend_from_slice(&bytes[..length]);
            self.ending = bytes.get(length).copied();
            self.source
                .consume(length + usize::from(self.ending.is_some()));
        }
        Ok(true)
    }
}
