//! Finds where a name stands in a source, so that nobody has to count columns.

use super::lexer::{Token, TokenKind, lex};

/// A name's place: the line from 1, the columns from 0 with the end left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

/// Each place of `symbol` outside comments and texts. For `zcl=>m`, `zif~m` or `row-field`,
/// that is the place of the last name.
pub fn occurrences(source: &str, symbol: &str) -> Vec<Span> {
    let wanted = names(&lex(symbol).tokens);
    if wanted.is_empty() {
        return Vec::new();
    }
    let same = |(a, b): (&(&str, Span), &(&str, Span))| a.0.eq_ignore_ascii_case(b.0);
    names(&lex(source).tokens)
        .windows(wanted.len())
        .filter(|window| window.iter().zip(&wanted).all(same))
        .filter_map(|window| window.last().map(|(_, span)| *span))
        .collect()
}

/// The place of each name in one line.
pub fn in_line(source: &str, line: usize) -> Vec<Span> {
    names(&lex(source).tokens).into_iter().map(|(_, span)| span).filter(|span| span.line == line).collect()
}

fn names<'a>(tokens: &[Token<'a>]) -> Vec<(&'a str, Span)> {
    let mut names = Vec::new();
    let mut after_function = false;
    for token in tokens {
        let line = token.line;
        let mut start = token.column;
        // A function module is called by a literal.
        if token.kind == TokenKind::Word || (token.kind == TokenKind::Literal && after_function) {
            for name in token.text.split(['-', '~', '\'']) {
                let end = start + name.chars().count();
                names.extend((end > start).then_some((name, Span { line, start, end })));
                start = end + 1;
            }
        }
        after_function = token.is("FUNCTION");
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symbol_is_found_as_a_whole_name_in_code() {
        let source = "* run\nx = 'run' && rerun.\n a=>Run( ). b->zif~run( s-run ).\nCALL FUNCTION 'Z_F'.";
        let places = |symbol| {
            let found = occurrences(source, symbol);
            found.iter().map(|s| (s.line, s.start, s.end)).collect::<Vec<_>>()
        };
        assert_eq!(places("RUN"), [(3, 4, 7), (3, 19, 22), (3, 26, 29)]);
        assert_eq!(places("zif~run( )"), [(3, 19, 22)]);
        assert_eq!(places("z_f"), [(4, 15, 18)]);
        assert_eq!(places("=>"), []);
    }
}
