//! Valid ABAP that the sandbox's check must let through.

use crate::support::{Ran, Vsp};

fn push(files: &[(&str, &str)]) -> Ran {
    let vsp = Vsp::new();
    for (name, text) in files {
        vsp.write(&format!("src/{name}"), text);
    }
    vsp.run(&["--sandbox", "push", "src", "--package", "$ZAPP"])
}

fn program(code: &str) -> Ran {
    push(&[("za.prog.abap", &format!("REPORT za.\n{code}\n"))])
}

#[test]
fn a_component_may_be_named_like_an_operator() {
    program("DATA(link) = zif_link=>or.\nIF link = zif_link=>and.\nENDIF.").ok().says("active");
    program("IF a = 1 OR.\nENDIF.").exits(1).says("An operand is missing");
}

#[test]
fn a_macro_that_may_come_from_a_type_pool_is_only_a_warning() {
    let pool = "TYPE-POOL zlog.\nDEFINE zlog_say.\n  WRITE / &1.\nEND-OF-DEFINITION.\n";
    let ran = push(&[("za.prog.abap", "REPORT za.\nzlog_say 'Started'.\n"), ("zlog.type.abap", pool)]).ok();
    assert!(!ran.stderr.contains("may be a macro"), "{ran:?}");
    program("zlog_say 'Started'.").ok().says("active").says("\"ZLOG_SAY\" may be a macro");
    program("zlog_say 'Started'.\nWRTIE 'x'.").exits(1).says("\"WRTIE\" is not defined");
    program("logbook_say 'Started'.").exits(1).says("\"LOGBOOK_SAY\" is not defined");
}

#[test]
fn a_macro_that_may_come_from_a_missing_include_is_only_a_warning() {
    program("INCLUDE <cntn01>.\ncontainer c.").ok().says("\"CONTAINER\" may be a macro");
    program("INCLUDE TYPE t.\ncontainer c.").exits(1).says("\"CONTAINER\" is not defined");
    let with_top = |top| {
        let main = "REPORT za.\nINCLUDE za_top.\nINCLUDE za_forms.\n";
        push(&[("za.prog.abap", main), ("za_top.prog.abap", top), ("za_forms.prog.abap", "container c.\n")])
    };
    with_top("INCLUDE mb_macros.\n").ok().says("\"CONTAINER\" may be a macro");
    with_top("DATA c TYPE i.\n").exits(1).says("\"CONTAINER\" is not defined");
}

#[test]
fn a_function_module_may_use_a_macro_from_an_include_that_its_group_lacks() {
    let with_top = |line: &str| {
        let top = format!("FUNCTION-POOL zg.\n{line}\n");
        push(&[
            ("zg.fugr.saplzg.abap", "INCLUDE lzgtop.\nINCLUDE lzguxx.\n"),
            ("zg.fugr.lzgtop.abap", &top),
            ("zg.fugr.z_run.abap", "FUNCTION z_run.\n  container c.\nENDFUNCTION.\n"),
        ])
    };
    with_top("INCLUDE <cntn01>.").ok().says("\"CONTAINER\" may be a macro");
    with_top("").exits(1).says("\"CONTAINER\" is not defined");
}
