//! `callers` and `callees`, and the where-used list of a message.

mod agents;
mod callees;
mod callers;
mod messages;

use crate::grep::serving;
use crate::support::{Ran, Sap, Vsp};

const JOB: &str = "INTERFACE zif_job PUBLIC.
  METHODS run.
ENDINTERFACE.";
const BASE: &str = "CLASS zcl_base DEFINITION PUBLIC.
  PUBLIC SECTION.
    INTERFACES zif_job.
    METHODS step.
ENDCLASS.
CLASS zcl_base IMPLEMENTATION.
  METHOD zif_job~run.
    step( ).
  ENDMETHOD.
  METHOD step.
  ENDMETHOD.
ENDCLASS.";
const USER: &str = "CLASS zcl_user DEFINITION PUBLIC.
  PUBLIC SECTION.
    CLASS-METHODS: by_interface IMPORTING job TYPE REF TO zif_job,
      by_base IMPORTING base TYPE REF TO zcl_base,
      start, ping, pong, by_name, unused.
ENDCLASS.
CLASS zcl_user IMPLEMENTATION.
  METHOD by_interface.
    job->run( ).
  ENDMETHOD.
  METHOD by_base.
    base->step( ). \" base->step( ).
    CALL METHOD base->step.
  ENDMETHOD.
  METHOD start.
    ping( ).
    pong( ).
  ENDMETHOD.
  METHOD ping.
    pong( ).
  ENDMETHOD.
  METHOD pong.
    ping( ).
  ENDMETHOD.
  METHOD by_name.
    DATA(name) = to_upper( `ping` ).
    CALL METHOD zcl_user=>(name).
    cl_absent=>work( ).
  ENDMETHOD.
  METHOD unused.
  ENDMETHOD.
ENDCLASS.";
const TESTS: &str = "CLASS ltc_user DEFINITION FOR TESTING RISK LEVEL HARMLESS.
  PRIVATE SECTION.
    METHODS starts FOR TESTING.
ENDCLASS.
CLASS ltc_user IMPLEMENTATION.
  METHOD starts.
    zcl_user=>start( ).
  ENDMETHOD.
ENDCLASS.";

fn subclass(name: &str) -> String {
    format!(
        "CLASS {name} DEFINITION PUBLIC INHERITING FROM zcl_base FINAL.
  PUBLIC SECTION.
    METHODS step REDEFINITION.
ENDCLASS.
CLASS {name} IMPLEMENTATION.
  METHOD step.
    super->step( ).
  ENDMETHOD.
ENDCLASS."
    )
}

fn project() -> Sap {
    let files = [
        ("zif_job.intf.abap", JOB),
        ("zcl_base.clas.abap", BASE),
        ("zcl_left.clas.abap", &subclass("zcl_left")),
        ("zcl_right.clas.abap", &subclass("zcl_right")),
        ("zcl_user.clas.abap", USER),
        ("zcl_user.clas.testclasses.abap", TESTS),
    ];
    serving(files.map(|(name, text)| (name.into(), text.into())), &[])
}

fn run(vsp: &Vsp, line: &str) -> Ran {
    vsp.run(&line.split(' ').collect::<Vec<_>>())
}

/// The tree with one blank for each level, and with only the line numbers of its places.
fn outline(ran: &Ran) -> Vec<String> {
    let file = regex::Regex::new(r"\S+\.abap:").unwrap();
    let plain = ["├── ", "└── ", "│   ", "    "].iter().fold(ran.stdout.clone(), |text, it| text.replace(it, " "));
    plain.lines().map(|line| file.replace(line, ":").into()).collect()
}
