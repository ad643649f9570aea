//! The files that commands may touch. A macro's file names follow DOS's rules, inside two folders.

use std::fs;
use std::path::{Path, PathBuf};

use super::{failure, unsupported};
use crate::error::{Error, ErrorKind, Result};

/// The most bytes of a text file that is read or written, and of the printer's output. A fuzzer
/// should meet the limit, not spend its time below it.
pub const MAX_TEXT_FILE: usize = if cfg!(fuzzing) { 1 } else { 64 } << 20;
/// DOS ignores the rest of a longer name.
const DOS_STEM: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Folders {
    /// The folder that macros read from.
    pub input: Option<PathBuf>,
    /// The only folder that macros write to. What is there hides its namesake in `input`.
    pub output: Option<PathBuf>,
    /// The worksheet's own file, which /File Save offers.
    pub current: Option<PathBuf>,
    /// The file that the work began with, which no macro may change.
    pub original: Option<PathBuf>,
    /// As a macro, and as a person, gave it to /File Directory.
    pub directory: String,
    pub user_directory: String,
    /// The files of `input` that a macro has erased. They stay, but it sees them no more.
    erased: Vec<PathBuf>,
}

impl Folders {
    /// The file of this name, with the first of `extensions` that exists if it has none.
    pub fn find(&self, name: &str, extensions: &[&str]) -> Result<Option<PathBuf>> {
        let (directories, file) = self.split(name)?;
        let stem: String = file.chars().take(DOS_STEM).collect();
        let spellings: Vec<String> = match file.contains('.') {
            true => vec![file.trim_end_matches('.').into()],
            false => {
                let extended = |stem| extensions.iter().map(move |ext| format!("{stem}.{ext}"));
                extended(file).chain(extended(&stem)).chain([file.into()]).collect()
            }
        };
        for root in self.roots() {
            for folder in [descend(root, &directories), root.clone()] {
                let mut found = spellings.iter().filter_map(|name| entry_named(&folder, name));
                if let Some(path) = found.find(|path| !path.is_dir() && !self.erased.contains(path))
                {
                    return confined(path, root).map(Some);
                }
            }
        }
        Ok(None)
    }

    pub fn is_allowed(&self) -> bool {
        self.roots().next().is_some()
    }

    pub fn to_read(&self, name: &str, extensions: &[&str]) -> Result<PathBuf> {
        if !self.is_allowed() {
            return Err(unsupported(format!("{name} cannot be read: no folder is allowed")));
        }
        self.find(name, extensions)?
            .ok_or_else(|| failure(format!("the file {name} does not exist")))
    }

    /// Where to write. A new file without an extension takes the first of `extensions`.
    pub fn to_write(&self, name: &str, extensions: &[&str]) -> Result<PathBuf> {
        let (directories, file) = self.split(name)?;
        let root = self.output.as_ref().ok_or_else(|| {
            unsupported(format!(
                "{name} cannot be changed: no folder is allowed for writing (--out-dir)"
            ))
        })?;
        fs::create_dir_all(root).map_err(|error| Error::from(error).in_file(root))?;
        let namesake = self.find(name, extensions)?;
        let file = match namesake.as_deref().and_then(Path::file_name) {
            Some(known) => known.to_string_lossy().into(),
            None => with_extension(file, extensions),
        };
        let folder = descend(root, &directories);
        let path = confined(entry_named(&folder, &file).unwrap_or(folder.join(file)), root)?;
        let original = self.original.as_ref().and_then(|path| path.canonicalize().ok());
        if original.is_some() && original == path.canonicalize().ok() {
            return Err(unsupported(format!(
                "{name} is the worksheet being run, which no macro may change"
            )));
        }
        Ok(path)
    }

    pub fn erase(&mut self, name: &str, extensions: &[&str]) -> Result<()> {
        self.to_read(name, extensions)?;
        let path = self.to_write(name, extensions)?;
        if path.exists() {
            fs::remove_file(&path).map_err(|error| Error::from(error).in_file(path))?;
        }
        let inputs = Self { output: None, ..self.clone() };
        self.erased.extend(inputs.find(name, extensions)?);
        Ok(())
    }

    /// The path that a person means, who may name any file.
    pub fn for_user(&self, name: &str, extensions: &[&str]) -> PathBuf {
        let path = self.user_folder().join(name);
        let (Some(folder), Some(file)) = (path.parent(), path.file_name()) else { return path };
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let (there, file) =
            (Self { input: Some(folder.into()), ..Self::default() }, file.to_string_lossy());
        match there.find(&file, extensions) {
            _ if path.is_file() => path.clone(),
            Ok(Some(found)) => found,
            _ => path.with_file_name(with_extension(&file, extensions)),
        }
    }

