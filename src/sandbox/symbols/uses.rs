//! All uses of something. If one mention may or may not be one, there is no list.

use std::collections::HashSet;
use std::rc::Rc;

use super::declarations::Sort;
use super::lookup::WITH_FIELDS;
use super::meaning::{Meaning, Mention, Site, Symbol, Target, Type};
use super::repository::Unit;
use super::resolver::Resolver;
use super::words::Position;
use crate::abap::kind::{Content, Kind};
use crate::abap::lexer::TokenKind;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{MAIN, Object};

pub enum Subject {
    Named(Target),
    /// All messages of a class, or the one with this number.
    Messages(Rc<Object>, Option<String>),
}

impl Subject {
    pub fn whole(&self) -> Option<&Object> {
        match self {
            Self::Named(target) => target.whole(),
            Self::Messages(class, number) => number.is_none().then_some(class),
        }
    }
}

pub struct Use {
    pub position: Position,
    pub length: usize,
    /// In a global class, the method around it and the line of its METHOD statement.
    pub method: Option<(String, usize)>,
}

impl Use {
    fn new(site: Option<&Site>, position: Position, length: usize) -> Self {
        let global = site.filter(|site| site.unit.object.kind == Kind::Class && site.unit.include == MAIN);
        let method = global.and_then(|site| Some((site.scope().procedure.clone(), site.scope().method_line?)));
        Self { position, length, method }
    }
}

fn is_abap(object: &Object) -> bool {
    object.kind.spec().content == Content::Abap
}

fn is_constructor(target: &Target) -> bool {
    matches!(target, Target::Declared(symbol) if symbol.is_member()) && target.name() == "CONSTRUCTOR"
}

/// Whether code outside its program can name it.
fn is_public(symbol: &Symbol) -> bool {
    let (declared, kind) = (symbol.declaration(), symbol.unit.object.kind);
    let is_global = matches!(kind, Kind::Class | Kind::Interface | Kind::FunctionModule | Kind::TypeGroup);
    let is_outer = declared.scope.procedure.is_empty() || declared.sort == Sort::Parameter;
    matches!(declared.sort, Sort::Form | Sort::Component) || (is_global && is_outer && symbol.unit.include == MAIN)
}

