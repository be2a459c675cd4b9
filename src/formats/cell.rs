//! The cell that a file gives its bodies, and the periodic one that a search takes from it.

use std::array::from_fn;

use super::error::Parsed;
use super::names::AXES;
use super::options::Wrap;
use crate::broad::Cell;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct FileCell {
    pub(super) origin: [f64; 3],
    pub(super) edges: [[f64; 3]; 3],
    /// Some formats do not say.
    pub(super) periodic: Option<[bool; 3]>,
    pub(super) is_from_lammps: bool,
}

impl FileCell {
    /// Whether bodies that all lie at this `z` are a 2D system. LAMMPS gives one a box that it calls
    /// periodic in z, with z = 0 strictly inside, and no tilt towards z.
    pub(super) fn is_2d_at(&self, z: f64) -> bool {
        // A dump keeps six digits of a scaled position.
        const ROUNDING: f64 = 1e-5;
        let ([[_, _, az], [_, _, bz], [xz, yz, depth]], low) = (self.edges, self.origin[2]);
        self.is_from_lammps
            && [az, bz, xz, yz] == [0.0; 4]
            && (low < 0.0 && 0.0 < low + depth)
            && z.abs() <= ROUNDING * depth
    }
}

/// The space in which a frame is searched.
pub(crate) struct Space {
    /// Those of the file's axes that matter.
    pub(crate) axes: Vec<usize>,
    edges: [[f64; 3]; 3],
    periodic: [bool; 3],
}

impl Space {
    /// `axes` are those along which the bodies differ, of the `axes_in_file`.
    pub(super) fn new(
        cell: Option<FileCell>,
        wrap: &Wrap,
        axes: Vec<usize>,
        axes_in_file: usize,
        is_2d: bool,
    ) -> Parsed<Self> {
        let (cell, is_2d) = match wrap {
            Wrap::Asked {
                lengths: Some(lengths),
                ..
            } => (upright(lengths, &axes, axes_in_file)?, false),
            Wrap::Asked { .. } => (
                cell.ok_or(
                    "the input has no cell to wrap around; give one with --cell LX,LY[,LZ]",
                )?,
                is_2d,
            ),
            _ => (cell.unwrap_or_default(), is_2d),
        };
        let repeats = |edge: usize| cell.edges[edge] != [0.0; 3] && !(edge == 2 && is_2d);
        let stated = |unsaid: bool| {
            from_fn(|edge| cell.periodic.map_or(unsaid, |sides| sides[edge]) && repeats(edge))
        };
        let periodic = match wrap {
            Wrap::AsStated => stated(false),
            Wrap::Never => [false; 3],
            Wrap::Asked { axes, .. } => axes.unwrap_or_else(|| stated(true)),
        };
        if wrap.is_asked() && periodic == [false; 3] {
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

    pub(crate) fn wraps(&self) -> bool {
        self.periodic != [false; 3]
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
        Cell::new(edges, axes.map(|axis| self.periodic[axis]))
            .map_err(|error| format!("{error}; --no-wrap asks for open space"))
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
