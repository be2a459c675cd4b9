//! LAMMPS text dumps, frame by frame.

use std::path::Path;

use super::atoms::{self, Block, Ending};
use super::cell::FileCell;
use super::error::{Error, Result, quote};
use super::frame::Frame;
use super::layout::{Format, Layout};
use super::options::ReadOptions;
use super::rows::RowReader;
use super::text::Lines;

/// The title of the section that a line opens.
fn item(line: &str) -> Option<&str> {
    line.trim().strip_prefix("ITEM:").map(str::trim_start)
}

pub(super) fn is_dump(opening: &str) -> bool {
    item(opening).is_some()
}

/// The step of a file's first frame, if it is a dump that says.
pub(super) fn first_step(path: &Path) -> Result<Option<u64>> {
    match Lines::open(path) {
        Ok(lines) if is_dump(&lines.opening) => {
            let head = Dump::new(lines).next.transpose()?;
            Ok(head.and_then(|head| head.step))
        }
        _ => Ok(None),
    }
}

pub(super) struct Dump {
    lines: Lines,
    /// It is read ahead, to tell the next step.
    next: Option<Result<Head>>,
}

impl Dump {
    pub(super) fn new(mut lines: Lines) -> Self {
        let next = next_head(&mut lines);
        Self { lines, next }
    }

    /// If there is another frame, its step. That is unknown if the frame is faulty, or does not say.
    pub(super) fn next_step(&self) -> Option<Option<u64>> {
        let head = self.next.as_ref()?;
        Some(head.as_ref().ok().and_then(|head| head.step))
    }

    pub(super) fn next_frame(&mut self, options: &ReadOptions) -> Result<Option<Frame>> {
        let Some(head) = self.next.take().transpose()? else {
            return Ok(None);
        };
        let frame = read_rows(&mut self.lines, head, options)?;
        self.next = next_head(&mut self.lines);
        Ok(Some(frame))
    }
}

/// What a frame says before its rows.
#[derive(Default)]
struct Head {
    step: Option<u64>,
    /// The number of rows, and the line that gives it.
    count: Option<(usize, u64)>,
    cell: Option<FileCell>,
    names: Vec<String>,
}

fn next_head(lines: &mut Lines) -> Option<Result<Head>> {
    let found = lines.advance_past_blanks();
    found
        .and_then(|found| found.then(|| read_head(lines)).transpose())
        .transpose()
}

fn read_rows(lines: &mut Lines, head: Head, options: &ReadOptions) -> Result<Frame> {
    let (Some((count, count_line)), Some(_)) = (head.count, head.cell) else {
        let absent = if head.count.is_none() {
            "NUMBER OF ATOMS"
        } else {
            "BOX BOUNDS"
        };
        return Err(lines.error(format!("the frame has no ITEM: {absent} before its atoms")));
    };
    // Each value takes at least a digit and a space.
    if let Some(bytes) = lines
        .size
        .filter(|&bytes| count as u64 * 2 * head.names.len() as u64 > bytes)
    {
        let cause = format!(
            "the frame claims {count} atoms, but a file of {bytes} bytes cannot hold them; it seems to be cut off"
        );
        return Err(Error::at(lines.path(), count_line, cause));
    }
    let names = options.columns.clone().unwrap_or(head.names);
    let layout = Layout::new(names, Format::Atoms, options).map_err(|cause| lines.error(cause))?;
    let block = Block {
        count,
        fits: |values, columns| values == columns,
        ends: |line| item(line).is_some(),
        content: |line| line,
        ending: layout.reads_last().then_some(Ending::REQUIRED),
    };
    let frame = block.read(lines, RowReader::new(layout, head.cell), |_| Ok(()))?;
    Ok(Frame {
        step: head.step,
        ..frame
    })
}

/// Reads from the current line to `ITEM: ATOMS`.
fn read_head(lines: &mut Lines) -> Result<Head> {
    let mut head = Head::default();
    loop {
        let title = item(lines.text()).unwrap_or_default().to_owned();
        match title.split_whitespace().collect::<Vec<_>>()[..] {
            ["TIMESTEP"] => head.step = lines.expect("the value of this item")?.parse().ok(),
            ["NUMBER", "OF", "ATOMS"] => {
                let count = atoms::count(lines.expect("the number of atoms")?);
                head.count = Some((count.map_err(|cause| lines.error(cause))?, lines.number()));
            }
            ["BOX", "BOUNDS", ref flags @ ..] => {
                let sides = flags
                    .last_chunk::<3>()
                    .filter(|&&sides| sides != ["xy", "xz", "yz"]);
                head.cell = Some(FileCell {
                    periodic: sides.map(|sides| sides.map(|side| side == "pp")),
                    is_from_lammps: true,
                    ..read_box(lines)?
                });
            }
            ["ATOMS", ref names @ ..] => {
                head.names = names.iter().map(|&name| name.to_owned()).collect();
                return Ok(head);
            }
            [] if !lines.is_terminated() => {
                return Err(lines.error("the file is cut off at the start of a frame"));
            }
            // The other styles of dump count entries or grid cells.
            [] | ["NUMBER", "OF", ..] | ["ENTRIES" | "GRID", ..] => {
                let found = quote(lines.text());
                return Err(lines.error(format!("expected ITEM: TIMESTEP, NUMBER OF ATOMS, BOX BOUNDS or ATOMS, but found {found}")));
            }
            _ => {
                while item(lines.expect("ITEM: ATOMS")?).is_none() {}
                lines.put_back();
            }
        }
        lines.expect("ITEM: ATOMS")?;
    }
}

fn read_box(lines: &mut Lines) -> Result<FileCell> {
    let mut rows: [Vec<f64>; 3] = Default::default();
    for row in &mut rows {
        let values = atoms::numbers(
            lines
                .expect("the end of the box bounds")?
                .split_whitespace(),
        );
        *row = values.map_err(|cause| lines.error(format!("a bound of the box {cause}")))?;
    }
    cell(&rows)
        .ok_or_else(|| lines.error("the three lines of the box bounds need 2, 3 or 4 numbers each"))
}

/// The box that three lines of bounds describe: upright, tilted, or given by its edges.
fn cell(rows: &[Vec<f64>; 3]) -> Option<FileCell> {
    let ([x0, x1, xy], [y0, y1, xz], [z0, z1, yz]) =
        match (&rows[0][..], &rows[1][..], &rows[2][..]) {
            (&[x0, x1], &[y0, y1], &[z0, z1]) => ([x0, x1, 0.0], [y0, y1, 0.0], [z0, z1, 0.0]),
            (&[x0, x1, xy], &[y0, y1, xz], &[z0, z1, yz]) => {
                ([x0, x1, xy], [y0, y1, xz], [z0, z1, yz])
            }
            (a @ &[_, _, _, x], b @ &[_, _, _, y], c @ &[_, _, _, z]) => {
                return Some(FileCell {
                    origin: [x, y, z],
                    edges: [a, b, c].map(|edge| [edge[0], edge[1], edge[2]]),
                    ..FileCell::default()
                });
            }
            _ => return None,
        };
    // The bounds of a tilted box enclose it, so the tilts come off again.
    let (x0, x1) = (
        x0 - xy.min(0.0) - xz.min(0.0),
        x1 - xy.max(0.0) - xz.max(0.0),
    );
    let (y0, y1) = (y0 - yz.min(0.0), y1 - yz.max(0.0));
    Some(FileCell {
        origin: [x0, y0, z0],
        edges: [[x1 - x0, 0.0, 0.0], [xy, y1 - y0, 0.0], [xz, yz, z1 - z0]],
        ..FileCell::default()
    })
}