impl Resolver<'_> {
    /// The name at a position of a text. ABAP is taken from the repository, which must have that text.
    pub fn name_at(&self, object: &Object, include: &'static str, text: &str, at: Position) -> Option<Mention> {
        if is_abap(object) {
            return self.mention_at(&self.repository.unit(object, include)?, at);
        }
        let covers = |name: &str, (line, column)| line == at.0 && (column..column + name.len()).contains(&at.1);
        self.mentions_outside_abap(object, text, covers).pop()
    }

    /// The position of the name in a global class's METHOD statement.
    pub fn method_position(&self, class: &Object, name: &str) -> Option<Position> {
        let body = Symbol::find(&self.repository.unit(class, MAIN)?, name, |it| it.sort == Sort::Implementation)?;
        let (line, column) = body.declaration().position;
        Some((line, column + name.rfind('~').map_or(0, |tilde| tilde + 1)))
    }

    /// Whether a global class is FOR TESTING.
    pub fn is_test_class(&self, class: &Object) -> bool {
        let head = self.global_type(&class.name).and_then(|found| found.symbol().map(Symbol::site));
        head.is_some_and(|site| site.words().find(2, "TESTING").is_some())
    }

    /// The objects that may use it, by name.
    pub fn possible_users(&self, subject: &Subject) -> Outcome<Vec<Object>> {
        let db = self.repository.db;
        let parts = |object: &Object| -> Vec<_> {
            self.repository.program(object).units.iter().map(|unit| unit.object.clone()).collect()
        };
        let mut users = match subject {
            Subject::Named(Target::Declared(symbol)) if !is_public(symbol) => parts(&symbol.unit.object),
            Subject::Named(target) if is_constructor(target) => {
                let phrases = ["CONSTRUCTOR", "CREATE OBJECT", "NEW", "RAISE TYPE", "THROW"];
                phrases.into_iter().map(|phrase| db.mentioning(phrase)).collect::<Outcome<Vec<_>>>()?.concat()
            }
            Subject::Named(target) => db.mentioning(target.name())?,
            // MESSAGE-ID holds for all includes of a program.
            Subject::Messages(class, _) => {
                db.mentioning(&class.name)?.iter().filter(|it| is_abap(it)).flat_map(parts).collect()
            }
        };
        let mut seen = HashSet::new();
        users.retain(|user| seen.insert(user.id) && subject.whole().is_none_or(|whole| whole.id != user.id));
        users.sort_by(|one, other| (&one.name, one.adt_type()).cmp(&(&other.name, other.adt_type())));
        Ok(users)
    }

    /// In an active source, in the order of its text.
    pub fn uses(&self, subject: &Subject, user: &Object, include: &'static str) -> Outcome<Vec<Use>> {
        let unit = is_abap(user).then(|| self.repository.unit(user, include)).flatten();
        let mut uses = match (subject, unit) {
            (_, Some(unit)) if !unit.is_active => Vec::new(),
            (Subject::Messages(class, number), Some(unit)) => self.message_uses(&unit, &class.name, number.as_deref()),
            (Subject::Messages(..), None) => Vec::new(),
            (Subject::Named(target), Some(unit)) => self.decide(target, user, self.candidates(target, &unit))?,
            (Subject::Named(target), None) => {
                let text = self.repository.db.active_text(user, include)?.unwrap_or_default();
                self.decide(target, user, self.mentions_outside_abap(user, &text, |name, _| name == target.name()))?
            }
        };
        self.repository.check()?;
        // The start of a chain belongs to each of its statements.
        uses.sort_by_key(|found| found.position);
        uses.dedup_by_key(|found| found.position);
        Ok(uses)
    }

    fn message_uses(&self, unit: &Rc<Unit>, class: &str, number: Option<&str>) -> Vec<Use> {
        let keys = self.message_keys(unit).into_iter().filter(|key| key.class.value == class);
        let named = keys.filter_map(|key| match number {
            Some(number) => key.number.filter(|it| it.value == number),
            None => Some(key.class),
        });
        named.map(|it| Use::new(Some(&Site::new(unit, it.statement)), it.position, it.length)).collect()
    }

    fn candidates(&self, target: &Target, unit: &Rc<Unit>) -> Vec<Mention> {
        let mut mentions = self.mentions_of(unit, target.name());
        if let Target::Declared(symbol) = target {
            mentions.retain(|mention| !symbol.is_at(unit, mention.position));
        }
        if is_constructor(target) {
            mentions.extend(self.instantiations(unit));
        }
        if target.whole().is_some_and(|object| WITH_FIELDS.contains(&object.kind)) {
            mentions.extend(in_native_sql(unit, target.name()));
        }
        mentions
    }

    /// The places that call a constructor without naming it.
    fn instantiations(&self, unit: &Rc<Unit>) -> Vec<Mention> {
        let mut found = Vec::new();
        for statement in ["CREATE", "RAISE", "NEW", "THROW"].iter().flat_map(|word| unit.parsed.statements_with(word)) {
            let site = Site::new(unit, statement);
            let words = site.words();
            let operators = (0..words.count()).filter(|&at| matches!(words.text(at), "NEW" | "THROW"));
            let constructed = operators.filter_map(|at| words.constructed(at)).map(|at| (at, true));
            for (at, is_expression) in constructed.chain(self.created(&site).map(|(at, _)| (at, false))) {
                let constructor = |site: &Site| match if is_expression {
                    self.constructed_type(site, at)
                } else {
                    self.operand_type(site, at)
                } {
                    Type::Plain => Meaning::NOTHING,
                    class => self.member(class, "CONSTRUCTOR"),
                };
                let (meaning, length) = (self.wherever_called(&site, constructor), words.text(at).chars().count());
                found.push(Mention { position: words.position(at), length, meaning, place: Some((site.clone(), at)) });
            }
        }
        found
    }

    fn decide(&self, target: &Target, user: &Object, mentions: Vec<Mention>) -> Outcome<Vec<Use>> {
        let mut uses = Vec::new();
        for Mention { position, length, meaning, place } in mentions {
            if matches!(&meaning, Meaning::Known(found) if found.is(target)) {
                uses.push(Use::new(place.as_ref().map(|(site, _)| site), position, length));
            } else if self.may_be(&meaning, target) {
                let (name, user, line) = (target.name(), &user.name, position.0);
                let question = format!("Telling whether {user} uses {name} in line {line} needs a compiler, which");
                return Err(Fault::unavailable(question));
            }
        }
        Ok(uses)
    }

    fn may_be(&self, meaning: &Meaning, target: &Target) -> bool {
        let symbol = if let Target::Declared(symbol) = target { Some(symbol) } else { None };
        let is_of = |sort| symbol.is_some_and(|symbol| symbol.declaration().sort == sort);
        let is_foreign = matches!(target, Target::Foreign { .. });
        match meaning {
            // One of SAP's classes may inherit from another, also from one that the sandbox has.
            Meaning::Known(Target::Foreign { .. }) => {
                let is_saps = |it: &Symbol| {
                    it.is_member() && is_public(it) && !self.repository.is_customers(&it.unit.object.name)
                };
                is_foreign || symbol.is_some_and(is_saps)
            }
            Meaning::Known(_) | Meaning::Other(_) => false,
            Meaning::Perhaps(found) => found.is(target),
            Meaning::SomeMember => is_foreign || is_of(Sort::Component) || symbol.is_some_and(Symbol::is_member),
            Meaning::SomePart => is_of(Sort::Component) || is_of(Sort::Parameter),
            Meaning::Anything => true,
        }
    }
}

/// An AMDP method lists its tables after USING, but `EXEC SQL` does not, and its text is not understood.
fn in_native_sql(unit: &Rc<Unit>, name: &str) -> Vec<Mention> {
    let statements = unit.parsed.statements_with(name).into_iter().filter(|&number| {
        let words = unit.parsed.words(number);
        let mut names = words.text(0).split(|c: char| !c.is_alphanumeric() && !"_/".contains(c));
        words.is_of(0, TokenKind::Native)
            && unit.parsed.words(number.saturating_sub(1)).head() == "EXEC"
            && names.any(|it| it == name)
    });
    let position = |number| unit.parsed.words(number).position(0);
    statements
        .map(|number| Mention { position: position(number), length: 0, meaning: Meaning::Anything, place: None })
        .collect()
}
