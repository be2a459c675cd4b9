//! What the machine can do at best, and the least that a row could cost on it.

use serde::{Deserialize, Serialize};

use crate::lab::statistics::TIMES;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::lab) struct Hardware {
    /// The size of each working set that was tried, and the bytes that so many `threads` then moved in a nanosecond.
    pub bytes_per_ns: Vec<[f64; 2]>,
    pub threads: usize,
    /// From the first level outward.
    pub cache_bytes: Vec<u64>,
    /// Why the processor's events were not counted.
    pub no_counters: Option<String>,
}

/// What a row's floor follows from. Each is the mean over its frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::lab) struct Floor {
    pub working_set_bytes: f64,
    pub bytes_per_ns: f64,
    /// What each stage of a step must read and write, for each body.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stage_bytes: Vec<(String, f64)>,
}

impl Hardware {
    pub(super) fn is_sound(&self) -> bool {
        (self.bytes_per_ns.as_flattened().iter()).all(|number| TIMES.contains(number))
    }
}

impl Floor {
    pub(super) fn is_sound(&self) -> bool {
        [self.working_set_bytes, self.bytes_per_ns]
            .iter()
            .all(|number| TIMES.contains(number))
            && (self.stage_bytes.iter()).all(|(_, bytes)| (0.0..=*TIMES.end()).contains(bytes))
    }
}
