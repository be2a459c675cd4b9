//! LAMMPS data files, as the manual's page on `read_data` describes them.

use std::collections::HashMap;

use super::atom_style::AtomStyle;
use super::atoms::{self, Block, Ending, Kinds};
use super::cell::FileCell;
use super::error::{Parsed, Result, quote};
use super::frame::Frame;
use super::layout::{Format, Layout};
use super::names::Field;
use super::options::ReadOptions;
use super::rows::RowReader;
use super::text::Lines;
use super::values::Values;

/// What the header may count that a world of spheres has no place for. All but the first give atoms a shape.
const UNREAD: [&str; 5] = ["bonds", "ellipsoids", "lines", "triangles", "bodies"];

/// What is not read of a hybrid whose parts are not named.
pub(super) const SUB_STYLES: &str = "masses and spins, which depend on the sub-styles";

struct Header {
    atoms: usize,
    types: usize,
    cell: FileCell,
    unread: Vec<&'static str>,
}

/// The section `Atoms`.
struct Atoms {
    frame: Frame,
    types: Kinds,
    /// The first column of the spins in `Velocities`.
    spin: Option<usize>,
}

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

pub(super) fn read(lines: &mut Lines, options: &ReadOptions) -> Result<Frame> {
    let header = read_header(lines)?;
    let mut atoms = None;
    let (mut masses, mut labels) = (HashMap::new(), HashMap::new());
    while lines.advance_past_blanks()? {
        match (content(lines.text()), &mut atoms) {
            ("Atoms", None) => atoms = Some(read_atoms(lines, &header, options)?),
            ("Atoms", Some(_)) => return Err(lines.error("there is a second Atoms section")),
            ("Velocities", Some(atoms)) => read_velocities(lines, atoms, options)?,
            ("Velocities", None) => return Err(lines.error("Velocities must come after Atoms")),
            ("Masses", _) if options.for_world => read_rows(lines, header.types, |words| {
                let mass = atoms::numbers([words[1]]).map_err(|cause| format!("a mass {cause}"))?;
                masses.insert(words[0].to_owned(), mass[0]);
                Ok(())
            })?,
            ("Atom Type Labels", _) => read_rows(lines, header.types, |words| {
                let [number, label] = [words[0], words[1]].map(str::to_owned);
                labels.extend([(number.clone(), label.clone()), (label, number)]);
                Ok(())
            })?,
            _ => {}
        }
    }
    let Some(Atoms {
        mut frame, types, ..
    }) = atoms
    else {
        return match header.atoms {
            0 => Ok(Frame::new(3, false)),
            _ => Err(lines.error("the file is cut off before its Atoms section")),
        };
    };
    let mass_of = |name: &str| {
        masses
            .get(name)
            .or_else(|| masses.get(labels.get(name)?))
            .copied()
    };
    let by_type = types.masses(mass_of);
    if by_type.len() == frame.len() {
        frame.supply(Field::Mass, by_type);
    }
    frame.unread.extend(header.unread);
    Ok(frame)
}

/// It stops before the first section.
fn read_header(lines: &mut Lines) -> Result<Header> {
    let mut header = Header {
        atoms: 0,
        types: 0,
        cell: FileCell {
            origin: [-0.5; 3],
            edges: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
            periodic: None,
            is_from_lammps: true,
        },
        unread: Vec::new(),
    };
    lines.advance()?;
    while lines.advance_past_blanks()? {
        if is_section(content(lines.text())) {
            lines.put_back();
            break;
        }
        let words: Vec<&str> = content(lines.text()).split_whitespace().collect();
        read_header_line(&words, &mut header).map_err(|cause| lines.error(cause))?;
    }
    Ok(header)
}

