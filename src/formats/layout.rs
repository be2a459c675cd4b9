//! Which column of a file holds what.

use super::cells::Cells;
use super::error::{Parsed, quote};
use super::names::{AXES, Field, split_unit};
use super::options::Length;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Table,
    Dump,
}

pub(super) enum Size {
    Given(Length),
    /// Each column with the factor that makes it a radius. They must agree.
    Columns(Vec<(usize, f32)>),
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
    pub(super) velocity: [Option<usize>; 3],
    /// Mass, restitution and friction.
    pub(super) material: [Option<usize>; 3],
    /// A table's `frame`, or a dump's `id`.
    pub(super) key: Option<usize>,
    pub(super) warnings: Vec<String>,
}

impl Layout {
    pub(super) fn new(names: Vec<String>, format: Format, radius: Option<Length>) -> Parsed<Self> {
        let columns = NamedColumns {
            fields: (0..names.len())
                .map(|column| field(&names, column, format))
                .collect(),
            names: &names,
        };
        let mut warnings = Vec::new();
        let layout = Self {
            geometry: columns.geometry(format, radius, &mut warnings)?,
            velocity: columns.find_each([0, 1, 2].map(Field::Velocity))?,
            material: columns.find_each([Field::Mass, Field::Restitution, Field::Friction])?,
            key: columns.find(if format == Format::Dump {
                Field::Id
            } else {
                Field::Frame
            })?,
            warnings,
            names,
        };
        layout.check_units(|column| split_unit(&layout.names[column]).1)?;
        Ok(layout)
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

    /// Fails if the lengths are in different units, since none is ever converted.
    pub(super) fn check_units<'a>(&self, unit_of: impl Fn(usize) -> Option<&'a str>) -> Parsed<()> {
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
    pub(super) fn is_header(&self, row: &Cells) -> bool {
        self.names
            .iter()
            .zip(row.iter())
            .all(|(name, cell)| name == cell)
    }
}

/// In a dump, `v_x` is a variable of the user's, and a name that is repeated holds the same values.
fn field(names: &[String], column: usize, format: Format) -> Option<Field> {
    let name = &names[column];
    let field = Field::named(name)?;
    (format == Format::Table || !(name.starts_with("v_") || names[..column].contains(name)))
        .then_some(field)
}

struct NamedColumns<'a> {
    names: &'a [String],
    fields: Vec<Option<Field>>,
}

impl NamedColumns<'_> {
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

    fn find_each(&self, [a, b, c]: [Field; 3]) -> Parsed<[Option<usize>; 3]> {
        Ok([self.find(a)?, self.find(b)?, self.find(c)?])
    }

    /// The columns of x, y and perhaps z; none unless both x and y are there.
    fn vector(&self, field: fn(usize) -> Field) -> Parsed<Option<Vec<usize>>> {
        let found = self.find_each([0, 1, 2].map(field))?;
        Ok((found[0].is_some() && found[1].is_some())
            .then(|| found.into_iter().flatten().collect()))
    }

    fn has(&self, field: Field) -> bool {
        self.fields.contains(&Some(field))
    }

    fn geometry(
        &self,
        format: Format,
        radius: Option<Length>,
        warnings: &mut Vec<String>,
    ) -> Parsed<Geometry> {
        let (center, sizes) = (self.center(format)?, self.sizes()?);
        let boxes = self.vector(Field::Min)?.zip(self.vector(Field::Max)?);
        match (center, boxes) {
            (Some((center, scaled)), boxes) if radius.is_some() || !sizes.is_empty() => {
                if boxes.is_some() {
                    warnings.push(
                        "the file has both circles and boxes; the circles are used".to_owned(),
                    );
                }
                if let (Some(_), Some(&(column, _))) = (radius, sizes.first()) {
                    warnings.push(format!(
                        "the given radius replaces the column {}",
                        quote(&self.names[column])
                    ));
                }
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
        let kinds: &[fn(usize) -> Field] = match format {
            Format::Table => &[Field::Position],
            Format::Dump => &[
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

    fn sizes(&self) -> Parsed<Vec<(usize, f32)>> {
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
