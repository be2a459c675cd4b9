//! The polygons of a Wavefront OBJ file.

use super::error::{Error, Parsed, Result, quote};
use super::mesh::Mesh;
use super::text::Lines;

pub(super) fn read(mut lines: Lines) -> Result<Mesh> {
    let (mut mesh, mut statement, mut corners) = (Mesh::default(), String::new(), Vec::new());
    // From the first face that names a later vertex, all wait until the end, and so keep their order.
    let mut waiting: Vec<(u64, Vec<u32>)> = Vec::new();
    while let Some(line) = next_statement(&mut lines, &mut statement)? {
        let mut words = statement.split_whitespace();
        let outcome = match words.next().unwrap_or_default() {
            "v" | "V" => mesh.add_vertex(words),
            "f" | "F" | "fo" => read_corners(words, mesh.vertices.len(), &mut corners).and_then(|()| {
                let is_known = |&corner: &u32| (corner as usize) < mesh.vertices.len();
                if waiting.is_empty() && corners.iter().all(is_known) {
                    return mesh.add_face(&corners);
                }
                waiting.push((line, corners.clone()));
                Ok(())
            }),
            "surf" | "bsp" | "bzp" | "cdp" | "call" => Err(
                "a surface that is curved, or in another file, has no polygons here: export it as a mesh".to_owned(),
            ),
            // Nothing else adds a surface, and programs have statements of their own.
            word if word.chars().all(|c| c.is_ascii_alphabetic() || c == '_') || word == "curv2" => Ok(()),
            _ => Err("this is no statement of an OBJ file".to_owned()),
        };
        outcome.map_err(|cause| {
            Error::at(
                lines.path(),
                line,
                format!("{}: {cause}", quote(&statement)),
            )
        })?;
    }
    for (line, corners) in waiting {
        (mesh.add_face(&corners)).map_err(|cause| Error::at(lines.path(), line, cause))?;
    }
    Ok(mesh)
}

/// Reads a statement without its comments, and gives its first line. A backslash joins the next line on.
fn next_statement(lines: &mut Lines, statement: &mut String) -> Result<Option<u64>> {
    let mut first = None;
    statement.clear();
    while if first.is_none() {
        lines.advance_past_blanks()?
    } else {
        lines.advance()?
    } {
        first.get_or_insert(lines.number());
        let content = lines
            .text()
            .split('#')
            .next()
            .unwrap_or_default()
            .trim_end();
        let continued = content.strip_suffix('\\');
        statement.extend([continued.unwrap_or(content), " "]);
        if continued.is_none() {
            break;
        }
    }
    Ok(first)
}

/// Counts them from 0. A negative number counts back from the `vertices` so far.
fn read_corners<'a>(
    words: impl Iterator<Item = &'a str>,
    vertices: usize,
    corners: &mut Vec<u32>,
) -> Parsed<()> {
    corners.clear();
    for word in words {
        let index = match word.split('/').next().unwrap_or_default().parse::<i64>() {
            Ok(number @ 1..) => u32::try_from(number - 1),
            Ok(number @ ..=-1) => u32::try_from(vertices as i64 + number),
            _ => {
                return Err("a face names its vertices by whole numbers, counted from 1".to_owned());
            }
        };
        corners.push(index.map_err(|_| {
            format!("the face names a vertex that is not among the {vertices} so far")
        })?);
    }
    Ok(())
}
