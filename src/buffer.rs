//! How buffers that are kept between frames grow, and how they are copied into.

/// A capacity for `len` items that lets the count wander from frame to frame without allocating.
/// Small counts wander most, and large ones cost most.
pub(crate) fn with_headroom(len: usize) -> usize {
    len + len / 32 + len.min(2048)
}

/// Grows by a sixteenth and a kilobyte. A world has thousands of lists, so doubling them, as `Vec`
/// does, would leave much of its memory unused.
#[cold]
fn grow<T>(items: &mut Vec<T>, len: usize) {
    items.reserve_exact(len + len / 16 + 1024 / size_of::<T>() - items.len());
}

/// `Vec::resize_with`, with little slack.
pub(crate) fn resize<T: Default>(items: &mut Vec<T>, len: usize) {
    if len > items.capacity() {
        grow(items, len);
    }
    items.resize_with(len, T::default);
}

/// `Vec::push`, with little slack.
#[inline(always)]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        grow(items, items.len() + 1);
    }
    items.push(item);
}

/// `Vec::extend_from_slice`, with little slack.
#[inline(always)]
pub(crate) fn extend<T: Copy>(items: &mut Vec<T>, more: &[T]) {
    if items.capacity() - items.len() < more.len() {
        grow(items, items.len() + more.len());
    }
    items.extend_from_slice(more);
}

/// Declares a struct whose `clone_from` reuses its fields' buffers, which a derived one does not.
macro_rules! reusing_buffers {
    ($(#[$meta:meta])* $vis:vis struct $name:ident $(<$space:ident: $bound:ident>)? {
        $($(#[$doc:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        $vis struct $name $(<$space: $bound>)? {
            $($(#[$doc])* $field_vis $field: $type,)*
        }

        impl $(<$space: $bound>)? Clone for $name $(<$space>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusing_buffers;
