//! XYZ and extended XYZ, as the specification of libAtoms describes them.

use std::array::from_fn;

use super::atoms::{self, Block};
use super::cell::FileCell;
use super::error::{Parsed, Result, quote};
use super::frame::Frame;
use super::layout::{Format, Layout};
use super::number::is_number;
use super::options::ReadOptions;
use super::rows::RowReader;
use super::text::Lines;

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
    is_count(count) && (named_so || plain || value(comment, "properties").is_some())
}

pub(super) fn next_frame(
    lines: &mut Lines,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Option<Frame>> {
    if !lines.advance_past_blanks()? {
        return Ok(None);
    }
    let count = atoms::count(lines.text().trim()).map_err(|cause| lines.error(cause))?;
    if !lines.advance()? {
        return Err(lines.error("the file is cut off before the comment line of a frame"));
    }
    let properties = value(lines.text(), "properties");
    let read_head = || {
        let names = columns(properties.unwrap_or("species:S:1:pos:R:3"))?;
        let mut rows = RowReader::new(Layout::new(names, Format::Dump, options.radius)?, options);
        rows.cell = cell(lines.text())?;
        Ok(rows)
    };
    let rows = read_head().map_err(|cause: String| lines.error(cause))?;
    let block = Block {
        count,
        fits: match properties {
            Some(_) => |values, columns| values == columns,
            None => |values, columns| values >= columns,
        },
        ends: is_count,
        content: |line| line,
    };
    block.read(lines, rows, warnings).map(Some)
}

/// The value of a key on the comment line, without its quotes or outer brackets.
fn value<'a>(comment: &'a str, key: &str) -> Option<&'a str> {
    let mut rest = comment;
    let mut last_word = "";
    while let Some((word, after)) = word(rest) {
        if word == "=" && last_word.eq_ignore_ascii_case(key) {
            return self::word(after).map(|(value, _)| value);
        }
        (last_word, rest) = (word, after);
    }
    None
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
    let Some(lattice) = value(comment, "lattice") else {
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
    let pbc = value(comment, "pbc").unwrap_or("T T T");
    let flags = items(pbc)
        .map(flag)
        .collect::<Option<Vec<bool>>>()
        .and_then(|flags| flags.try_into().ok());
    Ok(Some(FileCell {
        edges,
        periodic: Some(
            flags.ok_or_else(|| format!("pbc is {}, and needs three of T or F", quote(pbc)))?,
        ),
        ..FileCell::default()
    }))
}
