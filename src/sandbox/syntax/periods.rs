//! Finds a period that is missing at the end of a line, in statements that are one expression.

use super::Problem;
use super::keywords::is_keyword;
use crate::abap::lexer::{Statement, Token, TokenKind};

/// Words that join what stands before them to what follows.
const INFIXES: &str = "AND OR NOT EQUIV IS INSTANCE OF BETWEEN IN EQ NE LT GT LE GE CO CN CA NA CS NS CP NP O Z M \
    BYTE-CO BYTE-CN BYTE-CA BYTE-NA BYTE-CS BYTE-NS DIV MOD BIT-AND BIT-OR BIT-XOR BIT-NOT";
const CONDITIONS: &str = "IF ELSEIF WHILE CHECK";
const CONSTRUCTORS: &str = "NEW VALUE CONV CAST REF EXACT CORRESPONDING COND SWITCH REDUCE FILTER";

/// Outside all brackets, one operand cannot follow another.
pub fn check(statement: &Statement) -> Result<(), Problem> {
    let tokens: Vec<_> = statement.tokens().collect();
    if !is_expression(&tokens) {
        return Ok(());
    }
    let mut depth = 0;
    for (last, next) in tokens.iter().zip(&tokens[1..]) {
        depth += nesting(last);
        let ends = among(last, ") ]") || (is_operand(last) && !among(last, CONDITIONS) && !among(last, CONSTRUCTORS));
        if depth == 0 && next.line > last.line && ends && is_operand(next) {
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
