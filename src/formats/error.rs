//! What went wrong with a file, and where.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A result whose failure is a bare cause: the caller knows the file and the line.
pub(super) type Parsed<T> = std::result::Result<T, String>;

/// A fault in a file: its path, the line where there is one, and the cause.
#[derive(Debug)]
pub struct Error {
    path: PathBuf,
    line: Option<u64>,
    cause: String,
}

impl Error {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self {
            path: path.to_owned(),
            line: None,
            cause: cause.to_string(),
        }
    }

    pub(crate) fn at(path: &Path, line: u64, cause: impl Display) -> Self {
        Self {
            line: Some(line),
            ..Self::new(path, cause)
        }
    }

    pub(super) fn into_cause(self) -> String {
        self.cause
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for Error {}

/// Fails if the process cannot have so many more bytes.
pub(super) fn require_room(bytes: usize) -> Parsed<()> {
    crate::require_room(bytes).map_err(|error| error.to_string())
}

/// A piece of a file, made short and harmless enough for a terminal.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = |c: char| match c {
        '\t' => ' ',
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    let start: String = text.trim().chars().take(LONGEST).map(shown).collect();
    let more = if text.trim().chars().nth(LONGEST).is_some() {
        "..."
    } else {
        ""
    };
    format!("`{start}{more}`")
}
