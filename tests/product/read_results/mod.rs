//! What the results of reading tools tell: the procedure, the coverage, drafts, and all that in few bytes.

mod compact;
mod drafts;
mod enclosing;
mod next_steps;
mod where_used;

use crate::grep::serving;
use crate::support::{Mcp, Sap, Vsp};

const LIBRARY: &str = "CLASS zcl_lib DEFINITION PUBLIC.
  PUBLIC SECTION.
    CLASS-METHODS: other, ping \" says hello
      IMPORTING text TYPE string.
ENDCLASS.
CLASS zcl_lib IMPLEMENTATION.
  METHOD other.
  ENDMETHOD.
  METHOD ping.
  ENDMETHOD.
ENDCLASS.
";
const USER: &str = "CLASS zcl_user DEFINITION PUBLIC.
  PUBLIC SECTION.
    DATA lib TYPE REF TO zcl_lib.
    METHODS run.
ENDCLASS.
CLASS zcl_user IMPLEMENTATION.
  METHOD run.
    zcl_lib=>ping( 'run' ).
  ENDMETHOD.
ENDCLASS.
";
const TESTS: &str = "CLASS ltc_user DEFINITION FOR TESTING RISK LEVEL HARMLESS.
  PRIVATE SECTION.
    METHODS pings FOR TESTING.
ENDCLASS.
CLASS ltc_user IMPLEMENTATION.
  METHOD pings.
    zcl_lib=>ping( 'test' ).
  ENDMETHOD.
ENDCLASS.
";
const REPORT: &str = "REPORT zreport.
FORM greet.
  zcl_lib=>ping( 'form' ).
ENDFORM.
START-OF-SELECTION.
  zcl_lib=>ping( 'event' ).
";

/// ZCL_LIB and its users in $ZDEMO, and so many further ones in a subpackage.
fn project(further_users: usize) -> Sap {
    let files = [
        ("zcl_lib.clas.abap", LIBRARY),
        ("zcl_user.clas.abap", USER),
        ("zcl_user.clas.testclasses.abap", TESTS),
        ("zreport.prog.abap", REPORT),
    ];
    let further = (0..further_users).map(|n| {
        (format!("sub/zp{n:03}.prog.abap"), format!("REPORT zp{n:03}.\nFORM f.\n  zcl_lib=>other( ).\nENDFORM.\n"))
    });
    serving(files.into_iter().map(|(name, text)| (name.into(), text.into())).chain(further), &[])
}

fn compact_mcp(vsp: &Vsp) -> Mcp {
    Mcp::start(vsp, &["mcp", "--compact", "--mode", "expert"])
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
