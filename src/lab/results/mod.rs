//! Saved results: all that measuring gives to reporting.

mod baseline;
mod machine;
mod picture;
mod row;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use baseline::Comparison;
pub use machine::Machine;
pub(super) use picture::Picture;
pub(super) use row::TIMES;
pub use row::{Row, Status, Timing};

use super::Error;
use super::words::place;

/// Goes up when an earlier release would misread the file. Adding a key does not change it.
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

/// What a [`Race`](super::Race) found. It prints as the terminal report.
///
/// ```
/// use marbles::lab::{Race, Results, scenes::Scene};
///
/// let mut race = Race::default();
/// race.inputs = vec![Scene::Uniform.into()];
/// race.sizes = vec![50];
/// race.frames = Some(6);
/// let results = race.run()?;
/// let again = Results::from_json(results.to_json().as_bytes())?;
/// assert_eq!(again.html(), results.html());
/// # Ok::<(), marbles::lab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Results(pub(super) Saved);

/// The content of `results.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Saved {
    format: u32,
    pub machine: Machine,
    pub seed: u64,
    pub interrupted: bool,
    pub rows: Vec<Row>,
    pub inputs: Vec<InputNotes>,
}

/// What the report says of an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct InputNotes {
    pub name: String,
    pub dimensions: usize,
    pub description: String,
    pub warnings: Vec<String>,
    pub picture: Picture,
}

impl Results {
    pub(super) fn new(machine: Machine, seed: u64) -> Self {
        Self(Saved {
            format: FORMAT,
            machine,
            seed,
            interrupted: false,
            rows: Vec::new(),
            inputs: Vec::new(),
        })
    }

    /// The rows, in the order that they were measured.
    pub fn rows(&self) -> &[Row] {
        &self.0.rows
    }

    /// What they were measured on.
    pub fn machine(&self) -> &Machine {
        &self.0.machine
    }

    /// Whether the race was stopped before its last row.
    pub fn interrupted(&self) -> bool {
        self.0.interrupted
    }

    /// What the readers of the inputs warned of.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        let inputs = self.0.inputs.iter();
        inputs.flat_map(|input| input.warnings.iter().map(String::as_str))
    }

    /// The text of `results.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.0).expect("results hold no map with odd keys")
    }

    /// Reads what [`to_json`](Self::to_json) wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If the text is damaged, is something else, or has a newer format.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let unreadable = |error| Error::new(format!("not results of `marbles compare`: {error}"));
        let Header { format } = serde_json::from_slice(json).map_err(unreadable)?;
        if format != u64::from(FORMAT) {
            return Err(Error::new(format!(
                "the results have format {format}, and this marbles reads format {FORMAT}; \
                 a newer release may read them"
            )));
        }
        let saved: Saved = serde_json::from_slice(json).map_err(unreadable)?;
        Self(saved).checked()
    }

    /// Adds the rows of another race on the same machine.
    ///
    /// # Errors
    /// If the machine, the build or the seed differs, or both raced an input at the same size
    /// and thread count: only rows of one race can be ranked.
    pub fn merge(&mut self, other: Self) -> Result<(), Error> {
        let Self(Saved {
            machine,
            seed,
            interrupted,
            rows,
            inputs,
            ..
        }) = other;
        if (&machine, seed) != (self.machine(), self.0.seed) {
            return Err(Error::new(
                "the results come from different machines, builds or seeds",
            ));
        }
        let groups: BTreeSet<_> = self.rows().iter().map(Row::group).collect();
        if let Some(row) = rows.iter().find(|row| groups.contains(&row.group())) {
            return Err(Error::new(format!("both results have {}", place(row))));
        }
        self.0.interrupted |= interrupted;
        self.0.rows.extend(rows);
        for notes in inputs {
            let same =
                |own: &InputNotes| (&own.name, own.dimensions) == (&notes.name, notes.dimensions);
            if !self.0.inputs.iter().any(same) {
                self.0.inputs.push(notes);
            }
        }
        Ok(())
    }

    fn checked(self) -> Result<Self, Error> {
        let mut seen = BTreeSet::new();
        for (index, row) in self.rows().iter().enumerate() {
            let repeats = !seen.insert((row.group(), &row.strategy));
            if let Some(flaw) = row
                .flaw()
                .or(repeats.then_some("it repeats an earlier row"))
            {
                return Err(Error::new(format!("rows[{index}]: {flaw}")));
            }
        }
        Ok(self)
    }

    /// Reads a `results.json`.
    ///
    /// # Errors
    /// As [`from_json`](Self::from_json), or if the file cannot be read or is over 256 MB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let read = || {
            let mut json = Vec::new();
            File::open(path)
                .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut json))
                .map_err(Error::new)?;
            if json.len() as u64 > MOST_BYTES {
                return Err(Error::new("over 256 MB, which no results are"));
            }
            Self::from_json(&json)
        };
        read().map_err(|error| Error::new(format!("{}: {error}", path.display())))
    }
}
