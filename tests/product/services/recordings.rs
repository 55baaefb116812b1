//! Every recording of ADT is used by a test of the client, or is named here with the reason why not.

use std::path::Path;

use crate::layout::rust_files;
use crate::support::{project, recording};

const LEFT_OUT: &[(&str, &[&str])] = &[
    (
        "vsp lists a group's parts from the repository tree, which every release has",
        &["core/objectstructure-function-group"],
    ),
    (
        "vsp finds methods in the source itself, not through a class's object structure",
        &[
            "core/objectstructure-class-750",
            "core/objectstructure-class-758",
            "core/objectstructure-class-local-classes-btp",
        ],
    ),
    (
        "vsp deletes under a lock, not through the deletion service",
        &["core/deletion-ok", "core/deletion-refused-bad-uri", "core/deletion-refused-package-not-empty"],
    ),
    (
        "vsp waits for test and check runs, and does not poll",
        &[
            "services/atc-run-status-finished",
            "services/aunit-async-result-junit",
            "services/aunit-async-status-finished",
        ],
    ),
    ("vsp sends this request only to end a session, and reads nothing in the reply", &["core/http-session"]),
    ("vsp adds no task to a request", &["services/transport-create-task"]),
    ("vsp leaves the scope of a where-used list to SAP", &["services/whereused-scope"]),
];

/// The sandbox's tests compare it with recordings, which says nothing about the client.
fn tests_of_the_client() -> String {
    let is_other = |path: &Path| {
        path.ends_with(file!()) || path.strip_prefix(project()).unwrap().iter().any(|part| part == "sandbox")
    };
    let files = ["src", "tests/product"].into_iter().flat_map(|folder| rust_files(&project().join(folder)));
    files.filter(|path| !is_other(path)).map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn only_the_named_recordings_are_left_out() {
    let (tests, mut unused) = (tests_of_the_client(), Vec::new());
    for folder in ["core", "services"] {
        let index = recording(&format!("adt/{folder}/index.tsv"));
        for file in index.lines().skip(1).filter_map(|row| row.split('\t').next()) {
            let stem = file.rsplit_once('.').unwrap().0;
            let spellings = [format!("{folder}/{file}\""), format!("\"{file}\""), format!("\"{stem}\"")];
            unused.extend((!spellings.iter().any(|name| tests.contains(name))).then(|| format!("{folder}/{stem}")));
        }
    }
    let mut named: Vec<_> = LEFT_OUT.iter().flat_map(|(_, files)| files.iter().copied()).collect();
    named.sort_unstable();
    unused.sort_unstable();
    assert_eq!(unused, named);
}
