use super::*;

fn texts(source: &str) -> Vec<&str> {
    lex(source).tokens.iter().map(|token| token.text).collect()
}

fn statements(source: &str) -> Vec<String> {
    let spell = |s: &Statement| s.tokens().map(|t| t.text).collect::<Vec<_>>().join(" ");
    lex(source).statements().iter().map(spell).collect()
}

fn unterminated(source: &str) -> Vec<(usize, usize)> {
    let found = lex(source).unterminated;
    found.iter().map(|at| (at.line, at.column)).collect()
}

#[test]
fn names_keep_their_hyphens_tildes_and_namespaces() {
    assert_eq!(
        texts("CLASS-DATA /a/cl=>zif~m( <fs>-x )->y-z a - b<c").join(" "),
        "CLASS-DATA /a/cl => zif~m ( <fs>-x ) -> y-z a - b < c"
    );
}

#[test]
fn positions_count_lines_from_one_and_characters_from_zero() {
    let lexed = lex("\u{feff}* top\r\n'äö' x.");
    let x = lexed.tokens[1];
    assert_eq!((x.line, x.column, x.range()), (2, 5, 17..18));
    assert_eq!(lexed.trivia[0].text, "* top");
}

#[test]
fn comments_and_pragmas_are_no_part_of_a_statement() {
    let source = "* a.\nDATA x ##NEEDED ##SHADOW[A.B][C]. \" it's\nx = 2\n * 3.";
    assert_eq!(statements(source), ["DATA x", "x = 2 * 3"]);
    assert_eq!(lex(source).trivia[2].text, "##SHADOW[A.B][C]");
    assert_eq!(unterminated(source), []);
}

#[test]
fn literals_hide_what_they_hold() {
    assert_eq!(texts(r#"'it''s. "' `a``|:` '' ''''"#), [r#"'it''s. "'"#, "`a``|:`", "''", "''''"]);
}

#[test]
fn templates_nest_and_span_lines_in_their_braces() {
    let source = "x = |a.\\|\\{ { f( |'{ 'b}' }\\\\| ) \" note\n } \"c|. y.";
    assert_eq!(statements(source), ["x = |a.\\|\\{ { f ( |'{ 'b}' }\\\\| ) } \"c|", "y"]);
    assert_eq!(unterminated(source), []);
}

#[test]
fn chains_are_spelt_out() {
    assert_eq!(
        statements("DATA: a TYPE i, b: TYPE c. SELECT a, b FROM t. x: (a, b), c. f( : 1 ), 2 ). ."),
        ["DATA a TYPE i", "DATA b TYPE c", "SELECT a , b FROM t", "x ( a , b )", "x c", "f ( 1 )", "f ( 2 )"]
    );
}

#[test]
fn an_open_literal_is_reported_and_ends_with_its_line() {
    assert_eq!(unterminated("a = 'x.\nb = `y.\nc = 1."), [(1, 4), (2, 4)]);
    assert_eq!(unterminated("a = |x{ |y{ z }.\nb = |ok|."), [(1, 4)]);
    assert_eq!(unterminated("a = |x{ y.\nb = |{"), [(1, 4), (2, 4)]);
}

#[test]
fn a_missing_last_period_shows() {
    let lexed = lex("a. b c");
    let ends: Vec<_> = lexed.statements().iter().map(|s| s.end.is_some()).collect();
    assert_eq!(ends, [true, false]);
}

#[test]
fn native_bodies_are_one_token() {
    let body = "r = select \"A.B\", a || b from :t; -- it's ENDMETHOD.\n* ENDMETHOD.\n'ENDMETHOD.';";
    let source = format!("METHOD m BY DATABASE PROCEDURE FOR HDB.\n{body}\nendmethod.");
    assert_eq!(statements(&source)[1..], [body, "endmethod"]);
    assert_eq!(unterminated(&source), []);
    assert_eq!(
        statements("EXEC SQL. SELECT t.a INTO :x FROM t ENDEXEC. y."),
        ["EXEC SQL", "SELECT t.a INTO :x FROM t", "ENDEXEC", "y"]
    );
}

#[test]
fn a_variable_may_be_named_like_a_keyword() {
    let lexed = lex("method = 1. method->run( ). method+1(2) = 3. METHOD run.");
    let is_keyword = |s: &Statement| s.starts_with(&["METHOD"]);
    let found: Vec<_> = lexed.statements().iter().map(is_keyword).collect();
    assert_eq!(found, [false, false, false, true]);
}

#[test]
fn any_text_is_covered_once_with_true_positions() {
    let pieces: Vec<_> =
        "a;é; ;\n;\r\n;.;,;:;';`;|;{;};\\;\";*;##;[;];<;>;-;(;);EXEC SQL.; ENDEXEC.".split(';').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let source: String = (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let lexed = lex(&source);
        let mut all = [lexed.tokens.clone(), lexed.trivia.clone()].concat();
        all.sort_by_key(|token| token.start);
        let mut end = 0;
        for token in all {
            let before = &source[..token.start];
            assert_eq!(source[end..token.start].trim(), "", "{source:?}");
            assert_eq!(&source[token.range()], token.text);
            assert_eq!(token.line, before.matches('\n').count() + 1);
            let line = before.rsplit('\n').next().unwrap();
            assert_eq!(token.column, line.chars().count());
            end = token.range().end;
        }
        assert_eq!(source[end..].trim(), "", "{source:?}");
        assert!(lexed.statements().iter().all(|s| !s.range().is_empty()));
    }
}
