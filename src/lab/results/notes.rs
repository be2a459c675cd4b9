//! What a report says of an input, beside its rows.

use serde::{Deserialize, Serialize};

use super::Picture;

/// Taken at the largest size that was raced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::lab) struct InputNotes {
    pub name: String,
    pub dimensions: usize,
    pub description: String,
    pub warnings: Vec<String>,
    pub picture: Picture,
    pub close_up: Option<Picture>,
    /// The frame or step that the pictures show.
    pub pictured: Option<usize>,
    pub facts: Option<Facts>,
}

/// What decides a race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::lab) struct Facts {
    /// The fewest and the most in a frame.
    pub bodies: [usize; 2],
    /// The mean motion in a frame over the mean radius. Points have none.
    pub radii_a_frame: Option<f64>,
    pub pairs_a_body: f64,
    /// The largest radius over the smallest that is not zero.
    pub spread: Option<f64>,
}
