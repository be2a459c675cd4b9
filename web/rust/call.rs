//! The calls, and the values that cross as numbers.

use marbles::three::{Quat, Vec3};
use marbles::{BodyId, Combine, Kind, LinkId, LinkKind, ShapeId, Solver, Vec2};
use wasm_bindgen::prelude::*;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Things are edited in a *draft*: one call opens it, others assign or fetch its fields, and `Commit` applies all or none.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Call {
    NewBodies,
    NewShape,
    NewLink,
    OpenBodies,
    OpenShape,
    OpenLink,
    OpenSettings,
    Assign,
    Fetch,
    Commit,

    Step,
    Size,
    Hash,
    Bodies,
    Shapes,
    Links,
    Column,
    PreviousPositions,
    RemoveBodies,
    RemoveShape,
    RemoveLink,
    IsAsleep,
    Wake,
    Impulse,
    Force,
    Torque,
    Forces,
    Velocities,
    Outline,
    ShapeForce,
    LinkEnds,
    BrokenLinks,
    Events,
    Cast,
    OverlapBall,
    OverlapBox,
    SetStrategy,
    SetEvents,
    SetTiming,
    Tiles,

    FindPairs,
}

pub trait Target {
    fn call(&mut self, call: Call, arguments: &mut Arguments<'_>, results: &mut Results)
    -> Outcome;

    fn snapshot(&self) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&mut self, _: &[u8]) -> Outcome {
        Err("only a world has snapshots".into())
    }
}

/// Those that have not been taken yet.
pub struct Arguments<'a>(pub &'a [f64]);

#[derive(Default)]
pub struct Results(pub Vec<f64>);

impl Arguments<'_> {
    pub fn take<V: Value>(&mut self) -> Outcome<V> {
        V::read(self.0.split_off(..V::WIDTH).ok_or("a value is missing")?)
    }

    pub fn take_many<V: Value>(&mut self, count: usize) -> Outcome<Vec<V>> {
        (0..count).map(|_| self.take()).collect()
    }

    pub fn rest<V: Value>(&mut self) -> impl ExactSizeIterator<Item = Outcome<V>> + Clone {
        std::mem::take(&mut self.0)
            .chunks_exact(V::WIDTH)
            .map(V::read)
    }
}

impl Results {
    pub fn put<V: Value>(&mut self, value: V) -> &mut Self {
        let start = self.0.len();
        self.0.resize(start + V::WIDTH, 0.0);
        value.write(&mut self.0[start..]);
        self
    }

    pub fn put_all<V: Value>(&mut self, values: impl IntoIterator<Item = V>) {
        values.into_iter().for_each(|value| _ = self.put(value));
    }
}

pub trait Value: Sized {
    const WIDTH: usize = 1;
    /// For one that JavaScript sees as a name or a truth value: those, in the order of their numbers.
    fn choices() -> Vec<&'static str> {
        Vec::new()
    }

    fn read(numbers: &[f64]) -> Outcome<Self>;
    fn write(self, numbers: &mut [f64]);
}

macro_rules! vectors {
    ($($type:ty: $width:literal),*) => {$(
        impl Value for $type {
            const WIDTH: usize = $width;

            fn read(numbers: &[f64]) -> Outcome<Self> {
                Ok(std::array::from_fn::<f32, $width, _>(|axis| numbers[axis] as f32).into())
            }

            fn write(self, numbers: &mut [f64]) {
                numbers[..$width].copy_from_slice(&<[f32; $width]>::from(self).map(f64::from));
            }
        }
    )*};
}
vectors!(Vec2: 2, Vec3: 3, Quat: 4);

macro_rules! floats {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn read(numbers: &[f64]) -> Outcome<Self> {
                Ok(numbers[0] as Self)
            }

            fn write(self, numbers: &mut [f64]) {
                numbers[0] = self.into();
            }
        }
    )*};
}
floats!(f32, f64);

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn read(numbers: &[f64]) -> Outcome<Self> {
                let (number, most) = (numbers[0], (Self::MAX as u64).min((1 << f64::MANTISSA_DIGITS) - 1));
                let is_valid = number.fract() == 0.0 && (0.0..=most as f64).contains(&number);
                is_valid.then_some(number as Self).ok_or_else(|| format!("{number} is no whole number from 0 to {most}").into())
            }

            fn write(self, numbers: &mut [f64]) {
                numbers[0] = self as f64;
            }
        }
    )*};
}
integers!(u32, u64, usize);

macro_rules! choices {
    ($($type:ty: $all:expr, $name:expr;)*) => {$(
        impl Value for $type {
            fn choices() -> Vec<&'static str> {
                $all.map($name).into()
            }

            fn read(numbers: &[f64]) -> Outcome<Self> {
                Ok(*$all.get(usize::read(numbers)?).ok_or("there is no such choice")?)
            }

            fn write(self, numbers: &mut [f64]) {
                let index = $all.iter().position(|&choice| choice == self);
                numbers[0] = index.map_or(f64::NAN, |index| index as f64);
            }
        }
    )*};
}
choices! {
    bool: [false, true], |truth| if truth { "true" } else { "false" };
    Kind: [Kind::Dynamic, Kind::Static, Kind::Kinematic, Kind::OneWay], Kind::name;
    Combine: [Combine::Min, Combine::Average, Combine::Multiply, Combine::Max], Combine::name;
    LinkKind: [LinkKind::Rod, LinkKind::Rope, LinkKind::Spring], LinkKind::name;
    Solver: [Solver::Substep, Solver::SinglePass], Solver::name;
}

/// An id is its index, and above these bits how often that has been reused.
const INDEX_BITS: u32 = 22;

macro_rules! ids {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn read(numbers: &[f64]) -> Outcome<Self> {
                let id = u64::read(numbers).map_err(|_| format!("{} is no id", numbers[0]))?;
                Ok(Self::from_bits(((id >> INDEX_BITS) + 1) << 32 | id % (1 << INDEX_BITS)))
            }

            fn write(self, numbers: &mut [f64]) {
                numbers[0] = (((self.to_bits() >> 32) - 1) << INDEX_BITS | self.index() as u64) as f64;
            }
        }
    )*};
}
ids!(BodyId, ShapeId, LinkId);

/// Refuses more things of a kind than ids can tell apart. The module's 4 GB would hold few more bodies.
pub fn room_for(count: usize) -> Outcome {
    match count >> INDEX_BITS {
        0 => Ok(()),
        _ => Err(format!(
            "a world holds fewer than {} bodies, shapes or links, not {count}",
            1 << INDEX_BITS
        )
        .into()),
    }
}

/// Whether it is a shape, and its id.
impl Value for marbles::Target {
    const WIDTH: usize = 2;

    fn read(numbers: &[f64]) -> Outcome<Self> {
        Ok(match bool::read(numbers)? {
            true => Self::Shape(ShapeId::read(&numbers[1..])?),
            false => Self::Body(BodyId::read(&numbers[1..])?),
        })
    }

    fn write(self, numbers: &mut [f64]) {
        matches!(self, Self::Shape(_)).write(numbers);
        match self {
            Self::Body(id) => id.write(&mut numbers[1..]),
            Self::Shape(id) => id.write(&mut numbers[1..]),
            _ => {}
        }
    }
}
