//! Patterns are in Go's syntax. This respells what the regex library would read in another way, or refuse.
//!
//! One difference stays: `\w`, `\d`, `\s` and `\b` know all of Unicode, so that `\bGr\b` does not match in `Größe`.

use std::sync::LazyLock;

use regex::Regex;

/// What follows the `{` of a repeat count. Any other `{` is the sign itself.
static REPEAT_COUNT: LazyLock<Regex> = LazyLock::new(|| fixed(r"^(0|[1-9][0-9]*)(,(0|[1-9][0-9]*)?)?\}"));
/// What follows the `[` of a class such as `[:alpha:]`.
static NAMED_CLASS: LazyLock<Regex> = LazyLock::new(|| fixed(r"^:\^?[a-z]+:\]"));
/// A single digit from 1 would be a back-reference.
static OCTAL: LazyLock<Regex> = LazyLock::new(|| fixed("^(0[0-7]{0,2}|[1-7][0-7]{1,2})"));
/// An escape with all that belongs to it.
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| fixed(r"^(?s)([pPxuU]\{[^}]*\}|[pP].|x[0-9A-Fa-f]{2}|.)"));

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a fixed pattern")
}

/// A pattern that is wrong in Go stays wrong, for the library to explain.
pub fn translate(pattern: &str) -> String {
    // Most patterns need nothing, and should not wait for the expressions above to compile.
    if !pattern.contains(['\\', '[', '{']) {
        return pattern.to_owned();
    }
    let mut translator = Translator { rest: pattern, output: String::new() };
    while let Some(c) = translator.next() {
        match c {
            '\\' if translator.eat("Q") => translator.quoted_text(),
            '\\' => translator.escape(),
            '[' => translator.class(),
            '{' if !REPEAT_COUNT.is_match(translator.rest) => translator.literal(c),
            _ => translator.output.push(c),
        }
    }
    translator.output
}

struct Translator<'a> {
    rest: &'a str,
    output: String,
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let first = chars.next();
        self.rest = chars.as_str();
        first
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, prefix: &Regex) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at(prefix.find(self.rest)?.end());
        self.rest = rest;
        Some(taken)
    }

    fn literal(&mut self, c: char) {
        if c.is_alphanumeric() {
            self.output.push(c);
        } else {
            self.output += &format!(r"\x{{{:X}}}", u32::from(c));
        }
    }

    /// From after `\Q` to `\E`, or to the end.
    fn quoted_text(&mut self) {
        let (text, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
        text.chars().for_each(|c| self.literal(c));
        self.rest = rest;
    }

    /// From after a backslash.
    fn escape(&mut self) {
        if let Some(code) = self.take(&OCTAL).and_then(|digits| u32::from_str_radix(digits, 8).ok()) {
            self.output += &format!(r"\x{{{code:X}}}");
        } else if self.eat("p{^") {
            self.output += r"\P{";
        } else if self.eat("P{^") {
            self.output += r"\p{";
        } else {
            match self.take(&ESCAPE).unwrap_or_default() {
                // The library takes these two for the start and the end of a word.
                "<" => self.literal('<'),
                ">" => self.literal('>'),
                escape => self.output.extend(["\\", escape]),
            }
        }
    }

    /// From after a `[`. Go knows no nested classes, and no `&&`, `--` or `~~` in one.
    fn class(&mut self) {
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.output += opening;
        let mut is_first = true;
        while !self.rest.is_empty() {
            if !std::mem::take(&mut is_first) && self.eat("]") {
                return self.output.push(']');
            }
            let is_one_character = self.class_member();
            if is_one_character && !self.rest.starts_with("-]") && self.eat("-") {
                self.output.push('-');
                self.class_member();
            }
        }
    }

    /// Whether the member is one character, which may start a range.
    fn class_member(&mut self) -> bool {
        match self.next() {
            Some('\\') => {
                let is_class = self.rest.starts_with(['d', 'D', 's', 'S', 'w', 'W', 'p', 'P']);
                self.escape();
                !is_class
            }
            Some('[') if let Some(name) = self.take(&NAMED_CLASS) => {
                self.output.extend(["[", name]);
                false
            }
            other => other.map(|c| self.literal(c)).is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::workbench::grep::compile;

    #[test]
    fn a_pattern_matches_what_it_matches_in_go() {
        for (pattern, text, expected) in [
            (r"\<ls_row\>", "ls_row <ls_row>", "<ls_row>"),
            (r"lo_a-\>run", "lo_a->run( )", "lo_a->run"),
            (r"[\<\>]+", "a <> b", "<>"),
            (r"\Qa.b( \)\E+", r"axb( \) a.b( \))", r"a.b( \))"),
            (r"\Q[*", "a[*]", "[*"),
            (r"\\Q.", r"\Qx", r"\Qx"),
            ("{ sy-uname }", "|{ sy-uname }|", "{ sy-uname }"),
            (r"\|{ \w+ }", "|{ n }|", "|{ n }"),
            ("a{ 2 }", "aa a{ 2 }", "a{ 2 }"),
            ("a{,2}", "aa a{,2}", "a{,2}"),
            ("a{02}", "aa a{02}", "a{02}"),
            ("a{2}b{1,}c{0,1}", "aaabbcc", "aabbc"),
            (r"\b{end}", "a{end}", "{end}"),
            ("tab[[]", "tab[ 1 ]", "tab["),
            ("[][]+", "tab[]", "[]"),
            ("[^]]+", "]ab]", "ab"),
            ("[a&&b]+", "a&&b", "a&&b"),
            ("[a~~b]+", "a~b", "a~b"),
            ("[+--]+", "a+,-.", "+,-"),
            (r"[\w-.]+", " sy-a.b ", "sy-a.b"),
            ("[a-c-e]+", "db-ed", "b-e"),
            ("[a-]+", "ba-b", "a-"),
            ("[[:upper:]_[:digit:]]+", "aB_1c", "B_1"),
            (r"[\x41-\x{43}]+", "ABCD", "ABC"),
            (r"\101\040\_\ ", "A _ ", "A _ "),
            (r"\p{^Greek}\P{^Greek}\pL\p{Lu}", "ααaβcD", "aβcD"),
            (r"(?i)(?P<word>\Qif\E)", "IF", "IF"),
        ] {
            let found = compile(pattern, false).unwrap_or_else(|error| panic!("{pattern}: {error}")).find(text);
            assert_eq!(found.map(|found| found.as_str()), Some(expected), "{pattern}");
        }
    }

    #[test]
    fn what_go_refuses_is_refused() {
        for pattern in [r"(a)\1", r"a\", "[a", "[]", "[a-", "[z-a]", "a{2,1}", "{2}", r"\E", "(?=a)", r"\p{^"] {
            assert!(compile(pattern, false).is_err(), "{pattern}");
        }
    }

    #[test]
    fn an_umlaut_is_part_of_its_word() {
        assert!(!compile(r"\bGr\b", false).unwrap().is_match("Größe"));
    }

    #[test]
    fn text_that_was_escaped_for_a_literal_search_finds_itself() {
        let text: String = (' '..='~').chain("ä€\t".chars()).collect();
        assert_eq!(compile(&regex::escape(&text), false).unwrap().find(&text).unwrap().as_str(), text);
    }
}
