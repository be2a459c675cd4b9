//! The cell that a file gives its bodies, and the periodic one that a search takes from it.

use std::array::from_fn;

use super::error::Parsed;
use super::names::AXES;
use super::options::Wrap;
use crate::broad::Cell;

#[derive(Clone, Copy, Default)]
pub(super) struct FileCell {
    pub(super) origin: [f64; 3],
    pub(super) edges: [[f64; 3]; 3],
    /// Some formats do not say.
    pub(super) periodic: Option<[bool; 3]>,
    /// LAMMPS gives a 2D system a thin box that it calls periodic in z.
    pub(super) may_be_2d: bool,
}

/// The space in which a frame is searched.
pub(crate) struct Space {
    /// Those of the file's axes that matter.
    pub(crate) axes: Vec<usize>,
    edges: [[f64; 3]; 3],
    periodic: [bool; 3],
}

impl Space {
    pub(super) fn open(axes: Vec<usize>) -> Self {
        Self {
            axes,
            edges: [[0.0; 3]; 3],
            periodic: [false; 3],
        }
    }

    /// `axes` are those along which the bodies differ, of the `axes_in_file`.
    pub(super) fn wrapped(
        cell: Option<FileCell>,
        wrap: &Wrap,
        axes: Vec<usize>,
        axes_in_file: usize,
    ) -> Parsed<Self> {
        let cell = match &wrap.lengths {
            Some(lengths) => upright(lengths, &axes, axes_in_file)?,
            None => {
                cell.ok_or("the input has no cell to wrap around; give one with --cell LX,LY[,LZ]")?
            }
        };
        let mut periodic = wrap.axes.or(cell.periodic).unwrap_or([true; 3]);
        let is_2d = axes_in_file == 2 || (cell.may_be_2d && axes == [0, 1]);
        periodic[2] &= !is_2d || wrap.axes.is_some();
        if periodic == [false; 3] {
            return Err("no side of the cell is periodic; name some, as in --wrap=xy".to_owned());
        }
        if let Some(axis) = (0..3)
            .find(|&axis| periodic[axis] && (axis >= axes_in_file || cell.edges[axis] == [0.0; 3]))
        {
            return Err(format!(
                "{} cannot wrap, since the bodies or the cell have no such axis",
                AXES[axis]
            ));
        }
        // Bodies in one plane still meet the images in others.
        let leaves = |edge: usize, flat: usize| {
            periodic[edge] && (edge == flat || cell.edges[edge][flat] != 0.0)
        };
        let flat = (0..axes_in_file).find(|axis| !axes.contains(axis));
        let solid = flat.is_some_and(|flat| (0..3).any(|edge| leaves(edge, flat)));
        Ok(Self {
            axes: if solid { vec![0, 1, 2] } else { axes },
            edges: cell.edges,
            periodic,
        })
    }

    /// As in `xy`.
    pub(crate) fn wrapped_axes(&self) -> String {
        (0..3)
            .filter(|&axis| self.periodic[axis])
            .map(|axis| AXES[axis])
            .collect()
    }

    /// `D` is the number of axes, or 3 for a flat frame of a recording that is not flat.
    pub(crate) fn cell<const D: usize>(&self) -> Parsed<Cell<D>> {
        let axes = self.axes_for::<D>();
        let edges = axes.map(|edge| axes.map(|axis| self.edges[edge][axis]));
        Cell::new(edges, axes.map(|axis| self.periodic[axis])).map_err(|error| error.to_string())
    }

    pub(super) fn axes_for<const D: usize>(&self) -> [usize; D] {
        from_fn(|axis| if D == 2 { self.axes[axis] } else { axis })
    }
}

fn upright(lengths: &[f64], axes: &[usize], axes_in_file: usize) -> Parsed<FileCell> {
    let along: &[usize] = match lengths.len() {
        2 if axes.len() == 2 => axes,
        3 if axes_in_file == 3 => &[0, 1, 2],
        given => {
            return Err(format!(
                "--cell has {given} lengths, but the bodies have {} dimensions",
                axes.len()
            ));
        }
    };
    let mut cell = FileCell {
        periodic: Some(from_fn(|axis| along.contains(&axis))),
        ..FileCell::default()
    };
    along
        .iter()
        .zip(lengths)
        .for_each(|(&axis, &length)| cell.edges[axis][axis] = length);
    Ok(cell)
}
