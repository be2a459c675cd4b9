//! Rust's types as C declares them.
#![cfg_attr(not(test), allow(dead_code, reason = "only a test writes the header"))]

use std::collections::BTreeSet;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::count::{Components, Count};

/// The declarations so far. A type is declared just before its first use.
#[derive(Default)]
pub(super) struct Header {
    pub(super) text: String,
    declared: BTreeSet<String>,
}

impl Header {
    /// Declares a type unless that has been done, and gives its name.
    pub(super) fn once(
        &mut self,
        name: &str,
        declaration: impl FnOnce(&mut Self) -> String,
    ) -> String {
        if self.declared.insert(name.to_owned()) {
            let text = declaration(self);
            self.text += &format!("{text}\n");
        }
        name.to_owned()
    }

    pub(super) fn function(
        &mut self,
        doc: &[&str],
        name: &str,
        result: String,
        parameters: &[String],
    ) {
        let start = format!("{}(", variable(&result, name));
        let mut list = match parameters {
            [] => "void".to_owned(),
            _ => parameters.join(", "),
        };
        if start.len() + list.len() > 118 {
            list = format!("\n    {}", parameters.join(",\n    "));
        }
        self.text += &format!("{}{start}{list});\n\n", comment(doc, ""));
    }
}

/// A doc comment as one of C, without its links.
pub(super) fn comment(doc: &[&str], indent: &str) -> String {
    let plain = |line: &&str| {
        let words = line
            .split("](")
            .enumerate()
            .map(|(index, part)| match index {
                0 => part,
                _ => part.split_once(')').map_or(part, |(_, rest)| rest),
            });
        let line = String::from_iter(words)
            .replace("[`", "`")
            .replace("`]", "`");
        format!("{indent}//{}\n", line.replace("f32::MAX", "FLT_MAX"))
    };
    doc.iter().map(plain).collect()
}

/// The declaration of `name`, whose type may be a pointer or an array.
pub(super) fn variable(kind: &str, name: &str) -> String {
    let (kind, lengths) = kind.split_at(kind.find('[').unwrap_or(kind.len()));
    let gap = if kind.ends_with('*') { "" } else { " " };
    format!("{kind}{gap}{name}{lengths}")
}

/// A type that has the same layout in C.
pub(super) trait Declared {
    /// Its name there.
    fn declared(header: &mut Header) -> String;
}

macro_rules! named {
    ($($type:ty => $name:literal,)*) => {$(
        impl Declared for $type {
            fn declared(_: &mut Header) -> String {
                $name.to_owned()
            }
        }
    )*};
}
named! {
    () => "void",
    bool => "bool",
    u8 => "uint8_t",
    i32 => "int32_t",
    u32 => "uint32_t",
    u64 => "uint64_t",
    usize => "size_t",
    f64 => "double",
    Text => "const char *",
}

/// A string that ends with a zero.
#[repr(transparent)]
pub(super) struct Text(pub(super) *const c_char);

/// An array. A bare one of floats would pass for a vector.
#[repr(transparent)]
pub(super) struct Several<T, const N: usize>(pub(super) [T; N]);

impl<V: Components> Declared for V {
    fn declared(_: &mut Header) -> String {
        ["float", "MarblesVec2", "MarblesVec3", "MarblesQuat"][V::Count::LEN - 1].to_owned()
    }
}

impl<T: Declared, const N: usize> Declared for Several<T, N> {
    fn declared(header: &mut Header) -> String {
        let item = T::declared(header);
        let (kind, lengths) = item.split_at(item.find('[').unwrap_or(item.len()));
        format!("{kind}[{N}]{lengths}")
    }
}

macro_rules! pointers {
    ($($type:ty => $before:literal,)*) => {$(
        impl<T: Declared> Declared for $type {
            fn declared(header: &mut Header) -> String {
                format!("{}{}", $before, variable(&T::declared(header), "*"))
            }
        }
    )*};
}
pointers! {
    *const T => "const ",
    Option<&T> => "const ",
    *mut T => "",
    Option<&mut T> => "",
    Option<Box<T>> => "",
}

impl<T: Declared> Declared for MaybeUninit<T> {
    fn declared(header: &mut Header) -> String {
        T::declared(header)
    }
}

/// Declares a struct with C's layout. A generic one is named for each dimension, with a 3 for space.
macro_rules! c_struct {
    (
        $(#[doc = $doc:literal])* $vis:vis struct $name:ident $(<$space:ident>)? {
            $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)*
        }
    ) => {
        #[repr(C)]
        $vis struct $name $(<$space: $crate::generic::Dimension>)? {
            $(pub(super) $field: $type,)*
        }

        impl $(<$space: $crate::generic::Dimension>)? $crate::ffi::declarations::Declared for $name $(<$space>)? {
            fn declared(header: &mut $crate::ffi::declarations::Header) -> String {
                use $crate::ffi::declarations::{Declared, comment, variable};
                let name = [stringify!($name) $(, if $space::LEN == 3 { "3" } else { "" })?].concat();
                header.once(&name, |header| {
                    let fields = [$(format!(
                        "{}    {};\n",
                        comment(&[$($field_doc),*], "    "),
                        variable(&<$type as Declared>::declared(header), stringify!($field))
                    )),*];
                    format!("{}typedef struct {name} {{\n{}}} {name};\n", comment(&[$($doc),*], ""), fields.concat())
                })
            }
        }
    };
}
pub(super) use c_struct;

/// Declares a type that C sees only through pointers.
macro_rules! opaque {
    ($name:ident, $doc:literal) => {
        impl $crate::ffi::declarations::Declared for $name {
            fn declared(header: &mut $crate::ffi::declarations::Header) -> String {
                let name = stringify!($name);
                header.once(name, |_| {
                    format!("// {}\ntypedef struct {name} {name};\n", $doc)
                })
            }
        }
    };
}
pub(super) use opaque;
