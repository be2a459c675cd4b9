//! The module under the TypeScript package.
//!
//! A call takes its arguments from one list of numbers in the module's memory, and leaves its results in another.
//! So no call allocates on either side, and JavaScript keeps no view into a world.

mod call;
mod fields;
mod finder;
#[allow(
    clippy::duplicate_mod,
    reason = "a world is compiled once for each dimension"
)]
mod plane;
mod space;

use std::cell::RefCell;

use marbles::broad::Strategy;
use wasm_bindgen::prelude::*;

use call::{Arguments, Call, Outcome, Results, Target};
use fields::Fields;

thread_local! {
    static ARGUMENTS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    static RESULTS: RefCell<Results> = RefCell::default();
    static ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Makes room for so many arguments, and gives their address, or 0 if they do not fit in memory.
#[wasm_bindgen]
pub fn arguments_for(len: usize) -> usize {
    ARGUMENTS.with_borrow_mut(|arguments| {
        arguments.clear();
        arguments.try_reserve(len).map_or(0, |()| {
            arguments.resize(len, 0.0);
            arguments.as_mut_ptr().expose_provenance()
        })
    })
}

/// The address of the latest call's results.
#[wasm_bindgen]
pub fn results() -> usize {
    RESULTS.with_borrow(|results| results.0.as_ptr().expose_provenance())
}

/// Why the latest call failed.
#[wasm_bindgen]
pub fn error() -> String {
    ERROR.take()
}

/// The fields of a `body`, a `shape`, a `link` or the `settings`: see [`Fields::schema`].
#[wasm_bindgen]
pub fn schema(owner: &str, dimensions: u8) -> Vec<String> {
    match (owner, dimensions) {
        ("body", 2) => marbles::Body::schema(),
        ("body", _) => marbles::three::Body::schema(),
        ("shape", 2) => marbles::Shape::schema(),
        ("shape", _) => marbles::three::Shape::schema(),
        ("link", _) => marbles::Link::schema(),
        (_, 2) => marbles::Settings::schema(),
        _ => marbles::three::Settings::schema(),
    }
}

#[wasm_bindgen]
pub fn strategies() -> Vec<String> {
    Strategy::ALL
        .iter()
        .map(|strategy| strategy.name().to_owned())
        .collect()
}

#[wasm_bindgen]
pub fn stages() -> Vec<String> {
    (marbles::StepReport::default().stages())
        .map(|(name, _)| name.to_owned())
        .collect()
}

/// A world or a pair finder.
#[wasm_bindgen]
pub struct Native(Box<dyn Target>);

#[wasm_bindgen]
impl Native {
    pub fn world(dimensions: u8) -> Self {
        Self(match dimensions {
            2 => Box::<plane::Simulation>::default(),
            _ => Box::<space::Simulation>::default(),
        })
    }

    pub fn finder(dimensions: u8) -> Self {
        Self(match dimensions {
            2 => Box::<finder::Finder<2>>::default(),
            _ => Box::<finder::Finder<3>>::default(),
        })
    }

    /// Gives the count of results, or -1 for an error.
    pub fn call(&mut self, call: Call) -> i32 {
        let outcome: Outcome<usize> = ARGUMENTS.with_borrow(|arguments| {
            RESULTS.with_borrow_mut(|results| {
                results.0.clear();
                self.0.call(call, &mut Arguments(arguments), results)?;
                Ok(results.0.len())
            })
        });
        outcome.map_or_else(
            |error| {
                ERROR.set(error.to_string());
                -1
            },
            |len| len as i32,
        )
    }

    pub fn snapshot(&self) -> Vec<u8> {
        self.0.snapshot()
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        (self.0.restore(bytes)).map_err(|error| JsError::new(&error.to_string()))
    }
}

/// Those of the world in a snapshot.
#[wasm_bindgen]
pub fn dimensions_of(snapshot: &[u8]) -> Result<u8, JsError> {
    Ok(marbles::snapshot_dimensions(snapshot)? as u8)
}
