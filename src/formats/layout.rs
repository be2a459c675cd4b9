//! Which column of a file holds what.

use std::mem::discriminant;

use super::error::{Parsed, quote};
use super::names::{AXES, Field, Vector, split_unit};
use super::options::ReadOptions;
use super::values::Values;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Table,
    /// LAMMPS and XYZ files.
    Atoms,
}

/// A column, with the factor that makes it a radius.
pub(super) type SizeColumn = (usize, f64);

pub(super) enum Size {
    Given(f64),
    /// They must agree.
    Columns(Vec<SizeColumn>),
}

pub(super) enum Geometry {
    Circles {
        center: Vec<usize>,
        scaled: bool,
        size: Size,
    },
    Boxes {
        min: Vec<usize>,
        max: Vec<usize>,
    },
}

/// Column numbers, counted from 0.
pub(super) struct Layout {
    pub(super) names: Vec<String>,
    pub(super) geometry: Geometry,
    pub(super) properties: Vec<(Field, usize)>,
    /// The columns of density and size, if those give the masses. To LAMMPS a body is a sphere, in 2D too.
    pub(super) sphere_density: Option<(usize, SizeColumn)>,
    /// A table's `frame`, or an atom's `id`.
    pub(super) key: Option<usize>,
}

impl Layout {
    pub(super) fn new(names: Vec<String>, format: Format, options: &ReadOptions) -> Parsed<Self> {
        let columns = NamedColumns::new(&names, format);
        let weighs = format == Format::Atoms && options.for_world && !columns.has(Field::Mass);
        let density = if weighs {
            columns.find(Field::Density)?
        } else {
            None
        };
        let layout = Self {
            geometry: columns.geometry(format, options)?,
            properties: columns.properties(format, options)?,
            sphere_density: density.zip(columns.sizes()?.first().copied()),
            key: columns.find(match format {
                Format::Table => Field::Frame,
                Format::Atoms => Field::Id,
            })?,
            names,
        };
        layout.check_units(|column| split_unit(&layout.names[column]).1)?;
        Ok(layout)
    }

    /// Whether anything depends on the last column.
    pub(super) fn reads_last(&self) -> bool {
        let properties = self.properties.iter().map(|&(_, column)| column);
        let weighing = self
            .sphere_density
            .into_iter()
            .flat_map(|(density, size)| [density, size.0]);
        let mut read = properties
            .chain(weighing)
            .chain(self.lengths())
            .chain(self.key);
        read.any(|column| column + 1 == self.names.len())
    }

    pub(super) fn axes(&self) -> usize {
        match &self.geometry {
            Geometry::Circles { center, .. } => center.len(),
            Geometry::Boxes { min, .. } => min.len(),
        }
    }

    /// The columns that hold lengths.
    fn lengths(&self) -> Vec<usize> {
        match &self.geometry {
            Geometry::Circles {
                center,
                size: Size::Given(_),
                ..
            } => center.clone(),
            Geometry::Circles {
                center,
                size: Size::Columns(sizes),
                ..
            } => center
                .iter()
                .copied()
                .chain(sizes.iter().map(|size| size.0))
                .collect(),
            Geometry::Boxes { min, max } => [&min[..], max].concat(),
        }
    }

    /// Fails if the lengths are in different units, or a turn is not in radians, since none is ever converted.
    pub(super) fn check_units<'a>(&self, unit_of: impl Fn(usize) -> Option<&'a str>) -> Parsed<()> {
        for &(field, column) in &self.properties {
            if matches!(field, Field::Angle | Field::Spin | Field::SpinAbout(_))
                && let Some(unit) = unit_of(column).map(str::to_lowercase)
                && ["deg", "°", "rpm", "rev"]
                    .iter()
                    .any(|other| unit.starts_with(other))
            {
                return Err(format!(
                    "{} is in {}: give it in radians, or skip it with --columns",
                    quote(&self.names[column]),
                    quote(&unit)
                ));
            }
        }
        let mut units = self
            .lengths()
            .into_iter()
            .filter_map(|column| Some((column, unit_of(column)?)));
        let Some((first, unit)) = units.next() else {
            return Ok(());
        };
        match units.find(|(_, other)| !other.eq_ignore_ascii_case(unit)) {
            None => Ok(()),
            Some((second, other)) => Err(format!(
                "{} is in {} but {} is in {}: give all lengths in one unit",
                quote(&self.names[first]),
                quote(unit),
                quote(&self.names[second]),
                quote(other)
            )),
        }
    }

    /// Whether a row repeats the names of the columns.
    pub(super) fn is_header(&self, row: &Values) -> bool {
        self.names
            .iter()
            .zip(row.iter())
            .all(|(name, value)| name == value)
    }
}

struct NamedColumns<'a> {
    names: &'a [String],
    fields: Vec<Option<Field>>,
}

impl<'a> NamedColumns<'a> {
    fn new(names: &'a [String], format: Format) -> Self {
        // In a dump, `v_x` is a variable of the user's, and a name that is repeated holds the same values.
        let counts = |column: usize| {
            let name = &names[column];
            format == Format::Table || !(name.starts_with("v_") || names[..column].contains(name))
        };
        let by = |named: fn(&str) -> Option<Field>| {
            (0..names.len()).map(move |column| named(&names[column]).filter(|_| counts(column)))
        };
        let own: Vec<Option<Field>> = by(Field::by_own_name).collect();
        // An alias gives way to a vector that has its own name.
        let is_free = |alias: &Field| {
            own.iter()
                .flatten()
                .all(|own| discriminant(own) != discriminant(alias))
        };
        let fields = own.iter().zip(by(Field::named));
        let fields = fields
            .map(|(own, any)| own.or(any.filter(is_free)))
            .collect();
        Self { names, fields }
    }

