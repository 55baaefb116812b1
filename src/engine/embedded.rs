//! The engine's files that are built into the binary.

pub const PACKAGE: &str = include_str!("package.json");
pub const LOCK: &str = include_str!("package-lock.json");

macro_rules! files {
    ($($path:literal,)*) => {
        &[$(($path, include_str!($path))),*]
    };
}

/// The scripts and the base library, each with its path.
pub const FILES: &[(&str, &str)] = files! {
    "scripts/compiler.mjs",
};

/// The pinned version of one of abaplint's packages.
pub fn version_of(package: &str) -> String {
    let manifest: serde_json::Value = serde_json::from_str(PACKAGE).unwrap_or_default();
    manifest["dependencies"][format!("@abaplint/{package}")].as_str().unwrap_or_default().to_owned()
}
