//! Large arrays that are read at random: zeroed as they are first touched, in huge pages where offered.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU8, AtomicU16};

use bytemuck::Zeroable;
use pages::Pages;

const HUGE_PAGE: usize = 2 << 20;

#[cfg(not(target_family = "wasm"))]
mod pages {
    pub use memmap2::MmapRaw as Pages;

    pub fn zeroed(bytes: usize) -> std::io::Result<Pages> {
        let map = memmap2::MmapMut::map_anon(bytes)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Ok(map.into())
    }
}

/// WebAssembly has only its heap.
#[cfg(target_family = "wasm")]
mod pages {
    use std::sync::atomic::AtomicU8;

    pub struct Pages(Box<[AtomicU8]>);

    impl Pages {
        #[inline(always)]
        pub fn as_mut_ptr(&self) -> *mut u8 {
            self.0.as_ptr().cast_mut().cast()
        }
    }

    pub fn zeroed(bytes: usize) -> std::io::Result<Pages> {
        bytemuck::try_zeroed_slice_box(bytes).map(Pages).map_err(|()| std::io::ErrorKind::OutOfMemory.into())
    }
}

/// A slice that starts at a huge page if it fills much of one.
pub struct ZeroedSlice<T> {
    map: Pages,
    start: usize,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> ZeroedSlice<T> {
    pub fn new(length: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= 4096, "a map is aligned to a page") };
        let size = std::alloc::Layout::array::<T>(length).map_err(io::Error::other)?.size();
        let alignment = if size >= HUGE_PAGE / 4 { HUGE_PAGE } else { align_of::<T>() };
        let map = pages::zeroed(size.next_multiple_of(alignment) + alignment)?;
        let start = map.as_mut_ptr().addr().wrapping_neg() % alignment;
        Ok(Self { map, start, length, items: PhantomData })
    }

    /// For a few megabytes: a failure is that of any other allocation.
    pub fn small(length: usize) -> Self {
        Self::new(length).unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>()))
    }
}

impl<T: Zeroable + Copy> Clone for ZeroedSlice<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::small(self.length);
        copy.copy_from_slice(self);
        copy
    }
}

impl<T> Deref for ZeroedSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the items lie aligned inside the map, which only `self` reaches, and began as zeroes,
        // which are valid for `T`.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().add(self.start).cast(), self.length) }
    }
}

impl<T> DerefMut for ZeroedSlice<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().add(self.start).cast(), self.length) }
    }
}

/// An integer that threads can share.
///
/// # Safety
///
/// `Atomic` has the size, the alignment and the values of `Self`.
pub unsafe trait Shareable {
    type Atomic;
}

// SAFETY: the standard library promises size and values; the alignment is checked below.
unsafe impl Shareable for u8 {
    type Atomic = AtomicU8;
}

// SAFETY: as for `u8`.
unsafe impl Shareable for u16 {
    type Atomic = AtomicU16;
}

const _: () = assert!(align_of::<AtomicU16>() == align_of::<u16>());

impl<T: Shareable> ZeroedSlice<T> {
    /// For many threads to change at once.
    pub fn shared(&mut self) -> &[T::Atomic] {
        // SAFETY: the layouts are the same, and nothing else reaches the items while they are borrowed.
        unsafe { std::slice::from_raw_parts(self.as_mut_ptr().cast(), self.length) }
    }
}

#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect but on the cache. Its intrinsic is not stable.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _item, options(nostack, readonly, preserves_flags));
    }
}
