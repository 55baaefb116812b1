//! The type of what is declared, in a source or in the dictionary.

use super::declarations::{Declaration, Sort};
use super::meaning::{Meaning, Site, Symbol, Target, Type};
use super::resolver::Resolver;
use super::roles::rows;
use crate::abap::kind::Kind;
use crate::sandbox::reference::Role;
use crate::sandbox::reference_checks;

impl Resolver<'_> {
    /// A method has the type that it returns.
    pub(super) fn type_of(&self, meaning: &Meaning) -> Type {
        match meaning {
            Meaning::Known(target) | Meaning::Perhaps(target) => match target {
                Target::Declared(symbol) => self.symbol_type(symbol),
                Target::Foreign { .. } => Type::Foreign(String::new()),
                Target::Object(object) => match object.kind {
                    Kind::Table | Kind::Structure => Type::Dictionary(object.clone()),
                    Kind::View | Kind::DataDefinition => Type::Plain,
                    Kind::DataElement | Kind::TableType => {
                        let all = self.repository.or_default(reference_checks::references(self.repository.db, object));
                        let named = all.iter().find(|it| matches!(it.role, Role::Type | Role::ReferencedType));
                        named.map_or(Type::Plain, |named| self.dictionary_type(&named.name))
                    }
                    _ => Type::Unknown,
                },
            },
            Meaning::Other(known) => known.clone(),
            Meaning::SomeMember | Meaning::SomePart | Meaning::Anything => Type::Unknown,
        }
    }

    pub(super) fn dictionary_type(&self, name: &str) -> Type {
        let named = || self.global_type(name).map_or_else(|| self.absent(name), |found| self.type_of(&found));
        self.nested(named).unwrap_or(Type::Unknown)
    }

    pub(super) fn symbol_type(&self, symbol: &Symbol) -> Type {
        let &Declaration { sort, at, statement, .. } = symbol.declaration();
        if sort == Sort::Class {
            return Type::Class(symbol.clone());
        }
        let site = symbol.site();
        let words = site.words();
        self.remembered(symbol, || match sort {
            Sort::Alias => self.type_of(&self.behind_alias(Meaning::declared(symbol.clone()))),
            Sort::Method => {
                let is_result = |&index: &usize| {
                    let at = symbol.unit.parsed.declarations[index].at;
                    words.before(at, 3) == "RETURNING"
                        || words.before(at, 4) == "RETURNING" && words.before(at, 1) == "!"
                };
                let following = symbol.unit.parsed.declarations.iter().enumerate().skip(symbol.index + 1);
                let mut parameters = following.take_while(|(_, it)| it.statement == statement).map(|(index, _)| index);
                let result = parameters.find(is_result).map(|index| Symbol { unit: symbol.unit.clone(), index });
                result.map_or(Type::Unknown, |result| self.symbol_type(&result))
            }
            Sort::Parameter if words.find(2, "FOR").is_some_and(|it| words.text(it + 1) == "EVENT") => {
                self.handler_parameter_type(&site, words.text(at))
            }
            Sort::Parameter => self.clause_type(&site, at + 1 + usize::from(words.text(at + 1) == ")")),
            Sort::Included => self.clause_type(&site, 1),
            Sort::Inline => self.inline_type(&site, at).unwrap_or(Type::Unknown),
            Sort::Temporary => match words.text(at + 1) {
                "IN" if words.text(at + 2) != "GROUP" => self.operand_type(&site, words.operand_end(at + 2)),
                "=" => self.operand_type(&site, words.operand_end(at + 2)),
                _ => self.clause_type(&site, at + 1),
            },
            _ if words.text(1) == "BEGIN" && at > 2 => Type::Structure(symbol.clone()),
            _ if matches!(words.head(), "SELECT-OPTIONS" | "RANGES") => Type::Plain,
            _ => self.clause_type(&site, words.operand_end(at) + 1),
        })
    }

    /// The type that `TYPE …` or `LIKE …` at this word gives.
    pub(super) fn clause_type(&self, site: &Site, keyword: usize) -> Type {
        match site.words().type_clause(keyword) {
            Some(clause) if clause.is_range => Type::Plain,
            Some(clause) => clause.name.map_or(Type::Unknown, |(_, end)| self.operand_type(site, end)),
            None => Type::Unknown,
        }
    }

    fn handler_parameter_type(&self, site: &Site, name: &str) -> Type {
        let event = site.words().find(2, "FOR").unwrap_or_default() + 2;
        match self.behind_alias(self.meaning(site, event)) {
            _ if name == "SENDER" => self.operand_type(site, event + 2),
            Meaning::Known(Target::Declared(event)) => {
                self.parameter(&event, name).map_or(Type::Unknown, |parameter| self.symbol_type(&parameter))
            }
            other => self.type_of(&other),
        }
    }

    /// Of the name in `DATA(name)`.
    fn inline_type(&self, site: &Site, name: usize) -> Option<Type> {
        let words = site.words();
        let end = match (words.head(), words.before(name, 3)) {
            ("", "") if words.text(4) == "=" => {
                let end = words.operand_end(5);
                if !matches!(words.text(end + 1), "" | "=") {
                    return Some(Type::Plain);
                }
                end
            }
            (_, "=") => name.checked_sub(4)?,
            (_, "@") | ("SPLIT" | "FIND" | "REPLACE" | "CONCATENATE" | "MESSAGE" | "DESCRIBE" | "CONVERT", _) => {
                return Some(Type::Plain);
            }
            ("CATCH", _) => return self.common_superclass(site),
            ("CLEANUP", _) => return Some(Type::Foreign("CX_ROOT".into())),
            ("WHEN", _) => return Some(self.clause_type(site, 1)),
            ("ASSIGN", _) => match words.find(name + 2, "TYPE LIKE") {
                Some(keyword) => return Some(self.clause_type(site, keyword)),
                None => Some(words.operand_end(1)).filter(|&end| words.text(end + 1) == "TO")?,
            },
            ("GET", _) if words.text(1) == "REFERENCE" => words.operand_end(3),
            ("LOOP", _) if words.text(2) == "GROUP" && rows(words).is_none() => {
                let group = self.meaning(site, 3).symbol()?.site();
                return Some(self.operand_type(&group, rows(group.words())?));
            }
            // What follows GROUP BY gets the key of a group.
            ("LOOP", _) if words.last(3..name, "BY") == "BY" => return None,
            _ => rows(words)?,
        };
        Some(self.operand_type(site, end))
    }

    /// Of the classes that a CATCH names.
    fn common_superclass(&self, site: &Site) -> Option<Type> {
        let words = site.words();
        let classes = (if words.text(1) == "BEFORE" { 3 } else { 1 })..words.find(1, "INTO")?;
        let lineages: Vec<Vec<_>> = classes.map(|at| self.lineage(self.operand_type(site, at)).collect()).collect();
        let is_same = |one: &Type, other: &Type| match (one, other) {
            (Type::Class(one), Type::Class(other)) => one.key() == other.key(),
            (Type::Foreign(one), Type::Foreign(other)) => one == other,
            _ => false,
        };
        let is_shared = |class: &&Type| lineages.iter().all(|it| it.iter().any(|other| is_same(class, other)));
        let ends_in_saps = lineages.iter().all(|lineage| matches!(lineage.last(), Some(Type::Foreign(_))));
        lineages.first()?.iter().find(is_shared).cloned().or_else(|| ends_in_saps.then(|| Type::Foreign(String::new())))
    }
}
