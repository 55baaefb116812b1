//! Reads the definition of a table, a structure or an append.

use super::datatype::Datatype;
use super::problem::Problem;
use super::reference::{Reference, Role};
use super::tokens::{Dialect, Token, TokenClass, tokenize, without_annotations};

/// The longest that a field can be.
const MAX_LENGTH: usize = 32_000;
const MAX_DECIMALS: usize = 34;

pub struct Definition {
    pub name: String,
    pub is_table: bool,
    /// What an append extends. Empty for any other.
    pub base: String,
    /// Each with whether it is part of the key.
    pub members: Vec<(bool, Member)>,
    /// One for each member.
    pub details: Vec<Detail>,
    pub references: Vec<Reference>,
}

/// What ABAP sees of a member, and the database does not.
#[derive(Default)]
pub struct Detail {
    pub is_reference: bool,
    /// The name under which an include's fields can be used as one.
    pub group: String,
}

pub enum Member {
    BuiltIn(String, Datatype),
    /// A field and the name of its type.
    Typed(String, String),
    /// A structure, and the suffix that its fields get.
    Include(String, String),
}

pub fn parse(source: &str) -> Result<Definition, Problem> {
    let tokens = without_annotations(tokenize(source, Dialect::Cds)?);
    let mut head = Reader { rest: &tokens, references: Vec::new(), detail: Detail::default() };
    let expected = "Expected: define table name { … }, define structure name { … } or extend type a with b { … }";
    let (name, is_table, base) = head.header().ok_or_else(|| Problem::at_start(expected))?;
    let body = head.rest.split_last().filter(|(close, _)| close.is("}")).ok_or_else(|| Problem::at_start(expected))?.1;
    let (mut members, mut references) = (Vec::new(), Vec::from_iter(Role::Table.of(&base)));
    let mut details = Vec::new();
    for line in body.split_inclusive(|token| token.is(";")) {
        let mut reader = Reader { rest: line, references, detail: Detail::default() };
        let expected = "Expected: [key] name : type [not null];";
        let problem = || line.first().map_or_else(|| Problem::at_start(expected), |first| first.problem(expected));
        if let Some(member) = reader.line().ok_or_else(problem)? {
            members.push(member);
            details.push(reader.detail);
        }
        references = reader.references;
    }
    Ok(Definition { name, is_table, base, members, details, references })
}

/// Also of a CDS source.
pub fn label(source: &str) -> Option<String> {
    annotation(source, &["LABEL"])
}

/// Such as `#NOT_EXTENSIBLE`.
pub fn enhancement_category(source: &str) -> Option<String> {
    annotation(source, &["ENHANCEMENT", ".", "CATEGORY"])
}

/// The value of the first annotation whose name ends like this.
fn annotation(source: &str, name: &[&str]) -> Option<String> {
    let tokens = tokenize(source, Dialect::Cds).ok()?;
    let is_named = |run: &&[Token]| run.iter().zip(name.iter().chain([&":"])).all(|(token, word)| token.is(word));
    Some(tokens.windows(name.len() + 2).find(is_named)?.last()?.text.clone())
}

/// Its methods give `None` where the text breaks the grammar.
struct Reader<'a> {
    rest: &'a [Token],
    references: Vec<Reference>,
    detail: Detail,
}

impl<'a> Reader<'a> {
    /// Passes these words if they come next.
    fn skip(&mut self, words: &[&str]) -> bool {
        let found = self.rest.len() >= words.len() && self.rest.iter().zip(words).all(|(token, word)| token.is(word));
        self.rest = &self.rest[if found { words.len() } else { 0 }..];
        found
    }

    /// Passes a keyword, unless it is the name of a field.
    fn keyword(&mut self, word: &str) -> bool {
        !self.rest.get(1).is_some_and(|next| next.is(":")) && self.skip(&[word])
    }

    fn need(&mut self, word: &str) -> Option<()> {
        self.skip(&[word]).then_some(())
    }

    fn token(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }

    /// One with unusual characters stands in double quotes.
    fn name(&mut self) -> Option<String> {
        if !self.skip(&["\""]) {
            return self.token().filter(|token| token.class == TokenClass::Word).map(|token| token.text.clone());
        }
        let mut name = String::new();
        while !self.skip(&["\""]) {
            name += &self.token()?.text;
        }
        Some(name)
    }

