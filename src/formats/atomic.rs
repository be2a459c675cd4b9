//! Output that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::destination::{destination, is_descriptor, standard_stream};
use super::error::{Error, Result};

/// A file that is written beside its destination and takes its place on `commit`.
/// Until then, and after any failure, an earlier file of that name is untouched.
pub(crate) struct AtomicFile {
    path: PathBuf,
    out: BufWriter<File>,
    /// None for a stream: a device, a pipe or an open descriptor, which is written directly.
    draft: Option<Draft>,
}

struct Draft {
    path: TempPath,
    replaces: PathBuf,
}

impl AtomicFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let (file, draft) = open(path).map_err(|error| unwritable(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            out: BufWriter::with_capacity(1 << 16, file),
            draft,
        })
    }

    pub(crate) fn is_stream(&self) -> bool {
        self.draft.is_none()
    }

    pub(crate) fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| &*draft.path)
    }

    /// Finishes the draft, so that a command with several outputs can fail before it replaces any.
    pub(crate) fn prepare(&mut self) -> Result<()> {
        self.flush().map_err(|error| self.error(error))?;
        if !self.is_stream() {
            self.out
                .get_ref()
                .sync_all()
                .map_err(|error| self.error(error))?;
        }
        Ok(())
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        self.prepare()?;
        drop(self.out);
        match self.draft {
            Some(Draft { path, replaces }) => path
                .persist(replaces)
                .map_err(|error| unwritable(&self.path, error.error)),
            None => Ok(()),
        }
    }

    /// Names this file in an error from writing to it.
    pub(crate) fn error(&self, error: impl Into<io::Error>) -> Error {
        unwritable(&self.path, error.into())
    }
}

/// Whether an output of this name would take the place of a file.
pub(crate) fn would_replace(path: &Path) -> bool {
    let is_stream = |file| {
        standard_stream(file).is_some() || destination(path).is_ok_and(|path| is_descriptor(&path))
    };
    fs::metadata(path)
        .as_ref()
        .is_ok_and(|file| file.is_file() && !is_stream(file))
}

/// A reader that has gone away, as `head` does, is no error.
fn unless_closed<T>(result: io::Result<T>, closed: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(closed),
        result => result,
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.out.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.out.flush(), ())
    }
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::new(path, format!("cannot be written: {error}"))
}

fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let existing = fs::metadata(path).ok();
    if let Some(stream) = existing.as_ref().and_then(standard_stream) {
        return Ok((stream, None));
    }
    let replaces = destination(path)?;
    if existing.is_some() || is_descriptor(&replaces) {
        // Also refuses a folder or a read-only file, which a rename would pass over.
        let file = File::options().append(true).open(path)?;
        if is_descriptor(&replaces) || !file.metadata()?.is_file() {
            return Ok((file, None));
        }
    }
    let folder = replaces.with_file_name("");
    let (file, path) = tempfile::Builder::new()
        .prefix(".marbles-")
        .suffix(".part")
        .make_in(folder, |draft| File::create_new(draft))?
        .into_parts();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((file, Some(Draft { path, replaces })))
}
