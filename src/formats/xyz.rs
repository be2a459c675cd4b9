//! XYZ and extended XYZ, as the specification of libAtoms describes them.

use std::array::from_fn;

use super::atoms::{self, Block, Ending, Kinds};
use super::cell::FileCell;
use super::elements;
use super::error::{Error, Parsed, Result, quote};
use super::frame::Frame;
use super::layout::{Format, Layout};
use super::names::Field;
use super::number::is_number;
use super::options::ReadOptions;
use super::rows::RowReader;
use super::text::Lines;
use super::values::Values;

const MOST_COLUMNS: usize = 10_000;

fn is_count(line: &str) -> bool {
    line.trim().parse::<u128>().is_ok()
}

/// A count, a comment, and a species with three numbers. A header in place of the comment makes it a table.
pub(super) fn is_xyz(opening: &str, named_so: bool) -> bool {
    let mut lines = opening.lines();
    let [count, comment, row] = [(); 3].map(|()| lines.next().unwrap_or_default());
    let names = |name: &str| {
        comment
            .split([' ', '\t', ',', ';'])
            .any(|word| word.eq_ignore_ascii_case(name))
    };
    let words: Vec<&str> = row.split_whitespace().take(4).collect();
    let plain = words.len() == 4
        && words[1..].iter().all(|word| is_number(word))
        && !(names("x") && names("y"));
    is_count(count) && (named_so || plain || properties(comment).is_some())
}

pub(super) fn next_frame(lines: &mut Lines, options: &ReadOptions) -> Result<Option<Frame>> {
    if !lines.advance_past_blanks()? {
        return Ok(None);
    }
    let count = atoms::count(lines.text().trim()).map_err(|cause| lines.error(cause))?;
    if !lines.advance()? {
        return Err(lines.error("the file is cut off before the comment line of a frame"));
    }
    let properties = properties(lines.text());
    let read_head = || {
        let names = columns(properties.unwrap_or("species:S:1:pos:R:3"))?;
        let layout = Layout::new(names, Format::Atoms, options)?;
        Ok(RowReader::new(layout, cell(lines.text())?))
    };
    let rows = read_head().map_err(|cause: String| lines.error(cause))?;
    let block = Block {
        count,
        fits: match properties {
            Some(_) => |values, columns| values == columns,
            None => |values, columns| values >= columns,
        },
        ends: |line| is_count(line) || line.starts_with("VEC1"),
        content: |line| line,
        ending: Some(Ending::default()),
    };
    let column = |name: &str| rows.layout.names.iter().position(|own| own == name);
    let (momentum, species_column) = (
        column("px").filter(|_| options.for_world),
        column("species"),
    );
    let (mut momenta, mut species) = (Vec::new(), Kinds::default());
    let also = |values: &Values| {
        if let Some(first) = momentum {
            let numbers = atoms::numbers(values.iter().skip(first).take(3));
            momenta.extend(numbers.map_err(|cause| format!("a momentum {cause}"))?);
            species.push(species_column.map_or("", |column| values.get(column)));
        }
        Ok(())
    };
    let mut frame = block.read(lines, rows, also)?;
    if momentum.is_some() && frame.property(Field::Velocity(0)).is_none() {
        frame.supply(Field::Mass, species.masses(elements::mass));
        divide_by_masses(&mut frame, &momenta).map_err(|row| {
            let cause =
                "a momentum gives no velocity without a mass above 0, or the symbol of an element";
            Error::at(lines.path(), frame.lines[row], cause)
        })?;
    }
    frame.cell = cell_after_rows(lines)?.or(frame.cell);
    Ok(Some(frame))
}

/// Gives the frame the velocities of these momenta. The error is a row without a mass.
fn divide_by_masses(frame: &mut Frame, momenta: &[f64]) -> std::result::Result<(), usize> {
    let masses = frame.property(Field::Mass).unwrap_or_default();
    if let Some(row) = masses.iter().position(|mass| !mass.is_normal()) {
        return Err(row);
    }
    let velocities = [0, 1, 2].map(|axis| {
        let rows = momenta.as_chunks::<3>().0.iter().zip(masses);
        let column = rows.map(|(momentum, &mass)| momentum[axis] as f32 / mass);
        (Field::Velocity(axis), column.collect())
    });
    frame.properties.extend(velocities);
    Ok(())
}

/// ASE can write each periodic edge after the rows, as `VEC1 x y z`.
fn cell_after_rows(lines: &mut Lines) -> Result<Option<FileCell>> {
    let (mut cell, mut edges) = (FileCell::default(), 0);
    while lines.advance_past_blanks()? {
        if edges == 3 || !lines.text().starts_with("VEC") {
            lines.put_back();
            break;
        }
        let numbers = atoms::numbers(lines.text().split_whitespace().skip(1)).ok();
        let edge = numbers.and_then(|numbers| numbers.try_into().ok());
        cell.edges[edges] =
            edge.ok_or_else(|| lines.error("an edge of the cell needs three numbers"))?;
        edges += 1;
    }
    cell.periodic = Some(from_fn(|edge| edge < edges));
    Ok((edges > 0).then_some(cell))
}

