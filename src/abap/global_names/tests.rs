use super::*;

fn global(kind: Kind, text: &str) -> String {
    let names = Names::of(kind, text);
    let shown = names.mentions.iter().filter(|mention| !names.hides(mention));
    shown.map(|mention| format!("{:?} {}", mention.role, mention.name)).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_way_to_name_an_object_is_found() {
    for (source, expected) in [
        ("DATA: a TYPE matnr, b TYPE SORTED TABLE OF mara WITH UNIQUE KEY x.", "Type MATNR, Type MARA"),
        (
            "DATA: a TYPE REF TO cl_a, b TYPE if_b=>row, c LIKE t000-mandt.",
            "Referenced CL_A, ClassOrInterface IF_B, Type T000",
        ),
        ("TYPES: BEGIN OF row, matnr TYPE matnr, END OF row. DATA a TYPE row.", "Type MATNR"),
        ("SELECT a~x FROM mara AS a INNER JOIN makt AS b ON a~x = b~x INTO @DATA(r).", "Table MARA, Table MAKT"),
        ("UPDATE t1 SET a = 1. DELETE FROM t2. MODIFY t3 FROM row.", "Table T1, Table T2, Table T3"),
        (
            "CALL FUNCTION 'bapi_x'. SUBMIT rsx. CALL TRANSACTION 'SE38'.",
            "Function BAPI_X, Program RSX, Transaction SE38",
        ),
        ("PERFORM f(sapmv45a). PERFORM (name) IN PROGRAM (other).", "Program SAPMV45A"),
        ("MESSAGE e001(00). AUTHORITY-CHECK OBJECT 'S_TCODE'.", "MessageClass 00, AuthorizationObject S_TCODE"),
        (
            "CATCH cx_a cx_b INTO e. RAISE EXCEPTION TYPE cx_c MESSAGE ID a TYPE b.",
            "Class CX_A, Class CX_B, Class CX_C",
        ),
        ("x = NEW cl_a( CONV char10( o->if_b~m( ) ) ).", "Referenced CL_A, Type CHAR10, Interface IF_B"),
    ] {
        assert_eq!(global(Kind::Program, source), expected, "{source}");
    }
}

#[test]
fn own_names_keywords_and_built_in_types_are_no_objects() {
    let source = "CLASS helper DEFINITION. TYPES id TYPE n LENGTH 3.
        METHODS m IMPORTING type TYPE id rows TYPE ANY TABLE flag TYPE abap_bool code TYPE sy-subrc. ENDCLASS.
        DATA: a TYPE REF TO helper, b TYPE REF TO data, c LIKE LINE OF rows, d TYPE TABLE FOR CREATE zi_x.
        TYPES keyed TYPE SORTED TABLE OF id WITH UNIQUE KEY type name.
        MODIFY rows FROM c. DELETE rows FROM 3. INSERT c INTO TABLE rows. DELETE FROM MEMORY ID 'A'.
        SELECT * FROM @rows AS r INTO @c. SELECT * FROM (name) INTO @c. helper=>m( type = VALUE #( ) ).
        MESSAGE 'cl_a=>b' TYPE code. DESCRIBE FIELD a TYPE kind. CALL FUNCTION name. \" TYPE mara";
    assert_eq!(global(Kind::Program, source), "");
}

#[test]
fn definitions_name_their_types_and_tables() {
    let table = "define table zt {\n key client : mandt not null;\n note : abap.char(3);\n include bapiret2;\n}";
    assert_eq!(global(Kind::Table, table), "Type MANDT, Type BAPIRET2");
    assert_eq!(Names::of(Kind::Table, table).mentions[1].line, Some(4));
    let view =
        "define view entity zv as select from i_country { cast( a as land1 ) as b, cast( c as abap.int4 ) as d }";
    assert_eq!(global(Kind::DataDefinition, view), "Table I_COUNTRY, Type LAND1");
    let element = r#"{"dataTypeInformation": {"category": "domain", "typeName": "XFELD"}}"#;
    assert_eq!(global(Kind::DataElement, element), "Domain XFELD");
}

#[test]
fn no_order_of_words_makes_it_panic() {
    let words = "TYPES DATA BEGIN END OF TYPE LIKE REF TO TABLE SELECT FROM ( ) . : , => a~b MESSAGE e001 NEW ASSIGN \
        RAISE CATCH METHODS RAISING MODIFY CALL FUNCTION 'a'";
    let (words, mut random): (Vec<_>, _) = (words.split(' ').collect(), fastrand::Rng::with_seed(2));
    for _ in 0..3000 {
        let source: String = (0..10).map(|_| format!("{} ", words[random.usize(..words.len())])).collect();
        assert!(Names::of(Kind::Program, &source).mentions.iter().all(|it| it.line == Some(1)), "{source}");
    }
}
