//! ABAP tells words apart by blanks: `SUM(a)` and `(a=1)` must be `SUM( a )` and `( a = 1 )`.

use super::tokens::Token;

const BEFORE_A_GROUP: [&str; 9] = ["AND", "OR", "NOT", "IN", "EXISTS", "WHERE", "HAVING", "ON", "WHEN"];

/// Whether any blank was missing.
pub(super) fn add(tokens: &mut [Token]) -> bool {
    let (mut open_brackets, mut in_variable, mut added) = (Vec::new(), false, false);
    for at in 1..tokens.len() {
        let (left, right) = (tokens[at - 1], tokens[at]);
        let mut is_inside_edge = false;
        if left.is("(") {
            is_inside_edge = !may_stay_tight(at.checked_sub(2).map(|before| &tokens[before]), &tokens[at..]);
            open_brackets.push(is_inside_edge);
        }
        if right.is(")") {
            is_inside_edge = open_brackets.pop().unwrap_or_default();
        }
        // The arrow in `@class=>constant` compares nothing.
        in_variable = !right.spaced && (in_variable || left.is("@"));
        let is_needed = is_inside_edge
            || (left.compares() != right.compares() && !in_variable)
            || (right.is("(") && BEFORE_A_GROUP.iter().any(|word| left.is(word)))
            || (left.is(")") && right.text.starts_with(char::is_alphabetic));
        added |= is_needed && !right.spaced;
        tokens[at].spaced |= is_needed;
    }
    added
}

/// `COUNT(*)`, a length such as `(4)`, and the values after `IN`.
fn may_stay_tight(before_bracket: Option<&Token>, inside: &[Token]) -> bool {
    match inside {
        [only, close, ..] if close.is(")") && (only.is("*") || only.is_number()) => true,
        [first, ..] => !first.spaced && !first.is("SELECT") && before_bracket.is_some_and(|word| word.is("IN")),
        [] => true,
    }
}
