//! For tests: traffic of real SAP systems, read from the folder that `VSP_RECORDINGS` names.
//!
//! The product tests include this file too.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// What stands between `#[test]` and a function that reads recordings. `build.rs` sets the `cfg`.
const MARK: &str = r#"#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]"#;

static MARKED_TESTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["src", "tests/product"].into_iter().flat_map(|folder| files_below(&project.join(folder)));
    let sources: String = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    let function_name = |after_mark: &str| Some(after_mark.split_once("fn ")?.1.split_once('(')?.0.to_owned());
    sources.split(MARK).skip(1).filter_map(function_name).collect()
});

/// Every file in the folder and its subfolders, in a fixed order.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// The path of a recording. A test without the mark fails here, as it would for everyone who lacks the recordings.
pub fn path(name: &str) -> PathBuf {
    // The test runner names each thread after its test.
    let thread = std::thread::current();
    let test = thread.name().and_then(|path| path.rsplit("::").next()).unwrap_or_default();
    assert!(MARKED_TESTS.iter().any(|marked| marked == test), "read {name} on the thread of a test that has {MARK}");
    Path::new(&std::env::var_os("VSP_RECORDINGS").expect("VSP_RECORDINGS names the folder of recordings")).join(name)
}

pub fn load_bytes(name: &str) -> Vec<u8> {
    let path = path(name);
    std::fs::read(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
}

pub fn load(name: &str) -> String {
    String::from_utf8(load_bytes(name)).unwrap()
}

#[test]
#[should_panic(expected = "on the thread of a test that has")]
fn a_test_without_the_mark_cannot_read_a_recording() {
    load("rfc/values.tsv");
}
