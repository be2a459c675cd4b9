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
    /// In the plane.
    Angle,
    Spin,
    /// In space. The last of the quaternion's four parts is `w`.
    Quaternion(usize),
    SpinAbout(usize),
    Radius,
    /// `r`, which is a radius unless it stands beside `g` and `b`.
    R,
    Diameter,
    Mass,
    Density,
    Restitution,
    Friction,
    Frame,
    Id,
}

const WORDS: [(&str, Field); 12] = [
    ("radius", Field::Radius),
    ("r", Field::R),
    ("diameter", Field::Diameter),
    ("mass", Field::Mass),
    ("density", Field::Density),
    ("restitution", Field::Restitution),
    ("friction", Field::Friction),
    ("angle", Field::Angle),
    ("spin", Field::Spin),
    ("qw", Field::Quaternion(3)),
    ("frame", Field::Frame),
    ("id", Field::Id),
];

impl Field {
    /// Letter case, quotes, joining marks and a unit in brackets make no difference.
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::by_own_name(name).or_else(|| Self::by_alias(name))
    }

    pub(super) fn by_own_name(name: &str) -> Option<Self> {
        let key = key(name);
        let word = WORDS.iter().find(|(word, _)| *word == key);
        word.map(|&(_, field)| field).or_else(|| {
            around_axis(&key, |before, after| match (before, after) {
                ("", "") => Some(Self::Position),
                ("", "s") => Some(Self::Scaled),
                ("", "u") => Some(Self::Unwrapped),
                ("", "su") => Some(Self::ScaledUnwrapped),
                ("min", "") | ("", "min") => Some(Self::Min),
                ("max", "") | ("", "max") => Some(Self::Max),
                ("v", "") => Some(Self::Velocity),
                ("q", "") => Some(Self::Quaternion),
                ("spin", "") => Some(Self::SpinAbout),
                _ => None,
            })
        })
    }

    /// The names of other programs, such as `POSITION_X`, `omegaz`, and ParaView's `Points:0`.
    fn by_alias(name: &str) -> Option<Self> {
        let vector = |word: &str| -> Option<Vector> {
            match word {
                "pos" | "position" | "points" | "center" | "centre" | "centroid" => {
                    Some(Self::Position)
                }
                "v" | "vel" | "velocity" => Some(Self::Velocity),
                "omega" | "angularvelocity" => Some(Self::SpinAbout),
                _ => None,
            }
        };
        let key = key(name);
        if let Some(part) = ["quati", "quatj", "quatk", "quatw"]
            .iter()
            .position(|&own| own == key)
        {
            return Some(Self::Quaternion(part));
        }
        // Without the colon, a number may as well count from 1.
        match (key.split_once(':')).or(key.strip_prefix("points").map(|axis| ("points", axis))) {
            Some((word, axis)) => Some(vector(word)?(axis.parse().ok().filter(|&axis| axis < 3)?)),
            None => around_axis(&key, |before, after| match (before, after) {
                (word, "") | ("", word) => vector(word).filter(|_| word != "v"),
                _ => None,
            }),
        }
    }

    /// The name that `name` misses by one letter. Shorter ones are too much alike to tell.
    pub(super) fn misspelt_as(name: &str) -> Option<(&'static str, Self)> {
        let key = key(name);
        let is_near = |word: &str| word.len() > 3 && strsim::damerau_levenshtein(&key, word) == 1;
        WORDS.into_iter().find(|(word, _)| is_near(word))
    }
}

/// The field of each axis.
pub(super) type Vector = fn(usize) -> Field;

fn key(name: &str) -> String {
    let name = split_unit(name).0.to_lowercase();
    name.replace(['_', ' ', '.', '\'', '\u{a0}', '\u{feff}'], "")
}

/// The field that `vector` makes of the words before and after the letter of an axis.
fn around_axis(key: &str, vector: impl Fn(&str, &str) -> Option<Vector>) -> Option<Field> {
    (0..3).find_map(|axis| {
        let mut places = key.match_indices(AXES[axis]);
        places.find_map(|(at, _)| Some(vector(&key[..at], &key[at + 1..])?(axis)))
    })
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
