//! The keys of a scene file that set a field of the same name. A new field needs one line here.

use super::error::Result;
use super::scene_values::{Table, Value};
use crate::{Body, Settings, Shape};

/// Some keys, and for each the function that sets its field in a `T`.
pub(super) struct Keys<T: 'static> {
    pub(super) names: &'static [&'static str],
    setters: &'static [Setter<T>],
}

type Setter<T> = fn(&mut T, Value<'_>) -> Result<()>;

/// Lists each key with the method of `Value` that reads it.
macro_rules! keys {
    ($($key:ident: $read:ident,)*) => {
        Keys {
            names: &[$(stringify!($key)),*],
            setters: &[$(|target, value| value.$read().map(|value| target.$key = value)),*],
        }
    };
}

pub(super) const SETTINGS: Keys<Settings> = keys! {
    gravity: vector,
    solver: named,
    substeps: whole,
    iterations: whole,
    sleep: flag,
    bounce_threshold: non_negative,
    continuous: flag,
    linear_damping: non_negative,
    angular_damping: non_negative,
    correction: non_negative,
    slop: non_negative,
    pair_limit: whole,
};

/// What only a `[[body]]` may say.
pub(super) const BODY: Keys<Body> = keys! {
    velocity: vector,
    angle: number,
    spin: number,
    user: whole,
};

/// What `[defaults]` may say too.
pub(super) const BODY_OR_DEFAULTS: Keys<Body> = keys! {
    restitution: non_negative,
    friction: non_negative,
    kind: named,
    layers: whole,
    mask: whole,
    sensor: flag,
};

pub(super) const SHAPE: Keys<Shape> = keys! {
    restitution: non_negative,
    friction: non_negative,
    layers: whole,
    mask: whole,
    user: whole,
};

impl<T> Keys<T> {
    /// The values that `table` has, each with its setter.
    pub(super) fn given<'a>(
        &self,
        table: &Table<'a>,
    ) -> impl Iterator<Item = (Value<'a>, Setter<T>)> {
        let keys = self.names.iter().zip(self.setters);
        keys.filter_map(|(name, &set)| Some((table.get(name)?, set)))
    }

    pub(super) fn apply(&self, table: &Table<'_>, mut target: T) -> Result<T> {
        self.given(table)
            .try_for_each(|(value, set)| set(&mut target, value))?;
        Ok(target)
    }
}
