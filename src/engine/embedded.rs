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
    "scripts/database.mjs",
    "scripts/findings.mjs",
    "scripts/isolation.mjs",
    "scripts/lines.mjs",
    "scripts/lint.mjs",
    "scripts/loader.mjs",
    "scripts/refusal.mjs",
    "scripts/repository.mjs",
    "scripts/rewrite.mjs",
    "scripts/runner.mjs",
    "scripts/sap_names.mjs",
    "scripts/statements.mjs",
    "scripts/test_classes.mjs",
    "scripts/units.mjs",
    "scripts/values.mjs",
    "scripts/workspace.mjs",
};

/// The pinned version of one of abaplint's packages.
pub fn version_of(package: &str) -> String {
    let manifest: serde_json::Value = serde_json::from_str(PACKAGE).unwrap_or_default();
    manifest["dependencies"][format!("@abaplint/{package}")].as_str().unwrap_or_default().to_owned()
}
