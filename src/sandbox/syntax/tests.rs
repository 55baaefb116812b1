use super::*;
use crate::sandbox::Options;
use crate::sandbox::system::System;

fn abap(text: &str) -> Result<(), Problem> {
    let find_macro = |name: &str| if name == "FOREIGN" { Macro::Defined } else { Macro::Undefined };
    check_abap(text, None, "DEFINE own. ENDIF. END-OF-DEFINITION.", find_macro, &mut Vec::new())
}

#[test]
fn sound_abap_passes() {
    for text in [
        "IF a = 1. b += 2. ELSEIF c. d ?= e. ELSE. f( ). g->h( ). ENDIF.",
        "SELECT * FROM t INTO w. WRITE w. ENDSELECT. DO. SELECT COUNT(*) FROM t. ENDDO.",
        "SELECT * FROM t INTO w. SELECT * FROM u INTO TABLE x. ENDSELECT.",
        "CLASS a DEFINITION DEFERRED. CLASS b DEFINITION LOCAL FRIENDS a. INTERFACE c LOAD.",
        "AT SELECTION-SCREEN. LOOP AT t. AT NEW x. ENDAT. ENDLOOP.",
        "if = 1. loop-x = |{ a } ENDIF.|. \" ENDIF.\n* ENDIF.",
        "own a b. foreign 'x'. DEFINE local. IF &1. END-OF-DEFINITION. local.",
        "a = b\n&& |{ c\nWIDTH = 2 }| &\n'd'. e = VALUE\n#( f = 1\ng = 2 ). IF\nh IS\nINITIAL\nOR i. ENDIF.",
        "DATA:\ndata TYPE REF TO\ndata READ-ONLY. DATA t TYPE TABLE OF s WITH KEY a\ndata b. WRITE /\nwrite COLOR 1.",
        "APPEND VALUE #(\na = 1\nb = 2 ) TO t. WRITE |{ a\nWIDTH = 2 }|. data = 1. a = b(*). a = b->*.",
        "a = b=>or. c = d->and. IF a = e=>and. ENDIF. f = g( )-or. h = i[ 1 ]-and. j = <k>-or. l = m~and. n = o=>p~or.",
        "a = or. b = c && and. d = e=>o\n&& f->in\n&& g.",
        "EXEC SQL. drop table x. y ENDEXEC. TRY. CATCH cx. CLEANUP. ENDTRY.",
    ] {
        assert_eq!(abap(text), Ok(()), "{text}");
    }
}

#[test]
fn faulty_abap_is_reported_with_its_line() {
    for (text, line, reason) in [
        ("DO.\nIF a.\nENDDO.", 3, "\"IF\" in line 2 must be closed by \"ENDIF\""),
        ("a = 1.\nENDIF.", 2, "no open \"IF\""),
        ("a = 1.\nLOOP AT t.", 2, "must be closed by \"ENDLOOP\""),
        ("DO.\nWHEN 1.\nENDDO.", 2, "no open \"CASE\""),
        ("CLASS a IMPLEMENTATION.\nMETHOD b.\nMETHOD c.", 3, "\"METHOD\" in line 2"),
        ("IF a.\nENDIF\nb = 1.", 3, "\".\" expected"),
        ("a = 1.\nb = 2", 2, "period missing"),
        ("a = 1.\nb = 'x.", 2, "literal is not closed"),
        ("a = 1.\nDATA(b) = |{ a }|\nWRITE b.", 2, "\".\" expected"),
        ("a->b( 1 )\nc( ).", 1, "\".\" expected after \")\""),
        ("IF a IS INITIAL\nb = 2.\nENDIF.", 1, "\".\" expected after \"INITIAL\""),
        ("WRITE 'a'\nWRITE 'b'.", 1, "\".\" expected"),
        ("a = 1.\nDATA b TYPE i\ndata c TYPE i.", 2, "\".\" expected after \"i\""),
        ("METHOD run\nresult = 1.", 1, "\".\" expected after \"run\""),
        ("a = .", 1, "operand is missing after \"=\""),
        ("a = 1\n+ .", 2, "operand is missing"),
        ("IF .\nENDIF.", 1, "operand is missing"),
        ("IF a = b=>c OR.\nENDIF.", 1, "operand is missing after \"OR\""),
        ("a = b=>or\nc = 1.", 1, "\".\" expected after \"or\""),
        ("a = b->value\nc = 1.", 1, "\".\" expected after \"value\""),
        ("a = f( 1.", 1, "parenthesis"),
        ("a = 1.\nWRTIE 'x'.", 2, "\"WRTIE\" is not defined"),
        ("WRTIE / a.", 1, "\"WRTIE\" is not defined"),
    ] {
        let problem = abap(text).unwrap_err();
        assert!(problem.line == line && problem.text.contains(reason), "{text}: {problem:?}");
    }
}

#[test]
fn a_class_must_define_its_own_name() {
    let check = |name| {
        check_abap(
            "CLASS zcl_a DEFINITION. ENDCLASS.",
            Some((Kind::Class, name)),
            "",
            |_| Macro::Undefined,
            &mut Vec::new(),
        )
    };
    assert_eq!(check("ZCL_A"), Ok(()));
    assert_eq!(check("ZCL_B").unwrap_err().text, "The statement \"CLASS ZCL_B\" is missing.");
}

#[test]
fn cds_brackets_and_table_fields_are_checked() {
    assert_eq!(check_cds("@A: [{ b: 'it\\'s }' }] // )\ndefine x { /* } */ }"), Ok(()));
    assert_eq!(check_cds("define x {\n a( }").unwrap_err().line, 2);
    assert_eq!(ddl::parse("define table t {\n a : abap.int4\n b : abap.int4;\n}").err().unwrap().line, 2);
}

/// `VSP_CHECKOUT` puts any abapGit checkout in the demo's place.
#[test]
fn every_served_source_passes() {
    let dir = std::env::var_os("VSP_CHECKOUT").map(Into::into);
    let system = System::open(&Options { dir, ..Options::default() }).unwrap();
    let checked = system.read(|db| {
        let mut problems = Vec::new();
        let objects = db.matching("*", None, None, usize::MAX)?;
        for object in &objects {
            for (include, source) in db.includes(object, true)? {
                problems.extend(
                    check(db, object, include, &source.text)?.error.map(|problem| (object.name.clone(), problem)),
                );
            }
        }
        assert_eq!(problems, []);
        Ok(objects.len())
    });
    assert!(checked.unwrap() > 40);
}
