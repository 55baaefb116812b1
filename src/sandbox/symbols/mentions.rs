//! The names in an ABAP source, each with its meaning.

use std::rc::Rc;

use super::declarations::{Declaration, Sort};
use super::lookup::WITH_FIELDS;
use super::meaning::{Meaning, Mention, Site, Symbol, Target, Type};
use super::repository::Unit;
use super::resolver::Resolver;
use super::roles::{Role, role};
use super::words::{Position, Words};
use crate::abap::kind::Kind;
use crate::abap::lexer::TokenKind;
use crate::sandbox::state::MAIN;

/// The names in a word, each with its offset: `A~B-C` holds three.
fn names(words: Words<'_>, at: usize) -> Vec<(usize, &str)> {
    if !words.is_of(at, TokenKind::Word) {
        return Vec::from_iter(words.literal(at).filter(|_| words.before(at, 1) == "FUNCTION").map(|name| (1, name)));
    }
    let parts = words.text(at).split(['~', '-']);
    let placed = parts.scan(0, |offset, name| {
        let start = *offset;
        *offset += name.chars().count() + 1;
        Some((start, name))
    });
    placed.collect()
}

impl Resolver<'_> {
    pub(super) fn mentions_of(&self, unit: &Rc<Unit>, name: &str) -> Vec<Mention> {
        let statements = unit.parsed.statements_with(name).into_iter();
        statements.flat_map(|number| self.mentions(&Site::new(unit, number), name, |it, _| it == name)).collect()
    }

    pub(super) fn mention_at(&self, unit: &Rc<Unit>, (line, column): Position) -> Option<Mention> {
        let covers = |name: &str, at: Position| at.0 == line && (at.1..at.1 + name.chars().count()).contains(&column);
        unit.parsed.statements_in(line).find_map(|number| self.mentions(&Site::new(unit, number), "", covers).pop())
    }

    /// Only words that hold `text` are looked at.
    fn mentions(&self, site: &Site, text: &str, wanted: impl Fn(&str, Position) -> bool) -> Vec<Mention> {
        let (words, mut found) = (site.words(), Vec::new());
        for at in (0..words.count()).filter(|&at| words.text(at).len() >= text.len() && words.text(at).contains(text)) {
            let (line, column) = words.position(at);
            for (part, (offset, name)) in names(words, at).into_iter().enumerate() {
                let position = (line, column + offset);
                if wanted(name, position) {
                    let meaning = self.wherever_called(site, |site| self.part_meaning(site, at, part));
                    found.push(Mention {
                        position,
                        length: name.chars().count(),
                        meaning,
                        place: Some((site.clone(), at)),
                    });
                }
            }
        }
        found
    }

    /// A name in a macro means what it means in each place that calls the macro, if they agree.
    pub(super) fn wherever_called(&self, site: &Site, meaning: impl Fn(&Site) -> Meaning) -> Meaning {
        let name = &site.scope().macro_name;
        if name.is_empty() {
            return meaning(site);
        }
        let program = self.repository.program(&site.unit.object);
        let statements = |unit: &Rc<Unit>| -> Vec<_> {
            unit.parsed.statements_with(name).into_iter().map(|number| Site::new(unit, number)).collect()
        };
        let callers = program.units.iter().flat_map(statements).filter(|caller| caller.words().text(0) == name);
        let mut meanings = callers.map(|caller| meaning(&Site { caller: Some(caller.into()), ..site.clone() }));
        let first = meanings.next().unwrap_or_else(|| meaning(site));
        let agrees = |other: Meaning| match (&first, &other) {
            (Meaning::Known(one), Meaning::Known(other)) | (Meaning::Perhaps(one), Meaning::Perhaps(other)) => {
                one.is(other)
            }
            _ => std::mem::discriminant(&first) == std::mem::discriminant(&other),
        };
        if meanings.all(agrees) { first } else { Meaning::Anything }
    }

    fn part_meaning(&self, site: &Site, at: usize, part: usize) -> Meaning {
        let words = site.words();
        let parts: Vec<_> = names(words, at).into_iter().map(|(_, name)| name).collect();
        let prefixes = words.text(at).split('-').next().unwrap_or_default().matches('~').count();
        match (role(words, at), parts.get(part)) {
            (Role::Keyword, _) if part > 0 => Meaning::NOTHING,
            (Role::Column, Some(name)) if part < prefixes => {
                let is_alias = (0..words.count()).any(|it| words.text(it) == "AS" && words.text(it + 1) == *name);
                Meaning::object(self.repository.object(name, &WITH_FIELDS).filter(|_| !is_alias))
            }
            (_, Some(name)) if part < prefixes => self.type_named(site, at, name),
            _ => {
                let components = parts.iter().take(part + 1).skip(prefixes + 1);
                components.fold(self.meaning(site, at), |owner, name| self.component(self.type_of(&owner), name))
            }
        }
    }

    /// Of a word without the components that hyphens add to it.
    pub(super) fn meaning(&self, site: &Site, at: usize) -> Meaning {
        self.nested(|| self.unguarded_meaning(site, at)).unwrap_or(Meaning::Anything)
    }

    fn unguarded_meaning(&self, site: &Site, at: usize) -> Meaning {
        let words = site.words();
        let name = words.literal(at).or(words.text(at).split('-').next()).unwrap_or_default();
        let position = words.position(at);
        let is_here = |it: &Declaration| {
            !matches!(it.sort, Sort::Implementation | Sort::Included)
                && (it.position == position || it.repeated == Some(position))
        };
        if let Some(own) = Symbol::find(&site.unit, name, is_here) {
            return Meaning::declared(own);
        }
        if let Some(argument) = self.argument_type(site, name) {
            return Meaning::Other(argument);
        }
        let object = |kinds: &[Kind]| Meaning::object(self.repository.object(name, kinds));
        match (role(words, at), name.rsplit_once('~')) {
            (Role::Keyword, _) => Meaning::NOTHING,
            (Role::Column, _) | (Role::Table, Some(_)) => Meaning::Other(Type::Plain),
            (Role::FunctionModule, _) => object(&[Kind::FunctionModule]),
            (_, Some((interfaces, name))) => {
                let interface = interfaces.rsplit('~').next().unwrap_or_default();
                self.member(self.type_of(&self.type_named(site, at, interface)), name)
            }
            // The class of `(name)=>method` is known only when the program runs.
            (Role::Member(owner), _) if words.text(owner) == ")" && words.before(at, 1) == "=>" => Meaning::NOTHING,
            (Role::Member(owner), _) => self.member(self.operand_type(site, owner), name),
            (Role::Component(Some(owner)), _) => self.component(self.operand_type(site, owner), name),
            (Role::Component(None), _) => Meaning::SomePart,
            (Role::Label(bracket), _) => self.label(site, bracket, name),
            (Role::Type, _) => self.type_named(site, at, name),
            (Role::Method, _) => self.method_named(site, name),
            (Role::Data, _) => self.data_named(site, at, name),
            (Role::KeywordOrData, _) => match self.data_named(site, at, name) {
                Meaning::Known(target) => Meaning::Perhaps(target),
                other => other,
            },
            (Role::MacroArgument, _) => match self.data_named(site, at, name) {
                found if found.symbol().is_some() || matches!(name, "ME" | "SY") => found,
                _ => Meaning::Anything,
            },
            (Role::Table, _) => object(&WITH_FIELDS),
            (Role::Program, _) => object(&[Kind::Program, Kind::Include, Kind::GroupInclude]),
            (Role::MessageClass, _) => object(&[Kind::MessageClass]),
            (Role::Form, _) => self.form(site, name),
        }
    }

    /// The type of what the caller of a macro passes for `&1`.
    fn argument_type(&self, site: &Site, name: &str) -> Option<Type> {
        let number: usize = name.strip_prefix('&')?.parse().ok()?;
        let passed = |caller: &Rc<Site>| {
            let start = caller.words().operands(0).nth(number)?;
            Some(self.operand_type(caller, caller.words().operand_end(start)))
        };
        Some(site.caller.as_ref().and_then(passed).unwrap_or(Type::Unknown))
    }

    fn form(&self, site: &Site, name: &str) -> Meaning {
        let words = site.words();
        let program = match (words.head(), words.text(2), words.text(3)) {
            ("PERFORM", "(", program) => program,
            ("PERFORM", "IN", "PROGRAM") if !matches!(words.text(4), "" | "IF" | "USING" | "CHANGING") => words.text(4),
            _ => "",
        };
        let other = || {
            let group = || self.repository.object(program.strip_prefix("SAPL")?, &[Kind::FunctionGroup]);
            self.repository.unit(&self.repository.object(program, &[Kind::Program]).or_else(group)?, MAIN)
        };
        let unit = if program.is_empty() { Some(site.unit.clone()) } else { other() };
        unit.and_then(|unit| self.in_program(&unit, name, |it| it.sort == Sort::Form)).unwrap_or(Meaning::NOTHING)
    }

    /// The METHOD statement that a call reaches, by the declared type of its object.
    pub fn implementation(&self, mention: &Mention) -> Option<Target> {
        let ((site, at), method) = (mention.place.as_ref()?, mention.meaning.symbol()?);
        if method.declaration().sort == Sort::Form {
            return Some(Target::Declared(method.clone()));
        }
        let class = match role(site.words(), *at) {
            Role::Member(owner) => self.operand_type(site, owner),
            _ => self.class_around(site),
        };
        let original = self.behind_alias(mention.meaning.clone());
        let original = original.symbol()?.declaration();
        let names = [site.words().text(*at).to_owned(), format!("{}~{}", original.scope.class, original.name)];
        let found = self.lineage(class).find_map(|class| {
            let Type::Class(class) = class else { return None };
            let is_body =
                |it: &Declaration| it.sort == Sort::Implementation && it.scope.class == class.declaration().name;
            names.iter().find_map(|name| self.in_program(&class.unit, name, is_body))
        });
        found?.symbol().cloned().map(Target::Declared)
    }
}
