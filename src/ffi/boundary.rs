//! The caller's pointers as references and slices.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::slice;
use std::str::FromStr;

use super::status::{Checked, Refusal};
use crate::broad::Strategy;

/// Rebinds each named pointer as a reference, or refuses the call if it is null.
macro_rules! require {
    ($($pointer:ident),+) => {$(
        let $pointer = $pointer.ok_or_else(|| $crate::ffi::status::Refusal::null(stringify!($pointer)))?;
    )+};
}
pub(super) use require;

/// Refuses a struct that a later release's header filled in, or that was never initialised.
pub(super) fn check_reserved(reserved: &[u64]) -> Checked {
    if reserved.iter().all(|&word| word == 0) {
        return Ok(());
    }
    Err(Refusal::invalid(
        "a struct's reserved field is not zero; start from its _default function",
    ))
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
        require!(count);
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
pub(super) unsafe fn strategy_named(name: *const c_char) -> Checked<Strategy> {
    check_array("strategy", name, 1)?;
    // SAFETY: the pointer is not null, and the caller vouches for the zero.
    let name = unsafe { CStr::from_ptr(name) };
    Strategy::from_str(&name.to_string_lossy()).map_err(Refusal::invalid)
}
