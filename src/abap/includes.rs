//! The INCLUDE statements of a source.

use super::lexer::lex;

/// The programs that the text includes, in upper case.
pub fn named_in(text: &str) -> Vec<String> {
    let lexed = lex(text);
    let statements = lexed.statements().into_iter().filter(|statement| statement.has(0, "INCLUDE"));
    let of_programs = statements.filter(|statement| !statement.has(1, "TYPE") && !statement.has(1, "STRUCTURE"));
    of_programs.filter_map(|statement| Some(statement.get(1)?.text.to_uppercase())).collect()
}

/// The text without the lines that do nothing but include one of these programs.
pub fn without(text: &str, names: &[String]) -> String {
    text.split_inclusive('\n').filter(|line| !only_includes(line, names)).collect()
}

/// The comments on the lines that [`without`] drops.
pub fn comments_on<'a>(text: &'a str, names: &[String]) -> Vec<&'a str> {
    let lines = text.lines().filter(|line| only_includes(line, names));
    lines.filter_map(|line| Some(line.split_once('"')?.1.trim())).collect()
}

fn only_includes(line: &str, names: &[String]) -> bool {
    !names.is_empty()
        && matches!(&lex(line).tokens[..], [word, name, end]
            if word.is("INCLUDE") && end.text == "." && names.iter().any(|other| name.is(other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_of_its_own_is_dropped() {
        let text =
            "  include /a/lf01. \" Forms\n* INCLUDE zb.\nINCLUDE: zb, zc.\nINCLUDE TYPE zd.\nINCLUDE zb. CLEAR x.";
        assert_eq!(named_in(text), ["/A/LF01", "ZB", "ZC", "ZB"]);
        assert_eq!(without(text, &["/A/LF01".into(), "ZB".into()]), text.split_once('\n').unwrap().1);
        assert_eq!(comments_on(text, &["/A/LF01".into()]), ["Forms"]);
    }
}
