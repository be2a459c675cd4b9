//! STL files, in binary and as text.

use super::error::{Parsed, Result, quote};
use super::mesh::Mesh;
use super::text::Lines;

/// A title of 80 bytes, and the count of triangles.
const HEADER_BYTES: usize = 84;
/// A normal, three corners, and two spare bytes.
const TRIANGLE_BYTES: usize = 50;

fn claimed_triangles(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(..HEADER_BYTES)?.last_chunk()?) as usize)
}

/// The title says nothing, since it may start with `solid` too. But a count within reason ends in a byte
/// that no text has, unless that is UTF-16.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    claimed_triangles(bytes).is_some_and(|count| {
        let is_whole = (bytes.len() - HEADER_BYTES) as u64 == count as u64 * TRIANGLE_BYTES as u64;
        is_whole
            || (bytes[HEADER_BYTES - 1] < b'\t' && encoding_rs::Encoding::for_bom(bytes).is_none())
    })
}

pub(super) fn read_binary(bytes: &[u8]) -> Parsed<Mesh> {
    let (records, rest) = bytes[HEADER_BYTES..].as_chunks::<TRIANGLE_BYTES>();
    let (count, held) = (claimed_triangles(bytes).unwrap_or(0), records.len());
    let records = match records.split_at_checked(count) {
        // A writer to a stream cannot go back to fill in the count.
        _ if count == 0 && rest.is_empty() => records,
        Some((claimed, padding)) if padding.as_flattened().iter().all(|&byte| byte == 0) => claimed,
        Some(_) => {
            return Err(format!(
                "it claims {count} triangles, but has the bytes of {held}"
            ));
        }
        None => {
            return Err(format!(
                "it is cut off after {held} of its {count} triangles; if it is meant as text, save it as UTF-8"
            ));
        }
    };
    let mut mesh = Mesh::default();
    for (triangle, record) in (0_u32..).zip(records) {
        let number = |index: usize| f32::from_le_bytes(record.as_chunks().0[index]);
        if !(3..12).all(|index| number(index).is_finite()) {
            return Err(format!(
                "triangle {}, counted from 1, has a corner that is not finite",
                triangle + 1
            ));
        }
        (mesh.vertices).extend([3, 6, 9].map(|first| [0, 1, 2].map(|axis| number(first + axis))));
        mesh.add_face(&[0, 1, 2].map(|corner| 3 * triangle + corner))?;
    }
    Ok(mesh)
}

/// Where a reader of text stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    InSolid,
    /// From this vertex on.
    InFacet(u32),
}

pub(super) fn read_text(mut lines: Lines) -> Result<Mesh> {
    let (mut mesh, mut place) = (Mesh::default(), Place::Outside);
    let damaged =
        |lines: &Lines, cause: &str| lines.error(format!("the STL file is damaged: {cause}"));
    while lines.advance_past_blanks()? {
        let line = lines.text().to_ascii_lowercase();
        read_line(&line, &mut place, &mut mesh).map_err(|cause| damaged(&lines, &cause))?;
    }
    match place {
        Place::Outside => Ok(mesh),
        _ => Err(damaged(&lines, "it is cut off before `endsolid`")),
    }
}

/// A line may hold any number of statements. Only the corners of a facet count, and not its normal.
fn read_line(line: &str, place: &mut Place, mesh: &mut Mesh) -> Parsed<()> {
    let mut words = line.split_whitespace().peekable();
    // A name or a colour takes the rest of its line, or as far as the first facet.
    let mut is_remark = false;
    while let Some(word) = words.next() {
        let vertices = mesh.vertices.len() as u32;
        let has_normal = words.peek() == Some(&"normal");
        *place = match (*place, word) {
            (Place::InFacet(_), "vertex") => mesh.add_vertex(&mut words).map(|()| *place)?,
            (Place::InFacet(first), "endfacet") => {
                mesh.add_face(&Vec::from_iter(first..vertices))?;
                Place::InSolid
            }
            (Place::InFacet(_), "normal") => {
                (0..3).for_each(|_| _ = words.next_if(|word| *word != "outer"));
                *place
            }
            (Place::InFacet(_), "outer" | "loop" | "endloop") => *place,
            (Place::InFacet(_), _) => {
                return Err(format!("{} has no place in a facet", quote(word)));
            }
            (_, "facet") if has_normal || !is_remark => {
                is_remark = false;
                Place::InFacet(vertices)
            }
            _ if is_remark => *place,
            _ => {
                is_remark = true;
                match word {
                    "color" => *place,
                    _ if word.starts_with("solid") => Place::InSolid,
                    _ if word.starts_with("endsolid") => Place::Outside,
                    _ => {
                        return Err(format!(
                            "expected solid, facet or endsolid, but found {}",
                            quote(word)
                        ));
                    }
                }
            }
        };
    }
    Ok(())
}
