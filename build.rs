//! Sets `cfg(recordings)`, without which the tests that read recordings of real systems are ignored.

fn main() {
    println!("cargo::rerun-if-env-changed=VSP_RECORDINGS");
    println!("cargo::rustc-check-cfg=cfg(recordings)");
    if std::env::var_os("VSP_RECORDINGS").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=recordings");
    }
}
