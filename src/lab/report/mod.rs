//! Reporting, which reads nothing but saved results.
//!
//! `analysis` groups and ranks the rows; `verdict`, `slow_steps`, `tables`, `margins` and `plots` say
//! what it found; `compose` puts that in order as a `document`, which prints as text, Markdown or HTML.

mod analysis;
mod compose;
mod csv;
mod document;
mod html;
mod margins;
mod pictures;
mod plots;
mod slow_steps;
mod tables;
mod verdict;

use std::io::Write;
use std::path::Path;
use std::{fmt, fs};

pub(super) use document::{Cell, Table};

use super::{Error, Results};
use crate::formats::AtomicFile;

pub(crate) const RESULTS_FILE: &str = "results.json";

impl Results {
    /// One self-contained page, which opens with the verdict.
    pub fn html(&self) -> String {
        html::page(&compose::report(self))
    }

    /// The page's words and tables.
    pub fn markdown(&self) -> String {
        compose::report(self).markdown()
    }

    /// Every row, for a spreadsheet.
    pub fn csv(&self) -> String {
        csv::rows(self)
    }

    /// The log-log plot of the first input that has several sizes, as an SVG that suits light
    /// and dark pages.
    pub fn scaling_plot(&self) -> Option<String> {
        analysis::studies(self).iter().find_map(plots::scaling_file)
    }

    /// Writes `results.json`, `results.csv`, `report.md`, `index.html` and, if there is a
    /// [plot](Self::scaling_plot), `scaling.svg` into a folder, which is made if need be.
    ///
    /// # Errors
    /// If a file cannot be written. None is replaced until all have been written in full.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), true)
    }

    pub(crate) fn write(&self, folder: &Path, with_json: bool) -> Result<(), Error> {
        check_folder(folder)?;
        fs::create_dir_all(folder).map_err(|error| unusable(folder, error))?;
        let files = [
            (RESULTS_FILE, with_json.then(|| self.to_json() + "\n")),
            ("results.csv", Some(self.csv())),
            ("report.md", Some(self.markdown())),
            ("index.html", Some(self.html())),
            ("scaling.svg", self.scaling_plot()),
        ];
        let mut written = Vec::new();
        for (name, text) in files {
            let Some(text) = text else { continue };
            let mut file = AtomicFile::create(&folder.join(name)).map_err(Error::new)?;
            let filled = file
                .write_all(text.as_bytes())
                .map_err(|error| file.error(error));
            filled.and_then(|()| file.prepare()).map_err(Error::new)?;
            written.push(file);
        }
        written
            .into_iter()
            .try_for_each(AtomicFile::commit)
            .map_err(Error::new)
    }
}

/// Whether a report could be written there. It makes nothing that lasts.
pub(crate) fn check_folder(folder: &Path) -> Result<(), Error> {
    let existing = folder
        .ancestors()
        .find(|ancestor| ancestor.exists())
        .unwrap_or(Path::new("."));
    tempfile::tempfile_in(existing)
        .map(drop)
        .map_err(|error| unusable(folder, error.kind()))
}

fn unusable(folder: &Path, cause: impl fmt::Display) -> Error {
    Error::new(format!(
        "{}: cannot be the report's folder: {cause}",
        folder.display()
    ))
}

impl fmt::Display for Results {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(compose::report(self).terminal().trim_end())
    }
}
