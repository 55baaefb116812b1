//! Source in colour: keywords, literals, numbers and comments, as our lexers cut them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};

use super::screen::{CYAN, DIM, GREEN, MAGENTA, Screen, YELLOW};
use crate::abap::cds;
use crate::abap::lexer::{self, Token, TokenKind};

const KEYWORD: Style = MAGENTA;
const LITERAL: Style = GREEN;
const NUMBER: Style = YELLOW;
const COMMENT: Style = DIM;
const ANNOTATION: Style = CYAN;
const ROUTINE: Style = AnsiColor::Blue.on_default().bold();

/// The keywords that stand inside a statement. Its first word needs no list.
const ABAP_WORDS: &str = "ABSTRACT ADJACENT ALL ALPHA AND ANY APPENDING AS ASCENDING ASSIGNED ASSIGNING AT BASE BEGIN \
    BETWEEN BINARY BLOCK BOUND BY BYTE CA CASE CAST CASTING CHANGING CHARACTER CHECKBOX CLASS CLIENT CN CO COMPARING \
    COMPONENT COMPONENTS COND CONV CORRESPONDING COUNT CP CREATE CS DATA DEFAULT DEFERRED DEFINITION DESCENDING \
    DESTINATION DISPLAY DISTINCT DIV DUPLICATES DURATION ELSE EMPTY END ENTITIES ENTITY ENTRIES EQ EVENT EXACT EXCEPT \
    EXCEPTION EXCEPTIONS EXPORTING FAILED FIELD FIELD-SYMBOL FIELDS FILTER FINAL FIRST FOR FOUND FRIENDS FROM FUNCTION \
    GE GROUP GT HANDLER HARMLESS HASHED HAVING ID IGNORING IMPLEMENTATION IMPORTING IN INDEX INHERITING INIT INITIAL \
    INNER INSTANCE INTO IS JOIN KEY LE LEFT LENGTH LET LEVEL LIKE LINE LINES LOCAL LT MAPPED MAPPING MATCH MESSAGE \
    METHOD MOD MODE NA NE NEW NEXT NO NON-UNIQUE NOT NP NS NUMBER OBJECT OBLIGATORY OCCURRENCE OCCURRENCES OF OFFSET ON \
    OPTIONAL OR ORDER OTHERS OUTER PRIMARY PRIVATE PROTECTED PUBLIC RAISING RANGE READ-ONLY RECEIVING REDEFINITION \
    REDUCE REF REFERENCE REGEX REPORTED RETURNING RISK ROWS SEARCH SECTION SELECT SEPARATED SET SHORT SINGLE SORTED \
    STANDARD STRUCTURE SUPPLIED SWITCH TABLE TABLES TESTING THEN THROW TIMES TO TRANSPORTING TYPE UNIQUE UNTIL UP USING \
    VALUE VALUES WHEN WHERE WHILE WITH WORK";
/// A name follows these, even if it is spelt like a keyword.
const BEFORE_A_NAME: &str = "ALIASES CLASS-DATA CLEAR CONSTANTS DATA FIELD-SYMBOLS PARAMETERS STATICS";
const BEFORE_A_ROUTINE: &str = "CLASS CLASS-METHODS FORM FUNCTION INTERFACE METHOD METHODS MODULE PERFORM";
const CDS_WORDS: &str = "ABSTRACT ACTION ALIAS ALL AND ANNOTATE APPEND AS ASPECT ASSOCIATION AUTHORIZATION BEHAVIOR \
    BETWEEN BY CASE CAST CHILD CLASS COMPOSITION CONTRACT CORRESPONDING CREATE CROSS CUSTOM DEFINE DELETE DEPENDENT \
    DETERMINATION DISTINCT DRAFT ELSE END ENTITY ETAG EXPOSE EXTEND FEATURES FIELD FOR FOREIGN FROM FUNCTION GRANT GROUP \
    HAVING IMPLEMENTATION IMPLEMENTED IN INCLUDE INNER INSTANCE IS JOIN KEY LEFT LIKE LOCK MANAGED MANDATORY MAPPING \
    MASTER MODIFY NOT NULL OF ON OR OUTER PARAMETERS PARENT PERSISTENT PROJECTION PROVIDER READONLY REDIRECTED RESULT \
    RETURNS RIGHT ROLE ROOT SAVE SELECT SERVICE STATIC STRICT STRUCTURE TABLE THEN TO TYPE UNION UNIQUE UNMANAGED \
    UPDATE USE VALIDATION VIEW VIRTUAL WHEN WHERE WITH";

static ABAP: LazyLock<HashSet<&str>> = LazyLock::new(|| ABAP_WORDS.split(' ').collect());
static CDS: LazyLock<HashSet<&str>> = LazyLock::new(|| CDS_WORDS.split(' ').collect());

type Span = (Range<usize>, Style);

pub fn print_abap(screen: &Screen, source: &str) {
    print(screen, source, abap_spans);
}

/// Also tables, whose DDL is written like CDS.
pub fn print_cds(screen: &Screen, source: &str) {
    print(screen, source, cds_spans);
}

