//! Tokens of ABAP SQL and of the CDS languages.

use super::problem::Problem;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    AbapSql,
    Cds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenClass {
    Word,
    Number,
    Text,
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub class: TokenClass,
    /// A word in upper case, or a literal's value.
    pub text: String,
    pub line: usize,
    pub column: usize,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.class != TokenClass::Text && self.text == text
    }

    pub fn problem(&self, text: impl Into<String>) -> Problem {
        Problem { line: self.line, column: self.column, text: text.into() }
    }

    /// A word or symbol at the same place.
    pub fn replaced(&self, text: &str) -> Self {
        let class = if text.starts_with(char::is_alphabetic) { TokenClass::Word } else { TokenClass::Symbol };
        Self { class, text: text.to_owned(), ..*self }
    }
}

pub fn tokenize(source: &str, dialect: Dialect) -> Result<Vec<Token>, Problem> {
    let mut tokens = Vec::new();
    let (mut rest, mut line, mut column) = (source, 1, 0);
    while let Some(first) = rest.chars().next() {
        let unclosed = |what| Problem { line, column, text: format!("The {what} is not closed") };
        let until = |end: fn(char) -> bool| rest.find(end).unwrap_or(rest.len());
        let line_comment = match dialect {
            Dialect::AbapSql => first == '"' || (first == '*' && column == 0),
            Dialect::Cds => rest.starts_with("//") || rest.starts_with("--"),
        };
        let (class, length) = match first {
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if line_comment => (None, until(|c| c == '\n')),
            '/' if dialect == Dialect::Cds && rest.starts_with("/*") => {
                (None, rest[2..].find("*/").ok_or_else(|| unclosed("comment"))? + 4)
            }
            '\'' | '`' => {
                (Some(TokenClass::Text), literal_length(rest, first, dialect).ok_or_else(|| unclosed("literal"))?)
            }
            '0'..='9' => (Some(TokenClass::Number), until(|c| !c.is_ascii_digit())),
            '/' if !rest[1..].starts_with(char::is_alphabetic) => (Some(TokenClass::Symbol), 1),
            _ if is_name_char(first) => (Some(TokenClass::Word), until(|c| !is_name_char(c))),
            _ if ["<=", ">=", "<>", "&&"].iter().any(|pair| rest.starts_with(pair)) => (Some(TokenClass::Symbol), 2),
            _ => (Some(TokenClass::Symbol), first.len_utf8()),
        };
        let (text, after) = rest.split_at(length);
        if let Some(class) = class {
            let text = match class {
                TokenClass::Text => text[1..length - 1].replace(&format!("{first}{first}"), &first.to_string()),
                _ => text.to_uppercase(),
            };
            tokens.push(Token { class, text, line, column });
        }
        for c in text.chars() {
            (line, column) = if c == '\n' { (line + 1, 0) } else { (line, column + 1) };
        }
        rest = after;
    }
    Ok(tokens)
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || "_/$#".contains(c)
}

fn literal_length(text: &str, quote: char, dialect: Dialect) -> Option<usize> {
    let mut chars = text.char_indices().skip(1).take_while(|&(_, c)| c != '\n').peekable();
    loop {
        match chars.next()? {
            (_, '\\') if dialect == Dialect::Cds => drop(chars.next_if(|&(_, c)| c == quote || c == '\\')),
            (at, c) if c == quote && chars.next_if(|&(_, next)| next == quote).is_none() => return Some(at + 1),
            _ => {}
        }
    }
}

/// How a token changes the depth of brackets.
pub fn nesting(token: &Token) -> isize {
    let any = |brackets: [&str; 3]| isize::from(brackets.iter().any(|bracket| token.is(bracket)));
    any(["(", "[", "{"]) - any([")", "]", "}"])
}

/// The index of the first token outside all brackets that is wanted, up to the bracket that closes them all.
pub fn find_outside_brackets(tokens: &[Token], wanted: impl Fn(&Token) -> bool) -> Option<usize> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        if depth == 0 && wanted(token) {
            return Some(at);
        }
        depth += nesting(token);
        if depth < 0 {
            break;
        }
    }
    None
}

/// CDS tokens without the annotations: `@name.name`, then maybe `: value`.
pub fn without_annotations(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        if !token.is("@") {
            kept.push(token);
            continue;
        }
        tokens.next_if(|token| token.is("<"));
        while tokens.next().is_some() && tokens.next_if(|token| token.is(".")).is_some() {}
        let mut depth = 0;
        let mut more = tokens.next_if(|token| token.is(":")).is_some();
        while more && let Some(value) = tokens.next() {
            depth += nesting(&value);
            let continued = tokens.peek().is_some_and(|next| next.is("."));
            more = depth > 0 || continued || ["-", "#", "."].iter().any(|prefix| value.is(prefix));
        }
    }
    kept
}
