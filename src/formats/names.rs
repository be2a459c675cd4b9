//! What a column's name means.

/// The letters of the axes.
pub(crate) const AXES: [&str; 3] = ["x", "y", "z"];

/// A quantity that a column can hold. A number is an axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Position(usize),
    /// A position as a share of a dump's box.
    Scaled(usize),
    Unwrapped(usize),
    ScaledUnwrapped(usize),
    Min(usize),
    Max(usize),
    Velocity(usize),
    Radius,
    /// `r`, which is a radius unless it stands beside `g` and `b`.
    R,
    Diameter,
    Mass,
    Restitution,
    Friction,
    Frame,
    Id,
}

impl Field {
    /// Letter case, quotes, joining marks and a unit in brackets make no difference.
    pub(super) fn named(name: &str) -> Option<Self> {
        let (name, _) = split_unit(name);
        let key = name
            .to_lowercase()
            .replace(['_', ' ', '.', '\'', '\u{a0}', '\u{feff}'], "");
        match key.as_str() {
            "radius" => Some(Self::Radius),
            "r" => Some(Self::R),
            "diameter" => Some(Self::Diameter),
            "mass" => Some(Self::Mass),
            "restitution" => Some(Self::Restitution),
            "friction" => Some(Self::Friction),
            "frame" => Some(Self::Frame),
            "id" => Some(Self::Id),
            _ => (0..3)
                .find_map(|axis| match key.rsplit_once(AXES[axis])? {
                    ("", "") => Some(Self::Position(axis)),
                    ("", "s") => Some(Self::Scaled(axis)),
                    ("", "u") => Some(Self::Unwrapped(axis)),
                    ("", "su") => Some(Self::ScaledUnwrapped(axis)),
                    ("min", "") | ("", "min") => Some(Self::Min(axis)),
                    ("max", "") | ("", "max") => Some(Self::Max(axis)),
                    ("v", "") => Some(Self::Velocity(axis)),
                    _ => None,
                })
                // The x of "max" hides the axis in front of it.
                .or((key == "xmax").then_some(Self::Max(0))),
        }
    }
}

/// `x (mm)` and `x [mm]` as a name and a unit.
pub(super) fn split_unit(name: &str) -> (&str, Option<&str>) {
    match name
        .strip_suffix([')', ']'])
        .and_then(|open| open.split_once(['(', '[']))
    {
        Some((name, unit)) => (name.trim(), Some(unit.trim())),
        None => (name, None),
    }
}
