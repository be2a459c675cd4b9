//! `marbles report`: draws the report again from saved results. `compare` ends the same way.

use std::path::PathBuf;

use super::outcome::{Failure, Outcome, note, print, warn};
use super::outputs::is_same_file;
use crate::lab::report::{RESULTS_FILE, check_folder};
use crate::lab::words::plain;
use crate::lab::{Comparison, Results};

#[derive(clap::Args)]
pub(super) struct Args {
    /// What `compare` saved; several from one machine make one report
    #[arg(value_name = "results.json", required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Output {
    /// The folder for index.html, results.json, results.csv, report.md and scaling.svg
    #[arg(long, value_name = "DIR", default_value = "marbles-report")]
    out: PathBuf,
    /// Earlier results: exit with status 1 if a row has become slower, and 3 if that cannot be told
    #[arg(long, value_name = "results.json")]
    baseline: Option<PathBuf>,
    /// The time that a frame or step may take, for the charts and tables [default: 4 and 8]
    #[arg(long, value_name = "MS", value_parser = budget, allow_hyphen_values = true)]
    budget_ms: Option<f64>,
    /// Print the results as one JSON object, in place of the tables
    #[arg(long)]
    json: bool,
}

pub(super) fn execute(args: Args) -> Outcome {
    let mut results = Results::load(&args.results[0])?;
    for path in &args.results[1..] {
        (results.merge(Results::load(path)?))
            .map_err(|error| Failure::input(format!("{}: {error}", path.display())))?;
    }
    let baseline = args.output.prepare()?;
    let comparison = (args.output).deliver(&mut results, baseline.as_ref(), &args.results)?;
    comparison.map_or(Ok(()), gate)
}

impl Output {
    /// Finds what would fail at the end, before the work is done. Gives the baseline.
    pub(super) fn prepare(&self) -> Outcome<Option<Results>> {
        check_folder(&self.out)?;
        Ok(self.baseline.as_ref().map(Results::load).transpose()?)
    }

    /// Prints and saves the results, and holds them to the baseline. Neither that nor any of the
    /// `sources` is replaced.
    pub(super) fn deliver(
        &self,
        results: &mut Results,
        baseline: Option<&Results>,
        sources: &[PathBuf],
    ) -> Outcome<Option<Comparison>> {
        self.budget_ms
            .map(|ms| results.set_budget_ms(ms))
            .transpose()?;
        let comparison = baseline
            .map(|baseline| results.against(baseline))
            .transpose();
        if self.json {
            print(results.to_json())
        } else {
            print(&results)
        }?;

        let saved = self.out.join(RESULTS_FILE);
        let is_saved = |path: &PathBuf| is_same_file(path, &saved);
        let is_redrawn = sources.iter().any(is_saved);
        if self.baseline.iter().any(is_saved) && !is_redrawn {
            note(
                "nothing was saved, as that would replace the baseline; --out names another folder",
            );
        } else {
            results.write(&self.out, !is_redrawn)?;
            note(format!(
                "the report is {}",
                self.out.join("index.html").display()
            ));
        }
        // A baseline that does not fit must not cost the race its results.
        Ok(comparison?)
    }
}

/// The exit status that a comparison with the baseline earns.
pub(super) fn gate(comparison: Comparison) -> Outcome {
    (comparison.warnings.iter()).for_each(|warning| warn(plain(warning)));
    let listed = |lines: &[String]| {
        let each: String = lines
            .iter()
            .map(|line| format!("\n  {}", plain(line)))
            .collect();
        format!("in {} of {} rows:{each}", lines.len(), comparison.rows)
    };
    match (&comparison.regressions[..], &comparison.undecided[..]) {
        ([], []) => {
            note(format!(
                "no regression against the baseline, in {} rows",
                comparison.rows
            ));
            Ok(())
        }
        ([], undecided) => Err(Failure::undecided(format!(
            "cannot tell whether the baseline was quicker, {}\nrace both again on a quiet machine, or with more --frames",
            listed(undecided)
        ))),
        (slower, _) => Err(Failure::check(format!(
            "a regression against the baseline, {}",
            listed(slower)
        ))),
    }
}

fn budget(text: &str) -> Result<f64, &'static str> {
    let ms = text
        .trim()
        .parse()
        .ok()
        .filter(|ms| (1e-6..=1e9).contains(ms));
    ms.ok_or("expected milliseconds above 0, such as 16.7")
}