/// The values of a key on the comment line, without their quotes or outer brackets. The comment may
/// be prose, or hold a key of the user's with the same name.
fn values<'a>(comment: &'a str, key: &str) -> Vec<&'a str> {
    let words = std::iter::successors(word(comment), |(_, rest)| word(rest));
    let words: Vec<&str> = words.map(|(word, _)| word).collect();
    let settings = words
        .windows(3)
        .filter(|three| three[1] == "=" && three[0].eq_ignore_ascii_case(key));
    settings.map(|three| three[2]).collect()
}

fn properties(comment: &str) -> Option<&str> {
    (values(comment, "properties").into_iter()).find(|value| value.contains(':'))
}

/// The next word, `=`, or text in quotes or brackets, and what follows it.
fn word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (first, mut depth, mut escaped) = (text.chars().next()?, 0, false);
    let closes = |character: char| match first {
        '[' | '{' => {
            depth += i32::from(matches!(character, '[' | '{'))
                - i32::from(matches!(character, ']' | '}'));
            depth < 0
        }
        _ => {
            !std::mem::replace(&mut escaped, false) && {
                escaped = character == '\\';
                character == first
            }
        }
    };
    Some(match first {
        '=' => text.split_at(1),
        '"' | '\'' | '[' | '{' => text[1..].split_once(closes).unwrap_or((&text[1..], "")),
        _ => text.split_at(
            text.find(|character: char| character == '=' || character.is_whitespace())
                .unwrap_or(text.len()),
        ),
    })
}

fn items(value: &str) -> impl Iterator<Item = &str> {
    value
        .split([' ', '\t', ',', '[', ']'])
        .filter(|item| !item.is_empty())
}

/// The name of each column that `name:type:width` triples declare.
fn columns(properties: &str) -> Parsed<Vec<String>> {
    let parts: Vec<&str> = properties.split(':').collect();
    let mut names = Vec::new();
    for triple in parts.chunks(3) {
        let width = triple.get(2).and_then(|width| width.parse::<usize>().ok());
        let width = width
            .filter(|&width| width > 0 && width <= MOST_COLUMNS - names.len())
            .ok_or_else(|| {
                format!(
                    "Properties has {}, which is not name:type:columns",
                    quote(&triple.join(":"))
                )
            })?;
        names.extend(match (triple[0].to_lowercase().as_str(), width) {
            ("pos" | "positions", 2 | 3) => ["x", "y", "z"][..width].to_vec(),
            ("velo" | "vel" | "velocities", 3) => vec!["vx", "vy", "vz"],
            ("momenta", 3) => vec!["px", "py", "pz"],
            ("omega" | "angular_velocity" | "angularvelocity", 3) => {
                vec!["omegax", "omegay", "omegaz"]
            }
            ("orientation", 4) => vec!["qx", "qy", "qz", "qw"],
            ("restitution", 1) => vec!["restitution"],
            ("friction", 1) => vec!["friction"],
            ("species" | "z" | "numbers", 1) => vec!["species"],
            ("mass" | "masses", 1) => vec!["mass"],
            ("radius" | "radii", 1) => vec!["radius"],
            ("diameter", 1) => vec!["diameter"],
            ("id", 1) if triple[1] == "I" => vec!["id"],
            _ => vec!["-"; width],
        });
    }
    Ok(names.into_iter().map(str::to_owned).collect())
}

fn cell(comment: &str) -> Parsed<Option<FileCell>> {
    let is_list =
        |value: &&str| items(value).count() > 1 && items(value).next().is_some_and(is_number);
    let Some(lattice) = values(comment, "lattice").into_iter().find(is_list) else {
        return Ok(None);
    };
    let numbers = atoms::numbers(items(lattice))
        .map_err(|cause| format!("a number of the Lattice {cause}"))?;
    let edges = match numbers.len() {
        9 => from_fn(|edge| from_fn(|axis| numbers[3 * edge + axis])),
        3 => from_fn(|edge| from_fn(|axis| if axis == edge { numbers[edge] } else { 0.0 })),
        other => return Err(format!("the Lattice has {other} numbers, and needs 9")),
    };
    let flag = |item: &str| match item.to_lowercase().as_str() {
        "t" | "true" | "1" => Some(true),
        "f" | "false" | "0" => Some(false),
        _ => None,
    };
    let pbc = values(comment, "pbc").first().copied().unwrap_or("T");
    let flags = match items(pbc)
        .map(flag)
        .collect::<Option<Vec<bool>>>()
        .as_deref()
    {
        Some(&[all]) => [all; 3],
        Some(&[x, y, z]) => [x, y, z],
        _ => return Err(format!("pbc is {}, and needs three of T or F", quote(pbc))),
    };
    Ok(Some(FileCell {
        edges,
        periodic: Some(flags),
        ..FileCell::default()
    }))
}
