//! LAMMPS text dumps, frame by frame.

use super::cells::{Cells, Separator};
use super::error::{Error, Result, quote};
use super::frame::Frame;
use super::layout::{Format, Layout, ReadOptions};
use super::number::Numbers;
use super::rows::{Basis, MAX_BODIES, RowReader};
use super::text::Lines;

/// The title of the section that a line opens.
pub(super) fn item(line: &str) -> Option<&str> {
    line.trim().strip_prefix("ITEM:").map(str::trim_start)
}

pub(super) struct Dump {
    lines: Lines,
    options: ReadOptions,
    /// The size of the file, unless it is a pipe.
    bytes: Option<u64>,
    /// The last frame's ids in ascending order, each with the row that it was given.
    rows_by_id: Vec<(u64, usize)>,
}

/// What a frame says before its rows.
#[derive(Default)]
struct Head {
    /// The number of rows, and the line that gives it.
    count: Option<(usize, u64)>,
    basis: Option<Basis>,
    periodic: [bool; 3],
    names: Vec<String>,
}

impl Dump {
    pub(super) fn new(lines: Lines, options: &ReadOptions) -> Self {
        let metadata = lines
            .path()
            .metadata()
            .ok()
            .filter(|metadata| metadata.is_file());
        Self {
            bytes: metadata.map(|metadata| metadata.len()),
            lines,
            options: options.clone(),
            rows_by_id: Vec::new(),
        }
    }

    pub(super) fn next_frame(&mut self, warnings: &mut Vec<String>) -> Result<Option<Frame>> {
        if !self.lines.advance_past_blanks()? {
            return Ok(None);
        }
        let head = self.read_head()?;
        let (Some((count, count_line)), Some(basis)) = (head.count, head.basis) else {
            let absent = if head.count.is_none() {
                "NUMBER OF ATOMS"
            } else {
                "BOX BOUNDS"
            };
            return Err(self
                .lines
                .error(format!("the frame has no ITEM: {absent} before its atoms")));
        };
        // Each value takes at least a digit and a space.
        if let Some(bytes) = self
            .bytes
            .filter(|&bytes| count as u64 * 2 * head.names.len() as u64 > bytes)
        {
            let cause = format!(
                "the frame claims {count} atoms, but a file of {bytes} bytes cannot hold them; it seems to be cut off"
            );
            return Err(Error::at(self.lines.path(), count_line, cause));
        }
        let names = self.options.columns.clone().unwrap_or(head.names);
        let layout = Layout::new(names, Format::Dump, self.options.radius)
            .map_err(|cause| self.lines.error(cause))?;
        let mut rows = RowReader {
            basis,
            ..RowReader::new(layout)
        };
        let frame = self.read_rows(&mut rows, count, warnings)?;
        if frame.axes().into_iter().any(|axis| head.periodic[axis]) {
            warnings.push("the box is periodic, but wrap-around is not applied: bodies do not touch across its sides".to_owned());
        }
        warnings.append(&mut rows.layout.warnings);
        Ok(Some(frame))
    }

    fn expect_line(&mut self, wanted: &str) -> Result<&str> {
        if self.lines.advance_past_blanks()? {
            Ok(self.lines.text().trim())
        } else {
            Err(self
                .lines
                .error(format!("the file is cut off before {wanted}")))
        }
    }

    /// Reads from the current line to `ITEM: ATOMS`.
    fn read_head(&mut self) -> Result<Head> {
        let mut head = Head::default();
        loop {
            let title = item(self.lines.text()).unwrap_or_default().to_owned();
            match title.split_whitespace().collect::<Vec<_>>()[..] {
                ["TIMESTEP" | "TIME" | "UNITS"] => {
                    self.expect_line("the value of this item")?;
                }
                ["NUMBER", "OF", "ATOMS"] => {
                    head.count = Some((self.read_count()?, self.lines.number()))
                }
                ["BOX", "BOUNDS", ref flags @ ..] => {
                    let sides = flags.iter().rev().take(3);
                    head.periodic
                        .iter_mut()
                        .rev()
                        .zip(sides)
                        .for_each(|(periodic, side)| *periodic = *side == "pp");
                    head.basis = Some(self.read_box()?);
                }
                ["ATOMS", ref names @ ..] => {
                    head.names = names.iter().map(|&name| name.to_owned()).collect();
                    return Ok(head);
                }
                _ => {
                    let found = quote(self.lines.text());
                    return Err(self.lines.error(format!("expected ITEM: TIMESTEP, NUMBER OF ATOMS, BOX BOUNDS or ATOMS, but found {found}")));
                }
            }
            self.expect_line("ITEM: ATOMS")?;
        }
    }

    fn read_count(&mut self) -> Result<usize> {
        let text = self.expect_line("the number of atoms")?;
        let cause = match text.parse::<u128>() {
            Ok(count) if count <= MAX_BODIES as u128 => return Ok(count as usize),
            Ok(count) => {
                format!("the frame claims {count} atoms, more than the limit of {MAX_BODIES}")
            }
            Err(_) => format!(
                "the number of atoms is {}, which is not a whole number from 0 up",
                quote(text)
            ),
        };
        Err(self.lines.error(cause))
    }

