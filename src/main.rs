//! The `marbles` command.

fn main() -> std::process::ExitCode {
    marbles::cli::main()
}
