//! The `marbles` command.

use marbles::lab::CountingAllocator;

/// Lets `compare` report each strategy's peak memory, and any command say when memory runs out.
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> std::process::ExitCode {
    marbles::cli::main()
}
