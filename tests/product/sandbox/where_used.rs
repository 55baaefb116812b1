//! What where-used and find definition work out, and what they refuse.

use super::marked::Marked;
use super::session::{ROOT, Reply, Session};
use crate::support::Sap;

/// Two classes with a method of the same name.
const PAIR: [(&str, &str); 2] = [
    (
        "zcl_a.clas.abap",
        "CLASS zcl_a DEFINITION PUBLIC. PUBLIC SECTION.
           TYPES: BEGIN OF row, id TYPE i, a TYPE REF TO zcl_a, b TYPE REF TO zcl_b, END OF row,
                  rows TYPE STANDARD TABLE OF row WITH EMPTY KEY.
           EVENTS done EXPORTING VALUE(by) TYPE REF TO zcl_a.
           CLASS-METHODS make IMPORTING from TYPE REF TO zcl_b OPTIONAL EXPORTING !copy TYPE REF TO zcl_a
             RETURNING VALUE(made) TYPE REF TO zcl_a.
           METHODS {RUN}run RETURNING VALUE(next) TYPE REF TO zcl_b.
         ENDCLASS.
         CLASS zcl_a IMPLEMENTATION.
           METHOD make. from->run( ). made->{run}run( ). ENDMETHOD.
           METHOD {run}run. me->{run}run( )->run( ). {run}run( ). ENDMETHOD.
         ENDCLASS.",
    ),
    (
        "zcl_b.clas.abap",
        "CLASS zcl_b DEFINITION PUBLIC. PUBLIC SECTION. METHODS run RETURNING VALUE(back) TYPE REF TO zcl_a. ENDCLASS.
         CLASS zcl_b IMPLEMENTATION.
           METHOD run. run( )->{run}run( ). ENDMETHOD.
         ENDCLASS.",
    ),
];

fn beside_pair(files: &[(&str, &str)]) -> Marked {
    Marked::serve(&[&PAIR, files].concat())
}

#[test]
fn types_are_followed_through_structures_tables_and_expressions() {
    let program = "REPORT zuse.
        TYPES: alias TYPE REF TO zcl_a, BEGIN OF outer, inner TYPE zcl_a=>row.
        INCLUDE TYPE zcl_a=>row AS part RENAMING WITH SUFFIX _x.
        TYPES END OF outer.
        DATA: rows TYPE zcl_a=>rows, row LIKE LINE OF rows, nested TYPE outer, one TYPE alias, two LIKE one,
              refs TYPE TABLE OF REF TO zcl_a, stored TYPE zpair, grid TYPE REF TO cl_gui_alv_grid, header TYPE sapstruc.
        row-a->{run}run( ). row-b->run( ). nested-inner-a->{run}run( ). nested-a_x->{run}run( ). nested-part-b->run( ).
        two->{run}run( )->run( )->{run}run( ). stored-a->{run}run( ). stored-b->run( ).
        grid->run( ). grid->child( )->run( ). header-ref->run( ). cl_saps=>get( )->run( ).
        rows[ id = 1 ]-a->{run}run( ). refs[ 1 ]->{run}run( ).
        CALL METHOD one->{run}run. CALL METHOD one->('RUN'). CALL METHOD ('ZCL_A')=>run.
        LOOP AT rows INTO DATA(line) WHERE id = 1. line-a->{run}run( ). ENDLOOP.
        READ TABLE rows ASSIGNING FIELD-SYMBOL(<row>) INDEX 1. <row>-b->run( ). <row>-a->{run}run( ).
        APPEND INITIAL LINE TO rows REFERENCE INTO DATA(added). added->a->{run}run( ). added->*-b->run( ).
        DATA(made) = zcl_a=>make( IMPORTING copy = DATA(copy) ). made->{run}run( ). copy->{run}run( ).
        NEW zcl_a( )->{run}run( ). CAST zcl_b( grid )->run( ).
        DATA(chosen) = COND #( WHEN 1 = 2 THEN one ELSE two ). chosen->{run}run( ).
        DATA(found) = VALUE #( rows[ 1 ] OPTIONAL ). found-a->{run}run( ).
        rows = VALUE #( FOR each IN refs LET other = each->{run}run( ) IN ( a = other->run( ) ) ).
        CASE TYPE OF grid. WHEN TYPE zcl_a INTO DATA(typed). typed->{run}run( ). ENDCASE.
        WRITE |{ one->{run}run( )->run( ) } run( )|. \" one->run( )
        FORM work USING first second TYPE REF TO zcl_a CHANGING VALUE(third) TYPE REF TO zcl_b.
          second->{run}run( ). third->run( ).
        ENDFORM.";
    let structure = "define structure zpair { a : reference to zcl_a; b : reference to zcl_b; }";
    beside_pair(&[("zuse.prog.abap", program), ("zpair.tabl.ddic", structure)]).agrees();
}