    fn properties(&self, format: Format, options: &ReadOptions) -> Parsed<Vec<(Field, usize)>> {
        let mut wanted = vec![Field::Mass, Field::Restitution, Field::Friction];
        wanted.extend([0, 1, 2].map(Field::Velocity));
        if options.for_world {
            wanted.extend([0, 1, 2].map(Field::SpinAbout));
            let quaternion = [0, 1, 2, 3].map(Field::Quaternion);
            if quaternion.iter().all(|&part| self.has(part)) {
                wanted.extend(quaternion);
            }
        }
        // Among atoms, a `spin` is magnetic.
        if options.for_world && format == Format::Table {
            wanted.extend([Field::Density, Field::Angle, Field::Spin]);
        }
        let found = |field| Some(self.find(field).transpose()?.map(|column| (field, column)));
        wanted.into_iter().filter_map(found).collect()
    }

    fn find(&self, field: Field) -> Parsed<Option<usize>> {
        let mut found = (0..self.fields.len()).filter(|&column| self.fields[column] == Some(field));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => Err(format!(
                "columns {} and {} are both {}: rename one, or name the columns with --columns",
                first + 1,
                second + 1,
                quote(&self.names[first])
            )),
            (first, _) => Ok(first),
        }
    }

    /// The columns of x, y and perhaps z; none unless both x and y are there.
    fn vector(&self, field: Vector) -> Parsed<Option<Vec<usize>>> {
        let found = [
            self.find(field(0))?,
            self.find(field(1))?,
            self.find(field(2))?,
        ];
        Ok((found[0].is_some() && found[1].is_some())
            .then(|| found.into_iter().flatten().collect()))
    }

    fn has(&self, field: Field) -> bool {
        self.fields.contains(&Some(field))
    }

    fn geometry(&self, format: Format, options: &ReadOptions) -> Parsed<Geometry> {
        let radius = options.radius;
        let (center, sizes) = (self.center(format)?, self.sizes()?);
        let boxes = self.vector(Field::Min)?.zip(self.vector(Field::Max)?);
        match (center, boxes) {
            (Some(_), Some(_)) if radius.is_none() && !sizes.is_empty() && !options.for_world => Err(
                "the file has both circles and boxes: say which to pair by naming its columns with --columns, \
                 where - skips one"
                    .to_owned(),
            ),
            (Some((center, scaled)), _) if radius.is_some() || !sizes.is_empty() => {
                let size = radius.map_or(Size::Columns(sizes), Size::Given);
                Ok(Geometry::Circles {
                    center,
                    scaled,
                    size,
                })
            }
            (_, Some(_)) if radius.is_some() => {
                Err("the file holds boxes, so --radius does not apply".to_owned())
            }
            (_, Some((min, max))) if min.len() == max.len() => Ok(Geometry::Boxes { min, max }),
            (_, Some((min, _))) => {
                Err(self.missing(if min.len() == 2 { "min_z" } else { "max_z" }))
            }
            (Some(_), None) => Err(format!(
                "there is no radius or diameter column among {}{}: give all bodies one size with --radius R or --cutoff D, \
                 or name the columns with --columns",
                quote(&self.names.join(", ")),
                if self.has(Field::R) {
                    " (r beside g and b is a colour)"
                } else {
                    ""
                }
            )),
            (None, None) => Err(self.missing(&self.first_missing())),
        }
    }

    /// The columns of the centres, and whether they are shares of a dump's box.
    fn center(&self, format: Format) -> Parsed<Option<(Vec<usize>, bool)>> {
        let kinds: &[Vector] = match format {
            Format::Table => &[Field::Position],
            Format::Atoms => &[
                Field::Position,
                Field::Scaled,
                Field::Unwrapped,
                Field::ScaledUnwrapped,
            ],
        };
        let has_depth = kinds.iter().any(|kind| self.has(kind(2)));
        for kind in kinds {
            // A set without its z would flatten a file that has one.
            if let Some(center) = self
                .vector(*kind)?
                .filter(|center| center.len() == 3 || !has_depth)
            {
                let scaled = matches!(kind(0), Field::Scaled(_) | Field::ScaledUnwrapped(_));
                return Ok(Some((center, scaled)));
            }
        }
        Ok(None)
    }

    fn sizes(&self) -> Parsed<Vec<SizeColumn>> {
        let named = |name: &str| {
            self.names
                .iter()
                .any(|other| other.eq_ignore_ascii_case(name))
        };
        let r = if named("g") && named("b") {
            None
        } else {
            self.find(Field::R)?
        };
        let sizes = [
            (self.find(Field::Radius)?, 1.0),
            (r, 1.0),
            (self.find(Field::Diameter)?, 0.5),
        ];
        Ok(sizes
            .into_iter()
            .filter_map(|(column, factor)| Some((column?, factor)))
            .collect())
    }

    fn first_missing(&self) -> String {
        let corners = (0..2).flat_map(|axis| {
            [
                ("min_", Field::Min(axis), axis),
                ("max_", Field::Max(axis), axis),
            ]
        });
        let wanted: Vec<_> = if corners.clone().any(|(_, field, _)| self.has(field)) {
            corners.collect()
        } else {
            (0..3)
                .map(|axis| ("", Field::Position(axis), axis))
                .collect()
        };
        let absent = wanted.into_iter().find(|&(_, field, _)| !self.has(field));
        absent.map_or_else(String::new, |(prefix, _, axis)| {
            format!("{prefix}{}", AXES[axis])
        })
    }

    fn missing(&self, name: &str) -> String {
        format!(
            "there is no {name} column among {}: name the columns with --columns, such as --columns x,y,radius",
            quote(&self.names.join(", "))
        )
    }
}
