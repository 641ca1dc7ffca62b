//! One process at a time works on a file or a folder.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(20);

/// Some clusters' file systems have none, nor has NFS without its daemon. That is no reason to refuse the work.
#[cfg(unix)]
fn has_no_locks(cause: &io::Error) -> bool {
    use rustix::io::Errno;

    let missing = [Errno::NOLCK, Errno::NOSYS, Errno::NOTSUP, Errno::OPNOTSUPP];
    Errno::from_io_error(cause).is_some_and(|errno| missing.contains(&errno))
}

/// A lock on a file, which is made if it is missing and which others may still read. It ends with this
/// value, or the process.
pub struct Lock(File);

impl Lock {
    /// `None` if another holds it.
    #[cfg(unix)]
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        use fs4::{FileExt, TryLockError};

        let file = File::options().create(true).append(true).open(path)?;
        match FileExt::try_lock(&file) {
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) if !has_no_locks(&cause) => Err(cause),
            _ => Ok(Some(Self(file))),
        }
    }

    /// `None` if another holds it. A lock of Windows would keep readers out, so this is the only writer instead.
    #[cfg(windows)]
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        use std::os::windows::fs::OpenOptionsExt;

        const SHARE_READ_AND_DELETE: u32 = 1 | 4;
        const SHARING_VIOLATION: i32 = 32;
        match File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .share_mode(SHARE_READ_AND_DELETE)
            .open(path)
        {
            Err(cause) if cause.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
            opened => opened.map(|file| Some(Self(file))),
        }
    }

    /// Waits for its turn; `None` if `stop` said so first.
    pub fn wait_for(path: &Path, stop: impl Fn() -> bool) -> io::Result<Option<Self>> {
        loop {
            match Self::try_take(path)? {
                None if !stop() => std::thread::sleep(POLL),
                taken => return Ok(taken),
            }
        }
    }

    pub fn length(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.0.set_len(length)
    }

    pub fn sync(&self) -> io::Result<()> {
        self.0.sync_data()
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.seek(SeekFrom::End(0))?;
        self.0.write_all(bytes)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_second_taker_has_to_wait_for_the_first() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let first = Cell::new(Lock::try_take(&path).unwrap());
        assert!(Lock::try_take(&path).unwrap().is_none());
        assert!(Lock::wait_for(&path, || true).unwrap().is_none());
        let release = || {
            first.take();
            false
        };
        assert!(Lock::wait_for(&path, release).unwrap().is_some());
    }

    #[test]
    #[cfg(unix)]
    fn only_a_lack_of_locks_is_forgiven() {
        use rustix::io::Errno;

        assert_eq!(
            [Errno::NOLCK, Errno::NOTSUP, Errno::IO].map(|errno| has_no_locks(&errno.into())),
            [true, true, false]
        );
    }

    #[test]
    fn the_holder_cuts_and_appends_while_others_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        std::fs::write(&path, "one tw").unwrap();
        let mut lock = Lock::try_take(&path).unwrap().unwrap();
        lock.append(b"o thr").unwrap();
        lock.truncate(7).unwrap();
        lock.append(b"!").unwrap();
        assert_eq!(
            (lock.length().unwrap(), std::fs::read_to_string(&path).unwrap().as_str()),
            (8, "one two!")
        );
    }
}