#[test]
fn names_are_seen_across_includes_macros_and_signatures() {
    let functions = "<a><INCLUDES><SOBJ_NAME>LZGTOP</SOBJ_NAME><SOBJ_NAME>SAPLZG</SOBJ_NAME></INCLUDES>
        <FUNCTIONS><item><FUNCNAME>Z_WORK</FUNCNAME></item></FUNCTIONS></a>";
    beside_pair(&[
        ("zmain.prog.abap", "REPORT zmain. INCLUDE zmain_top. INCLUDE zmain_forms. PERFORM {form}work."),
        (
            "zmain_top.prog.abap",
            "DATA {GLOBAL}global TYPE REF TO zcl_a.
             DEFINE start. &1->{run}run( ). local->{run}run( ). END-OF-DEFINITION.
             CLASS lcl DEFINITION. PUBLIC SECTION.
               METHODS on_done FOR EVENT done OF zcl_a IMPORTING by sender.
             ENDCLASS.",
        ),
        (
            "zmain_forms.prog.abap",
            "CLASS lcl IMPLEMENTATION. METHOD on_done. by->{run}run( ). sender->{run}run( ). ENDMETHOD. ENDCLASS.
             FORM {FORM}work. DATA local LIKE {global}global. {global}global->{run}run( ). start {global}global. ENDFORM.",
        ),
        ("zg.fugr.xml", functions),
        ("zg.fugr.saplzg.abap", "INCLUDE lzgtop. INCLUDE lzguxx."),
        ("zg.fugr.lzgtop.abap", "FUNCTION-POOL zg. DATA global TYPE REF TO zcl_b."),
        (
            "zg.fugr.z_work.abap",
            "FUNCTION z_work IMPORTING VALUE(given) TYPE REF TO zcl_a. given->{run}run( ). global->run( ). ENDFUNCTION.",
        ),
        ("zcl_b.clas.locals_def.abap", "CLASS lcl DEFINITION INHERITING FROM zcl_a. ENDCLASS."),
        ("zcl_b.clas.testclasses.abap", "CLASS ltcl IMPLEMENTATION. METHOD a. NEW lcl( )->{run}run( ). ENDMETHOD. ENDCLASS."),
    ])
    .agrees();
}

