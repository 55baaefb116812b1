use super::*;

const CLASS: &str = "CLASS lcl_b DEFINITION DEFERRED.
CLASS lcl_a DEFINITION FINAL.
  PUBLIC SECTION.
    INTERFACES zif_job.
    ALIASES go FOR zif_job~run.
    TYPES: BEGIN OF row, id TYPE i, BEGIN OF inner, x(2) TYPE c, END OF inner, END OF row,
           BEGIN OF ENUM color, red, END OF ENUM color.
    CLASS-METHODS: make IMPORTING !name TYPE string \" who
                                  type TYPE i DEFAULT 1 ##NEEDED
                        RETURNING VALUE(result) TYPE REF TO lcl_a RAISING cx_a,
                   reset.
  PROTECTED SECTION.
    EVENTS done EXPORTING VALUE(count) TYPE i.
  PRIVATE SECTION.
    CONSTANTS most TYPE i VALUE 3.
    DATA:rows TYPE TABLE OF row.
ENDCLASS.
CLASS lcl_a IMPLEMENTATION.
  METHOD make.
    DATA(text) = 'ENDMETHOD.'. data = 1.
    FIELD-SYMBOLS <row> TYPE row.
  ENDMETHOD.
  METHOD zif_job~run. ENDMETHOD.
ENDCLASS.";

fn sketch(symbols: &[Symbol]) -> String {
    let one = |symbol: &Symbol| {
        let visibility = symbol.visibility.map(|visibility| format!("{} ", visibility.label())).unwrap_or_default();
        let children = if symbol.children.is_empty() { "".into() } else { format!(" [{}]", sketch(&symbol.children)) };
        format!("{visibility}{} {}{children}", symbol.kind.label(), symbol.name)
    };
    symbols.iter().map(one).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_class_has_its_members_with_their_visibility() {
    assert_eq!(
        sketch(&of(CLASS)),
        "class lcl_a [public implemented interface zif_job, public alias go, \
         public type row [component id, component inner [component x]], public type color [component red], \
         public method make, public method reset, protected event done, private constant most, \
         private attribute rows], class lcl_a [public method make, public method zif_job~run]"
    );
}

#[test]
fn a_method_has_its_signature_its_implementation_and_its_locals() {
    let symbols = of(CLASS);
    let (declared, implemented) = (&symbols[0].children[4], &symbols[1].children[0]);
    assert_eq!(
        declared.signature(),
        "CLASS-METHODS make\n  IMPORTING\n    !name TYPE string\n    type TYPE i DEFAULT 1\n  RETURNING\n    \
         VALUE(result) TYPE REF TO lcl_a\n  RAISING cx_a"
    );
    assert_eq!((declared.lines.clone(), declared.implemented_at.clone()), (8..=10, Some(19..=22)));
    assert!(declared.is_static && implemented.is_static && implemented.is_implementation);
    assert_eq!(sketch(&declared.locals), "parameter name, parameter type, parameter result");
    assert_eq!(sketch(&implemented.locals), "data text, data <row>");
    assert_eq!(symbols[0].children[5].declaration, "CLASS-METHODS reset");
    assert_eq!(symbols[0].children[8].signature(), "DATA rows TYPE TABLE OF row");
}

#[test]
fn a_program_has_its_data_and_procedures() {
    let source = "REPORT z. TABLES t000. PARAMETERS: p TYPE i. DATA: BEGIN OF s. INCLUDE STRUCTURE t000. DATA END OF s.
        DEFINE m. DATA &1. FORM x. END-OF-DEFINITION. INTERFACE lif. METHODS run. ENDINTERFACE.
        FORM f USING a TYPE i. DATA own. ENDFORM. MODULE pbo OUTPUT. ENDMODULE.
        FUNCTION z_f IMPORTING VALUE(a) TYPE i. CALL FUNCTION 'X'. ENDFUNCTION.";
    assert_eq!(
        sketch(&of(source)),
        "data t000, data p, data s, macro m, interface lif [public method run], form f, module pbo, function module z_f"
    );
}

#[test]
fn a_block_without_its_end_stops_at_the_next() {
    let source = "CLASS a DEFINITION. TYPES: BEGIN OF t, x. CLASS a IMPLEMENTATION. METHOD b. x = 1. METHOD c. y =";
    let symbols = of(source);
    assert_eq!(sketch(&symbols), "class a [type t [component x]], class a [method b, method c]");
    assert_eq!(&source[symbols[1].children[0].bytes.clone()], "METHOD b. x = 1.");
}

#[test]
fn in_any_text_a_name_lies_in_its_symbol_and_a_symbol_in_its_parent() {
    fn check(source: &str, symbols: &[Symbol], parent: std::ops::Range<usize>) {
        for symbol in symbols {
            let Symbol { bytes, name_bytes, .. } = symbol;
            assert_eq!(source[name_bytes.clone()], symbol.name);
            assert!(bytes.start <= name_bytes.start && name_bytes.end <= bytes.end, "{source}");
            assert!(parent.start <= bytes.start && bytes.end <= parent.end, "{source}");
            assert!(!symbol.signature().is_empty());
            check(source, &symbol.children, bytes.clone());
            check(source, &symbol.locals, 0..source.len());
        }
    }
    let pieces: Vec<_> =
        "CLASS a;METHOD;METHODS;ENDMETHOD;FORM;DATA;DATA(ä);BEGIN OF;END OF;TYPE;VALUE(;);!;b;.;.;.;:;,;\n;USING"
            .split(';')
            .collect();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..5000 {
        let source = (0..30).map(|_| pieces[random.usize(..pieces.len())]).collect::<Vec<_>>().join(" ");
        check(&source, &of(&source), 0..source.len());
    }
    assert_eq!(of(&"DATA BEGIN OF a. ".repeat(100_000)).len(), 1);
}
