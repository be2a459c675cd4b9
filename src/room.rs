//! Asking for memory before work that would abort the process without it.

use std::fmt;
use std::hint::black_box;
use std::sync::OnceLock;

/// A process that lacks this little is lost anyway.
const NEGLIGIBLE: usize = 16 << 20;

/// How the program ends when an allocation fails, if its allocator lets it choose.
pub(crate) static LAST_WORDS: OnceLock<fn()> = OnceLock::new();

/// The process cannot have the memory that some work needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom {
    bytes: usize,
}

/// Checks that the process could allocate so many more bytes now. It touches and keeps none of them.
///
/// Rust aborts when an allocation fails. A program that takes input of any size can ask first, as the
/// readers of files do.
///
/// ```
/// assert!(marbles::require_room(1_000).is_ok());
/// assert!(marbles::require_room(usize::MAX).is_err());
/// ```
///
/// # Errors
/// If a cap on the process, or the system, refuses them.
pub fn require_room(bytes: usize) -> Result<(), NoRoom> {
    // A program that ends well without memory need not go by an estimate.
    if bytes < NEGLIGIBLE || LAST_WORDS.get().is_some() {
        return Ok(());
    }
    let mut block = Vec::<u8>::new();
    let outcome = block.try_reserve_exact(bytes);
    black_box(block);
    outcome.map_err(|_| NoRoom { bytes })
}

impl fmt::Display for NoRoom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let megabytes = self.bytes.div_ceil(1_000_000);
        write!(
            formatter,
            "there is not enough memory: it needs about {megabytes} MB more"
        )
    }
}

impl std::error::Error for NoRoom {}
