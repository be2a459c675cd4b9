//! The caller's pointers as references and slices.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::slice;
use std::str::FromStr;

use super::declarations::Text;
use super::status::{Checked, Refusal};
use crate::broad::Strategy;

pub(super) fn not_null<T>(pointer: Option<T>, name: &str) -> Checked<T> {
    pointer.ok_or_else(|| Refusal::null(name))
}

fn check_array<T>(name: &str, items: *const T, count: usize) -> Checked {
    if items.is_null() {
        Err(Refusal::null(name))
    } else if !items.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        Err(Refusal::invalid(format!(
            "{name} cannot be an array of {count} items"
        )))
    } else {
        Ok(())
    }
}

/// # Safety
/// Unless it is null, `items` points to `count` values that nothing changes during `'a`.
pub(super) unsafe fn array<'a, T>(name: &str, items: *const T, count: usize) -> Checked<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(name, items, count)?;
    // SAFETY: the pointer is aligned and not null, the size fits, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(items, count) })
}

/// A caller's array for results, and the place for how many there are.
pub(super) struct Results<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut MaybeUninit<usize>,
}

impl<'a, T> Results<'a, T> {
    /// # Safety
    /// Unless it is null, `items` points to room for `capacity` values that nothing else uses during `'a`.
    pub(super) unsafe fn new(
        items: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Checked<Self> {
        let count = not_null(count, "count")?;
        if capacity == 0 {
            return Ok(Self {
                room: &mut [],
                count,
            });
        }
        check_array("the array for the results", items, capacity)?;
        // SAFETY: the pointer is aligned and not null, the size fits, and the caller vouches for the rest.
        let room = unsafe { slice::from_raw_parts_mut(items.cast(), capacity) };
        Ok(Self { room, count })
    }

    /// Stores as many as fit, and counts them all.
    pub(super) fn fill(self, results: impl ExactSizeIterator<Item = T>) -> Checked {
        self.count.write(results.len());
        for (place, result) in self.room.iter_mut().zip(results) {
            place.write(result);
        }
        Ok(())
    }
}

/// # Safety
/// Unless it is null, `name` points to a string that ends with a zero.
pub(super) unsafe fn strategy_named(&Text(name): &Text) -> Checked<Strategy> {
    check_array("strategy", name, 1)?;
    // SAFETY: the pointer is not null, and the caller vouches for the zero.
    let name = unsafe { CStr::from_ptr(name) };
    Strategy::from_str(&name.to_string_lossy()).map_err(Refusal::invalid)
}
