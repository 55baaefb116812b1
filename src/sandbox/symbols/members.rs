//! Finds a member of a class, a component of a structure, and a parameter of a procedure.

use super::declarations::{Declaration, Sort};
use super::meaning::{Meaning, Site, Symbol, Target, Type};
use super::resolver::{MAX_DEPTH, Resolver};
use crate::abap::kind::Kind;
use crate::sandbox::ddl::{self, Member};
use crate::sandbox::state::{MAIN, Object};

impl Resolver<'_> {
    /// A class and its superclasses. The last is no [`Type::Class`] if the sandbox lacks it.
    pub(super) fn lineage(&self, class: Type) -> impl Iterator<Item = Type> {
        let superclass = move |class: &Type| {
            let Type::Class(symbol) = class else { return None };
            let site = symbol.site();
            let name = site.words().find(2, "INHERITING")? + 2;
            // Outside the class, or its own members would be searched for the name.
            let named = || {
                let name = site.words().text(name);
                let local = self.in_program(&site.unit, name, |it| it.sort == Sort::Class);
                local.or_else(|| self.global_type(name)).map_or_else(|| self.absent(name), |it| self.type_of(&it))
            };
            (site.words().text(name) != "OBJECT").then(named)
        };
        std::iter::successors(Some(class), superclass).take(MAX_DEPTH)
    }

    /// The type of a global name that the sandbox lacks.
    pub(super) fn absent(&self, name: &str) -> Type {
        let is_local = name.starts_with("LCL_") || name.starts_with("LCX_");
        if is_local || self.repository.is_customers(name) { Type::Unknown } else { Type::Foreign(name.into()) }
    }

    /// What follows an arrow.
    pub(super) fn member(&self, owner: Type, name: &str) -> Meaning {
        for class in self.lineage(owner) {
            let symbol = match class {
                Type::Class(symbol) => symbol,
                Type::Foreign(owner) => return Meaning::Known(Target::Foreign { owner, name: name.into() }),
                Type::Structure(_) | Type::Dictionary(_) => return self.component(class, name),
                Type::Plain | Type::Unknown => return Meaning::SomeMember,
            };
            let is_member = |it: &Declaration| {
                matches!(it.sort, Sort::Method | Sort::Event | Sort::Alias | Sort::Type | Sort::Data)
                    && it.scope.class == symbol.declaration().name
                    && it.scope.procedure.is_empty()
            };
            if let Some(found) = Symbol::find(&symbol.unit, name, is_member) {
                return Meaning::declared(found);
            }
        }
        Meaning::NOTHING
    }

    /// What an alias stands for. Anything else stays as it is.
    pub(super) fn behind_alias(&self, meaning: Meaning) -> Meaning {
        let Some(alias) = meaning.symbol().filter(|it| it.declaration().sort == Sort::Alias) else { return meaning };
        let named = || self.behind_alias(self.meaning(&alias.site(), alias.declaration().at + 2));
        self.nested(named).unwrap_or(Meaning::Anything)
    }

    /// An alias has the sort of what it stands for. One for SAP's member stays an alias.
    pub(super) fn sort_of(&self, symbol: &Symbol) -> Sort {
        let original = self.behind_alias(Meaning::declared(symbol.clone()));
        original.symbol().map_or(Sort::Alias, |original| original.declaration().sort)
    }

    /// What follows a hyphen.
    pub(super) fn component(&self, owner: Type, name: &str) -> Meaning {
        let found = match &owner {
            _ if name == "TABLE_LINE" => return Meaning::Other(owner),
            Type::Structure(structure) => self.nested(|| self.in_structure(structure, name)).flatten(),
            Type::Dictionary(table) => self.nested(|| self.in_table(table, name)).flatten(),
            Type::Foreign(_) => Some(Meaning::Other(Type::Foreign(String::new()))),
            Type::Plain => Some(Meaning::Other(Type::Plain)),
            Type::Class(_) | Type::Unknown => Some(Meaning::SomePart),
        };
        found.unwrap_or(Meaning::NOTHING)
    }

    fn in_structure(&self, structure: &Symbol, name: &str) -> Option<Meaning> {
        let is_inside = |it: &Declaration| it.parent == Some(structure.index);
        if let Some(own) = Symbol::find(&structure.unit, name, |it| is_inside(it) && it.sort == Sort::Component) {
            return Some(Meaning::declared(own));
        }
        let following = structure.unit.parsed.declarations.iter().enumerate().skip(structure.index + 1);
        let parts = following.take_while(|(_, it)| it.parent.is_some());
        let included = parts.filter(|(_, it)| is_inside(it) && it.sort == Sort::Included).filter_map(|(index, _)| {
            let symbol = Symbol { unit: structure.unit.clone(), index };
            let (site, included) = (symbol.site(), self.symbol_type(&symbol));
            let after = |keyword| site.words().find(3, keyword).map_or("", |at| site.words().text(at + 1));
            if after("AS") == name {
                return Some(Meaning::Other(included));
            }
            Some(self.component(included, name.strip_suffix(after("SUFFIX"))?))
        });
        likeliest(included)
    }

    fn in_table(&self, table: &Object, name: &str) -> Option<Meaning> {
        let repository = &self.repository;
        let text = repository.or_default(repository.db.source(table, MAIN, true))?.text;
        let appends = repository.or_default(repository.db.appends(&table.name));
        let members = ddl::parse(&text).ok()?.members.into_iter().map(|(_, member)| member);
        let all = members.chain(appends.into_iter().map(|append| Member::Include(append.name, String::new())));
        likeliest(all.filter_map(|member| match member {
            Member::BuiltIn(field, _) => (field == name).then_some(Meaning::Other(Type::Plain)),
            Member::Typed(field, typed) => (field == name).then(|| Meaning::Other(self.dictionary_type(&typed))),
            Member::Include(part, suffix) => {
                Some(self.component(self.dictionary_type(&part), name.strip_suffix(&suffix)?))
            }
        }))
    }

    pub(super) fn parameter(&self, procedure: &Symbol, name: &str) -> Option<Symbol> {
        let statement = procedure.declaration().statement;
        Symbol::find(&procedure.unit, name, |it| it.sort == Sort::Parameter && it.statement == statement)
    }

    /// The left side of `name = …`, in this bracket or else in the statement.
    pub(super) fn label(&self, site: &Site, bracket: Option<usize>, name: &str) -> Meaning {
        let words = site.words();
        let called = match (bracket.map(|open| open - 1), words.head(), words.text(1)) {
            (Some(at), ..) if words.constructor(at).is_some() => match self.constructed_type(site, at) {
                class @ (Type::Class(_) | Type::Foreign(_)) if words.constructor(at) != Some("VALUE") => {
                    self.member(class, "CONSTRUCTOR")
                }
                other => return self.component(other, name),
            },
            (Some(at), ..) => self.meaning(site, at),
            (None, "CALL", "METHOD" | "BADI" | "FUNCTION") | (None, "RAISE", "EVENT") => {
                self.meaning(site, words.operand_end(2))
            }
            (None, "RECEIVE", _) => self.meaning(site, 4),
            (None, ..) => match self.created(site) {
                Some((_, class)) => self.member(class, "CONSTRUCTOR"),
                None => Meaning::NOTHING,
            },
        };
        let procedure = match self.behind_alias(called) {
            Meaning::Known(Target::Declared(procedure)) => Some(procedure),
            Meaning::Known(Target::Object(module)) if module.kind == Kind::FunctionModule => {
                let unit = self.repository.unit(&module, MAIN);
                unit.and_then(|unit| Symbol::find(&unit, &module.name, |it| it.sort == Sort::Function))
            }
            Meaning::Known(_) => return Meaning::Other(Type::Foreign(String::new())),
            Meaning::Other(_) => None,
            _ => return Meaning::SomePart,
        };
        procedure.and_then(|it| self.parameter(&it, name)).map_or(Meaning::NOTHING, Meaning::declared)
    }
}

/// A structure that the sandbox lacks may have any component, so one that is known to have it goes first.
fn likeliest(candidates: impl Iterator<Item = Meaning>) -> Option<Meaning> {
    candidates.min_by_key(|meaning| match meaning {
        Meaning::Other(Type::Unknown) => 3,
        Meaning::Other(Type::Foreign(name)) if name.is_empty() => 2,
        Meaning::SomePart => 1,
        _ => 0,
    })
}
