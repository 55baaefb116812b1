use super::*;
use crate::abap::kind::Kind;

#[test]
fn neighbours_tell_the_form_and_a_component_is_no_mention() {
    let source = "run( run ). zif~Run( s-run ). run=>a. o->run~b. zcl=>run-x. o->run( ).\n\
                  CALL FUNCTION 'RUN'. rerun = 'run'. DEFINE m. run. END-OF-DEFINITION. run.";
    let found = in_code(source, "RUN");
    let forms: Vec<_> = found.iter().map(|mention| mention.form.clone()).collect();
    let (interface, class) = (Form::OfInterface("ZIF".into()), Form::OfClass("ZCL".into()));
    use Form::{Bare, Called, Function, OfInstance, Qualifier};
    assert_eq!(forms, [Called, Bare, interface, Qualifier, Qualifier, class, OfInstance, Function, Bare, Bare]);
    assert!(found.iter().all(|mention| source[mention.bytes.clone()].eq_ignore_ascii_case("run")));
    assert_eq!((found[2].columns(), found[7].line, found[7].column), (16..19, 2, 15));
    assert_eq!([7, 8, 9].map(|at| found[at].is_in_macro), [false, true, false]);
}

#[test]
fn comments_and_literals_are_remarks() {
    let source = "* Run it\nx = 'ZIF~RUN'.\ny = |they run { run }|.\nz = 'rerun'. CALL FUNCTION 'RUN'.";
    let found = remarks(source, "RUN");
    let found: Vec<_> = found.iter().map(|it| (it.line, it.is_comment, it.is_whole_literal)).collect();
    assert_eq!(found, [(1, true, false), (2, false, true), (3, false, false)]);
    let in_view = remarks_in_definition("@A: 'ABAP:ZA'\n/* x\n za */ select za", "ZA");
    assert_eq!(in_view.iter().map(|it| (it.line, it.is_comment)).collect::<Vec<_>>(), [(1, false), (3, true)]);
}

#[test]
fn a_definition_keeps_its_fields_and_aliases() {
    let new = |text: &str, user, used| renamed(text, in_definition(text, user, used, "ZA"), "ZNEW");
    let table = "define table zt { za : za; b : reference to za; // za\n}";
    let expected = "define table zt { za : znew; b : reference to znew; // za\n}";
    assert_eq!(new(table, Kind::Table, Kind::DataElement), expected);
    assert_eq!(new(table, Kind::Table, Kind::Domain), table);
    assert_eq!(
        new(
            "@L : 'za' define table za { @C : 'za.w' za : x with foreign key za where za = za.f; }",
            Kind::Table,
            Kind::Table
        ),
        "@L : 'za' define table znew { @C : 'znew.w' za : x with foreign key znew where za = znew.f; }"
    );
    let view = "select from ZA { za.f as za, cast( g as za ) as h }";
    assert_eq!(new(view, Kind::DataDefinition, Kind::Table), "select from ZNEW { znew.f as za, cast( g as za ) as h }");
    assert_eq!(new(view, Kind::DataDefinition, Kind::DataElement), view.replace("as za )", "as znew )"));
    let lock = "{\n  \"primaryTable\": {\n    \"name\": \"ZA\"\n  },\n  \"lockParameters\": [\n    {\n      \
                \"name\": \"ZA\",\n      \"table\": \"ZA\",\n      \"field\": \"ZA\"\n    }\n  ]\n}\n";
    let expected = lock.replacen("ZA", "ZNEW", 1).replace("table\": \"ZA", "table\": \"ZNEW");
    assert_eq!(new(lock, Kind::LockObject, Kind::Table), expected);
}

#[test]
fn each_call_of_a_chain_is_a_mention() {
    let source = "CALL FUNCTION: 'Z_A' EXPORTING a = 'Z_A',\n'Z_A'.";
    assert_eq!(in_code(source, "Z_A").iter().map(|it| (it.line, it.column)).collect::<Vec<_>>(), [(1, 16), (2, 1)]);
    assert_eq!(remarks(source, "Z_A").len(), 1);
}

#[test]
fn a_view_that_names_a_table_in_an_unknown_way_is_told() {
    let explained = |view: &str| {
        let places = in_definition(view, Kind::DataDefinition, Kind::Table, "ZA");
        (places.len(), has_unexplained(view, "ZA", &places))
    };
    assert_eq!(explained("from ( za inner join b on za.id = b.id ) { cast( x as c ) as za }"), (2, false));
    assert_eq!(explained("association of many to one za as _a"), (1, false));
    assert_eq!(explained("association to za on a = za.id { key id, za }"), (2, true));
}
