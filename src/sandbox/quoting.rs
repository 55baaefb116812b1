//! Names, texts and patterns as SQLite reads them.

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn string_literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// An SQLite GLOB pattern, which unlike its LIKE respects case and can use an index.
pub fn glob(pattern: &str, any: char, one: char, escape: Option<char>) -> String {
    let mut glob = String::new();
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        let escaped = if Some(c) == escape { chars.next() } else { None };
        match escaped.unwrap_or(c) {
            c if c == any && escaped.is_none() => glob.push('*'),
            c if c == one && escaped.is_none() => glob.push('?'),
            c @ ('*' | '?' | '[') => glob.extend(['[', c, ']']),
            c => glob.push(c),
        }
    }
    glob
}
