//! Converts one file, or a folder tree of them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{FileKind, OpenOptions, SaveOptions, write_atomically};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::workbook::Workbook;

/// How to convert files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// How each input is read.
    pub open: OpenOptions,
    /// How each output is written.
    pub save: SaveOptions,
    /// Makes any loss an error, and leaves that output unwritten.
    pub strict: bool,
}

/// What became of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The file that was read.
    pub input: PathBuf,
    /// The file that was written, or would have been.
    pub output: PathBuf,
    /// What was lost in reading and in writing.
    pub losses: Vec<Warning>,
    /// Why nothing was written.
    pub error: Option<Error>,
}

/// Converts every worksheet under `from` to the same place under `to`, in parallel, and goes on
/// past those that fail. `progress` gets each as it ends, and the number of all.
///
/// No input is overwritten. Inputs that would share an output keep their extension in its name, as
/// in `A.WKS.xlsx` and `A.WK1.xlsx`.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let (old, new) = (folder.path().join("old"), folder.path().join("new"));
/// # std::fs::create_dir(&old)?;
/// std::fs::write(old.join("prices.csv"), "pear,10\n")?;
/// let done = zsheet::convert_folder(&old, &new, "wk1", &Default::default(), |_, _| {})?;
/// assert_eq!(done[0].output, new.join("prices.wk1"));
/// assert!(done[0].error.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn convert_folder(
    from: impl AsRef<Path>,
    to: impl AsRef<Path>,
    extension: &str,
    options: &ConvertOptions,
    progress: impl Fn(&Conversion, usize) + Sync,
) -> Result<Vec<Conversion>> {
    let (from, to, extension) = (from.as_ref(), to.as_ref(), extension.trim_start_matches('.'));
    FileKind::for_saving(Path::new(&format!("*.{extension}")))?;
    let mut inputs = worksheets_in(from)?;
    fs::create_dir_all(to).map_err(|error| Error::from(error).in_file(to))?;
    // An output folder within the tree holds an earlier run's results.
    let (real_from, real_to) = (real(from), real(to));
    if let Some(inner) = real_to.strip_prefix(&real_from).ok().filter(|_| real_to != real_from) {
        inputs.retain(|input| !input.starts_with(from.join(inner)));
    }
    let outputs = outputs(&inputs, from, to, extension);
    let convert = |(input, output): (&PathBuf, PathBuf)| {
        // If this fails so will the save, which says why.
        let _ = output.parent().map(fs::create_dir_all);
        let conversion = convert_file(input, &output, options);
        progress(&conversion, inputs.len());
        conversion
    };
    Ok(inputs.par_iter().zip(outputs).map(convert).collect())
}

pub fn convert_file(input: &Path, output: &Path, options: &ConvertOptions) -> Conversion {
    let mut losses = Vec::new();
    let mut convert = || {
        let kind = FileKind::for_saving(output)?;
        let (workbook, warnings) = Workbook::open_with(input, &options.open)?;
        if real(input) == real(output) {
            return Err(Error::new(ErrorKind::Invalid, "the output would overwrite the input"));
        }
        let (bytes, more) = workbook.encode(kind, &options.save)?;
        losses = [warnings, more].concat();
        if options.strict && !losses.is_empty() {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "not converted, as something would be lost",
            ));
        }
        write_atomically(output, &bytes)
    };
    let error = convert().err().map(|error| error.in_file(input));
    Conversion { input: input.into(), output: output.into(), losses, error }
}

/// The path without links and `..`, as far as it exists.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolve = |part: &Path| {
        let rest = path.strip_prefix(part).ok()?;
        Some(fs::canonicalize(part).ok()?.iter().chain(rest).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or(path)
}

/// A path for each input that is neither an input's nor another output's, in any letter case.
fn outputs(inputs: &[PathBuf], from: &Path, to: &Path, extension: &str) -> Vec<PathBuf> {
    let key = |path: &Path| real(path).to_string_lossy().to_lowercase();
    let mirrored = |input: &PathBuf| to.join(input.strip_prefix(from).unwrap_or(input));
    let plain = |input: &PathBuf| mirrored(input).with_extension(extension);
    let mut claims: HashMap<String, usize> = HashMap::new();
    for path in inputs.iter().flat_map(|input| [input.clone(), plain(input)]) {
        *claims.entry(key(&path)).or_default() += 1;
    }
    let mut taken: HashSet<String> = claims.keys().cloned().collect();
    let choose = |input: &PathBuf| {
        let mut output = plain(input);
        let (mut attempt, mut is_free) = (0, claims[&key(&output)] == 1);
        while !is_free {
            attempt += 1;
            let number = if attempt == 1 { String::new() } else { format!("-{attempt}") };
            let mut name = mirrored(input).into_os_string();
            name.push(format!("{number}.{extension}"));
            output = name.into();
            is_free = taken.insert(key(&output));
        }
        output
    };
    inputs.iter().map(choose).collect()
}

/// The files under `folder` that claim to be worksheets, by name or by content, sorted. Links to
/// folders are not followed.
pub fn worksheets_in(folder: &Path) -> Result<Vec<PathBuf>> {
    /// Enough for a signature, and for the comments before a `.sheet` file's version.
    const HEAD: u64 = 4096;
    let claims = |path: &Path| {
        let mut head = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
        read.is_err() || FileKind::is_worksheet(&head, path)
    };
    let (mut folders, mut files) = (vec![folder.to_owned()], Vec::new());
    while let Some(next) = folders.pop() {
        let entries = match fs::read_dir(&next) {
            Ok(entries) => entries,
            Err(error) if next == folder => return Err(Error::from(error).in_file(folder)),
            // Listed as a file, it fails on its own, and the others go on.
            Err(_) => {
                files.push(next);
                continue;
            }
        };
        for entry in entries {
            let entry = entry.map_err(|error| Error::from(error).in_file(&next))?;
            let path = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file() && claims(&path) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
