//! Where the path of an output leads.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The absolute path at the end of all links, whether a file is there yet or not. A link thus keeps
/// pointing at the file, which is replaced where it lives. A descriptor is not followed.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    // A device may have no folder, as on Windows.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(path);
    }
    for _ in 0..MAX_LINKS {
        let folder = (path.parent().and_then(|folder| folder.canonicalize().ok()))
            .filter(|folder| folder.is_dir() && !path.to_string_lossy().ends_with('/'));
        let (Some(folder), Some(name)) = (folder, path.file_name()) else {
            return Err(io::Error::other("its folder does not exist"));
        };
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = folder.join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a loop"))
}

/// Whether a [`destination`] stands for a file that is already open, which must stay that file.
pub(super) fn is_descriptor(path: &Path) -> bool {
    let in_fd_folder = path.parent().is_some_and(|folder| folder.ends_with("fd"));
    path.starts_with("/dev/fd") || (path.starts_with("/proc") && in_fd_folder)
}

/// Standard output or standard error, if it goes to `file`. Opening the file anew would give it a
/// second position, and what the command prints would then overwrite it.
#[cfg(unix)]
pub(super) fn standard_stream(file: &Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let identity = |metadata: &Metadata| (metadata.dev(), metadata.ino());
    [io::stdout().as_fd(), io::stderr().as_fd()]
        .into_iter()
        .filter_map(|stream| stream.try_clone_to_owned().ok().map(File::from))
        .find(|stream| {
            stream
                .metadata()
                .is_ok_and(|own| identity(&own) == identity(file))
        })
}

#[cfg(not(unix))]
pub(super) fn standard_stream(_: &Metadata) -> Option<File> {
    None
}