    fn target(&mut self, role: Role) -> Option<String> {
        let name = self.name()?;
        self.references.extend(role.of(&name));
        Some(name)
    }

    /// The name, whether it is a table's, and the base.
    fn header(&mut self) -> Option<(String, bool, String)> {
        let is_table = self.skip(&["DEFINE", "TABLE"]);
        let mut base = String::new();
        if !is_table && !self.skip(&["DEFINE", "STRUCTURE"]) && !self.skip(&["DEFINE", "TYPE"]) {
            self.need("EXTEND").and(self.need("TYPE"))?;
            base = self.name()?;
            self.need("WITH")?;
        }
        let name = self.name()?;
        self.need("{").map(|()| (name, is_table, base))
    }

    /// A line that only extends a field adds no member.
    fn line(&mut self) -> Option<Option<(bool, Member)>> {
        if self.keyword("EXTEND") {
            self.name().and(self.need(":"))?;
            return self.clauses(true).map(|()| None);
        }
        let key = self.keyword("KEY");
        let member = self.member()?;
        self.clauses(matches!(member, Member::Include(..))).map(|()| Some((key, member)))
    }

    fn member(&mut self) -> Option<Member> {
        if self.keyword("INCLUDE") {
            return self.include();
        }
        let name = self.name()?;
        self.need(":")?;
        if self.skip(&["INCLUDE"]) {
            self.detail.group = name;
            return self.include();
        }
        self.detail.is_reference = self.skip(&["REFERENCE", "TO"]);
        let role = if self.detail.is_reference { Role::ReferencedType } else { Role::Type };
        if self.skip(&["ABAP", "."]) {
            return Some(Member::BuiltIn(name, self.built_in()?));
        }
        self.skip(&["BOXED"]);
        Some(Member::Typed(name, self.target(role)?))
    }

    fn include(&mut self) -> Option<Member> {
        let (name, mut suffix) = (self.target(Role::Table)?, String::new());
        if self.skip(&["WITH", "SUFFIX"]) {
            let first = self.token().filter(|token| token.class != TokenClass::Symbol)?;
            suffix.clone_from(&first.text);
            // A suffix that starts with a digit is two tokens.
            let follows = |next: &&Token| (next.line, next.column) == (first.line, first.column + first.text.len());
            if self.rest.first().filter(follows).is_some_and(|next| next.class == TokenClass::Word) {
                suffix += &self.token()?.text;
            }
        }
        Some(Member::Include(name, suffix))
    }

    fn built_in(&mut self) -> Option<Datatype> {
        let (name, mut length, mut decimals) = (self.name().filter(|name| Datatype::exists(name))?, 0, 0);
        if self.skip(&["("]) {
            length = self.number(MAX_LENGTH)?;
            if self.skip(&[","]) {
                decimals = self.number(MAX_DECIMALS)?;
            }
            self.need(")")?;
        }
        Some(Datatype::new(&name, length, decimals))
    }

    fn number(&mut self, most: usize) -> Option<usize> {
        self.token()?.text.parse().ok().filter(|number| *number <= most)
    }

    /// All that follows a type, up to the semicolon.
    fn clauses(&mut self, may_extend: bool) -> Option<()> {
        const PLAIN: [&[&str]; 4] =
            [&["NOT", "NULL"], &["BOXED"], &["REMOVE", "FOREIGN", "KEY"], &["REMOVE", "VALUE", "HELP"]];
        while !self.skip(&[";"]) {
            if self.skip(&["WITH", "FOREIGN", "KEY"]) {
                if self.skip(&["["]) {
                    while !self.token()?.is("]") {}
                }
                self.target(Role::CheckTable).and_then(|_| self.conditions())?;
            } else if self.skip(&["WITH", "VALUE", "HELP"]) {
                self.name().and_then(|_| self.conditions())?;
            } else if may_extend && self.skip(&["EXTEND"]) {
                self.name().and(self.need(":"))?;
            } else if !PLAIN.iter().any(|words| self.skip(words)) {
                return None;
            }
        }
        Some(())
    }

    fn conditions(&mut self) -> Option<()> {
        let mut more = self.skip(&["WHERE"]);
        while more {
            self.name().and(self.need("="))?;
            self.token()?;
            while self.skip(&["."]) || self.skip(&["-"]) {
                self.name()?;
            }
            more = self.skip(&["AND"]);
        }
        Some(())
    }
}
