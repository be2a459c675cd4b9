//! LAMMPS data files, as the manual's page on `read_data` describes them.

use std::collections::HashMap;

use super::atoms::{self, Block};
use super::cell::FileCell;
use super::error::{Parsed, Result, quote};
use super::frame::Frame;
use super::layout::{Format, Layout};
use super::options::ReadOptions;
use super::rows::RowReader;
use super::text::Lines;

/// The columns of each atom style. Three image flags may follow them.
const STYLES: [(&str, &str); 23] = [
    ("angle", "id mol type x y z"),
    ("atomic", "id type x y z"),
    ("body", "id type flag - x y z"),
    ("bond", "id mol type x y z"),
    ("bpm/sphere", "id mol type diameter density x y z"),
    ("charge", "id type q x y z"),
    ("dielectric", "id type q x y z - - - - - - - -"),
    ("dipole", "id type q x y z - - -"),
    ("dpd", "id type theta x y z"),
    ("edpd", "id type - - x y z"),
    ("electron", "id type q - - x y z"),
    ("ellipsoid", "id type flag density x y z"),
    ("full", "id mol type q x y z"),
    ("line", "id mol type flag density x y z"),
    ("mdpd", "id type rho x y z"),
    ("molecular", "id mol type x y z"),
    ("peri", "id type volume density x y z"),
    ("smd", "id type mol volume - - - - - - x y z"),
    ("sph", "id type rho - - x y z"),
    ("sphere", "id type diameter density x y z"),
    ("spin", "id type x y z - - - -"),
    ("template", "id type mol - - x y z"),
    ("tri", "id mol type flag density x y z"),
];

fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn is_section(content: &str) -> bool {
    content.starts_with(|first: char| first.is_ascii_uppercase())
}

/// The first line is a title, whatever it says.
pub(super) fn is_data_file(opening: &str) -> bool {
    let header = || {
        opening
            .lines()
            .skip(1)
            .map(content)
            .take_while(|line| !is_section(line))
    };
    let counts = |what: &[&str]| {
        header().any(|line| {
            let mut words = line.split_whitespace();
            words
                .next()
                .is_some_and(|count| count.parse::<u128>().is_ok())
                && words.eq(what.iter().copied())
        })
    };
    counts(&["atoms"]) && counts(&["atom", "types"])
}

