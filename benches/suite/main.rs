//! `cargo bench`: criterion's benches, then the interleaved ratios, the scaling report and the ladder.
//!
//! `cargo bench -- FILTER` runs some of them, `-- --profile-time 5 FILTER` writes their
//! flamegraphs, and `-- --test` runs everything once at small sizes.

mod flamegraph;
mod integrate;
mod ladder;
mod pairs;
mod step;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use criterion::Criterion;
use marbles::lab::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()?;
    let criterion = Criterion::default()
        .without_plots()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    let mut criterion = flamegraph::attach(criterion).configure_from_args();

    let all_of_integrate = integrate::bench(&mut criterion);
    let all_of_pairs = pairs::bench(&mut criterion);
    step::bench(&mut criterion)?;
    let climb = ladder::bench(&mut criterion);
    criterion.final_summary();

    let profiling = has_option("--profile-time");
    if all_of_integrate && !profiling {
        integrate::print_ratios();
    }
    if all_of_pairs && !profiling {
        pairs::report_scaling()?;
    }
    if climb && !profiling {
        ladder::report()?;
    }
    Ok(())
}

/// A folder beside criterion's, and its name as a reader would type it.
fn output_folder(name: &str) -> io::Result<(PathBuf, String)> {
    let suffix = if is_smoke_test() { "-smoke" } else { "" };
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name(format!("{name}{suffix}"));
    fs::create_dir_all(&folder)?;
    let shown = folder
        .strip_prefix(env::current_dir()?)
        .unwrap_or(&folder)
        .display()
        .to_string();
    Ok((folder, shown))
}

/// Whether this run only checks that everything works.
fn is_smoke_test() -> bool {
    has_option("--test") || !has_option("--bench")
}

fn has_option(name: &str) -> bool {
    env::args().any(|argument| argument.split('=').next() == Some(name))
}
