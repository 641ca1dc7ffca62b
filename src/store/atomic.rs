//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes `bytes` under a temporary name and renames it, so that `path` is never half-written.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes)
}

fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    // Temporary files are private by default; this one ends up as an ordinary file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder_of(path))?;
    io::copy(&mut content, file.as_file_mut())?;
    if let Ok(earlier) = path.metadata() {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// A user's output, written bit by bit. A file gets it only at [`Output::finish`].
pub enum Output {
    /// Until then it has no name, so that a killed run leaves nothing behind.
    Spooled { spool: BufWriter<File>, path: PathBuf },
    /// Stdout, a pipe or a device, which renaming would destroy.
    Direct(BufWriter<Box<dyn Write>>),
}

impl Output {
    /// `-` is stdout.
    pub fn create(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Direct(BufWriter::new(Box::new(io::stdout()))));
        }
        match path.metadata() {
            Ok(about) if !about.is_file() => {
                return Ok(Self::Direct(BufWriter::new(Box::new(File::create(path)?))));
            }
            Ok(about) if about.permissions().readonly() => {
                return Err(io::Error::other("the file is read-only"));
            }
            _ => {}
        }
        // A link stays a link.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Ok(Self::Spooled { spool: BufWriter::new(tempfile::tempfile_in(folder_of(&path))?), path })
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        match self {
            Self::Spooled { spool, .. } => spool.write_all(text.as_bytes()),
            Self::Direct(output) => output.write_all(text.as_bytes()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Spooled { spool, path } => {
                let mut spool = spool.into_inner().map_err(io::IntoInnerError::into_error)?;
                spool.rewind()?;
                replace(&path, spool)
            }
            Self::Direct(mut output) => output.flush(),
        }
    }
}