    fn read_box(&mut self) -> Result<Basis> {
        let mut rows: [Vec<f64>; 3] = Default::default();
        for row in &mut rows {
            let cells = Cells::of(
                self.expect_line("the end of the box bounds")?,
                Separator::Space,
            );
            let values = cells.iter().map(|cell| Numbers::default().parse(cell));
            *row = values
                .collect::<std::result::Result<_, _>>()
                .map_err(|cause| self.lines.error(format!("a bound of the box {cause}")))?;
        }
        basis(&rows).ok_or_else(|| {
            self.lines
                .error("the three lines of the box bounds need 2, 3 or 4 numbers each")
        })
    }

    fn read_rows(
        &mut self,
        rows: &mut RowReader,
        count: usize,
        warnings: &mut Vec<String>,
    ) -> Result<Frame> {
        let (mut frame, mut ids) = (rows.empty_frame(), Vec::new());
        let (mut cells, width) = (Cells::new(Separator::Space), rows.layout.names.len());
        while self.lines.advance_past_blanks()? {
            if item(self.lines.text()).is_some() {
                self.lines.put_back();
                break;
            }
            if frame.len() == count {
                return Err(self
                    .lines
                    .error(format!("the frame claims {count} atoms, but has more rows")));
            }
            cells.split(self.lines.text());
            if cells.len() != width {
                let hint = if self.lines.is_terminated() {
                    ""
                } else {
                    "; the file is cut off"
                };
                return Err(self.lines.error(format!(
                    "the row has {} values for {width} columns{hint}",
                    cells.len()
                )));
            }
            if !self.lines.is_terminated() {
                warnings.push(
                    "the last line has no line end, so its last value may be cut off".to_owned(),
                );
            }
            let id = rows.key(&cells).map_err(|cause| self.lines.error(cause))?;
            ids.extend(id.map(|id| (id.to_bits(), frame.len())));
            rows.push(&cells, self.lines.number(), &mut frame)
                .map_err(|cause| self.lines.error(cause))?;
        }
        if frame.len() < count {
            return Err(self.lines.error(format!(
                "the frame claims {count} atoms, but is cut off after {}",
                frame.len()
            )));
        }
        rows.numbers
            .check_commas()
            .map_err(|cause| Error::new(self.lines.path(), cause))?;
        self.follow_ids(ids, &mut frame)?;
        Ok(frame)
    }

    /// Puts the bodies in the last frame's order, and new ones after them.
    fn follow_ids(&mut self, mut ids: Vec<(u64, usize)>, frame: &mut Frame) -> Result<()> {
        ids.sort_unstable();
        if let Some([(id, first), (_, second)]) = ids.windows(2).find(|pair| pair[0].0 == pair[1].0)
        {
            let cause = format!(
                "id {} is already on line {}",
                f64::from_bits(*id),
                frame.lines[*first]
            );
            return Err(Error::at(self.lines.path(), frame.lines[*second], cause));
        }
        let earlier = std::mem::replace(&mut self.rows_by_id, ids);
        if earlier.is_empty() || self.rows_by_id.is_empty() {
            return Ok(());
        }
        let mut places: Vec<_> = (self.rows_by_id.iter().enumerate())
            .map(|(entry, &(id, row))| {
                let known = earlier.binary_search_by_key(&id, |&(id, _)| id);
                (
                    known.map_or(earlier.len() + row, |found| earlier[found].1),
                    entry,
                )
            })
            .collect();
        places.sort_unstable();
        let order: Vec<_> = (places.iter().enumerate())
            .map(|(place, &(_, entry))| std::mem::replace(&mut self.rows_by_id[entry].1, place))
            .collect();
        frame.reorder(&order);
        Ok(())
    }
}

/// The box that three lines of bounds describe: upright, tilted, or given by its edges.
fn basis(rows: &[Vec<f64>; 3]) -> Option<Basis> {
    let ([x0, x1, xy], [y0, y1, xz], [z0, z1, yz]) =
        match (&rows[0][..], &rows[1][..], &rows[2][..]) {
            (&[x0, x1], &[y0, y1], &[z0, z1]) => ([x0, x1, 0.0], [y0, y1, 0.0], [z0, z1, 0.0]),
            (&[x0, x1, xy], &[y0, y1, xz], &[z0, z1, yz]) => {
                ([x0, x1, xy], [y0, y1, xz], [z0, z1, yz])
            }
            (a @ &[_, _, _, x], b @ &[_, _, _, y], c @ &[_, _, _, z]) => {
                return Some(Basis {
                    origin: [x, y, z],
                    edges: [a, b, c].map(|edge| [edge[0], edge[1], edge[2]]),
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
    Some(Basis {
        origin: [x0, y0, z0],
        edges: [[x1 - x0, 0.0, 0.0], [xy, y1 - y0, 0.0], [xz, yz, z1 - z0]],
    })
}
