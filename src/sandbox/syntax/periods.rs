//! Finds a period that is missing or comes too early, in statements whose grammar is simple enough to tell.

use super::Problem;
use super::keywords::is_keyword;
use crate::abap::lexer::{Statement, Token, TokenKind};

/// Words that join what stands before them to what follows.
const INFIXES: &str = "AND OR NOT EQUIV IS INSTANCE OF BETWEEN IN EQ NE LT GT LE GE CO CN CA NA CS NS CP NP O Z M \
    BYTE-CO BYTE-CN BYTE-CA BYTE-NA BYTE-CS BYTE-NS DIV MOD BIT-AND BIT-OR BIT-XOR BIT-NOT";
const CONDITIONS: &str = "IF ELSEIF WHILE CHECK";
const CONSTRUCTORS: &str = "NEW VALUE CONV CAST REF EXACT CORRESPONDING COND SWITCH REDUCE FILTER";
const OPERATORS: &str = "= + - * / & && < > AND OR";
/// Statements that hold no `=` outside brackets.
const PLAIN: &str = "APPEND CLASS-DATA CLEAR CONSTANTS DATA FIELD-SYMBOLS METHOD PARAMETERS REPORT WRITE";
/// After these words a name follows, even one that looks like a keyword.
const NAMING: &str = "TO OF TYPE LIKE FOR VALUE INTO ASSIGNING FROM WITH";

pub fn check(statement: &Statement) -> Result<(), Problem> {
    let tokens: Vec<_> = statement.tokens().collect();
    // A table's key may have a component of any name.
    let has_key = tokens.iter().any(|token| token.is("KEY"));
    match tokens[..] {
        [only] if among(only, CONDITIONS) => Err(incomplete(only)),
        [.., before, last] if is_expression(&tokens) && among(last, OPERATORS) && !is_name(before, last) => {
            Err(incomplete(last))
        }
        // One operand cannot follow another.
        _ if is_expression(&tokens) => line_ends(
            &tokens,
            |last| is_operand(last) && !among(last, CONDITIONS) && !among(last, CONSTRUCTORS),
            |rest| is_operand(rest[0]),
        ),
        [first, ..] if among(first, PLAIN) => line_ends(
            &tokens[1..],
            |last| is_operand(last) && !among(last, NAMING),
            |rest| rest.get(1).is_some_and(|second| second.is("=") || (rest[0].is(first.text) && !has_key)),
        ),
        _ => Ok(()),
    }
}

fn incomplete(last: &Token) -> Problem {
    Problem::at(last, format!("An operand is missing after \"{}\".", last.text))
}

/// What follows a selector is a name, even if it is spelt like an operator. So is AND or OR where an operand must stand.
fn is_name(before: &Token, token: &Token) -> bool {
    let is_attached = token.kind == TokenKind::Word && before.range().end == token.start;
    among(before, "-> =>")
        || (among(before, "- ~") && is_attached)
        || (among(before, "= < > + - / & &&") && among(token, "AND OR"))
}

/// Asks at each line end outside brackets whether a statement can end there, and another start.
fn line_ends(
    tokens: &[&Token],
    can_end: impl Fn(&Token) -> bool,
    can_start: impl Fn(&[&Token]) -> bool,
) -> Result<(), Problem> {
    let mut depth = 0;
    for (index, last) in tokens.iter().enumerate() {
        depth += nesting(last);
        let rest = &tokens[index + 1..];
        let ends = || can_end(last) || among(last, ") ]") || (index > 0 && is_name(tokens[index - 1], last));
        if depth == 0 && rest.first().is_some_and(|next| next.line > last.line) && ends() && can_start(rest) {
            return Err(Problem::at(last, format!("\".\" expected after \"{}\".", last.text)));
        }
    }
    Ok(())
}

/// An assignment, a call, or a keyword that takes a condition or nothing.
fn is_expression(tokens: &[&Token]) -> bool {
    let [first, second, ..] = tokens else { return false };
    let touches = first.range().end == second.start && among(second, "( [ -> =>");
    second.is("=")
        || among(first, CONDITIONS)
        || among(first, "ELSE TRY")
        || (touches && (among(first, "DATA FINAL") || !is_keyword(first.text)))
}

fn is_operand(token: &Token) -> bool {
    match token.kind {
        TokenKind::Word => token.text.contains(char::is_alphanumeric) && !among(token, INFIXES),
        kind => matches!(kind, TokenKind::Literal | TokenKind::Template),
    }
}

fn nesting(token: &Token) -> i32 {
    let embeds = token.kind == TokenKind::Template;
    let opens = among(token, "( [") || (embeds && token.text.ends_with('{'));
    let closes = among(token, ") ]") || (embeds && token.text.starts_with('}'));
    i32::from(opens) - i32::from(closes)
}

fn among(token: &Token, words: &str) -> bool {
    words.split(' ').any(|word| token.is(word))
}