#[test]
fn redefinitions_implementations_and_aliases_belong_to_their_declaration() {
    let mut marked = Marked::serve(&[
        ("zif_job.intf.abap", "INTERFACE {IF}zif_job PUBLIC. METHODS {GO}go IMPORTING next TYPE REF TO zif_job. ENDINTERFACE."),
        ("zif_big.intf.abap", "INTERFACE zif_big PUBLIC. INTERFACES {if}zif_job. ALIASES {SAME}go FOR {if}zif_job~{go}go. ENDINTERFACE."),
        (
            "zcl_base.clas.abap",
            "CLASS {BASE}zcl_base DEFINITION PUBLIC GLOBAL FRIENDS {if}zif_job. PUBLIC SECTION.
               INTERFACES {if}zif_job ABSTRACT METHODS {go}go. ALIASES {START}start FOR {if}zif_job~{go}go.
               METHODS {STOP}stop.
             ENDCLASS.
             CLASS zcl_base IMPLEMENTATION.
               METHOD {stop}stop. {start}start( me ). ENDMETHOD.
             ENDCLASS.",
        ),
        (
            "zcl_sub.clas.abap",
            "CLASS zcl_sub DEFINITION PUBLIC INHERITING FROM {base}zcl_base. PUBLIC SECTION.
               METHODS: {if}zif_job~{go}go REDEFINITION, {stop}{again}stop REDEFINITION.
             ENDCLASS.
             CLASS zcl_sub IMPLEMENTATION.
               METHOD {if}zif_job~{go}go. next->{go}go( me ). super->{stop}{above}stop( ). ENDMETHOD.
               METHOD {stop}{body}stop.
                 DATA big TYPE REF TO zif_big. big->{same}go( me ). big->{if}zif_job~{go}go( me ). me->{start}start( me ).
                 CHECK me IS INSTANCE OF {base}zcl_base. {stop}{own}stop( ).
               ENDMETHOD.
             ENDCLASS.",
        ),
    ]);
    marked.agrees();
    marked.lists(&marked.uri("again"), "stop");
    marked.lists("oo/classes/zcl_sub/source/main#type=CLAS%2FOM;name=ZIF_JOB%7eGO", "go");
    let mut body =
        |mark| marked.definition(&marked.uri(mark), "implementation").values("objectReference", "uri").concat();
    let (own, above) = (body("own"), body("above"));
    assert_eq!(own, format!("{ROOT}{}", marked.uri("body")));
    assert_eq!(above, format!("{ROOT}oo/classes/zcl_base/source/main#start=6,22"));
}

#[test]
fn an_attribute_is_told_from_everything_else_of_its_name() {
    let class = "CLASS zcl_a DEFINITION PUBLIC. PUBLIC SECTION.
          TYPES: BEGIN OF row, {PART}name TYPE string, END OF row.
          DATA: {NAME}name TYPE string, {TYPE}type TYPE c, rows TYPE TABLE OF row, all TYPE TABLE OF REF TO zcl_a.
          CONSTANTS: BEGIN OF {CODES}codes, ok TYPE i VALUE 1, END OF {codes}codes.
          METHODS: set IMPORTING {GIVEN}name TYPE string DEFAULT {codes}codes-ok, other, delete.
        ENDCLASS.
        CLASS zcl_a IMPLEMENTATION.
          METHOD set. me->{name}name = {given}name. ENDMETHOD.
          METHOD delete. DATA name LIKE {name}name. CLEAR name. ENDMETHOD.
          METHOD other.
            DATA line TYPE row.
            set( {given}name = {name}name ). CALL METHOD set EXPORTING {given}name = {name}name.
            line = VALUE #( {part}name = {name}name ). line-{part}name = COND #( WHEN {name}name = `` THEN {type}type ).
            READ TABLE rows INTO line WITH KEY {part}name = {name}name. SORT rows BY {part}name.
            DELETE rows WHERE {part}name = {name}name OR ( {part}name IS INITIAL ).
            MODIFY rows FROM line TRANSPORTING {part}name WHERE {part}name <> {name}name.
            LOOP AT all TRANSPORTING NO FIELDS WHERE table_line->{name}name = rows[ {part}name = {name}name ]-{part}name.
            ENDLOOP.
            SELECT SINGLE name FROM trdir INTO {name}name WHERE name = {name}name.
            SELECT SINGLE name FROM trdir WHERE name = @{name}name INTO @line.
            CONCATENATE {type}type {name}name INTO {name}name. {type}type = {codes}codes-ok.
          ENDMETHOD.
        ENDCLASS.";
    Marked::serve(&[("zcl_a.clas.abap", class)]).agrees();
}

