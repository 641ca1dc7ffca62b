//! Large arrays of counters, in huge pages where offered: un-moves land all over them.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU8, AtomicU16};

use memmap2::MmapMut;

use super::TableError;

/// An integer, and the atomic type that is laid out like it.
pub trait Integer: bytemuck::Pod {
    type Atomic;
}

impl Integer for u8 {
    type Atomic = AtomicU8;
}

impl Integer for u16 {
    type Atomic = AtomicU16;
}

pub struct Cells<T>(MmapMut, PhantomData<T>);

impl<T: Integer> Cells<T> {
    pub fn zeroed(count: usize) -> Result<Self, TableError> {
        let map = MmapMut::map_anon(count * size_of::<T>()).map_err(TableError::Resources)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Ok(Self(map, PhantomData))
    }

    pub fn all(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn all_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// For many threads to change at once.
    pub fn shared(&mut self) -> &[T::Atomic] {
        let cells = self.all_mut();
        // SAFETY: the map is page-aligned, an atomic has the size and the values of its integer, and
        // nothing else reaches the map while it is borrowed.
        unsafe { std::slice::from_raw_parts(cells.as_mut_ptr().cast(), cells.len()) }
    }
}
