//! Errors as codes and messages. No panic gets past `guard`.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Error, broad};

pub(super) type MarblesStatus = i32;

macro_rules! statuses {
    ($($(#[doc = $doc:literal])* $name:ident = $code:literal,)*) => {
        $($(#[doc = $doc])* const $name: MarblesStatus = $code;)*

        /// Each one's comment, name and code.
        #[cfg(test)]
        pub(super) const STATUSES: &[(&[&str], &str, MarblesStatus)] = &[$((&[$($doc),*], stringify!($name), $name)),*];
    };
}
statuses! {
    /// The call did its work.
    MARBLES_OK = 0,
    /// A pointer is null.
    MARBLES_NULL_POINTER = 1,
    /// A number, a name or a shape is not valid.
    MARBLES_INVALID_ARGUMENT = 2,
    /// The body, shape or link is not in this world.
    MARBLES_STALE_HANDLE = 3,
    /// There are too many bodies or pairs, a body is too fast, or the step is too long for one.
    MARBLES_LIMIT = 4,
    /// The bytes are damaged, or from a later release.
    MARBLES_INVALID_SNAPSHOT = 5,
    /// A bug in the library. The object that was in use can only be freed.
    MARBLES_INTERNAL_ERROR = 6,
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

pub(super) struct Refusal(MarblesStatus, String);

pub(super) type Checked<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub(super) fn null(name: &str) -> Self {
        Self(MARBLES_NULL_POINTER, format!("{name} is null"))
    }

    pub(super) fn invalid(cause: impl Display) -> Self {
        Self(MARBLES_INVALID_ARGUMENT, cause.to_string())
    }
}

impl From<broad::Error> for Refusal {
    fn from(error: broad::Error) -> Self {
        match error {
            broad::Error::TooManyPairs { limit } => Self(
                MARBLES_LIMIT,
                format!(
                    "more pairs than the pair limit of {limit}; raise pair_limit in the settings"
                ),
            ),
            broad::Error::TooManyBodies { .. } | broad::Error::TooManyImages { .. } => {
                Self(MARBLES_LIMIT, error.to_string())
            }
            _ => Self::invalid(error),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Limit(error) => return error.into(),
            Error::StaleBody(_) | Error::StaleShape(_) | Error::StaleLink(_) => {
                MARBLES_STALE_HANDLE
            }
            Error::TooFast(_) | Error::StepTooLong { .. } => MARBLES_LIMIT,
            Error::InvalidSnapshot(_) => MARBLES_INVALID_SNAPSHOT,
            _ => MARBLES_INVALID_ARGUMENT,
        };
        Self(status, error.to_string())
    }
}

/// Runs the body of an exported function.
pub(super) fn guard(call: impl FnOnce() -> Checked) -> MarblesStatus {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let cause = owned
            .or(panic.downcast_ref::<&str>().copied())
            .unwrap_or("a panic");
        Err(Refusal(
            MARBLES_INTERNAL_ERROR,
            format!("a bug in marbles: {cause}"),
        ))
    });
    let Err(Refusal(status, message)) = outcome else {
        return MARBLES_OK;
    };
    // A thread that is ending has no message any more, and still gets its code.
    let _ = MESSAGE.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

pub(super) fn last_error() -> *const c_char {
    MESSAGE
        .try_with(|last| last.borrow().as_ptr())
        .unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::{MARBLES_INTERNAL_ERROR, MESSAGE, guard};

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        assert_eq!(guard(|| panic!("row {}", 7)), MARBLES_INTERNAL_ERROR);
        assert_eq!(MESSAGE.take().as_c_str(), c"a bug in marbles: row 7");
    }
}
