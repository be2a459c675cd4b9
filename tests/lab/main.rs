//! Scenes, races, reports and their commands. Nothing here asserts a measured time.
#![cfg(feature = "cli")]

mod baseline;
mod commands;
mod conformance;
mod made_up;
mod race;
mod report;
mod scenes;
mod steps;
mod tampered;
