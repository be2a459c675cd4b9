//! When paths meet: passes in lanes that pick the few pairs worth a look, and the exact time of each.

pub(super) mod predict;
pub(super) mod scan;
pub(super) mod time_of_impact;
