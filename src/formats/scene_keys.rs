//! The keys of a scene file, and the values that each takes.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use crate::broad::Strategy;
use crate::{Body, Kind, Settings, Shape, Solver, Vec2};

type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SceneKeys {
    gravity: Key<Point>,
    pub(super) dt: Option<Amount>,
    solver: Key<Named<Solver>>,
    pub(super) broad_phase: Option<Named<Strategy>>,
    substeps: Key<u32>,
    iterations: Key<u32>,
    sleep: Key<bool>,
    bounce_threshold: Key<Amount>,
    continuous: Key<bool>,
    linear_damping: Key<Amount>,
    angular_damping: Key<Amount>,
    correction: Key<Amount>,
    slop: Key<Amount>,
    pair_limit: Key<usize>,
    pub(super) bodies_file: Key<PathBuf>,
    pub(super) bodies_radius: Option<Amount>,
    pub(super) bodies_columns: Option<Vec<String>>,
    pub(super) defaults: Key<Defaults>,
    floor: Key<Floor>,
    container: Key<Container>,
    #[serde(default)]
    segment: Vec<Spanned<Segment>>,
    #[serde(default)]
    chain: Vec<Spanned<Points>>,
    #[serde(default)]
    polygon: Vec<Spanned<Points>>,
    #[serde(default)]
    pub(super) body: Vec<Spanned<BodyKeys>>,
}

impl SceneKeys {
    /// The settings after each key in turn, with that key's offset, so that a fault has a line.
    pub(super) fn settings(&self) -> Vec<(usize, Settings)> {
        let (mut settings, mut stages) = (Settings::default(), Vec::new());
        macro_rules! apply {
            ($($key:ident),*) => {$(
                if let Some(value) = &self.$key {
                    settings.$key = (*value.get_ref()).into();
                    stages.push((value.span().start, settings));
                }
            )*};
        }
        apply!(
            gravity,
            solver,
            substeps,
            iterations,
            sleep,
            bounce_threshold,
            continuous
        );
        apply!(
            linear_damping,
            angular_damping,
            correction,
            slop,
            pair_limit
        );
        stages
    }

    /// The level, each shape with its offset.
    pub(super) fn shapes(&self) -> Vec<(usize, Shape)> {
        let mut shapes = Vec::new();
        macro_rules! add {
            ($tables:ident, |$keys:ident| $shape:expr) => {
                for table in self.$tables.iter() {
                    let $keys = table.get_ref();
                    shapes.push((table.span().start, $keys.finish($shape)));
                }
            };
        }
        add!(floor, |keys| Shape::floor(keys.y.map_or(0.0, f32::from)));
        add!(container, |keys| Shape::container(
            keys.min.map_or(Vec2::ZERO, Vec2::from),
            keys.max
        ));
        add!(segment, |keys| Shape::segment(keys.from, keys.to));
        add!(chain, |keys| Shape::chain(keys.points.iter().copied()));
        add!(polygon, |keys| Shape::polygon(keys.points.iter().copied()));
        shapes
    }
}

/// Copies each key that is given into the field of the same name.
macro_rules! overwrite {
    ($target:ident, $keys:expr, $($key:ident),*) => {$(
        if let Some(value) = $keys.$key {
            $target.$key = value.into();
        }
    )*};
}

/// A table of the level: its own keys, and those that every shape has.
/// Serde's `flatten` would let unknown keys through.
macro_rules! shape_keys {
    ($name:ident { $($key:ident: $type:ty),* }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a table of keys")]
        struct $name {
            $($key: $type,)*
            restitution: Option<Amount>,
            friction: Option<Amount>,
            layers: Option<u32>,
            mask: Option<u32>,
            user: Option<u64>,
        }

        impl $name {
            fn finish(&self, mut shape: Shape) -> Shape {
                overwrite!(shape, self, restitution, friction, layers, mask, user);
                shape
            }
        }
    };
}

