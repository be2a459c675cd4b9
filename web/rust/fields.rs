//! The fields of bodies, shapes, links and settings, by their numbers.

use crate::call::{Arguments, Outcome, Results, Value};

pub trait Fields: Sized {
    const NAMES: &[&str];

    /// For each field: its name, its count of numbers and any choices, apart by spaces.
    fn schema() -> Vec<String>;
    fn fetch(&self, field: usize, results: &mut Results);
    fn assign(&mut self, field: usize, arguments: &mut Arguments<'_>) -> Outcome;

    /// From a value for each item, or one for all.
    fn assign_all(items: &mut [Self], field: usize, arguments: &mut Arguments<'_>) -> Outcome {
        let all = arguments.0;
        items.iter_mut().try_for_each(|item| {
            if arguments.0.is_empty() {
                arguments.0 = all;
            }
            (item.assign(field, arguments))
                .map_err(|error| format!("{}: {error}", Self::NAMES[field]).into())
        })
    }
}

fn describe<T, V: Value>(name: &str, _: fn(&T) -> &V) -> String {
    format!("{name} {} {}", V::WIDTH, V::choices().join(" "))
}

macro_rules! fields {
    ({} $name:ident $($format:literal { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;)* })*) => {
        fields!(for marbles::$name => $($($field)*)*);
        fields!(for marbles::three::$name => $($($field)*)*);
    };
    (for $type:ty => $($field:ident)*) => {
        impl Fields for $type {
            const NAMES: &[&str] = &[$(stringify!($field)),*];

            fn schema() -> Vec<String> {
                vec![$(describe(stringify!($field), |item: &Self| &item.$field)),*]
            }

            fn fetch(&self, field: usize, results: &mut Results) {
                const FETCH: &[fn(&$type, &mut Results)] = &[$(|item, results| _ = results.put(item.$field)),*];
                FETCH[field](self, results);
            }

            fn assign(&mut self, field: usize, arguments: &mut Arguments<'_>) -> Outcome {
                const ASSIGN: &[fn(&mut $type, &mut Arguments<'_>) -> Outcome] =
                    &[$(|item, arguments| arguments.take().map(|value| item.$field = value)),*];
                ASSIGN[field](self, arguments)
            }
        }
    };
}
marbles::body_fields!(fields {});
marbles::shape_fields!(fields {});
marbles::link_fields!(fields {});
marbles::settings_fields!(fields {});
