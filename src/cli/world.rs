//! The options that make a world: an input, and the settings that override it.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;

use super::input::{INPUT_HELP, Input, Loaded};
use super::options::{
    self, FileOptions, MachineOptions, SceneOptions, count, finite, non_negative, refuse,
};
use super::outcome::{Outcome, warn};
use crate::broad::Strategy;
use crate::{Settings, Solver, Vec2, World};

#[derive(clap::Args)]
pub(super) struct WorldOptions {
    #[arg(help = INPUT_HELP)]
    pub(super) input: PathBuf,
    #[command(flatten)]
    pub(super) overrides: Overrides,
    #[command(flatten)]
    pub(super) scene: SceneOptions,
    #[command(flatten)]
    pub(super) file: FileOptions,
    #[command(flatten)]
    pub(super) machine: MachineOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings (each overrides the input's)")]
pub(super) struct Overrides {
    /// Seconds in a step, such as 0.01 or 1/60
    #[arg(long, value_name = "S", value_parser = non_negative, allow_hyphen_values = true)]
    dt: Option<f32>,
    /// The contact solver: substep or single-pass
    #[arg(long, value_name = "NAME")]
    solver: Option<Solver>,
    /// The strategy that finds the pairs; it never changes the result
    #[arg(long, value_name = "NAME", value_parser = options::strategy())]
    pub(super) broad_phase: Option<Strategy>,
    /// The acceleration of every dynamic body, such as 0,-10
    #[arg(long, value_name = "X,Y", value_parser = vector, allow_hyphen_values = true)]
    gravity: Option<Vec2>,
    /// The most pairs that a step may find
    #[arg(long, value_name = "N", value_parser = count)]
    pub(super) pair_limit: Option<usize>,
    /// Sub-steps in a step (substep solver)
    #[arg(long, value_name = "N")]
    substeps: Option<u32>,
    /// Solver iterations in a sub-step (substep solver)
    #[arg(long, value_name = "N")]
    iterations: Option<u32>,
    /// Whether resting bodies fall asleep (substep solver)
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    sleep: Option<bool>,
    /// Whether fast bodies collide along their paths (substep solver)
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    continuous: Option<bool>,
    /// Slower impacts than this do not bounce (substep solver)
    #[arg(long, value_name = "SPEED", value_parser = non_negative, allow_hyphen_values = true)]
    bounce_threshold: Option<f32>,
    /// The rate at which velocity decays, per second (substep solver)
    #[arg(long, value_name = "RATE", value_parser = non_negative, allow_hyphen_values = true)]
    linear_damping: Option<f32>,
    /// The rate at which spin decays, per second (substep solver)
    #[arg(long, value_name = "RATE", value_parser = non_negative, allow_hyphen_values = true)]
    angular_damping: Option<f32>,
    /// The share of an overlap that one step removes (single-pass solver)
    #[arg(long, value_name = "SHARE", value_parser = non_negative, allow_hyphen_values = true)]
    correction: Option<f32>,
    /// The overlap that is left alone (single-pass solver)
    #[arg(long, value_name = "LENGTH", value_parser = non_negative, allow_hyphen_values = true)]
    slop: Option<f32>,
}

impl WorldOptions {
    /// Starts the threads, reads the input and applies the overrides.
    pub(super) fn load(&self) -> Outcome<Loaded> {
        let input = Input::resolve(&self.input)?;
        input.refuse_unused(&self.scene, &self.file)?;
        let simd = self.machine.start()?;
        let Loaded { mut world, dt } = input.world(&self.scene, &self.file)?;
        world.set_simd(simd);
        if let Some(strategy) = self.overrides.broad_phase {
            world.set_strategy(strategy);
        }
        world.set_settings(self.overrides.apply(*world.settings())?)?;
        let dt = self.overrides.dt.unwrap_or(dt);
        warn_of_long_step(&world, dt);
        Ok(Loaded { world, dt })
    }
}

/// Soft contacts cannot hold bodies that fall a large part of their radius in one step.
fn warn_of_long_step(world: &World, dt: f32) {
    let (settings, circles) = (world.settings(), world.circles());
    let radius = circles.radius[..circles.awake]
        .iter()
        .copied()
        .fold(f32::INFINITY, f32::min);
    let gravity = settings.gravity.length();
    if settings.solver == Solver::Substep && world.len() > 1 && gravity * dt * dt > 0.25 * radius {
        let suits = (0.05 * radius / gravity).sqrt();
        warn(format_args!(
            "a step of {dt} s is long for bodies of radius {radius}, so piles will sink into themselves; try --dt {suits:.0e}"
        ));
    }
}

impl Overrides {
    fn apply(&self, mut settings: Settings) -> Outcome<Settings> {
        macro_rules! apply {
            ($($key:ident),*) => {[$({
                settings.$key = self.$key.unwrap_or(settings.$key);
                (concat!("--", stringify!($key)), self.$key.is_some())
            }),*]};
        }
        apply!(solver, gravity, pair_limit);
        let substep = apply!(
            substeps,
            iterations,
            sleep,
            continuous,
            bounce_threshold,
            linear_damping,
            angular_damping
        );
        let single_pass = apply!(correction, slop);
        let unused = if settings.solver == Solver::SinglePass {
            &substep[..]
        } else {
            &single_pass
        };
        refuse(
            unused,
            &format!("the {} solver has no such setting", settings.solver.name()),
        )?;
        Ok(settings)
    }
}

fn vector(text: &str) -> Result<Vec2, String> {
    let (x, y) = text
        .split_once(',')
        .ok_or("expected two numbers, such as 0,-10")?;
    Ok(Vec2::new(finite(x)?, finite(y)?))
}
