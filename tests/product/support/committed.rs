//! The project's own files. The library's test of the man pages uses this module too.

use std::path::Path;

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Compares a generated file with the committed one. `VSP_UPDATE=1` rewrites it instead.
#[track_caller]
pub fn assert_current(file: &str, generated: &str) {
    let path = project().join(file);
    if std::env::var_os("VSP_UPDATE").is_some() {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, generated).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == generated, "{file} is stale: run the tests with VSP_UPDATE=1 and review the change");
}
