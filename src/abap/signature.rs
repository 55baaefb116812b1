//! A function module's signature. ADT has it in the FUNCTION statement, so a careless write would remove it.

use std::ops::Range;

use super::lexer::{Token, TokenKind, lex};
use crate::error::{Error, Result};

/// Follows the type that ADT shows for a parameter without one.
const UNTYPED: &str = "##ADT_PARAMETER_UNTYPED";
const TYPINGS: [&str; 3] = ["TYPE", "LIKE", "STRUCTURE"];
const TABLE_KINDS: [&str; 5] = ["ANY", "INDEX", "STANDARD", "SORTED", "HASHED"];

/// In ADT's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Importing,
    Exporting,
    Changing,
    Tables,
    Exceptions,
    Raising,
}

impl Section {
    pub const ALL: [Self; 6] =
        [Self::Importing, Self::Exporting, Self::Changing, Self::Tables, Self::Exceptions, Self::Raising];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Importing => "IMPORTING",
            Self::Exporting => "EXPORTING",
            Self::Changing => "CHANGING",
            Self::Tables => "TABLES",
            Self::Exceptions => "EXCEPTIONS",
            Self::Raising => "RAISING",
        }
    }

    fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.keyword() == word)
    }

    pub fn holds_exceptions(self) -> bool {
        matches!(self, Self::Exceptions | Self::Raising)
    }

    /// Whether a parameter is passed either by value or by reference.
    pub fn has_passing(self) -> bool {
        matches!(self, Self::Importing | Self::Exporting | Self::Changing)
    }

    /// What ADT shows for a parameter without a type.
    fn generic_type(self) -> &'static str {
        if self == Self::Tables { "STANDARD TABLE" } else { "any" }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typing {
    Untyped,
    /// All that follows the keyword, as in `REF TO ZCL_A`.
    Type(String),
    /// Also written `STRUCTURE`.
    Like(String),
}

/// A parameter or an exception. From a [`Header`], all but literals is upper case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub section: Section,
    pub name: String,
    pub is_by_value: bool,
    pub is_resumable: bool,
    pub typing: Typing,
    pub default: Option<String>,
    /// True with a default, too.
    pub is_optional: bool,
}

impl Parameter {
    /// `DEFAULT …` or `OPTIONAL` after a blank, or nothing.
    pub fn optionality(&self) -> String {
        match &self.default {
            Some(value) => format!(" DEFAULT {value}"),
            None if self.is_optional => " OPTIONAL".into(),
            None => String::new(),
        }
    }

    /// As ADT spells it.
    fn declaration(&self) -> String {
        let name = &self.name;
        let is_keyword = is_one_of(name, &Section::ALL.map(Section::keyword))
            || is_one_of(name, &["TYPE", "LIKE", "STRUCTURE", "DEFAULT", "OPTIONAL", "TABLE"]);
        let name = match self {
            Self { is_by_value: true, .. } => format!("VALUE({name})"),
            Self { is_resumable: true, .. } => format!("RESUMABLE({name})"),
            _ if is_keyword => format!("!{name}"),
            _ => name.clone(),
        };
        let (keyword, type_name, pragma) = match &self.typing {
            _ if self.section.holds_exceptions() => return name,
            Typing::Untyped => ("TYPE", self.section.generic_type(), format!(" {UNTYPED}")),
            Typing::Type(type_name) => ("TYPE", type_name.as_str(), String::new()),
            Typing::Like(field) => ("LIKE", field.as_str(), String::new()),
        };
        format!("{name} {keyword} {type_name}{}{pragma}", self.optionality())
    }
}

/// The FUNCTION statement of a source. Comments may stand above it.
pub struct Header {
    /// From `FUNCTION` to the period, inclusive.
    pub statement: Range<usize>,
    pub name: Range<usize>,
    /// From the first section's keyword to the period, exclusive. Empty without a signature.
    pub declarations: Range<usize>,
    /// Where the line below the statement starts.
    pub below: usize,
}

