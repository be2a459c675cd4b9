//! How a function in Rust's own types becomes one for C.

use std::mem::MaybeUninit;

use super::boundary::not_null;
use super::declarations::{Declared, Text};
use super::status::Checked;
use super::values::Value;
use crate::geometry::{Vec2, Vec3};
use crate::three::Quat;
use crate::{BodyId, LinkId, ShapeId};

/// What a function takes, and how C passes it.
pub(super) trait Parameter: Sized {
    type C: Declared;

    fn checked(given: Self::C, name: &str) -> Checked<Self>;
}

/// Numbers, vectors and handles go by value.
macro_rules! by_value {
    ($($type:ty),*) => {$(
        impl Parameter for $type {
            type C = <Self as Value>::C;

            fn checked(given: Self::C, name: &str) -> Checked<Self> {
                Self::from_c(&given, name)
            }
        }
    )*};
}
by_value!(
    bool, u32, usize, f32, f64, Vec2, Vec3, Quat, BodyId, ShapeId, LinkId
);

/// The place for a result.
pub(super) struct Out<'a, T>(&'a mut MaybeUninit<T>);

impl<T> Out<'_, T> {
    pub(super) fn set(self, value: T) -> Checked {
        self.0.write(value);
        Ok(())
    }
}

impl<'a, T: Declared> Parameter for Out<'a, T> {
    type C = Option<&'a mut MaybeUninit<T>>;

    fn checked(given: Self::C, name: &str) -> Checked<Self> {
        not_null(given, name).map(Self)
    }
}

macro_rules! parameters {
    ($([$($generics:tt)*] $type:ty => $c:ty, $check:expr;)*) => {$(
        impl<$($generics)*> Parameter for $type {
            type C = $c;

            fn checked(given: $c, name: &str) -> Checked<Self> {
                $check(given, name)
            }
        }
    )*};
}
parameters! {
    ['a, T: Declared] &'a T => Option<&'a T>, not_null;
    ['a, T: Declared] &'a mut T => Option<&'a mut T>, not_null;
    ['a, T: Declared] Option<&'a T> => Self, |given, _| Ok(given);
    [T: Declared] *const T => Self, |given, _| Ok(given);
    [] Text => Self, |given, _| Ok(given);
}

/// Exports functions, and defines `declare`, which adds them to a header.
///
/// - `fn a | b(..)` is compiled twice: as `a` with `S` for the plane, and as `b` for space.
/// - A function with a result type takes C's own types, and cannot fail.
/// - Any other takes [`Parameter`]s, gives a `Checked`, and returns its status. After a semicolon,
///   `name: [T]` is an array for results, with its capacity and their count.
macro_rules! export {
    ($(
        $(#[doc = $doc:literal])*
        fn $name:ident $(| $twin:ident)? ($($parameters:tt)*) $(-> $result:ty)? $body:block
    )*) => {
        $(export!(@each define [$($doc)*] [$name $($twin)?] ($($parameters)*) [$($result)?] $body);)*

        #[cfg(test)]
        pub(super) fn declare(header: &mut $crate::ffi::declarations::Header) {
            $(export!(@each [declare header] [$($doc)*] [$name $($twin)?] ($($parameters)*) [$($result)?] $body);)*
        }
    };
    (@each $job:tt $doc:tt [$name:ident] $($rest:tt)*) => {
        export!(@sort $job $doc $name $($rest)*);
    };
    (@each define $doc:tt [$name:ident $twin:ident] $($rest:tt)*) => {
        const _: () = { type S = $crate::generic::D2; export!(@sort define $doc $name $($rest)*); };
        const _: () = { type S = $crate::generic::D3; export!(@sort define $doc $twin $($rest)*); };
    };
    (@each $job:tt $doc:tt [$name:ident $twin:ident] $($rest:tt)*) => {
        { type S = $crate::generic::D2; export!(@sort $job $doc $name $($rest)*); }
        { type S = $crate::generic::D3; export!(@sort $job [" The same in 3D."] $twin $($rest)*); }
    };
    (@sort define $doc:tt $name:ident ($($argument:ident: $type:ty),*) [$result:ty] $body:block) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $type),*) -> $result $body
    };
    (@sort [declare $header:ident] [$($doc:literal)*] $name:ident ($($argument:ident: $type:ty),*) [$result:ty] $body:block) => {{
        use $crate::ffi::declarations::Declared;
        let parameters = [$($crate::ffi::declarations::variable(&<$type>::declared($header), stringify!($argument))),*];
        let result = <$result>::declared($header);
        $header.function(&[$($doc),*], stringify!($name), result, &parameters);
    }};
    (@sort define $doc:tt $name:ident ($($argument:ident: $type:ty),* $(; $list:ident: [$item:ty])?) [] $body:block) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            $($argument: <$type as $crate::ffi::export::Parameter>::C,)*
            $($list: *mut $item, capacity: usize, count: Option<&mut std::mem::MaybeUninit<usize>>,)?
        ) -> $crate::ffi::status::MarblesStatus {
            $crate::ffi::status::guard(|| {
                $(let $argument = <$type as $crate::ffi::export::Parameter>::checked($argument, stringify!($argument))?;)*
                // SAFETY: the header asks for room for `capacity` items.
                $(let $list = unsafe { $crate::ffi::boundary::Results::new($list, capacity, count) }?;)?
                $body
            })
        }
    };
    (@sort [declare $header:ident] [$($doc:literal)*] $name:ident ($($argument:ident: $type:ty),* $(; $list:ident: [$item:ty])?) [] $body:block) => {{
        use $crate::ffi::declarations::{Declared, variable};
        let parameters = [
            $(variable(&<<$type as $crate::ffi::export::Parameter>::C>::declared($header), stringify!($argument)),)*
            $(variable(&<*mut $item>::declared($header), stringify!($list)), "size_t capacity".into(), "size_t *count".into(),)?
        ];
        $header.function(&[$($doc),*], stringify!($name), "MarblesStatus".into(), &parameters);
    }};
}
pub(super) use export;
