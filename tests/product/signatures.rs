//! A function module's signature, between abapGit's comment and ADT's statement.

use crate::folders::{change, pulled, status};
use crate::support::Sap;

const PATH: &str = "d/api/zdemo_orders.fugr.z_demo_weigh.abap";
const MODULE: &str = r#""! Weighs a parcel.
FUNCTION z_demo_weigh.
*"----------------------------------------------------------------------
*"*"Lokale Schnittstelle:
*"  IMPORTING
*"     VALUE(PARCEL)
*"     REFERENCE(UNIT) TYPE
*"        STRING OPTIONAL
*"----------------------------------------------------------------------
  RETURN.
ENDFUNCTION.
"#;

#[test]
fn a_second_clone_of_a_pushed_module_has_nothing_to_change() {
    let sap = Sap::start();
    let (first, second) = (pulled(&sap), pulled(&sap));
    for clone in [&first, &second] {
        clone.write(PATH, MODULE);
    }
    first.run(&["push", "d"]).ok();
    first.run(&["get", "FUNC", "Z_DEMO_WEIGH"]).ok().says(") TYPE any ##ADT_PARAMETER_UNTYPED");
    second.run(&["push", "d"]).ok().says("Nothing to change");
    change(&second, PATH, "STRING", "XSTRING");
    assert!(status(&second).starts_with("changed here"));
}