fn print(screen: &Screen, source: &str, spans: fn(&str) -> Vec<Span>) {
    let mut done = 0;
    for (range, style) in if screen.is_terminal() { spans(source) } else { Vec::new() } {
        screen.print(&screen.plain(&source[done..range.start]));
        // A pager forgets the colour at the end of a line.
        let lines: Vec<_> = source[range.clone()].split('\n').map(|line| screen.paint(style, line)).collect();
        screen.print(&lines.join("\n"));
        done = range.end;
    }
    screen.print(&screen.plain(&source[done..]));
    if !source.is_empty() && !source.ends_with('\n') {
        screen.print("\n");
    }
}

fn abap_spans(source: &str) -> Vec<Span> {
    let lexer::Lexed { tokens, trivia, .. } = lexer::lex(source);
    let styled = (0..tokens.len()).filter_map(|at| Some((tokens[at].range(), abap_style(&tokens, at)?)));
    let remarks = trivia.iter().filter(|token| token.kind != TokenKind::Colon).map(|token| (token.range(), COMMENT));
    let mut spans: Vec<_> = styled.chain(remarks).collect();
    spans.sort_by_key(|(range, _)| range.start);
    spans
}

/// ABAP reserves no words, so a word's neighbours tell a keyword from a name.
fn abap_style(tokens: &[Token], at: usize) -> Option<Style> {
    let (token, before, next) = (&tokens[at], at.checked_sub(1).map(|at| &tokens[at]), tokens.get(at + 1));
    match token.kind {
        TokenKind::Literal | TokenKind::Template => return Some(LITERAL),
        TokenKind::Word if token.text.bytes().all(|byte| byte.is_ascii_digit()) => return Some(NUMBER),
        TokenKind::Word => {}
        _ => return None,
    }
    let is_any = |token: Option<&Token>, words: &str| token.is_some_and(|it| words.split(' ').any(|word| it.is(word)));
    let is_first = |at: usize| at == 0 || matches!(tokens[at - 1].kind, TokenKind::Period | TokenKind::Native);
    let follows_first = |words: &str| is_any(before, words) && is_first(at - 1);
    let touches_next = next.is_some_and(|next| next.kind == TokenKind::Symbol && next.start == token.range().end);
    let is_assigned = is_any(next, "= ?") || (is_any(next, "+ - * / &&") && is_any(tokens.get(at + 2), "="));
    let is_listed = ABAP.contains(token.text.to_ascii_uppercase().as_str());
    let is_keyword = if follows_first(BEFORE_A_ROUTINE) {
        return Some(ROUTINE);
    } else if is_assigned
        || is_any(before, "-> => @") && !touches_next
        || follows_first(BEFORE_A_NAME) && !token.is("BEGIN")
    {
        false
    } else if touches_next {
        is_any(next, "(")
            && !is_any(before, "-> =>")
            && is_any(Some(token), "DATA FINAL FIELD-SYMBOL VALUE REFERENCE COUNT")
    } else {
        is_first(at) || (is_listed && (!is_any(next, "TYPE") || is_any(Some(token), "EXCEPTION INCLUDE")))
    };
    is_keyword.then_some(KEYWORD)
}

fn cds_spans(source: &str) -> Vec<Span> {
    let (mut spans, mut done, mut before) = (Vec::new(), 0, "");
    for token in cds::tokens_and_comments(source) {
        let start = done + source[done..].find(token).unwrap_or_default();
        done = start + token.len();
        let style = match token.as_bytes() {
            _ if cds::is_comment(token) => Some(COMMENT),
            [b'\'', ..] => Some(LITERAL),
            [b'#' | b'0'..=b'9', ..] => Some(NUMBER),
            _ if token == "@" || before == "@" => Some(ANNOTATION),
            _ if source[done..].trim_start().starts_with(':') => None,
            _ => CDS.contains(token.to_ascii_uppercase().as_str()).then_some(KEYWORD),
        };
        spans.extend(style.map(|style| (start..done, style)));
        before = token;
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keywords(source: &str, spans: fn(&str) -> Vec<Span>) -> String {
        let keywords = spans(source).into_iter().filter(|(_, style)| *style == KEYWORD);
        keywords.map(|(range, _)| &source[range]).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_name_that_is_spelt_like_a_keyword_is_a_name() {
        for (source, expected) in [
            ("data value type ref to data. \" if", "data type ref to data"),
            ("value = order->line( key = 'IF' ). count += 1. run( ).", ""),
            ("DATA(x) = VALUE t( ). IF ( a IS INITIAL ).", "DATA VALUE IF IS INITIAL"),
            ("SELECT * FROM t INTO TABLE @DATA(rows) WHERE a = @key.", "SELECT FROM INTO TABLE DATA WHERE"),
        ] {
            assert_eq!(keywords(source, abap_spans), expected);
        }
        let view = "@Root.key: { entity: 'as' } /* on */ define view v as select from t { key t.key }";
        assert_eq!(keywords(view, cds_spans), "define view as select from key");
    }
}
