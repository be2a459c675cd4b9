//! Values that cross to and from C.

use std::marker::PhantomData;

use super::declarations::{Declared, Header, c_struct};
use super::status::{Checked, Refusal};
use crate::count::Components;
use crate::engine::Choice;
use crate::geometry::Coordinates;
use crate::{BodyId, Cause, Combine, Kind, LinkId, LinkKind, Phase, ShapeId, Solver, Target};

pub(super) type Vector<S> = <S as Coordinates>::Vector;
pub(super) type Angle<S> = <S as crate::engine::space::Space>::Angle;

/// A value that C has in another form, or the same.
pub(super) trait Value: Sized {
    type C: Declared;

    fn to_c(self) -> Self::C;
    /// `name` is for the error.
    fn from_c(value: &Self::C, name: &str) -> Checked<Self>;
}

macro_rules! unchanged {
    ($([$($generics:tt)*] $type:ty,)*) => {$(
        impl<$($generics)*> Value for $type {
            type C = Self;

            fn to_c(self) -> Self {
                self
            }

            fn from_c(value: &Self, _: &str) -> Checked<Self> {
                Ok(*value)
            }
        }
    )*};
}
unchanged!([V: Components] V, [] bool, [] u32, [] u64, [] usize, [] f64,);

/// The bits of a handle.
#[repr(transparent)]
pub(super) struct Bits<T>(pub(super) u64, PhantomData<T>);

impl<T> Bits<T> {
    pub(super) const NONE: Self = Self(0, PhantomData);
}

macro_rules! handles {
    ($($type:ident: $doc:literal,)*) => {$(
        impl Declared for Bits<$type> {
            fn declared(header: &mut Header) -> String {
                let name = concat!("Marbles", stringify!($type));
                header.once(name, |_| format!("// {} Never 0.\ntypedef uint64_t {name};\n", $doc))
            }
        }

        impl Value for $type {
            type C = Bits<Self>;

            fn to_c(self) -> Bits<Self> {
                Bits(self.to_bits(), PhantomData)
            }

            fn from_c(bits: &Bits<Self>, _: &str) -> Checked<Self> {
                Ok(Self::from_bits(bits.0))
            }
        }
    )*};
}
handles! {
    BodyId: "A body of a world.",
    ShapeId: "A shape of a world's level.",
    LinkId: "A link of a world.",
}

/// The number of a choice, which C has as a constant.
#[repr(transparent)]
pub(super) struct Number<T>(u32, PhantomData<T>);

macro_rules! choices {
    ($($type:ident: $prefix:literal, $doc:literal,)*) => {$(
        impl Declared for Number<$type> {
            fn declared(header: &mut Header) -> String {
                let name = concat!("Marbles", stringify!($type));
                let constant = |choice: &$type| {
                    let word = choice.name().to_uppercase().replace('-', "_");
                    format!("#define MARBLES_{}_{word} {}\n", $prefix, choice.number())
                };
                let constants = String::from_iter($type::ALL.iter().map(constant));
                header.once(name, |_| format!("// {}\ntypedef uint32_t {name};\n{constants}", $doc))
            }
        }

        impl Value for $type {
            type C = Number<Self>;

            fn to_c(self) -> Number<Self> {
                Number(self.number(), PhantomData)
            }

            fn from_c(&Number(number, _): &Number<Self>, name: &str) -> Checked<Self> {
                let unknown = || Refusal::invalid(format!("{name} is {number}, which is no MARBLES_{}_*", $prefix));
                Self::ALL.get(number as usize).copied().ok_or_else(unknown)
            }
        }
    )*};
}
choices! {
    Kind: "KIND", "A kinematic body pushes and is never pushed, and a one-way body is pushed and never pushes back.",
    Combine: "COMBINE", "What a contact makes of its two sides' values. Where their rules differ, the greater number applies.",
    LinkKind: "LINK", "A rod keeps its length, a rope only pulls, and a spring gives.",
    Solver: "SOLVER", "The substep solver holds piles, sleeps and collides continuously. The other visits each pair once.",
    Cause: "CAUSE", "Why a body needs a step to be cut into slices.",
    Phase: "PHASE", "A contact ends when the two part, or one is removed, and before they bounce anew.",
}

c_struct! {
    /// A body or a shape. The other is 0.
    pub(super) struct MarblesTarget {
        body: Bits<BodyId>,
        shape: Bits<ShapeId>,
    }
}

impl Value for Target {
    type C = MarblesTarget;

    fn to_c(self) -> MarblesTarget {
        let (body, shape) = match self {
            Self::Body(id) => (id.to_c(), Bits::NONE),
            Self::Shape(id) => (Bits::NONE, id.to_c()),
        };
        MarblesTarget { body, shape }
    }

    fn from_c(target: &MarblesTarget, _: &str) -> Checked<Self> {
        Ok(match target.body.0 {
            0 => Self::Shape(ShapeId::from_bits(target.shape.0)),
            bits => Self::Body(BodyId::from_bits(bits)),
        })
    }
}

/// Gives a list of fields its struct in C, after those that only that has. `to` makes those from the Rust
/// struct, and `from` makes the Rust struct's own fields from them.
macro_rules! mirror {
    (
        {
            $(#[doc = $struct_doc:literal])* struct $c:ident { $($own:tt)* }
            $(to |$value:ident| { $($to:tt)* } from |$given:ident| { $($from:tt)* })?
        }
        $name:ident $($format:literal { $($(#[doc = $doc:literal])* $field:ident: $type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;)* })*
    ) => {
        $crate::ffi::declarations::c_struct! {
            $(#[doc = $struct_doc])*
            pub(super) struct $c<S> {
                $($own)*
                $($($(#[doc = $doc])* $field: <$type as Value>::C,)*)*
            }
        }

        impl<S: $crate::generic::Dimension> Value for $name<S> {
            type C = $c<S>;

            fn to_c(self) -> $c<S> {
                $(let $value = &self;)?
                $c { $($($field: self.$field.to_c(),)*)* $($($to)*)? }
            }

            fn from_c(value: &$c<S>, _: &str) -> $crate::ffi::status::Checked<Self> {
                $(let $given = value;)?
                Ok(Self { $($($field: Value::from_c(&value.$field, stringify!($field))?,)*)* $($($from)*)? })
            }
        }

        impl<S: $crate::generic::Dimension> $c<S> {
            fn read(&self) -> $crate::ffi::status::Checked<$name<S>> {
                Value::from_c(self, "")
            }
        }
    };
}
pub(super) use mirror;
