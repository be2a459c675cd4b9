//! The `marbles` command.

fn main() {}