#[test]
fn a_constructor_is_used_where_an_object_is_made() {
    let class = "CLASS zcx_a DEFINITION PUBLIC INHERITING FROM cx_static_check. PUBLIC SECTION.
          METHODS: {made}constructor, {WHY}why.
        ENDCLASS.";
    let program = "REPORT zuse. CLASS lcx DEFINITION INHERITING FROM zcx_a. ENDCLASS.
        DATA: error TYPE REF TO zcx_a, any TYPE REF TO object.
        CREATE OBJECT {new}error. CREATE OBJECT any TYPE {new}lcx. CREATE OBJECT error TYPE ('ZCX_A').
        error = NEW {new}#( ). any = NEW cl_saps( ).
        TRY. RAISE EXCEPTION TYPE {new}zcx_a.
          CATCH lcx zcx_a INTO DATA(caught). caught->{why}why( ).
          CATCH zcx_a cx_other INTO DATA(mixed). mixed->why( ).
        ENDTRY.";
    let mut marked = Marked::serve(&[("zcx_a.clas.abap", class), ("zuse.prog.abap", program)]);
    marked.agrees();
    marked.lists(&marked.uri("made"), "new");
}

#[test]
fn what_may_be_a_use_refuses_the_list() {
    for doubtful in [
        "DATA lost TYPE REF TO zcl_missing. lost->run( ).",
        "DATA lost TYPE zmissing. lost-ref->run( ).",
        "DEFINE invoke. ref->&1( ). END-OF-DEFINITION. invoke run.",
        "TEST-INJECTION seam. run( ). END-TEST-INJECTION.",
        "CLASS lcl DEFINITION INHERITING FROM zcl_missing. ENDCLASS. NEW lcl( )->run( ).",
    ] {
        let mut marked = beside_pair(&[("zuse.prog.abap", &format!("REPORT zuse.\n{doubtful}"))]);
        let refusal = marked.session.where_used(&marked.uri("RUN")).is(501);
        assert!(refusal.body.contains("whether ZUSE uses RUN in line 2"), "{doubtful}: {}", refusal.body);
    }
}

#[test]
fn endless_and_circular_code_is_refused() {
    let chain = format!("NEW zcl_a( ){}.", "->run( )".repeat(400));
    let nested = format!("{}lost{}->run( ).", "COND #( WHEN 1 = 2 THEN ".repeat(20), " )".repeat(20));
    let aliases = "INTERFACE lif. ALIASES a FOR lif~a. ENDINTERFACE. lif=>a->run( ).";
    for code in [&chain, &nested, aliases, "CALL BADI run = DATA(x). x->run( )."] {
        let mut marked = beside_pair(&[("zuse.prog.abap", &format!("REPORT zuse.\n{}", code.replace("( ", "(\n")))]);
        marked.session.where_used(&marked.uri("RUN")).is(501);
    }
}

#[test]
fn objects_are_found_in_abap_and_in_definitions() {
    let program = "REPORT zuse. TABLES {s}zrow.
        TYPES: id TYPE {s}zrow-id, BEGIN OF own, zrow TYPE i. INCLUDE STRUCTURE {s}zrow. TYPES END OF own.
        DATA line TYPE own. line-zrow = {s}zrow-id.
        SELECT {s}zrow~id, other~zrow FROM {s}zrow JOIN t000 AS other ON other~mandt = {s}zrow~id INTO TABLE @DATA(all).
        UPDATE {s}zrow SET zrow = 1. DELETE FROM {s}zrow. MODIFY {s}zrow FROM line. INSERT INTO {s}zrow VALUES line.
        SUBMIT {p}zother AND RETURN. PERFORM a IN PROGRAM {p}zother. PERFORM a({p}zother). SUBMIT ('ZOTHER').
        INCLUDE {i}zuse_part.
        FORM local. DATA zrow TYPE TABLE OF {s}zrow. MODIFY zrow FROM line. DATA zother. CLEAR zother. ENDFORM.";
    let mut marked = Marked::serve(&[
        ("zrow.tabl.ddic", "define structure zrow { id : abap.int4; }"),
        ("zbig.tabl.ddic", "define structure zbig { zrow : {s}zrow; include {s}zrow; ref : reference to {c}zbp; }"),
        ("zview.ddls.asddls", "define view entity zview as select from {s}zrow { key {s}zrow.id as zrow2, x.zrow }"),
        (
            "zview.bdef.asbdef",
            "managed implementation in class {c}zbp unique; define behavior for zview persistent table {s}zrow { }",
        ),
        ("zbp.clas.abap", "CLASS zbp DEFINITION PUBLIC. ENDCLASS."),
        ("zother.prog.abap", "REPORT zother. FORM a. ENDFORM."),
        ("zuse_part.prog.abap", "CLASS {c}zbp DEFINITION LOAD."),
        ("zuse.prog.abap", program),
    ]);
    marked.lists("ddic/structures/zrow", "s");
    marked.lists("programs/programs/zother", "p");
    marked.lists("programs/includes/zuse_part", "i");
    marked.lists("oo/classes/zbp", "c");
}