impl Header {
    pub fn of(source: &str) -> Option<Self> {
        let tokens = lex(source).tokens;
        let period = tokens.iter().position(|token| token.kind == TokenKind::Period)?;
        let [keyword, name, rest @ ..] = &tokens[..=period] else { return None };
        let (first, end) = (rest.first().filter(|_| keyword.is("FUNCTION"))?, tokens[period].range());
        Some(Self {
            statement: keyword.start..end.end,
            name: name.range(),
            declarations: first.start..end.start,
            below: source[end.end..].find('\n').map_or(source.len(), |index| end.end + index + 1),
        })
    }

    /// `None` if the statement is no signature that vsp can read.
    pub fn parameters(&self, source: &str) -> Option<Vec<Parameter>> {
        parse(&source[self.declarations.clone()], str::to_uppercase)
    }
}

/// Whether a pragma or comment in the statement is ADT's own, and so says nothing of the author's.
pub fn is_generated(token: &Token) -> bool {
    match token.kind {
        TokenKind::Pragma => token.text.eq_ignore_ascii_case(UNTYPED),
        TokenKind::Comment => token.text.contains("You can use the template 'functionModuleParameter'"),
        _ => false,
    }
}

/// The text to save in place of `old`. Without a signature of its own, it keeps the one in `old`.
pub fn complete(old: &str, new: &str) -> Result<String> {
    let header = Header::of(new).ok_or_else(|| {
        Error::invalid("the source does not start with FUNCTION, so it would replace the module's signature")
            .hint("Give the whole module, from FUNCTION to ENDFUNCTION, or change the body with EditSource.")
    })?;
    let (comment, body) = split_comment(&new[header.below..]);
    if !header.declarations.is_empty() {
        return Ok(format!("{}{body}", &new[..header.below]));
    }
    if !comment.is_empty() {
        let (head, period) = new[..header.below].split_at(header.declarations.end);
        let declarations = spelt_out(comment)?;
        let head = if declarations.is_empty() { head } else { head.trim_end() };
        return Ok(format!("{head}{declarations}{period}{body}"));
    }
    Ok(match Header::of(old).filter(|old| !old.declarations.is_empty()) {
        Some(kept) => [&new[..header.statement.start], &old[kept.statement], &new[header.statement.end..]].concat(),
        None => new.into(),
    })
}

/// Splits the lines below the FUNCTION statement into the signature's comment, which may be empty, and the body.
///
/// SAP GUI and abapGit put it between two rules, which ADT refuses. What follows the second is the author's.
pub fn split_comment(below: &str) -> (&str, &str) {
    let is_rule = |line: &str| line.starts_with("*\"--");
    let mut end = 0;
    for line in below.split_inclusive('\n').take_while(|line| is_rule(below) && line.starts_with("*\"")) {
        let is_last = end > 0 && is_rule(line);
        end += line.len();
        if is_last {
            return below.split_at(end);
        }
    }
    ("", below)
}

/// The signature's comment as lines of the statement.
fn spelt_out(comment: &str) -> Result<String> {
    // The rules and titles have no blank after the comment's mark.
    let lines: Vec<_> = comment.lines().filter_map(|line| line.strip_prefix("*\" ")).collect();
    let parameters = parse(&lines.join("\n"), str::to_owned).ok_or_else(|| {
        Error::invalid("the comment below FUNCTION cannot be read as the module's signature")
            .hint("Correct it, or write the signature in the FUNCTION statement. Remarks go below its second rule.")
    })?;
    let mut text = String::new();
    for section in parameters.chunk_by(|a, b| a.section == b.section) {
        text += &format!("\n  {}", section[0].section.keyword());
        text.extend(section.iter().map(|parameter| format!("\n    {}", parameter.declaration())));
    }
    Ok(text)
}

/// Reads the spelling of ADT and that of the comment, wherever their lines break. The sections come in ADT's order.
fn parse(declarations: &str, spell: fn(&str) -> String) -> Option<Vec<Parameter>> {
    let mut words = Words::of(declarations, spell)?;
    let (mut parameters, mut section) = (Vec::new(), None);
    while !words.reversed.is_empty() {
        match words.keyword(&Section::ALL.map(Section::keyword)) {
            Some(keyword) => section = Section::named(keyword),
            None => parameters.push(words.parameter(section?)?),
        }
    }
    parameters.sort_by_key(|parameter| parameter.section);
    Some(parameters)
}

