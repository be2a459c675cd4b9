//! The columns of a LAMMPS data file, which depend on its atom style.

use super::error::{Parsed, quote};

/// Each style, its columns under `Atoms`, and those under `Velocities` after `id vx vy vz`. For `template` and
/// `dielectric`, these are what LAMMPS reads and writes, from which its manual differs.
const STYLES: [(&str, &str, &str); 27] = [
    ("amoeba", "id mol type q x y z", ""),
    ("angle", "id mol type x y z", ""),
    ("atomic", "id type x y z", ""),
    ("body", "id type bodyflag mass x y z", "lx ly lz"),
    ("bond", "id mol type x y z", ""),
    (
        "bpm/sphere",
        "id mol type diameter density x y z",
        "wx wy wz",
    ),
    ("charge", "id type q x y z", ""),
    (
        "dielectric",
        "id mol type q x y z mux muy muz area ed em epsilon curvature",
        "",
    ),
    ("dipole", "id type q x y z mux muy muz", ""),
    ("dpd", "id type theta x y z", ""),
    ("edpd", "id type edpd_temp edpd_cv x y z", ""),
    ("electron", "id type q espin eradius x y z", "ervel"),
    (
        "ellipsoid",
        "id type ellipsoidflag density x y z",
        "lx ly lz",
    ),
    ("full", "id mol type q x y z", ""),
    ("line", "id mol type lineflag density x y z", "wx wy wz"),
    ("mdpd", "id type rho x y z", ""),
    ("molecular", "id mol type x y z", ""),
    ("peri", "id type volume density x y z", ""),
    ("rheo", "id type status rho x y z", ""),
    ("rheo/thermal", "id type status rho esph x y z", ""),
    (
        "smd",
        "id type mol volume mass kradius cradius x0 y0 z0 x y z",
        "",
    ),
    ("sph", "id type rho esph cv x y z", ""),
    ("sphere", "id type diameter density x y z", "wx wy wz"),
    ("spin", "id type x y z spx spy spz sp", ""),
    ("template", "id mol template atom type x y z", ""),
    (
        "tri",
        "id mol type triangleflag density x y z",
        "wx wy wz lx ly lz",
    ),
    (
        "wavepacket",
        "id type q espin eradius etag cs_re cs_im x y z",
        "ervel",
    ),
];

pub(super) struct AtomStyle {
    pub(super) atoms: Vec<&'static str>,
    pub(super) velocities: Vec<&'static str>,
    /// Whether those are all the columns, but for the image flags.
    pub(super) is_whole: bool,
}

impl AtomStyle {
    /// The style that the user gave, or else the one in the comment after `Atoms`.
    pub(super) fn choose(given: Option<&str>, comment: &str) -> Parsed<Self> {
        let (given, mut own) = (given.map(words), words(comment));
        // The rest of a comment may say anything.
        let is_sub_style = |word: &&&str| own[0] == "hybrid" && Self::named(&[word]).is_ok();
        own.truncate(1 + own.iter().skip(1).take_while(is_sub_style).count());
        match (given, Self::named(&own)) {
            (Some(given), Ok(_)) if !given.starts_with(&own) => Err(format!(
                "the file's atom style is {}, but --atom-style says {}: leave out the option, or correct this line",
                own.join(","),
                quote(&given.join(","))
            )),
            (Some(given), _) => Self::named(&given),
            (None, own) => own.map_err(|_| {
                "the Atoms section does not name its style, on which its columns depend: give it with \
                 --atom-style, such as --atom-style full"
                    .to_owned()
            }),
        }
    }

    fn named(words: &[&str]) -> Parsed<Self> {
        let mut style = Self {
            atoms: vec!["id", "type", "x", "y", "z"],
            velocities: vec!["id", "vx", "vy", "vz"],
            is_whole: !matches!(words, ["hybrid"] | ["tdpd", ..]),
        };
        let parts = match words {
            [] => &[""],
            ["tdpd", ..] => &[][..],
            ["hybrid", parts @ ..] => parts,
            [_, ..] => {
                style.atoms.clear();
                &words[..1]
            }
        };
        for part in parts {
            let Some((_, atoms, velocities)) = STYLES.iter().find(|style| style.0 == *part) else {
                let known = STYLES.map(|style| style.0).join(", ");
                return Err(format!(
                    "unknown atom style {}; the styles are {known}, tdpd and hybrid",
                    quote(part)
                ));
            };
            // A column that several parts have stands once.
            for (all, more) in [
                (&mut style.atoms, atoms),
                (&mut style.velocities, velocities),
            ] {
                let new = more.split_whitespace().filter(|name| !all.contains(name));
                all.extend(new.collect::<Vec<_>>());
            }
        }
        Ok(style)
    }
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    words.map(|word| word.trim_end_matches("/kk")).collect()
}
