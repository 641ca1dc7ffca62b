//! Room for the rows of a solve: memory while its allowance lasts, and then a file with no name.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Pod;
use parking_lot::Mutex;

use crate::TableError;

pub struct Pager<'a> {
    /// Bytes of memory.
    room: AtomicUsize,
    /// Without a folder everything stays in memory.
    spill: Option<Spill<'a>>,
}

struct Spill<'a> {
    folder: &'a Path,
    file: Mutex<File>,
}

pub struct Page<'a, T>(Place<'a, T>);

enum Place<'a, T> {
    Memory { items: Box<[T]>, room: &'a AtomicUsize },
    Disk { spill: &'a Spill<'a>, offset: u64, length: usize },
}

impl<'a> Pager<'a> {
    pub fn new(memory: f64, folder: Option<&'a Path>) -> Result<Self, TableError> {
        let spill = folder.map(|folder| match tempfile::tempfile_in(folder) {
            Ok(file) => Ok(Spill { folder, file: file.into() }),
            Err(cause) => Err(TableError::in_file(folder, cause)),
        });
        let room = if folder.is_some() { memory as usize } else { usize::MAX };
        Ok(Self { room: room.into(), spill: spill.transpose()? })
    }

    /// `Err` gives the items back if memory has no room for them.
    pub fn hold<T>(&self, items: Vec<T>) -> Result<Page<'_, T>, Vec<T>> {
        match self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(size_of_val(&*items))) {
            Ok(_) => Ok(Page(Place::Memory { items: items.into(), room: &self.room })),
            Err(_) => Err(items),
        }
    }

    pub fn put<T: Pod>(&self, items: Vec<T>) -> Result<Page<'_, T>, TableError> {
        self.hold(items).or_else(|items| self.put_away(items))
    }

    /// For what is read only once, and so is not worth any memory.
    pub fn put_away<T: Pod>(&self, items: Vec<T>) -> Result<Page<'_, T>, TableError> {
        let Some(spill) = &self.spill else {
            return self.hold(items).map_err(|_| TableError::Resources(io::ErrorKind::OutOfMemory.into()));
        };
        let offset = spill.at(SeekFrom::End(0), |file| file.write_all(bytemuck::cast_slice(&items)))?;
        Ok(Page(Place::Disk { spill, offset, length: items.len() }))
    }
}

impl Spill<'_> {
    /// Returns where the work began.
    fn at(&self, place: SeekFrom, work: impl FnOnce(&mut File) -> io::Result<()>) -> Result<u64, TableError> {
        let mut file = self.file.lock();
        let done = file.seek(place).and_then(|offset| work(&mut file).map(|()| offset));
        done.map_err(|cause| TableError::in_file(self.folder, cause))
    }
}

impl<T: Pod> Page<'_, T> {
    pub fn is_in_memory(&self) -> bool {
        matches!(self.0, Place::Memory { .. })
    }

    pub fn read(&self) -> Result<Cow<'_, [T]>, TableError> {
        match &self.0 {
            Place::Memory { items, .. } => Ok(Cow::Borrowed(items)),
            Place::Disk { length, .. } => self.read_part(0..*length),
        }
    }

    pub fn read_part(&self, part: Range<usize>) -> Result<Cow<'_, [T]>, TableError> {
        match &self.0 {
            Place::Memory { items, .. } => Ok(Cow::Borrowed(&items[part])),
            Place::Disk { spill, offset, .. } => {
                let mut items = bytemuck::zeroed_vec(part.len());
                let start = SeekFrom::Start(offset + (part.start * size_of::<T>()) as u64);
                spill.at(start, |file| file.read_exact(bytemuck::cast_slice_mut(&mut items)))?;
                Ok(Cow::Owned(items))
            }
        }
    }

    pub fn edit<R>(
        &mut self,
        change: impl FnOnce(&mut [T]) -> Result<R, TableError>,
    ) -> Result<R, TableError> {
        match self.0 {
            Place::Memory { ref mut items, .. } => change(items),
            Place::Disk { spill, offset, .. } => {
                let mut items = self.read()?.into_owned();
                let answer = change(&mut items)?;
                spill.at(SeekFrom::Start(offset), |file| file.write_all(bytemuck::cast_slice(&items)))?;
                Ok(answer)
            }
        }
    }
}

impl<T> Drop for Page<'_, T> {
    fn drop(&mut self) {
        if let Place::Memory { items, room } = &self.0 {
            room.fetch_add(size_of_val(&**items), Relaxed);
        }
    }
}
