//! The arguments of a search, checked. Small structures take less time to search than NumPy would to check them.

use numpy::ndarray::{ArrayView2, Axis, Ix2, aview0};
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::{Given, numbers, shape};
use crate::value_error;

macro_rules! keywords {
    ($($field:ident $name:literal)*) => {
        /// Each is `None` if it was not given, or given so.
        #[derive(Default)]
        pub struct Keywords<'py> {
            $(pub $field: Option<Bound<'py, PyAny>>,)*
        }

        impl<'py> Keywords<'py> {
            pub fn read(given: &Bound<'py, PyDict>) -> PyResult<Self> {
                let mut keywords = Self::default();
                for (name, value) in given {
                    *match name.cast::<PyString>()?.to_str()? {
                        $($name => &mut keywords.$field,)*
                        name => return Err(PyTypeError::new_err(format!("a search has no keyword '{name}'"))),
                    } = Some(value).filter(|value| !value.is_none());
                }
                Ok(keywords)
            }
        }
    };
}
keywords! {
    cell "box" periodic "periodic" sort "sort" full_list "full_list" index_dtype "index_dtype"
    radii "radii" upper "upper" tolerance "tolerance"
    others "others" other_radii "other_radii" other_upper "other_upper"
}

#[derive(Clone, Copy)]
pub enum Sort {
    No,
    ByI,
    Wholly,
}

/// What is asked of the lists.
#[derive(Clone, Copy)]
pub struct Form {
    pub sort: Sort,
    pub is_full: bool,
    /// Whether indices have 32 bits.
    pub is_narrow: bool,
}

/// Points, and their radii or upper corners.
pub struct Set<'py> {
    pub points: PyReadonlyArrayDyn<'py, f64>,
    sizes: Option<PyReadonlyArrayDyn<'py, f64>>,
}

impl<'py> Keywords<'py> {
    pub fn form(&self) -> PyResult<Form> {
        let sort = match &self.sort {
            None => Sort::No,
            Some(sort) => match sort.cast::<PyString>() {
                Ok(key) if key == "i" => Sort::ByI,
                Ok(key) => {
                    return Err(value_error(format!(
                        "sort must be True, False or 'i', not '{key}'"
                    )));
                }
                Err(_) if sort.is_truthy()? => Sort::Wholly,
                Err(_) => Sort::No,
            },
        };
        let is_narrow = |given: &Bound<'_, PyAny>| {
            let dtype = PyArrayDescr::new(given.py(), given)?;
            match (dtype.kind(), dtype.itemsize()) {
                (b'i', bytes @ (4 | 8)) => Ok(bytes == 4),
                _ => Err(value_error(format!(
                    "index_dtype must be int32 or int64, not {dtype}"
                ))),
            }
        };
        Ok(Form {
            sort,
            is_full: self
                .full_list
                .as_ref()
                .map_or(Ok(false), Bound::is_truthy)?,
            is_narrow: self.index_dtype.as_ref().map_or(Ok(false), is_narrow)?,
        })
    }

    /// The widest gap that counts as touching.
    pub fn gap(&self, cutoff: Option<f64>) -> PyResult<f64> {
        let sizes = [cutoff.is_some(), self.radii.is_some(), self.upper.is_some()];
        if sizes.iter().filter(|&&given| given).count() != 1 {
            return Err(PyTypeError::new_err(
                "give exactly one of cutoff, radii and upper",
            ));
        }
        let tolerance = self
            .tolerance
            .as_ref()
            .map_or(Ok(0.0), |given| given.extract())?;
        if cutoff.is_some() && tolerance != 0.0 {
            return Err(PyTypeError::new_err(
                "tolerance goes with radii or upper; with points, raise the cutoff",
            ));
        }
        let (name, gap) = cutoff.map_or(("tolerance", tolerance), |cutoff| ("cutoff", cutoff));
        if !(0.0..3e38).contains(&gap) {
            return Err(value_error(format!(
                "{name} must be finite and not negative, not {gap}"
            )));
        }
        Ok(gap)
    }

    pub fn sets(&self, points: &Bound<'py, PyAny>) -> PyResult<(Set<'py>, Option<Set<'py>>)> {
        for (name, own, other) in [
            ("radii", &self.radii, &self.other_radii),
            ("upper", &self.upper, &self.other_upper),
        ] {
            if other.is_some() != (own.is_some() && self.others.is_some()) {
                return Err(PyTypeError::new_err(format!(
                    "give other_{name} if, and only if, you give others and {name}"
                )));
            }
        }
        let points = vectors("points", points, None)?;
        let first = Set::new("", points, self.radii.as_ref(), self.upper.as_ref())?;
        let second = |others| {
            let others = vectors("others", others, Some(first.points.shape()[1]))?;
            Set::new(
                "other_",
                others,
                self.other_radii.as_ref(),
                self.other_upper.as_ref(),
            )
        };
        let second = self.others.as_ref().map(second).transpose()?;
        Ok((first, second))
    }
}

/// An array with a row for each vector, which has 2 or 3 parts unless the `width` is known.
pub fn vectors<'py>(
    name: &str,
    given: &Bound<'py, PyAny>,
    width: Option<usize>,
) -> PyResult<PyReadonlyArrayDyn<'py, f64>> {
    let array = numbers(name, given)?;
    match (array.shape(), width) {
        (&[_, 2 | 3], None) => return Ok(array),
        (&[_, own], Some(width)) if own == width => return Ok(array),
        _ => {}
    }
    let expected = width.map_or("(N, 2) or (N, 3)".to_owned(), |width| {
        format!("(N, {width})")
    });
    Err(value_error(format!(
        "{name} must have the shape {expected}, not {}",
        shape(array.shape())
    )))
}

/// The rows of what [`vectors`] gave.
pub fn table<'a>(array: &'a PyReadonlyArrayDyn<'_, f64>) -> ArrayView2<'a, f64> {
    array
        .as_array()
        .into_dimensionality::<Ix2>()
        .expect("two axes")
}

impl<'py> Set<'py> {
    fn new(
        prefix: &str,
        points: PyReadonlyArrayDyn<'py, f64>,
        radii: Given<'_, 'py>,
        upper: Given<'_, 'py>,
    ) -> PyResult<Self> {
        let Some(given) = upper.or(radii) else {
            return Ok(Self {
                points,
                sizes: None,
            });
        };
        let (name, verb, expected) = match upper {
            Some(_) => ("upper", "", points.shape()),
            None => ("radii", "be one value or ", &points.shape()[..1]),
        };
        let name = format!("{prefix}{name}");
        let sizes = numbers(&name, given)?;
        if sizes.shape() != expected && (upper.is_some() || sizes.ndim() > 0) {
            let [expected, found] = [expected, sizes.shape()].map(shape);
            return Err(value_error(format!(
                "{name} must {verb}have the shape {expected}, not {found}"
            )));
        }
        Ok(Self {
            points,
            sizes: Some(sizes),
        })
    }

    pub fn len(&self) -> usize {
        self.points.shape()[0]
    }

    /// The points, and their upper corners or a column of radii. One radius may stand for all.
    pub fn view(&self) -> [ArrayView2<'_, f64>; 2] {
        let mut sizes = self
            .sizes
            .as_ref()
            .map_or(aview0(&0.0).into_dyn(), |sizes| sizes.as_array());
        while sizes.ndim() < 2 {
            sizes.insert_axis_inplace(Axis(sizes.ndim()));
        }
        [
            table(&self.points),
            sizes.into_dimensionality().expect("two axes"),
        ]
    }
}
