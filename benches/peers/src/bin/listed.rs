//! `marbles compare`, with other crates' pair finders in the race, each behind a list of neighbours.

use std::process::ExitCode;

use marbles::lab::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    marbles::cli::compare_with(marbles_peers::pair_finders::listed())
}
