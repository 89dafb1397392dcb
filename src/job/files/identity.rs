//! Whether two paths lead to one file. This keeps outputs from replacing inputs, or each other.
//!
//! Files that exist are compared as the system sees them, through hard links and letter case. Files
//! that are yet to be made are compared by their [`resolved`] paths.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::paths::{STREAM, is_stream, resolved};

/// The identity of an ordinary file that exists.
///
/// This is a hash of the system's own identity, which needs the file to stay open. A batch may have
/// more outputs than can be open at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FileId(u64);

impl FileId {
    pub fn of_handle(handle: &Handle) -> Option<Self> {
        let mut hasher = DefaultHasher::new();
        handle.hash(&mut hasher);
        handle.as_file().metadata().ok()?.is_file().then(|| Self(hasher.finish()))
    }

    pub fn of_output(path: &Path) -> Option<Self> {
        Self::of(path, Handle::stdout)
    }

    fn of_input(path: &Path) -> Option<Self> {
        Self::of(path, Handle::stdin)
    }

    /// The identity of the ordinary file at a path, if there is one. `stream` opens what `-` stands
    /// for.
    fn of(path: &Path, stream: fn() -> io::Result<Handle>) -> Option<Self> {
        if is_stream(path) {
            return Self::of_handle(&stream().ok()?);
        }
        // Opening a pipe would wait for its other end.
        let file = Some(resolved(path)).filter(|path| path.is_file())?;
        Self::of_handle(&Handle::from_path(file).ok()?)
    }
}

/// The first of some inputs that an output would overwrite.
pub(in crate::job) fn overwritten_by<'a>(
    output: &Path,
    inputs: &'a [PathBuf],
) -> Option<&'a PathBuf> {
    let output = FileId::of_output(output)?;
    inputs.iter().find(|input| FileId::of_input(input) == Some(output))
}

/// Whether `a.png` and `A.png` are taken for one file before either exists.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::job) enum LetterCase {
    Matters,
    Ignored,
}

impl LetterCase {
    /// The rule of this system's usual file system.
    pub const OF_THIS_SYSTEM: Self =
        if cfg!(any(windows, target_os = "macos")) { Self::Ignored } else { Self::Matters };
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum OutputKey {
    Path(PathBuf),
    /// A folder that an output lies in.
    Folder(PathBuf),
    File(FileId),
}

/// Why an output cannot be written beside an earlier one.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::job) enum Clash {
    SameFile,
    /// One output would have to be a folder for the other, as `a.csv` for `a.csv/b.csv`.
    Nested,
}

impl Clash {
    /// The words for the clash in a message, between the name of the output and `the output of`.
    pub fn verb(self) -> &'static str {
        match self {
            Self::SameFile => "is also",
            Self::Nested => "would lie inside or around",
        }
    }
}

/// The outputs that have been named so far, each with the `Owner` that named it.
pub(in crate::job) struct OutputNames<Owner> {
    owners: HashMap<OutputKey, Owner>,
    case: LetterCase,
}

impl<Owner: Copy> OutputNames<Owner> {
    pub fn new(case: LetterCase) -> Self {
        Self { owners: HashMap::new(), case }
    }

    /// Adds an output. If it clashes with an earlier one, the clash and the owner of that output
    /// are returned instead.
    pub fn insert(&mut self, output: &Path, owner: Owner) -> Option<(Clash, Owner)> {
        let mut path = if is_stream(output) { STREAM.into() } else { resolved(output) };
        if self.case == LetterCase::Ignored {
            path = path.to_string_lossy().to_lowercase().into();
        }
        let folders = || path.ancestors().skip(1).map(PathBuf::from);
        let file = FileId::of_output(output).map(OutputKey::File);
        let own_keys = || file.clone().into_iter().chain([OutputKey::Path(path.clone())]);

        let same = own_keys().map(|key| (Clash::SameFile, key));
        let nested = folders().map(OutputKey::Path).chain([OutputKey::Folder(path.clone())]);
        let mut clashes = same.chain(nested.map(|key| (Clash::Nested, key)));
        let earlier = clashes.find_map(|(clash, key)| Some((clash, *self.owners.get(&key)?)));
        if earlier.is_none() {
            let keys = own_keys().chain(folders().map(OutputKey::Folder));
            self.owners.extend(keys.map(|key| (key, owner)));
        }
        earlier
    }
}
