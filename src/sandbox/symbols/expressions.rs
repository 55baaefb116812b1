//! The type of an operand.

use super::declarations::Sort;
use super::meaning::{Meaning, Site, Symbol, Target, Type};
use super::resolver::Resolver;
use super::roles::rows;
use crate::abap::lexer::TokenKind;

impl Resolver<'_> {
    /// Of the operand whose last word this is.
    pub(super) fn operand_type(&self, site: &Site, end: usize) -> Type {
        self.nested(|| self.unguarded_type(site, end)).flatten().unwrap_or(Type::Unknown)
    }

    fn unguarded_type(&self, site: &Site, end: usize) -> Option<Type> {
        let words = site.words();
        Some(match words.text(end) {
            "*" if words.before(end, 1) == "->" => self.operand_type(site, end.checked_sub(2)?),
            "]" => self.operand_type(site, words.opening(end)?.checked_sub(1)?),
            ")" => match words.opening(end)?.checked_sub(1)? {
                name if words.constructor(name).is_some() => self.constructed_type(site, name),
                name if words.is_call(name) || matches!(words.text(name), "DATA" | "FINAL") => {
                    self.operand_type(site, if words.is_call(name) { name } else { name + 2 })
                }
                _ => return None,
            },
            word if words.is_of(end, TokenKind::Word) => {
                let components = word.split('-').skip(1);
                let last = components.fold(self.meaning(site, end), |it, name| self.component(self.type_of(&it), name));
                self.type_of(&last)
            }
            _ if words.is_of(end, TokenKind::Symbol) => return None,
            _ => Type::Plain,
        })
    }

    /// Of a constructor expression whose type, or `#`, is this word.
    pub(super) fn constructed_type(&self, site: &Site, name: usize) -> Type {
        let words = site.words();
        if words.text(name) != "#" {
            return self.operand_type(site, name);
        }
        let first = name + 2;
        let inner = match words.before(name, 1) {
            "COND" | "SWITCH" => words.find(first, "THEN").map(|then| then + 1),
            "REDUCE" => words.find(first, "INIT").map(|init| init + 1),
            "VALUE" if words.text(first) == "BASE" => Some(first + 1),
            "VALUE" => {
                Some(first).filter(|_| matches!(words.text(words.operand_end(first) + 1), ")" | "OPTIONAL" | "DEFAULT"))
            }
            "NEW" => None,
            _ => Some(first),
        };
        let is_inline = name == 6 && words.text(4) == "=" && matches!(words.text(0), "DATA" | "FINAL");
        let expected = (!is_inline).then(|| self.nested(|| self.expected_type(site, name - 1))).flatten().flatten();
        match expected {
            Some(known) if !matches!(known, Type::Plain) => known,
            _ => inner.map_or(Type::Unknown, |start| self.operand_type(site, words.operand_end(start))),
        }
    }

    /// What the place of the operand that starts here asks for.
    fn expected_type(&self, site: &Site, start: usize) -> Option<Type> {
        let words = site.words();
        let Some(open) = words.opening(start).filter(|_| words.before(start, 1) != "=") else {
            return match words.before(start, 1) {
                "=" => {
                    Some(self.operand_type(site, start.checked_sub(2 + usize::from(words.before(start, 2) == "?"))?))
                }
                "APPEND" | "INSERT" | "FROM" => Some(self.operand_type(site, rows(words)?)),
                "RETURN" => Some(self.type_of(&self.method_named(site, &site.scope().procedure))),
                _ => None,
            };
        };
        // A row of VALUE stands in brackets of its own.
        let open = if words.is_joined(open) { open } else { words.opening(open)? };
        let name = open.checked_sub(1).filter(|&name| words.is_call(name))?;
        let called = match words.constructor(name) {
            Some("NEW") => self.member(self.constructed_type(site, name), "CONSTRUCTOR"),
            Some(_) => return Some(self.constructed_type(site, name)),
            None => self.meaning(site, name),
        };
        match self.behind_alias(called) {
            Meaning::Known(Target::Declared(method)) => Some(self.symbol_type(&self.sole_parameter(&method)?)),
            Meaning::Known(Target::Foreign { .. }) => Some(Type::Foreign(String::new())),
            _ => None,
        }
    }

    /// The parameter that a call need not name: the preferred one, or else the first that is not optional.
    fn sole_parameter(&self, method: &Symbol) -> Option<Symbol> {
        let site = method.site();
        let words = site.words();
        let following = method.unit.parsed.declarations.iter().enumerate().skip(method.index + 1);
        let parameters = following.take_while(|(_, it)| it.sort == Sort::Parameter);
        let inputs: Vec<_> = parameters
            .filter(|(_, it)| words.last(2..it.at, "IMPORTING EXPORTING CHANGING RETURNING") == "IMPORTING")
            .collect();
        let is_optional = |at: usize| {
            let clause = words.type_clause(at + 1 + usize::from(words.text(at + 1) == ")"));
            clause.is_some_and(|clause| matches!(words.text(clause.end + 1), "OPTIONAL" | "DEFAULT"))
        };
        let preferred = words.find(2, "PREFERRED").map(|at| words.text(words.operand_end(at + 2)));
        let required = inputs.iter().find(|(_, it)| !is_optional(it.at));
        let chosen = required.or_else(|| inputs.iter().find(|(_, it)| preferred.is_none_or(|name| name == it.name)))?;
        Some(Symbol { unit: method.unit.clone(), index: chosen.0 })
    }

    /// The class that CREATE OBJECT or RAISE EXCEPTION makes an object of, with the word that tells it.
    pub(super) fn created(&self, site: &Site) -> Option<(usize, Type)> {
        let words = site.words();
        let after = match (words.head(), words.text(1)) {
            ("CREATE", "OBJECT") if words.literal(3).is_none() => words.operand_end(2) + 1,
            ("RAISE", "EXCEPTION" | "SHORTDUMP") => 2,
            ("RAISE", "RESUMABLE") => 3,
            _ => return None,
        };
        let after = if words.text(after) == "AREA" { words.operand_end(after + 2) + 1 } else { after };
        let end = match words.type_clause(after) {
            Some(clause) => clause.name?.1,
            None => Some(words.operand_end(2)).filter(|_| words.head() == "CREATE")?,
        };
        Some((end, self.operand_type(site, end)))
    }
}
