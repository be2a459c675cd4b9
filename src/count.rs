//! Lengths of arrays as types.
//!
//! Stable Rust cannot size an array by a trait's constant, so a type that depends on the dimension
//! takes a [`Count`], which names the arrays instead.

use std::fmt::Debug;
use std::ops::{Index, IndexMut, Range};

/// What every small value here is.
pub trait Plain: Copy + Debug + Default + PartialEq + Send + Sync + 'static {}
impl<T: Copy + Debug + Default + PartialEq + Send + Sync + 'static> Plain for T {}

/// What serde can store, if that feature is on.
#[cfg(feature = "serde")]
pub trait Serial: serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "serde")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Serial for T {}

/// What serde can store, if that feature is on.
#[cfg(not(feature = "serde"))]
pub trait Serial {}
#[cfg(not(feature = "serde"))]
impl<T> Serial for T {}

/// `[T; N]`, for some `N`.
pub trait Array<T>:
    AsRef<[T]>
    + AsMut<[T]>
    + Index<usize, Output = T>
    + IndexMut<usize>
    + IntoIterator<Item = T>
    + Send
    + Sync
{
}
impl<T: Send + Sync, const N: usize> Array<T> for [T; N] {}

/// So many dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dim<const N: usize>;

/// Only [`Dim`] has this trait.
pub trait Count: Plain {
    const LEN: usize;
    /// An array of values.
    type Of<T: Copy + Send + Sync>: Array<T> + Copy;
    /// The same for what cannot be copied, such as columns.
    type Each<T: Send + Sync>: Array<T>;

    fn repeat<T: Copy + Send + Sync>(item: T) -> Self::Of<T>;
    fn each<T: Send + Sync>(item: impl FnMut(usize) -> T) -> Self::Each<T>;

    /// `array::from_fn` does not promise to be inlined, as lanes need.
    #[inline(always)]
    fn of<T: Copy + Send + Sync>(mut item: impl FnMut(usize) -> T) -> Self::Of<T> {
        let mut items = Self::repeat(item(0));
        for index in 1..Self::LEN {
            items[index] = item(index);
        }
        items
    }

    /// Some `rows` of each of as many `columns`.
    #[inline(always)]
    fn slices(columns: &[impl AsRef<[f32]>], rows: Range<usize>) -> Self::Of<&[f32]> {
        Self::of(|index| &columns[index].as_ref()[rows.clone()])
    }

    #[inline(always)]
    fn slices_mut(columns: &mut [impl AsMut<[f32]>], rows: Range<usize>) -> Self::Each<&mut [f32]> {
        let mut slices = Self::each(|_| Default::default());
        for (slice, column) in slices.as_mut().iter_mut().zip(columns) {
            *slice = &mut column.as_mut()[rows.clone()];
        }
        slices
    }
}

impl<const N: usize> Count for Dim<N> {
    const LEN: usize = N;
    type Of<T: Copy + Send + Sync> = [T; N];
    type Each<T: Send + Sync> = [T; N];

    #[inline(always)]
    fn repeat<T: Copy + Send + Sync>(item: T) -> [T; N] {
        [item; N]
    }

    #[inline(always)]
    fn each<T: Send + Sync>(item: impl FnMut(usize) -> T) -> [T; N] {
        std::array::from_fn(item)
    }
}

/// A value that is a few `f32`.
pub trait Components: Copy {
    type Count: Count;

    fn from_fn(component: impl FnMut(usize) -> f32) -> Self;
    fn at(self, index: usize) -> f32;

    #[inline(always)]
    fn components(self) -> impl Iterator<Item = f32> + Clone {
        (0..Self::Count::LEN).map(move |index| self.at(index))
    }
}

impl<const N: usize> Components for [f32; N] {
    type Count = Dim<N>;

    #[inline(always)]
    fn from_fn(component: impl FnMut(usize) -> f32) -> Self {
        Dim::<N>::of(component)
    }

    #[inline(always)]
    fn at(self, index: usize) -> f32 {
        self[index]
    }
}

impl Components for f32 {
    type Count = Dim<1>;

    #[inline(always)]
    fn from_fn(mut component: impl FnMut(usize) -> f32) -> Self {
        component(0)
    }

    #[inline(always)]
    fn at(self, _: usize) -> f32 {
        self
    }
}

/// The two axes that a component of a spin turns into each other, among `A` axes.
#[inline(always)]
pub(crate) fn turned_axes<A: Count>(component: usize) -> [usize; 2] {
    match A::LEN {
        2 => [0, 1],
        _ => [(component + 1) % 3, (component + 2) % 3],
    }
}
