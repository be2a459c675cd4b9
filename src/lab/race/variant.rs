//! The settings that a race of whole steps varies.

use crate::SimdLevel;
use crate::formats::set_key;
use crate::generic::{D2, D3, Dimension, World};
use crate::lab::Error;

const MOST_VARIANTS: usize = 256;

/// One value for each varied key.
#[derive(Clone, Default)]
pub(super) struct Variant(Vec<(String, String)>);

impl Variant {
    /// Every combination, each found valid. With nothing varied there is one, which changes nothing.
    pub(super) fn all(vary: &[(String, Vec<String>)]) -> Result<Vec<Self>, Error> {
        let mut variants = vec![Self::default()];
        for (key, values) in vary {
            let key = key.trim().replace('-', "_");
            let fault = |cause: &str| Err(Error::new(format!("cannot vary {key}: {cause}")));
            let values: Vec<String> = values
                .iter()
                .map(|value| value.split_whitespace().collect())
                .collect();
            if key == "broad_phase" {
                return fault("enter each strategy as a contender");
            } else if variants[0].0.iter().any(|(known, _)| *known == key) {
                return fault("it is given twice; list all its values at once");
            } else if values.is_empty() || values.iter().any(String::is_empty) {
                return fault("a value is missing");
            } else if (1..values.len()).any(|index| values[..index].contains(&values[index])) {
                return fault("a value is listed twice");
            } else if variants.len() * values.len() > MOST_VARIANTS {
                return fault(&format!("that makes over {MOST_VARIANTS} combinations"));
            }
            let with = |Self(settings): &Self, value: &String| {
                Self([&settings[..], &[(key.clone(), value.clone())]].concat())
            };
            let longer = variants
                .iter()
                .flat_map(|variant| values.iter().map(|value| with(variant, value)));
            variants = longer.collect();
        }
        for variant in &variants {
            let in_space = |error| {
                variant
                    .apply(&mut World::<D3>::default(), &mut 0.0)
                    .or(Err(error))
            };
            variant
                .apply(&mut World::<D2>::default(), &mut 0.0)
                .or_else(in_space)?;
        }
        Ok(variants)
    }

    /// As in `substeps=2 simd=scalar`.
    pub(super) fn name(&self) -> String {
        let words: Vec<String> = self
            .0
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect();
        words.join(" ")
    }

    /// Whether the two must give the same bits.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let mut settings = self.0.iter().zip(&other.0);
        settings.all(|(own, other)| own == other || matches!(&*own.0, "simd" | "pair_limit"))
    }

    pub(super) fn apply<S: Dimension>(
        &self,
        world: &mut World<S>,
        dt: &mut f32,
    ) -> Result<(), Error> {
        for (key, value) in &self.0 {
            let outcome = match key.as_str() {
                "simd" => value
                    .parse()
                    .and_then(SimdLevel::checked)
                    .map(|level| world.set_simd(level)),
                _ => set_key(world, dt, key, &as_toml(value)),
            };
            outcome.map_err(|cause| Error::new(format!("cannot vary {key}={value}: {cause}")))?;
        }
        Ok(())
    }
}

/// A value as a scene file writes it, from the forms that the command's flags take too.
fn as_toml(value: &str) -> String {
    let number = |text: &str| text.parse::<f32>().ok();
    let fraction = || {
        value
            .split_once('/')
            .and_then(|(top, bottom)| Some(number(top)? / number(bottom)?))
    };
    match value {
        "on" | "true" => "true".to_owned(),
        "off" | "false" => "false".to_owned(),
        _ if value.starts_with(char::is_alphabetic) => format!("{value:?}"),
        _ if value.parse::<u64>().is_ok() => value.to_owned(),
        _ => number(value)
            .or_else(fraction)
            .map_or(value.to_owned(), |number| number.to_string()),
    }
}
