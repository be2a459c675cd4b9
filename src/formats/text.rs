//! A file as numbered lines of text, whatever its encoding and line ends.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Error, Result};

const MAX_LINE_BYTES: usize = 1 << 20;

/// Signatures of files that people take for tables, and what to do about each.
const NOT_TEXT: [(&[u8], &str); 8] = [
    (b"\x1f\x8b", "is compressed with gzip; unpack it first"),
    (
        b"\x28\xb5\x2f\xfd",
        "is compressed with zstd; unpack it first",
    ),
    (
        b"PK\x03\x04",
        "is a workbook or a zip archive; save the table as CSV",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "is an Excel workbook; save the table as CSV",
    ),
    (
        b"\x93NUMPY",
        "is a binary NumPy array; save it with numpy.savetxt",
    ),
    (b"\x89HDF", "is an HDF5 file; save the table as CSV"),
    (b"\xff\xfe\0\0", "is encoded as UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "is encoded as UTF-32; save it as UTF-8"),
];

/// Opens a file as a stream of UTF-8 without a byte-order mark.
pub(super) fn decode(path: &Path) -> Result<Box<dyn Read + Send>> {
    let unreadable = |error: io::Error| Error::new(path, format!("cannot be read: {error}"));
    let mut file = File::open(path).map_err(unreadable)?;
    let mut head = Vec::new();
    (&mut file)
        .take(8)
        .read_to_end(&mut head)
        .map_err(unreadable)?;
    if let Some((_, advice)) = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Error::new(path, format!("the file {advice}")));
    }
    // UTF-16 without a mark gives itself away by the zero half of each ASCII character.
    let mark: &[u8] = match head[..] {
        [1..=255, 0, 1..=255, 0, ..] => b"\xff\xfe",
        [0, 1..=255, 0, 1..=255, ..] => b"\xfe\xff",
        _ => b"",
    };
    let bytes = mark.chain(io::Cursor::new(head)).chain(file);
    Ok(Box::new(
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes),
    ))
}

/// A cursor over the lines of a file. It holds one line at a time.
pub(super) struct Lines {
    path: PathBuf,
    source: BufReader<Box<dyn Read + Send>>,
    text: String,
    number: u64,
    /// The byte that ended the current line; none if the file ended first.
    ending: Option<u8>,
    repeat: bool,
}

impl Lines {
    pub(super) fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            source: BufReader::with_capacity(1 << 16, decode(path)?),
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

    /// Moves to the next line; false at the end of the file.
    pub(super) fn advance(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.repeat) {
            return Ok(true);
        }
        let mut line = std::mem::take(&mut self.text).into_bytes();
        line.clear();
        let found = self
            .read_line(&mut line)
            .map_err(|error| Error::new(&self.path, format!("cannot be read: {error}")))?;
        self.number += u64::from(found);
        if memchr::memchr(0, &line).is_some() {
            return Err(self.error("binary data where text should be"));
        }
        if line.len() > MAX_LINE_BYTES {
            return Err(self.error("the line is longer than the limit of 1 MiB"));
        }
        // Other encodings differ from UTF-8 only in titles and labels, which are never read.
        self.text = String::from_utf8(line)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Ok(found)
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        if self.ending.take() == Some(b'\r') && self.source.fill_buf()?.first() == Some(&b'\n') {
            self.source.consume(1);
        }
        while self.ending.is_none() && line.len() <= MAX_LINE_BYTES {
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
