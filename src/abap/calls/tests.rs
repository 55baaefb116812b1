use super::*;

fn calls(source: &str) -> String {
    let describe = |site: &Site| format!("{:?} {}", site.target, site.name).replace('"', "");
    Code::of(source).other_sites.iter().map(describe).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_form_of_call_is_found() {
    for (source, expected) in [
        ("a=>b( )->c( x = me->d( ) ).", "Method(Class(A)) B; Method(Reference(None)) C; Method(Me) D"),
        ("x = |{ o->zif~m( ) }|.", "Method(Reference(Some(O))) ZIF~M"),
        ("CALL METHOD super->m EXPORTING a = n( ).", "Method(Super) M; Method(Implicit) N"),
        ("CALL METHOD o->m( a = 1 ).", "Method(Reference(Some(O))) M"),
        ("CALL FUNCTION 'z_f' EXPORTING a = 1. SUBMIT zp.", "Function Z_F; Program ZP"),
        ("PERFORM: a, b IN PROGRAM zp, c(zq).", "Form(None) A; Form(Some(ZP)) B; Form(Some(ZQ)) C"),
        ("o = NEW zcl( ). me->p = NEW #( ).", "Constructor ZCL; ConstructorByType P"),
        ("CREATE OBJECT: o, p TYPE zcl.", "ConstructorByType O; Constructor ZCL"),
        ("m( a = NEW #( ) ).", "Method(Implicit) M; ConstructorByType #"),
        ("SET HANDLER o->on_a on_b FOR p.", "Handler(Reference(Some(O))) ON_A; Handler(Implicit) ON_B"),
    ] {
        assert_eq!(calls(source), expected, "{source}");
    }
}

#[test]
fn a_dynamic_call_is_quoted() {
    for statement in [
        "CALL METHOD o->(name)",
        "CALL METHOD (class)=>run",
        "CALL FUNCTION name",
        "PERFORM (form) IN PROGRAM zp",
        "PERFORM a IN PROGRAM (name)",
        "SUBMIT (name)",
        "CREATE OBJECT o TYPE (name)",
    ] {
        assert_eq!(calls(&format!("{statement} EXPORTING a = 1.")), format!("Dynamic {statement}"));
    }
}

#[test]
fn other_brackets_are_no_calls() {
    let source = "DATA(a) = b+1(2). MESSAGE e001(z). x = VALUE zif=>rows( ( a = CONV i( 1 ) ) ). \" m( )
        y = 'm( )'. ASSIGN o->(name) TO FIELD-SYMBOL(<f>). z = COND #( WHEN a = b THEN c ).";
    assert_eq!(calls(source), "");
}

#[test]
fn classes_and_routines_have_their_lines() {
    let source = "CLASS a DEFINITION DEFERRED.
        CLASS a DEFINITION INHERITING FROM b FINAL FOR TESTING.
          INTERFACES: i, j. ALIASES go FOR i~run.
          METHODS m RETURNING VALUE(r) TYPE REF TO c.
        ENDCLASS.
        CLASS a IMPLEMENTATION.
          METHOD i~run.
            DEFINE d. x( ). END-OF-DEFINITION.
            m( ).
          ENDMETHOD.
        ENDCLASS.";
    let code = Code::of(source);
    let [class] = &code.classes[..] else { panic!("{code:?}") };
    assert_eq!((class.lines.clone(), class.is_final, class.is_test), (2..=5, true, true));
    assert!(["B", "I", "J"].iter().all(|name| class.is_directly_below(name)));
    assert_eq!((class.alias_target("GO"), class.declaration_of("M").unwrap().line), (Some("I~RUN"), 4));
    let method = code.routine_around(9).unwrap();
    assert_eq!((&*method.class, &*method.name, method.at.start, method.sites.len()), ("A", "I~RUN", 19, 1));
    assert_eq!(code.routine_around(8).unwrap().kind, RoutineKind::Macro);
    assert_eq!(referenced_class(source, 4, "R").as_deref(), Some("C"));
}

#[test]
fn no_order_of_words_makes_it_panic() {
    let words = "CALL METHOD FUNCTION PERFORM IN PROGRAM CREATE OBJECT TYPE SET HANDLER NEW # ( ) -> => = . : , a 'b' \
        CLASS DEFINITION FORM DEFINE SUBMIT ALIASES [ ]";
    let (words, mut random): (Vec<_>, _) = (words.split(' ').collect(), fastrand::Rng::with_seed(1));
    for _ in 0..3000 {
        let word = |_| format!("{}{}", words[random.usize(..words.len())], if random.u8(..4) == 0 { "" } else { " " });
        let source: String = (0..12).map(word).collect();
        assert!(Code::of(&source).sites().all(|(_, site)| site.at.start <= site.at.end), "{source}");
    }
}
