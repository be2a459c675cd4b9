//! Saved results: all that measuring gives to reporting.

mod baseline;
mod hardware;
mod machine;
mod notes;
mod picture;
mod row;
mod timeline;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::statistics::TIMES;
pub use baseline::Comparison;
pub(super) use baseline::{Baseline, Finding};
pub(super) use hardware::{Floor, Hardware};
pub use machine::Machine;
pub(super) use notes::{Facts, InputNotes};
pub(super) use picture::Picture;
pub(super) use row::Quality;
pub use row::{Row, Status, Timing};
pub(super) use timeline::{Series, Timeline};

use super::Error;
use super::words::place;

/// It goes up when an earlier release would misread the file. Adding a key does not change it. Format 1
/// had only races of pairs.
const FORMAT: u32 = 2;
const MIXED: &str = "one race timed whole steps, and the other the search for pairs";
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardware: Option<Hardware>,
    pub seed: u64,
    pub interrupted: bool,
    #[serde(default)]
    pub whole_step: bool,
    /// The time that a frame may take, if the user gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget_ms: Option<f64>,
    pub rows: Vec<Row>,
    pub inputs: Vec<InputNotes>,
}

impl Results {
    pub(super) fn new(machine: Machine, seed: u64, whole_step: bool) -> Self {
        Self(Saved {
            format: FORMAT,
            machine,
            hardware: None,
            seed,
            interrupted: false,
            whole_step,
            budget_ms: None,
            rows: Vec::new(),
            inputs: Vec::new(),
        })
    }

    /// Has the report hold times to this many milliseconds, in place of 4 and 8.
    ///
    /// # Errors
    /// If it is not a positive time.
    pub fn set_budget_ms(&mut self, budget_ms: f64) -> Result<(), Error> {
        if !TIMES.contains(&budget_ms) {
            return Err(Error::new(format!(
                "a budget of {budget_ms} ms is out of range"
            )));
        }
        self.0.budget_ms = Some(budget_ms);
        Ok(())
    }

    /// Adds rows, and notes on their inputs. Of two notes on one input, the larger size's stand.
    pub(super) fn add(&mut self, rows: Vec<Row>, inputs: Vec<InputNotes>) {
        self.0.rows.extend(rows);
        for notes in inputs {
            let mut known = self.0.inputs.iter_mut();
            match known.find(|own| (&own.name, own.dimensions) == (&notes.name, notes.dimensions)) {
                Some(own) if own.picture.bodies <= notes.picture.bodies => *own = notes,
                Some(_) => {}
                None => self.0.inputs.push(notes),
            }
        }
        self.label_rows();
    }

    /// The varied settings that every row has alike.
    pub(super) fn shared_settings(&self) -> Vec<String> {
        let has = |row: &Row, word: &str| row.variant.split(' ').any(|own| own == word);
        let first = self
            .rows()
            .iter()
            .take(1)
            .flat_map(|row| row.variant.split_whitespace());
        let shared = first.filter(|word| self.rows().iter().all(|row| has(row, word)));
        shared.map(str::to_owned).collect()
    }

    /// Names each row by its strategy and variant, less what all rows share.
    fn label_rows(&mut self) {
        let shared = self.shared_settings();
        let one_strategy = self
            .rows()
            .windows(2)
            .all(|two| two[0].strategy == two[1].strategy);
        for row in &mut self.0.rows {
            let mut words: Vec<&str> = row.variant.split_whitespace().collect();
            words.retain(|word| !shared.iter().any(|shared| shared == word));
            if words.is_empty() || !one_strategy {
                words.insert(0, &row.strategy);
            }
            row.label = words.join(" ");
        }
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
        if !(1..=FORMAT.into()).contains(&format) {
            return Err(Error::new(format!(
                "the results have format {format}, and this marbles reads formats up to \
                 {FORMAT}; a newer release may read them"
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
            hardware,
            seed,
            interrupted,
            whole_step,
            rows,
            inputs,
            ..
        }) = other;
        if (&machine, seed) != (self.machine(), self.0.seed) {
            return Err(Error::new(
                "the results come from different machines, builds or seeds",
            ));
        }
        if whole_step != self.0.whole_step {
            return Err(Error::new(MIXED));
        }
        let groups: BTreeSet<_> = self.rows().iter().map(Row::group).collect();
        if let Some(row) = rows.iter().find(|row| groups.contains(&row.group())) {
            return Err(Error::new(format!("both results have {}", place(row))));
        }
        self.0.interrupted |= interrupted;
        let both = self.0.hardware.take().into_iter().chain(hardware);
        self.0.hardware = both.max_by_key(|hardware| hardware.bytes_per_ns.len());
        self.add(rows, inputs);
        Ok(())
    }

    fn checked(mut self) -> Result<Self, Error> {
        self.0.format = FORMAT;
        if let Some(budget_ms) = self.0.budget_ms {
            self.set_budget_ms(budget_ms)?;
        }
        if !self.0.hardware.as_ref().is_none_or(Hardware::is_sound) {
            return Err(Error::new(
                "hardware: a size or a bandwidth is out of range",
            ));
        }
        let mut seen = BTreeSet::new();
        for (index, row) in self.rows().iter().enumerate() {
            let repeats = !seen.insert(row.key());
            if let Some(flaw) = row
                .flaw()
                .or(repeats.then_some("it repeats an earlier row"))
            {
                return Err(Error::new(format!("rows[{index}]: {flaw}")));
            }
        }
        self.label_rows();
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