fn read_header_line(words: &[&str], header: &mut Header) -> Parsed<()> {
    let cell = &mut header.cell;
    let numbers = |words: [&str; 3]| {
        let values =
            atoms::numbers(words).map_err(|cause| format!("a bound of the box {cause}"))?;
        Ok::<_, String>([values[0], values[1], values[2]])
    };
    let among = |names: [&str; 3], word: &str| names.iter().position(|name| *name == word);
    match *words {
        [number, "atoms"] => header.atoms = atoms::count(number)?,
        [number, "atom", "types"] => header.types = atoms::count(number)?,
        [number, what] if number != "0" => {
            (header.unread).extend(UNREAD.iter().find(|name| **name == what));
        }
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

fn read_atoms(lines: &mut Lines, header: &Header, options: &ReadOptions) -> Result<Atoms> {
    let comment = lines.text().split_once('#').unwrap_or_default().1;
    let style = AtomStyle::choose(options.atom_style.as_deref(), comment);
    let spin = (style.as_ref().ok())
        .and_then(|style| style.velocities.iter().position(|name| *name == "wx"));
    let (names, is_whole) = match (&options.columns, style) {
        (Some(names), _) => (names.clone(), true),
        (None, Ok(style)) => {
            // The density of a point is its mass.
            let are_points = !style.atoms.contains(&"diameter")
                && header.unread.iter().all(|what| *what == "bonds");
            let name = |name: &&str| {
                if are_points && *name == "density" {
                    "mass"
                } else {
                    name
                }
                .to_owned()
            };
            (style.atoms.iter().map(name).collect(), style.is_whole)
        }
        (None, Err(cause)) => return Err(lines.error(cause)),
    };
    let (width, mut types) = (names.len(), Kinds::default());
    // The columns that are not known may hold each atom's own mass.
    let type_column =
        (names.iter().position(|name| name == "type")).filter(|_| options.for_world && is_whole);
    let also = |values: &Values| {
        type_column.inspect(|&column| types.push(values.get(column)));
        let mut flags = values.iter().skip(width).filter(|_| is_whole);
        flags
            .find(|flag| flag.parse::<i64>().is_err())
            .map_or(Ok(()), |flag| {
                Err(format!(
                    "{} stands where this atom style has an image flag; is the style right?",
                    quote(flag)
                ))
            })
    };
    let layout = Layout::new(names, Format::Atoms, options).map_err(|cause| match is_whole {
        true => lines.error(cause),
        false => lines.error(format!(
            "{cause}. The sub-styles tell the columns, as in --atom-style hybrid,bond,sphere"
        )),
    })?;
    let block = Block {
        count: header.atoms,
        fits: match is_whole {
            true => |values, columns| values == columns || values == columns + 3,
            false => |values, columns| values >= columns,
        },
        ends: is_section,
        content,
        ending: Some(Ending::default()),
    };
    let mut frame = block.read(lines, RowReader::new(layout, Some(header.cell)), also)?;
    (frame.unread).extend((!is_whole).then_some(SUB_STYLES));
    Ok(Atoms { frame, types, spin })
}

/// Gives `read` the words of each row of the section that starts here. All have as many, and at least two.
fn read_rows(
    lines: &mut Lines,
    count: usize,
    mut read: impl FnMut(&[&str]) -> Parsed<()>,
) -> Result<()> {
    let end = format!("the end of its {} section", content(lines.text()));
    let (mut ending, mut width) = (Ending::default(), None);
    for row in 0..count {
        while content(lines.expect(&end)?).is_empty() {}
        let words: Vec<&str> = content(lines.text()).split_whitespace().collect();
        if words.len() < 2 || *width.get_or_insert(words.len()) != words.len() {
            let found = quote(lines.text());
            return Err(lines.error(format!(
                "the section needs {count} rows of one width, but after {row} comes {found}"
            )));
        }
        ending.check(lines, words[words.len() - 1])?;
        read(&words).map_err(|cause| lines.error(cause))?;
    }
    Ok(())
}

fn read_velocities(lines: &mut Lines, atoms: &mut Atoms, options: &ReadOptions) -> Result<()> {
    let frame = &mut atoms.frame;
    let rows: HashMap<u64, usize> = frame.ids.iter().copied().zip(0..).collect();
    let spin = atoms.spin.filter(|_| options.for_world);
    let fields = (0..3).flat_map(|axis| {
        [
            Some((Field::Velocity(axis), 1 + axis)),
            spin.map(|first| (Field::SpinAbout(axis), first + axis)),
        ]
    });
    let mut columns = Vec::from_iter(
        fields
            .flatten()
            .map(|field| (field, vec![f32::NAN; frame.len()])),
    );
    let mut next = 0..;
    read_rows(lines, frame.len(), |words| {
        let values = atoms::numbers(words.iter().copied());
        let values = values.map_err(|cause| format!("a velocity {cause}"))?;
        let [id, _, _, _, ..] = values[..] else {
            return Err("a velocity needs an id and three numbers".to_owned());
        };
        let row = match rows.is_empty() {
            true => next.next(),
            false => rows.get(&id.to_bits()).copied(),
        };
        let row = row.ok_or_else(|| format!("no atom has the id {id}"))?;
        for ((_, word), column) in &mut columns {
            column[row] = values.get(*word).map_or(f32::NAN, |&value| value as f32);
        }
        Ok(())
    })?;
    (columns.into_iter()).for_each(|((field, _), column)| frame.supply(field, column));
    Ok(())
}
