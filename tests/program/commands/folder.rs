//! Everything in a folder, for comparing one state of it with another.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// Each file's bytes by its path. A folder has a path that ends in `/`, and no bytes.
pub type Contents = BTreeMap<String, Vec<u8>>;

pub fn contents(folder: &Path) -> Contents {
    let read = |entry: Result<walkdir::DirEntry, _>| {
        let entry = entry.unwrap();
        let path = entry.relative_path().to_str().unwrap().replace('\\', "/");
        if entry.path().is_dir() { (path + "/", Vec::new()) } else { (path, fs::read(entry.path()).unwrap()) }
    };
    WalkDir::new(folder).min_depth(1).into_iter().map(read).collect()
}

/// Names the paths that differ, where `assert_eq` would print every byte.
#[track_caller]
pub fn assert_holds(folder: &Path, expected: &Contents) {
    let found = contents(folder);
    let paths = found.keys().chain(expected.keys());
    let differing: Vec<_> = paths.filter(|&path| found.get(path) != expected.get(path)).collect();
    assert!(differing.is_empty(), "{differing:?}");
}
