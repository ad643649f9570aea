//! Saves that leave a file either whole or untouched.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};

/// Replaces the file at `path`, or the one that it links to, and keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    copy_atomically(path, bytes)
}

/// As [`write_atomically`], for content that is too long to hold in memory.
pub fn copy_atomically(path: &Path, content: impl Read) -> Result<()> {
    replace(path, content).map_err(|error| {
        // The cause alone: the system's message would name the temporary file.
        let cause = io::Error::new(error.kind(), format!("cannot be written: {}", error.kind()));
        Error::from(cause).in_file(path)
    })
}

fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    match &old {
        // A pipe or a device must not be renamed away.
        Some(old) if !old.is_file() => {
            return io::copy(&mut content, &mut fs::File::create(&path)?).map(drop);
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Opened here, because tempfile's own files are private to their owner.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".zsheet-").make_in(folder, create)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut content, &mut file)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // This makes the rename durable, on those systems that can sync a folder.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
