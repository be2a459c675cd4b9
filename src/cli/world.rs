//! The options that make a world: an input, and the settings that override it.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;

use super::input::{INPUT_HELP, Input, Loaded};
use super::options::{
    self, FileOptions, MachineOptions, SceneOptions, count, finite, non_negative, refuse,
};
use super::outcome::{Failure, Outcome};
use super::outputs::Taken;
use crate::Solver;
use crate::broad::Strategy;
use crate::count::Components;
use crate::engine::with_world;
use crate::generic::{Dimension, Settings};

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
    /// The acceleration of every dynamic body, such as 0,-10 or 0,0,-9.81
    #[arg(long, value_name = "X,Y[,Z]", value_parser = vector, allow_hyphen_values = true)]
    gravity: Option<Box<[f32]>>,
    /// The most pairs that a step may find
    #[arg(long, value_name = "N", value_parser = count)]
    pub(super) pair_limit: Option<usize>,
    #[command(flatten)]
    substep: SubstepOptions,
    #[command(flatten)]
    single_pass: SinglePassOptions,
}

/// Declares one solver's options. Each overrides the setting of the same name.
macro_rules! solver_options {
    ($name:ident, $($(#[$($attribute:tt)*])* $key:ident: $type:ty,)*) => {
        #[derive(clap::Args)]
        struct $name {
            $($(#[$($attribute)*])* $key: Option<$type>,)*
        }

        impl $name {
            const KEYS: &[&str] = &[$(stringify!($key)),*];

            /// Gives each option's flag, and whether it was given.
            fn apply<S: Dimension>(&self, settings: &mut Settings<S>) -> Vec<(&'static str, bool)> {
                $(settings.$key = self.$key.unwrap_or(settings.$key);)*
                vec![$((concat!("--", stringify!($key)), self.$key.is_some())),*]
            }
        }
    };
}

solver_options! {
    SubstepOptions,
    /// Sub-steps in a step, or in each of its slices (substep solver)
    #[arg(long, value_name = "N")]
    substeps: u32,
    /// The most slices that a step is cut into, for a body that needs them (substep solver)
    #[arg(long, value_name = "N")]
    max_slices: u32,
    /// Solver iterations in a sub-step (substep solver)
    #[arg(long, value_name = "N")]
    iterations: u32,
    /// Whether resting bodies fall asleep (substep solver)
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    sleep: bool,
    /// Whether fast bodies collide along their paths (substep solver)
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    continuous: bool,
    /// Slower impacts than this do not bounce (substep solver)
    #[arg(long, value_name = "SPEED", value_parser = non_negative, allow_hyphen_values = true)]
    bounce_threshold: f32,
    /// The rate at which velocity decays, per second (substep solver)
    #[arg(long, value_name = "RATE", value_parser = non_negative, allow_hyphen_values = true)]
    linear_damping: f32,
    /// The rate at which spin decays, per second (substep solver)
    #[arg(long, value_name = "RATE", value_parser = non_negative, allow_hyphen_values = true)]
    angular_damping: f32,
}

solver_options! {
    SinglePassOptions,
    /// The share of an overlap that one step removes (single-pass solver)
    #[arg(long, value_name = "SHARE", value_parser = non_negative, allow_hyphen_values = true)]
    correction: f32,
    /// The overlap that is left alone (single-pass solver)
    #[arg(long, value_name = "LENGTH", value_parser = non_negative, allow_hyphen_values = true)]
    slop: f32,
}

impl WorldOptions {
    /// Starts the threads, reads the input and applies the overrides.
    pub(super) fn load(&self, taken: &mut Taken) -> Outcome<Loaded> {
        let input = Input::resolve(&self.input)?;
        input.refuse_unused(&self.scene, &self.file)?;
        let simd = self.machine.start()?;
        let Loaded { mut world, dt } = input.world(&self.scene, &self.file, taken)?;
        let dt = self.overrides.dt.unwrap_or(dt);
        with_world!(&mut world, world => {
            world.set_simd(simd);
            if let Some(strategy) = self.overrides.broad_phase {
                world.set_strategy(strategy);
            }
            world.strategy().map(super::options::open_adapter).transpose()?;
            world.set_settings(self.overrides.apply(*world.settings())?)?;

        });
        Ok(Loaded { world, dt })
    }
}

impl Overrides {
    /// The options that matter to a step, and not to a search for pairs.
    pub(super) fn of_stepping() -> Vec<&'static str> {
        [
            &["dt", "solver", "gravity"],
            SubstepOptions::KEYS,
            SinglePassOptions::KEYS,
        ]
        .concat()
    }

    fn apply<S: Dimension>(&self, mut settings: Settings<S>) -> Outcome<Settings<S>> {
        settings.solver = self.solver.unwrap_or(settings.solver);
        match &self.gravity {
            Some(gravity) if gravity.len() != S::LEN => {
                let (given, own) = (gravity.len(), S::LEN);
                return Err(Failure::input(format!(
                    "--gravity has {given} numbers, but the world is {own}D"
                )));
            }
            Some(gravity) => settings.gravity = S::Vector::from_fn(|axis| gravity[axis]),
            None => {}
        }
        settings.pair_limit = self.pair_limit.unwrap_or(settings.pair_limit);
        let substep = self.substep.apply(&mut settings);
        let single_pass = self.single_pass.apply(&mut settings);
        let unused = match settings.solver {
            Solver::Substep => single_pass,
            Solver::SinglePass => substep,
        };
        let reason = format!("the {} solver has no such setting", settings.solver.name());
        refuse(&unused, &reason)?;
        Ok(settings)
    }
}

fn vector(text: &str) -> Result<Box<[f32]>, String> {
    match text.split(',').count() {
        2 | 3 => text.split(',').map(finite).collect(),
        _ => Err("expected two numbers, such as 0,-10, or three for a 3D world".to_owned()),
    }
}
