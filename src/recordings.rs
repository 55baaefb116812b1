//! For tests: traffic of real SAP systems, read from the folder that `VSP_RECORDINGS` names.

use std::io::Write;
use std::path::Path;

/// The recording's bytes. Without the variable the test is reported as skipped; with it, a missing file fails.
pub fn load_bytes(name: &str) -> Option<Vec<u8>> {
    let Some(folder) = std::env::var_os("VSP_RECORDINGS") else {
        // Written directly, because the test runner hides `eprintln!` of a passing test.
        std::io::stderr().write_all(format!("skipped: {name} needs VSP_RECORDINGS\n").as_bytes()).unwrap();
        return None;
    };
    let path = Path::new(&folder).join(name);
    Some(std::fs::read(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display())))
}

pub fn load(name: &str) -> Option<String> {
    load_bytes(name).map(|bytes| String::from_utf8(bytes).unwrap())
}
