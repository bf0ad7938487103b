//! Typed buffers cut from the caller's bytes, so that scoring needs no heap.

use zerocopy::{FromBytes, IntoBytes};

/// Enough for every record type.
const ALIGNMENT: usize = align_of::<f64>();

/// Hands out zeroed slices. When the bytes run out it hands out empty ones and goes on counting,
/// so the code that cuts a workspace also measures it.
pub(crate) struct Workspace<'a> {
    rest: &'a mut [u8],
    needed: usize,
}

impl<'a> Workspace<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let padding = bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        Self { rest: bytes.get_mut(padding..).unwrap_or_default(), needed: ALIGNMENT }
    }

    /// The bytes that everything taken so far needs, wherever they start.
    pub fn needed(&self) -> usize {
        self.needed
    }

    pub fn take<T: FromBytes + IntoBytes>(&mut self, count: usize) -> &'a mut [T] {
        let size = (count * size_of::<T>()).next_multiple_of(ALIGNMENT);
        self.needed += size;
        let Some((bytes, rest)) = core::mem::take(&mut self.rest).split_at_mut_checked(size) else {
            return &mut [];
        };
        self.rest = rest;
        bytes.fill(0);
        <[T]>::mut_from_prefix_with_elems(bytes, count).map(|(items, _)| items).unwrap_or_default()
    }
}

/// Declares a struct that can live in a workspace. Its fields must leave no padding.
macro_rules! record {
    ($($item:item)+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[derive(zerocopy::FromBytes, zerocopy::IntoBytes)]
        #[repr(C)]
        $item
    )+};
}
pub(crate) use record;