#[test]
fn transactions_views_and_search_helps_are_users() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let mut users = |uri| session.where_used(uri).is(200).values("adtObject", "name");
    assert_eq!(users("programs/programs/zdemo_order_report"), ["ZMORE"]);
    let of_table = users("ddic/tables/zmore_stock");
    assert!(["EZMORE_STOCK", "ZMORE_V_STOCK"].iter().all(|name| of_table.contains(&(*name).into())), "{of_table:?}");
}

#[test]
fn a_message_is_found_in_every_fixed_spelling() {
    let program = "REPORT zuse MESSAGE-ID {all}zmsg. INCLUDE zuse_part.
        CONSTANTS: BEGIN OF key, msgid TYPE symsgid VALUE '{all}ZMSG', msgno TYPE symsgno VALUE '{one}001', END OF key.
        MESSAGE {one}e001({all}zmsg). MESSAGE e002({all}zmsg). MESSAGE e001(zother). MESSAGE 'zmsg' TYPE 'E'.
        MESSAGE ID '{all}ZMSG' TYPE 'E' NUMBER {one}1. MESSAGE ID '{all}ZMSG' TYPE 'E' NUMBER sy-msgno.
        RAISE EXCEPTION TYPE cx_saps MESSAGE {one}e001({all}zmsg).";
    let mut marked = Marked::serve(&[
        ("zmsg.msag.xml", "<a><T100A><STEXT>Texts</STEXT></T100A></a>"),
        ("zuse.prog.abap", program),
        ("zuse_part.prog.abap", "MESSAGE {all}{one}i001. MESSAGE {all}i002."),
    ]);
    marked.lists("messageclass/zmsg", "all");
    marked.lists("messageclass/zmsg/messages/001", "one");
    marked.lists("messageclass/zmsg/messages/003", "none");
    marked.session.where_used("messageclass/zmsg/messages/x").refuses(400, "uriMappingError");
}

#[test]
fn a_global_class_has_a_row_for_each_method() {
    let mut marked = beside_pair(&[]);
    let rows = marked.session.where_used(&marked.uri("RUN")).values("referencedObject", "uri");
    let method = |class, name| format!("{ROOT}oo/classes/{class}/source/main#type=CLAS%2FOM;name={name}");
    let class = |name| format!("{ROOT}oo/classes/{name}");
    assert_eq!(
        rows,
        [class("zcl_a"), method("zcl_a", "MAKE"), method("zcl_a", "RUN"), class("zcl_b"), method("zcl_b", "RUN")]
    );
}

#[test]
fn a_change_of_the_same_length_is_seen() {
    let mut marked = beside_pair(&[("zuse.prog.abap", "REPORT zuse. NEW zcl_a( )->run( ).")]);
    let (uri, user) = (marked.uri("RUN"), "ZUSE".to_owned());
    assert!(marked.session.where_used(&uri).values("adtObject", "name").contains(&user));
    marked.session.save("programs/programs/zuse", "REPORT zuse. NEW zcl_b( )->run( ).");
    marked.session.activate(&["programs/programs/zuse"]).is(200);
    marked.agrees();
}
