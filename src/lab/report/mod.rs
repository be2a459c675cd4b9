//! Reporting, which reads nothing but saved results.
//!
//! `analysis` groups and ranks the rows; `verdict`, `slow_steps`, `limit`, `tables`, `margins` and `plots` say
//! what it found; `compose` puts that in order as a `document`, which prints as text, Markdown or HTML.

mod analysis;
mod compose;
mod csv;
mod document;
mod folder;
mod html;
mod limit;
mod margins;
mod pictures;
mod plots;
mod slow_steps;
mod tables;
mod verdict;

use std::fmt;
use std::path::Path;

pub(super) use document::{Cell, Table};
#[cfg(feature = "cli")]
pub(crate) use folder::{RESULTS_FILE, check_folder};

use super::{Error, Results};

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
    /// If a file cannot be written, or would replace one that is not from an earlier report. None is
    /// replaced until all have been written in full.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), true)
    }

    pub(crate) fn write(&self, folder: &Path, with_json: bool) -> Result<(), Error> {
        let json = with_json.then(|| self.to_json() + "\n");
        let [table, words, page] = [self.csv(), self.markdown(), self.html()].map(Some);
        folder::write(folder, [json, table, words, page, self.scaling_plot()])
    }
}

impl fmt::Display for Results {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(compose::report(self).terminal().trim_end())
    }
}