pub(super) fn read(
    lines: &mut Lines,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Frame> {
    let (count, cell) = read_header(lines)?;
    while content(lines.expect("its Atoms section")?) != "Atoms" {}
    let own = lines.text().split_once('#').map(|(_, style)| style.trim());
    let (names, fits) = match &options.columns {
        Some(names) => (names.clone(), with_flags as fn(_, _) -> _),
        None => columns(options.atom_style.as_deref(), own, warnings)
            .map_err(|cause| lines.error(cause))?,
    };
    let layout =
        Layout::new(names, Format::Dump, options.radius).map_err(|cause| lines.error(cause))?;
    let mut rows = RowReader::new(layout, options);
    rows.cell = Some(cell);
    let block = Block {
        count,
        fits,
        ends: is_section,
        content,
    };
    let mut frame = block.read(lines, rows, warnings)?;
    frame.unread = Some("the masses and bonds of a data file are not read");
    while lines.advance_past_blanks()? {
        if content(lines.text()) == "Velocities" {
            read_velocities(lines, &mut frame)?;
        }
    }
    Ok(frame)
}

/// The count of atoms and the cell. It stops before the first section.
fn read_header(lines: &mut Lines) -> Result<(usize, FileCell)> {
    let mut cell = FileCell {
        origin: [-0.5; 3],
        edges: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        periodic: None,
        may_be_2d: true,
    };
    let mut count = 0;
    lines.advance()?;
    while !is_section(content(lines.expect("its Atoms section")?)) {
        let words: Vec<&str> = content(lines.text()).split_whitespace().collect();
        read_header_line(&words, &mut count, &mut cell).map_err(|cause| lines.error(cause))?;
    }
    lines.put_back();
    Ok((count, cell))
}

fn read_header_line(words: &[&str], count: &mut usize, cell: &mut FileCell) -> Parsed<()> {
    let numbers = |words: [&str; 3]| {
        let values =
            atoms::numbers(words).map_err(|cause| format!("a bound of the box {cause}"))?;
        Ok::<_, String>([values[0], values[1], values[2]])
    };
    let among = |names: [&str; 3], word: &str| names.iter().position(|name| *name == word);
    match *words {
        [number, "atoms"] => *count = atoms::count(number)?,
        [xy, xz, yz, "xy", "xz", "yz"] => {
            [cell.edges[1][0], cell.edges[2][0], cell.edges[2][1]] = numbers([xy, xz, yz])?
        }
        [x, y, z, "abc", "origin"] => cell.origin = numbers([x, y, z])?,
        [first, second, third, last] => {
            if let Some(edge) = among(["avec", "bvec", "cvec"], last) {
                cell.edges[edge] = numbers([first, second, third])?;
            } else if let Some(axis) = among(["xlo", "ylo", "zlo"], third) {
                let [low, high, _] = numbers([first, second, "0"])?;
                (cell.origin[axis], cell.edges[axis][axis]) = (low, high - low);
            }
        }
        _ => {}
    }
    Ok(())
}

fn with_flags(values: usize, columns: usize) -> bool {
    values == columns || values == columns + 3
}

type Columns = (Vec<String>, fn(usize, usize) -> bool);

/// The columns of the style that the user gave, or else of the one that the file names.
fn columns(given: Option<&str>, own: Option<&str>, warnings: &mut Vec<String>) -> Parsed<Columns> {
    let named = |text: &str| -> Option<Columns> {
        let words: Vec<&str> = text
            .split([' ', ','])
            .map(|word| word.trim_end_matches("/kk"))
            .collect();
        let (names, fits): (&str, fn(_, _) -> _) = match words[..] {
            ["hybrid", "sphere", ..] => ("id type x y z diameter", |values, columns| {
                values >= columns
            }),
            ["hybrid" | "tdpd", ..] => ("id type x y z", |values, columns| values >= columns),
            _ => (
                STYLES.iter().find(|style| style.0 == words[0])?.1,
                with_flags,
            ),
        };
        Some((names.split(' ').map(str::to_owned).collect(), fits))
    };
    let known = || STYLES.map(|style| style.0).join(", ");
    match (given, own.filter(|own| named(own).is_some())) {
        (Some(given), own) => {
            if let Some(own) = own.filter(|own| !given.starts_with(own)) {
                warnings.push(format!(
                    "the given atom style replaces the file's own, {}",
                    quote(own)
                ));
            }
            named(given).ok_or_else(|| {
                format!(
                    "unknown atom style {}; the styles are {}, tdpd and hybrid",
                    quote(given),
                    known()
                )
            })
        }
        (None, own) => own.and_then(named).ok_or_else(|| {
            "the Atoms section does not name its style, on which its columns depend: give it with \
             --atom-style, such as --atom-style full"
                .to_owned()
        }),
    }
}

fn read_velocities(lines: &mut Lines, frame: &mut Frame) -> Result<()> {
    let rows: HashMap<u64, usize> = frame.ids.iter().copied().zip(0..).collect();
    frame.velocity = [(); 3].map(|()| vec![f32::NAN; frame.len()]);
    for next in 0..frame.len() {
        while content(lines.expect("the end of its Velocities section")?).is_empty() {}
        let values = atoms::numbers(content(lines.text()).split_whitespace().take(4));
        let [id, vx, vy, vz] =
            values.map_err(|cause| lines.error(format!("a velocity {cause}")))?[..]
        else {
            return Err(lines.error("a velocity needs an id and three numbers"));
        };
        let row = if rows.is_empty() {
            Some(next)
        } else {
            rows.get(&id.to_bits()).copied()
        };
        let row = row.ok_or_else(|| lines.error(format!("no atom has the id {id}")))?;
        frame
            .velocity
            .iter_mut()
            .zip([vx, vy, vz])
            .for_each(|(column, value)| column[row] = value as f32);
    }
    Ok(())
}
