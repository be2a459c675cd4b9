//! The keys of a scene file that set a field of the same name. A new field needs one line here.

use super::error::Result;
use super::scene_values::{Table, Value};
use crate::generic::{Body, Dimension, Link, Settings, Shape};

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

/// The lists, for a dimension. Their names are the same in both.
pub(super) trait SceneKeys: Dimension {
    const SETTINGS: Keys<Settings<Self>> = keys! {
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
        event_layers: whole,
    };

    /// What only a `[[body]]` may say.
    const BODY: Keys<Body<Self>> = keys! {
        velocity: vector,
        angle: vector,
        spin: vector,
        user: whole,
    };

    /// What `[defaults]` may say too.
    const BODY_OR_DEFAULTS: Keys<Body<Self>> = keys! {
        restitution: non_negative,
        friction: non_negative,
        kind: named,
        layers: whole,
        mask: whole,
        sensor: flag,
        restitution_rule: named,
        friction_rule: named,
        event_mask: whole,
        linear_damping: non_negative,
        angular_damping: non_negative,
        gravity_scale: number,
        steady_force: vector,
        max_speed: non_negative,
        fixed_rotation: flag,
    };

    const SHAPE: Keys<Shape<Self>> = keys! {
        restitution: non_negative,
        friction: non_negative,
        layers: whole,
        mask: whole,
        user: whole,
        restitution_rule: named,
        friction_rule: named,
        event_mask: whole,
        velocity: vector,
        spin: vector,
        pivot: vector,
        surface_speed: vector,
        one_sided: flag,
    };

    const LINK: Keys<Link<Self>> = keys! {
        kind: named,
        length: non_negative,
        frequency: non_negative,
        damping_ratio: non_negative,
        breaking_force: non_negative,
        user: whole,
    };
}

impl<S: Dimension> SceneKeys for S {}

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
