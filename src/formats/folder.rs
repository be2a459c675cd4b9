//! A folder whose files are the frames of one recording.

use std::fs;
use std::path::{Path, PathBuf};

use super::bytes::unreadable;
use super::dump;
use super::error::{Error, Result};

/// Its files but the hidden ones: by step if all are dumps, and otherwise by the numbers in their names.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error| unreadable(folder, &error))?;
    let name = |path: &PathBuf| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    files.retain(|path| path.is_file() && !name(path).starts_with('.'));
    if files.is_empty() {
        return Err(Error::new(folder, "is a folder with no files in it"));
    }
    files.sort_by_cached_key(|path| (natural(&name(path)), path.clone()));
    let steps: Option<Vec<u64>> = files.iter().map(|path| dump::first_step(path)).collect();
    let mut stepped: Vec<_> = steps
        .unwrap_or(vec![0; files.len()])
        .into_iter()
        .zip(files)
        .collect();
    stepped.sort_by_key(|&(step, _)| step);
    Ok(stepped.into_iter().map(|(_, path)| path).collect())
}

/// A name with each number padded to one width. Digits after a number and a point are a fraction.
fn natural(name: &str) -> String {
    let runs: Vec<&[u8]> = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .collect();
    let padded = |(index, run): (usize, &&[u8])| {
        let (text, is_fraction) = (
            String::from_utf8_lossy(run),
            index >= 2 && runs[index - 1] == b".",
        );
        match run[0].is_ascii_digit() {
            true if is_fraction => format!("{text:0<32}"),
            true => format!("{text:0>32}"),
            false => text.into_owned(),
        }
    };
    runs.iter().enumerate().map(padded).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_sort_by_their_numbers() {
        for names in [
            ["a.9.csv", "a.10.csv", "a.100.csv"],
            ["t0.25.xyz", "t0.5.xyz", "t10.0.xyz"],
        ] {
            assert!(names.map(super::natural).is_sorted(), "{names:?}");
        }
    }
}
