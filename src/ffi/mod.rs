//! The C interface. `include/marbles.h` is generated from these files, comments included.
//!
//! A pointer to one value is taken as an `Option` of a reference, so null is checked by the type.
//! Only arrays and strings need `unsafe`, which `boundary` keeps.
#![allow(unsafe_code)]

mod body;
mod boundary;
mod bulk;
mod character;
mod events;
mod finder;
mod held;
mod level;
mod links;
mod movement;
mod neighbours;
mod options;
mod query;
mod settings;
mod snapshot;
mod status;
mod three;
mod triple;
mod values;
mod world;