shape_keys!(Floor { y: Option<Number> });
shape_keys!(Container { min: Option<Point>, max: Point });
shape_keys!(Segment {
    from: Point,
    to: Point
});
shape_keys!(Points { points: Vec<Point> });

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of keys")]
pub(super) struct Defaults {
    density: Option<Amount>,
    mass: Option<Amount>,
    restitution: Option<Amount>,
    friction: Option<Amount>,
    kind: Option<Named<Kind>>,
    layers: Option<u32>,
    mask: Option<u32>,
    sensor: Option<bool>,
}

impl Defaults {
    pub(super) fn is_overdetermined(&self) -> bool {
        self.mass.is_some() && self.density.is_some()
    }

    pub(super) fn body(&self, position: Vec2, radius: f32) -> Body {
        let mut body = with_density(Body::new(position, radius), self.density);
        overwrite!(
            body,
            self,
            mass,
            restitution,
            friction,
            kind,
            layers,
            mask,
            sensor
        );
        body
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of keys")]
pub(super) struct BodyKeys {
    position: Point,
    velocity: Option<Point>,
    angle: Option<Number>,
    spin: Option<Number>,
    radius: Amount,
    density: Option<Amount>,
    mass: Option<Amount>,
    restitution: Option<Amount>,
    friction: Option<Amount>,
    kind: Option<Named<Kind>>,
    layers: Option<u32>,
    mask: Option<u32>,
    sensor: Option<bool>,
    user: Option<u64>,
}

impl BodyKeys {
    pub(super) fn is_overdetermined(&self) -> bool {
        self.mass.is_some() && self.density.is_some()
    }

    pub(super) fn body(&self, defaults: &Defaults) -> Body {
        let mut body = with_density(
            defaults.body(self.position.into(), self.radius.into()),
            self.density,
        );
        overwrite!(
            body,
            self,
            velocity,
            angle,
            spin,
            mass,
            restitution,
            friction
        );
        overwrite!(body, self, kind, layers, mask, sensor, user);
        body
    }
}

fn with_density(body: Body, density: Option<Amount>) -> Body {
    density.map_or(body, |density| body.with_density(density.into()))
}

/// A finite number.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Number(f32);

impl TryFrom<f64> for Number {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        match value as f32 {
            narrow if narrow.is_finite() => Ok(Self(narrow)),
            _ if value.is_finite() => Err("the number is too large for a 32-bit float"),
            _ => Err("the number is NaN or infinite, and must be finite"),
        }
    }
}

impl From<Number> for f32 {
    fn from(number: Number) -> Self {
        number.0
    }
}

/// A finite number from zero up.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number")]
pub(super) struct Amount(f32);

impl TryFrom<Number> for Amount {
    type Error = &'static str;

    fn try_from(Number(value): Number) -> Result<Self, Self::Error> {
        if value < 0.0 {
            Err("the number cannot be negative")
        } else {
            Ok(Self(value))
        }
    }
}

impl From<Amount> for f32 {
    fn from(amount: Amount) -> Self {
        amount.0
    }
}

/// Read as a list, since a fixed array would drop a third number in silence.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<Number>")]
struct Point(Vec2);

impl TryFrom<Vec<Number>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<Number>) -> Result<Self, String> {
        match numbers[..] {
            [x, y] => Ok(Self(Vec2::new(x.0, y.0))),
            _ => Err(format!(
                "a world is 2D, so a vector is [x, y], but this one has {} numbers",
                numbers.len()
            )),
        }
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        point.0
    }
}

/// A value that is written as its name.
#[derive(Clone, Copy)]
pub(super) struct Named<T>(pub(super) T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .to_lowercase()
            .parse()
            .map(Self)
            .map_err(de::Error::custom)
    }
}

impl From<Named<Self>> for Solver {
    fn from(named: Named<Self>) -> Self {
        named.0
    }
}

impl From<Named<Self>> for Kind {
    fn from(named: Named<Self>) -> Self {
        named.0
    }
}
