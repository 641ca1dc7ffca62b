//! The table's memory: zeroed by the system as it is first touched, in huge pages where offered.

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

pub const SLOTS: usize = 4;

/// Four entries of two words each: exactly one cache line.
#[repr(C, align(64))]
pub struct Bucket(pub [[AtomicU64; 2]; SLOTS]);

const _: () = assert!(size_of::<Bucket>() == 64);

pub struct Buckets(MmapRaw);

impl Buckets {
    pub fn zeroed(count: usize) -> io::Result<Self> {
        let map = MmapMut::map_anon(count.max(1) * size_of::<Bucket>())?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Ok(Self(map.into()))
    }

    #[inline(always)]
    pub fn all(&self) -> &[Bucket] {
        // SAFETY: the map is page-aligned, lives as long as `self`, and is reached only through
        // these atomics, for which any bytes are valid.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<Bucket>()) }
    }
}

#[inline(always)]
pub fn prefetch(_bucket: &Bucket) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_bucket).cast());
    }
}