    /// Where a person's relative paths start.
    fn user_folder(&self) -> PathBuf {
        let beside = self.current.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        beside.join(&self.user_directory)
    }

    /// The names of the files with any of these extensions, or with none given of all files.
    pub fn list(&self, extensions: &[&str], by_user: bool) -> Vec<String> {
        let folders = match by_user {
            true => vec![Path::new(".").join(self.user_folder())],
            false => self.roots().cloned().collect(),
        };
        let is_wanted = |path: &PathBuf| {
            let has = |wanted: &&str| {
                path.extension().is_some_and(|ext| ext.eq_ignore_ascii_case(wanted))
            };
            path.is_file()
                && !self.erased.contains(path)
                && (extensions.is_empty() || extensions.iter().any(has))
        };
        let paths = folders.iter().flat_map(|folder| entries(folder)).filter(is_wanted);
        let mut names: Vec<String> =
            paths.filter_map(|path| Some(path.file_name()?.to_str()?.into())).collect();
        names.sort_by_key(|name| name.to_uppercase());
        names.dedup();
        names
    }

    fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.output.iter().chain(&self.input)
    }

    /// The directories and the file of a DOS path, without its drive.
    fn split<'a>(&'a self, name: &'a str) -> Result<(Vec<&'a str>, &'a str)> {
        let parts = |path: &'a str| {
            let path = if path.get(1..2) == Some(":") { &path[2..] } else { path };
            path.split(['\\', '/']).map(str::trim).filter(|part| !matches!(*part, "" | "."))
        };
        let name = name.trim();
        let start = if name.contains(['\\', '/', ':']) { "" } else { &self.directory };
        let mut directories: Vec<&str> = parts(start).chain(parts(name)).collect();
        if name.starts_with('/')
            || directories.iter().any(|part| part.starts_with("..") || part.contains(':'))
        {
            return Err(unsupported(format!(
                "{name} leads out of the folders that a macro may use"
            )));
        }
        let file = directories.pop().filter(|_| parts(name).next().is_some());
        Ok((directories, file.ok_or_else(|| failure("the file's name is missing"))?))
    }
}

fn with_extension(file: &str, extensions: &[&str]) -> String {
    match extensions.first().filter(|_| !file.contains('.')) {
        Some(extension) if file.contains(char::is_lowercase) => format!("{file}.{extension}"),
        Some(extension) => format!("{file}.{}", extension.to_uppercase()),
        None => file.trim_end_matches('.').into(),
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(Path::new(".").join(folder))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

/// The folder's entry of this name in any letter case, the exact spelling first.
fn entry_named(folder: &Path, name: &str) -> Option<PathBuf> {
    let is_it =
        |path: &PathBuf| path.file_name().is_some_and(|file| file.eq_ignore_ascii_case(name));
    entries(folder).filter(is_it).min_by_key(|path| (!path.ends_with(name), path.clone()))
}

/// The folder that `directories` lead to. The disks that macros name are long gone, so a path that
/// does not exist means `root` itself.
fn descend(root: &Path, directories: &[&str]) -> PathBuf {
    let step =
        |folder: PathBuf, name: &&str| entry_named(&folder, name).filter(|path| path.is_dir());
    directories.iter().try_fold(root.to_path_buf(), step).unwrap_or(root.into())
}

/// Fails if a link takes `path`, which need not exist yet, out of `root`.
fn confined(path: PathBuf, root: &Path) -> Result<PathBuf> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let existing =
        if path.symlink_metadata().is_ok() { Some(path.as_path()) } else { path.parent() };
    match (existing.and_then(real), real(root)) {
        (Some(target), Some(root)) if target.starts_with(&root) => Ok(path),
        _ => {
            Err(unsupported("this link leads out of the folders that a macro may use")
                .in_file(path))
        }
    }
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_TEXT_FILE {
        let message = format!("the text is past the limit of {} MB", MAX_TEXT_FILE >> 20);
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(failure("this is not a plain file"));
        }
        check_size(metadata.len() as usize)?;
        Ok(fs::read(path)?)
    };
    read().map_err(|error: Error| error.in_file(path))
}

/// UTF-8 if it is that, and else 1-2-3's own character set.
pub fn decode(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        Err(_) => bytes.iter().copied().map(crate::value::lics::decode).collect(),
    }
}
