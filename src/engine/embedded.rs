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
    "base/cl_abap_char_utilities.clas.abap",
    "base/cl_abap_unit_assert.clas.abap",
    "base/cl_vsp_console.clas.abap",
    "base/cx_root.clas.abap",
    "base/if_abap_unit_constant.intf.abap",
    "base/if_aunit_constants.intf.abap",
    "base/if_message.intf.abap",
    "base/if_oo_adt_classrun.intf.abap",
    "base/if_oo_adt_classrun_out.intf.abap",
    "base/if_t100_dyn_msg.intf.abap",
    "base/if_t100_message.intf.abap",
    "scripts/alerts.mjs",
    "scripts/assertions.mjs",
    "scripts/base_library.mjs",
    "scripts/checker.mjs",
    "scripts/clock.mjs",
    "scripts/compiler.mjs",
    "scripts/corrections.mjs",
    "scripts/database.mjs",
    "scripts/findings.mjs",
    "scripts/isolation.mjs",
    "scripts/lines.mjs",
    "scripts/lint.mjs",
    "scripts/lint_config.mjs",
    "scripts/lint_defaults.mjs",
    "scripts/loader.mjs",
    "scripts/mistranslations.mjs",
    "scripts/refusal.mjs",
    "scripts/repository.mjs",
    "scripts/rewrite.mjs",
    "scripts/runner.mjs",
    "scripts/sap_names.mjs",
    "scripts/start_values.mjs",
    "scripts/statements.mjs",
    "scripts/test_classes.mjs",
    "scripts/trusted_findings.mjs",
    "scripts/units.mjs",
    "scripts/values.mjs",
    "scripts/workspace.mjs",
};

/// The pinned version of one of abaplint's packages.
pub fn version_of(package: &str) -> String {
    let manifest: serde_json::Value = serde_json::from_str(PACKAGE).unwrap_or_default();
    manifest["dependencies"][format!("@abaplint/{package}")].as_str().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    #[test]
    fn every_script_and_base_class_is_built_in() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine");
        let in_folder = |folder: &'static str| {
            let entries = std::fs::read_dir(root.join(folder)).unwrap();
            entries.map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
        };
        let on_disk = in_folder("base").chain(in_folder("scripts")).filter(|path| !path.ends_with(".d.ts"));
        let built_in = super::FILES.iter().map(|(path, _)| (*path).to_owned());
        assert_eq!(built_in.collect::<BTreeSet<_>>(), on_disk.collect());
    }

    #[test]
    fn the_lock_file_pins_each_package_by_its_hash_and_names_no_registry() {
        let lock: serde_json::Value = serde_json::from_str(super::LOCK).unwrap();
        let packages = lock["packages"].as_object().unwrap();
        for (path, package) in packages.iter().filter(|(path, _)| !path.is_empty()) {
            assert!(package["integrity"].is_string() && package["resolved"].is_null(), "{path}");
        }
        for name in ["core", "transpiler", "runtime", "database-sqlite"] {
            assert_eq!(packages[&format!("node_modules/@abaplint/{name}")]["version"], super::version_of(name));
        }
    }
}
