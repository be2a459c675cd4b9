//! Enums whose variants have names, for files, flags and other languages.

/// Its variants are numbered from 0 in the order of `ALL`, which snapshots and C rely on.
pub(crate) trait Choice: Copy + 'static {
    const ALL: &[Self];

    fn number(self) -> u32;
}

/// Declares a public enum with a name for each variant: `Variant = "name",`. A new variant goes last.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $type:ident {
        $(#[$first_meta:meta])* $first:ident = $first_name:literal,
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)*
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
        #[non_exhaustive]
        pub enum $type {
            $(#[$first_meta])* $first,
            $($(#[$variant_meta])* $variant,)*
        }

        impl $type {
            /// Its name in scene files, on the command line and in Python.
            pub fn name(self) -> &'static str {
                [$first_name, $($name),*][self as usize]
            }
        }

        impl super::Choice for $type {
            const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];

            fn number(self) -> u32 {
                self as u32
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = super::Error;

            fn from_str(name: &str) -> Result<Self, super::Error> {
                let mut all = <Self as super::Choice>::ALL.iter().copied();
                all.find(|choice| choice.name() == name).ok_or_else(|| super::Error::UnknownName {
                    name: name.into(),
                    expected: concat!("one of ", $first_name $(, ", ", $name)*),
                })
            }
        }
    };
}
pub(super) use choice;
