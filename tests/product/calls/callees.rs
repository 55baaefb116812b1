use super::{outline, project, run};

#[test]
fn an_interface_method_leads_on_to_its_implementations() {
    let expected = [
        "ZCL_USER=>BY_INTERFACE :8",
        " ZIF_JOB=>RUN :9",
        "  ZCL_BASE=>ZIF_JOB~RUN :7 [implements]",
        "   ZCL_BASE=>STEP :8 [not followed: depth]",
    ];
    assert_eq!(outline(&run(&project().vsp(), "callees ZCL_USER=>BY_INTERFACE").ok()), expected);
}

#[test]
fn a_cycle_between_two_branches_is_marked() {
    let expected = [
        "ZCL_USER=>START :15",
        " ZCL_USER=>PING :16",
        "  ZCL_USER=>PONG :20 [cycle]",
        " ZCL_USER=>PONG :17",
        "  ZCL_USER=>PING :23 [cycle]",
    ];
    assert_eq!(outline(&run(&project().vsp(), "callees ZCL_USER=>START").ok()), expected);
}

#[test]
fn dynamic_and_unknown_calls_are_named_and_built_in_functions_are_not() {
    let ran = run(&project().vsp(), "callees ZCL_USER=>BY_NAME").exits(7).says("the tree names 1 such call");
    let expected = [
        "ZCL_USER=>BY_NAME :25",
        " CALL METHOD zcl_user=>(name) :27 [dynamic]",
        " CL_ABSENT=>WORK :28 [gap: this system has no active class or interface CL_ABSENT]",
    ];
    assert_eq!(outline(&ran), expected);
}

#[test]
fn a_chart_has_one_box_for_each_procedure_and_arrows_from_caller_to_callee() {
    let sap = project();
    let chart = run(&sap.vsp(), "callees ZCL_USER=>PING --format mermaid").ok().stdout;
    let boxes = "flowchart LR\n  n0[\"ZCL_USER=#62;PING\"]\n  n1[\"ZCL_USER=#62;PONG\"]\n";
    assert_eq!(chart, format!("{boxes}  n0 --> n1\n  n1 -->|\"cycle\"| n0\n"));
    assert!(run(&sap.vsp(), "callers ZIF_JOB=>RUN --format mermaid").ok().stdout.ends_with("  n1 --> n0\n"));
}