fn is_one_of(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Tokens with no blank between them, such as `VALUE(A)` or `ZCL_A=>TY`.
struct Word {
    text: String,
    starts_line: bool,
}

struct Words {
    reversed: Vec<Word>,
}

impl Words {
    fn of(declarations: &str, spell: fn(&str) -> String) -> Option<Self> {
        let mut lexed = lex(declarations);
        if !lexed.unterminated.is_empty() {
            return None;
        }
        lexed.tokens.extend(lexed.trivia.iter().filter(|token| token.kind == TokenKind::Pragma && is_generated(token)));
        lexed.tokens.sort_by_key(|token| token.start);
        let (mut words, mut before) = (Vec::<Word>::new(), None::<&Token>);
        for token in &lexed.tokens {
            let text = match token.kind {
                TokenKind::Literal => token.text.into(),
                TokenKind::Word | TokenKind::Symbol | TokenKind::Pragma => spell(token.text),
                _ => return None,
            };
            let is_joined = before.is_some_and(|before| before.range().end == token.start || before.is("("));
            match words.last_mut().filter(|_| is_joined || token.is(")")) {
                Some(word) => word.text += &text,
                None => words.push(Word { text, starts_line: before.is_none_or(|before| before.line < token.line) }),
            }
            before = Some(token);
        }
        words.reverse();
        Some(Self { reversed: words })
    }

    fn take(&mut self) -> Option<String> {
        self.reversed.pop().map(|word| word.text)
    }

    /// Takes the next word if it is one of these, and not a parameter of that name.
    fn keyword(&mut self, keywords: &[&'static str]) -> Option<&'static str> {
        let is_name = matches!(&self.reversed[..], [.., after, next]
            if next.starts_line && !after.starts_line && is_one_of(&after.text, &TYPINGS));
        let next = self.reversed.last().filter(|_| !is_name)?;
        let keyword = keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(&next.text))?;
        self.reversed.pop().map(|_| *keyword)
    }

    fn parameter(&mut self, section: Section) -> Option<Parameter> {
        let word = self.take()?;
        let (addition, name) = word.strip_suffix(')').and_then(|word| word.split_once('(')).unwrap_or(("", &word));
        let (addition, name) = (addition.to_ascii_uppercase(), name.trim_start_matches('!'));
        let is_allowed = match addition.as_str() {
            "VALUE" | "REFERENCE" => section.has_passing(),
            "RESUMABLE" => section == Section::Raising,
            other => other.is_empty(),
        };
        if !is_allowed || name.is_empty() || name.contains(['(', ')', '\'', '`', '#']) {
            return None;
        }
        let mut parameter = Parameter {
            section,
            name: name.into(),
            is_by_value: addition == "VALUE",
            is_resumable: addition == "RESUMABLE",
            typing: Typing::Untyped,
            default: None,
            is_optional: false,
        };
        if section.holds_exceptions() {
            return Some(parameter);
        }
        while let Some(keyword) = self.keyword(&["TYPE", "LIKE", "STRUCTURE", "DEFAULT", "OPTIONAL", UNTYPED]) {
            match keyword {
                "TYPE" => parameter.typing = Typing::Type(self.type_name()?),
                // Old modules say `LIKE T STRUCTURE T`.
                "LIKE" | "STRUCTURE" => parameter.typing = Typing::Like(self.type_name()?),
                "DEFAULT" => (parameter.default, parameter.is_optional) = (Some(self.take()?), true),
                "OPTIONAL" => parameter.is_optional = true,
                _ if matches!(&parameter.typing, Typing::Type(name) if is_one_of(name, &[section.generic_type()])) => {
                    parameter.typing = Typing::Untyped;
                }
                _ => {}
            }
        }
        Some(parameter)
    }

    fn type_name(&mut self) -> Option<String> {
        let mut name = self.take()?;
        if is_one_of(&name, &TABLE_KINDS) && self.keyword(&["TABLE"]).is_some() {
            name += " TABLE";
        }
        if is_one_of(name.rsplit(' ').next()?, &["REF", "LINE", "TABLE", "RANGE"])
            && let Some(preposition) = self.keyword(&["TO", "OF"])
        {
            name += &format!(" {preposition} {}", self.take()?);
        }
        Some(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "FUNCTION z_a\n  IMPORTING\n    a TYPE i.\n  EXIT.\nENDFUNCTION.";

    #[test]
    fn a_signature_survives_or_the_write_is_refused() {
        assert!(complete(OLD, "  RETURN.").is_err());
        assert_eq!(complete(OLD, "FUNCTION z_a.\n  RETURN.\nENDFUNCTION.").unwrap(), OLD.replace("EXIT", "RETURN"));
        let other = OLD.replace("a TYPE i", "b TYPE c");
        assert_eq!(complete(OLD, &other).unwrap(), other);
    }

    #[test]
    fn the_comment_above_function_is_the_new_texts() {
        let saved = complete(&format!("* old\n{OLD}"), "* new\nFUNCTION z_a.\n  EXIT.\nENDFUNCTION.").unwrap();
        assert_eq!(saved, format!("* new\n{OLD}"));
    }

    #[test]
    fn each_parameter_is_sent_in_adts_spelling() {
        for (comment, spelt) in [
            ("IMPORTING|VALUE(A)", "VALUE(A) TYPE any ##ADT_PARAMETER_UNTYPED"),
            ("CHANGING|REFERENCE(A) DEFAULT|'*. \"'", "A TYPE any DEFAULT '*. \"' ##ADT_PARAMETER_UNTYPED"),
            ("TABLES|T OPTIONAL", "T TYPE STANDARD TABLE OPTIONAL ##ADT_PARAMETER_UNTYPED"),
            ("IMPORTING|REFERENCE(TYPE) TYPE REF TO|ZIF_A|OPTIONAL", "!TYPE TYPE REF TO ZIF_A OPTIONAL"),
            ("IMPORTING|value(A) like  T000 STRUCTURE  T000", "VALUE(A) LIKE T000"),
            ("TABLES|A TYPE  ANY|TABLE STRUCTURE  T000", "A TYPE ANY\n    !TABLE LIKE T000"),
            ("RAISING|RESUMABLE(ZCX_A)|ZCX_B", "RESUMABLE(ZCX_A)\n    ZCX_B"),
        ] {
            let (section, _) = comment.split_once('|').unwrap();
            let lines = format!("*\"  {}", comment.replace('|', "\n*\"     "));
            assert_eq!(spelt_out(&lines).unwrap(), format!("\n  {section}\n    {spelt}"));
        }
        for broken in ["a remark", "IMPORTING A TYPE", "IMPORTING A DEFAULT 'x", "IMPORTING A. EXIT", "TABLES VALUE(T)"]
        {
            assert!(spelt_out(&format!("*\"  {broken}")).is_err(), "{broken}");
        }
    }

    #[test]
    fn a_lone_rule_is_the_authors_comment() {
        let text = OLD.replace("  EXIT.", "*\"---\n*\" mine\n  EXIT.");
        assert_eq!(complete(OLD, &text).unwrap(), text);
    }

    #[test]
    fn a_commented_signature_is_spelt_out() {
        let file = "FUNCTION z_a.\n*\"---\n*\"*\"Local Interface:\n*\"  IMPORTING\n\
                    *\"     REFERENCE(A) TYPE  C DEFAULT 'x  y'\n*\"  TABLES\n*\"      T STRUCTURE  T000\n\
                    *\"---\nENDFUNCTION.";
        let spelt = "FUNCTION z_a\n  IMPORTING\n    A TYPE C DEFAULT 'x  y'\n  TABLES\n    T LIKE T000.\nENDFUNCTION.";
        assert_eq!(complete(OLD, file).unwrap(), spelt);
        let bare = "FUNCTION z_a.\n*\"---\n*\"*\"Local Interface:\n*\"---\nENDFUNCTION.";
        assert_eq!(complete(OLD, bare).unwrap(), "FUNCTION z_a.\nENDFUNCTION.");
        let remarked = bare.replace("ENDFUNCTION", "*\" a remark\nENDFUNCTION");
        assert_eq!(complete(OLD, &remarked).unwrap(), "FUNCTION z_a.\n*\" a remark\nENDFUNCTION.");
    }
}
