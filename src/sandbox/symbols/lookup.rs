//! Finds the declaration that a bare name refers to: in the procedure, the class, the program, then the repository.

use std::rc::Rc;

use super::declarations::{Declaration, Sort};
use super::meaning::{Meaning, Site, Symbol, Target, Type};
use super::repository::Unit;
use super::resolver::Resolver;
use super::words::is_in;
use crate::abap::kind::Kind;
use crate::sandbox::state::MAIN;

pub const WITH_FIELDS: [Kind; 4] = [Kind::Table, Kind::Structure, Kind::View, Kind::DataDefinition];
pub const TYPES: [Kind; 8] = [
    Kind::Class,
    Kind::Interface,
    Kind::Table,
    Kind::Structure,
    Kind::TableType,
    Kind::DataElement,
    Kind::View,
    Kind::DataDefinition,
];
const BUILT_IN_TYPES: &str = "
    C D F I N P T X INT8 STRING XSTRING DECFLOAT16 DECFLOAT34 UTCLONG ANY DATA OBJECT SIMPLE CLIKE CSEQUENCE XSEQUENCE
    NUMERIC DECFLOAT";

fn is_data(sort: Sort) -> bool {
    matches!(sort, Sort::Data | Sort::Inline | Sort::Temporary | Sort::Parameter | Sort::Alias)
}

fn is_type(sort: Sort) -> bool {
    matches!(sort, Sort::Type | Sort::Class | Sort::Alias)
}

/// Whether a declaration in the same source comes before this word.
fn is_in_force(declared: &Declaration, site: &Site, at: usize) -> bool {
    // The parameter's own type, such as `LIKE LINE OF name`, comes after its name.
    const OWN_TYPE: usize = 4;
    let is_here = declared.statement == site.statement;
    match declared.sort {
        Sort::Class => true,
        Sort::Temporary => is_here,
        Sort::Inline if is_here => declared.at < at,
        Sort::Parameter if is_here => declared.at + OWN_TYPE < at && site.words().before(at, 1) != "DEFAULT",
        _ => declared.statement < site.statement,
    }
}

impl Resolver<'_> {
    pub(super) fn data_named(&self, site: &Site, at: usize, name: &str) -> Meaning {
        let place = site.caller.as_deref().unwrap_or(site);
        match name {
            "ME" => return Meaning::Other(self.class_around(place)),
            "SUPER" => return Meaning::Other(self.lineage(self.class_around(place)).nth(1).unwrap_or(Type::Unknown)),
            _ => {}
        }
        if let Some(found) = self.visible(place, at, name, is_data) {
            return found;
        }
        // The work area of TABLES, and LIKE with a type of the dictionary.
        let kinds: &[Kind] = if site.words().before(at, 1) == "LIKE" { &TYPES[2..] } else { &WITH_FIELDS };
        if let Some(object) = self.repository.object(name, kinds) {
            return Meaning::object(Some(object));
        }
        let inherited = self.lineage(self.class_around(place)).last();
        let is_foreign = |meaning| matches!(meaning, Meaning::Known(Target::Foreign { .. }));
        match inherited {
            _ if place.scope().is_injected => Meaning::Anything,
            Some(Type::Unknown) if !place.scope().class.is_empty() => Meaning::SomeMember,
            Some(Type::Foreign(owner)) => Meaning::Known(Target::Foreign { owner, name: name.into() }),
            _ if is_in(name, "SY SYST SCREEN") || is_foreign(self.signature(place)) || is_typing(site, at) => {
                Meaning::Other(self.missing_type(place, name))
            }
            _ => Meaning::NOTHING,
        }
    }

    pub(super) fn type_named(&self, site: &Site, at: usize, name: &str) -> Meaning {
        let place = site.caller.as_deref().unwrap_or(site);
        if is_in(name, BUILT_IN_TYPES) {
            return Meaning::Other(Type::Plain);
        }
        self.visible(place, at, name, is_type)
            .or_else(|| self.global_type(name))
            .unwrap_or_else(|| Meaning::Other(self.missing_type(place, name)))
    }

    pub(super) fn global_type(&self, name: &str) -> Option<Meaning> {
        let object = self.repository.object(name, &TYPES)?;
        let unit = matches!(object.kind, Kind::Class | Kind::Interface).then(|| self.repository.unit(&object, MAIN));
        let head = unit.flatten().and_then(|unit| Symbol::find(&unit, name, |it| it.sort == Sort::Class));
        Some(head.map_or_else(|| Meaning::object(Some(object)), Meaning::declared))
    }

    /// A customer's class that the sandbox lacks could inherit from any that it has.
    fn missing_type(&self, site: &Site, name: &str) -> Type {
        let is_saps = !self.repository.is_customers(name) && !name.contains(['&', '#']);
        let may_be_local = || !self.repository.program(&site.unit.object).is_whole && !has_saps_prefix(name);
        if is_saps && !may_be_local() { Type::Foreign(name.into()) } else { Type::Unknown }
    }

    pub(super) fn method_named(&self, site: &Site, name: &str) -> Meaning {
        let place = site.caller.as_deref().unwrap_or(site);
        match self.member(self.class_around(place), name) {
            found
                if found
                    .symbol()
                    .is_some_and(|it| !matches!(self.sort_of(it), Sort::Method | Sort::Event | Sort::Alias)) =>
            {
                Meaning::NOTHING
            }
            found if found.symbol().is_some() => found,
            _ if place.scope().is_injected => Meaning::SomeMember,
            _ if place.scope().class.is_empty() => Meaning::NOTHING,
            found => found,
        }
    }

    pub(super) fn class_around(&self, site: &Site) -> Type {
        let found = self.in_program(&site.unit, &site.scope().class, |it| it.sort == Sort::Class);
        found.and_then(|it| it.symbol().cloned()).map_or(Type::Unknown, Type::Class)
    }

    /// The declaration of the method around a statement, which may stand in an interface or a superclass.
    fn signature(&self, site: &Site) -> Meaning {
        let name = site.scope().procedure.as_str();
        if site.scope().method_line.is_none() {
            return Meaning::NOTHING;
        }
        let found = match name.rsplit_once('~') {
            Some((interface, name)) => self.member(self.type_of(&self.type_named(site, 0, interface)), name),
            None => self.member(self.class_around(site), name),
        };
        self.behind_alias(found)
    }

    fn visible(&self, site: &Site, at: usize, name: &str, fits: fn(Sort) -> bool) -> Option<Meaning> {
        let scope = site.scope();
        let is_local = |it: &Declaration| {
            let is_inside = it.scope.class == scope.class && it.scope.procedure == scope.procedure;
            fits(it.sort) && it.sort != Sort::Alias && is_inside && is_in_force(it, site, at)
        };
        let parameter = || self.parameter(fits(Sort::Parameter).then(|| self.signature(site))?.symbol()?, name);
        let member = || {
            let found = self.member(self.class_around(site), name).symbol()?.clone();
            let is_later = Rc::ptr_eq(&found.unit, &site.unit) && found.declaration().statement >= site.statement;
            (!is_later && fits(self.sort_of(&found))).then_some(found)
        };
        let in_class = || (!scope.class.is_empty()).then(|| parameter().or_else(member)).flatten();
        if let Some(found) = Symbol::find(&site.unit, name, is_local).or_else(in_class) {
            return Some(Meaning::declared(found));
        }
        let is_outermost = |it: &Declaration| {
            fits(it.sort) && it.sort != Sort::Temporary && it.scope.class.is_empty() && it.scope.procedure.is_empty()
        };
        let is_later = |found: &Meaning| {
            found
                .symbol()
                .is_some_and(|it| Rc::ptr_eq(&it.unit, &site.unit) && !is_in_force(it.declaration(), site, at))
        };
        self.in_program(&site.unit, name, is_outermost).filter(|found| !is_later(found)).or_else(|| {
            let group = self.repository.object(name.split_once('_')?.0, &[Kind::TypeGroup])?;
            Symbol::find(&self.repository.unit(&group, MAIN)?, name, is_outermost).map(Meaning::declared)
        })
    }

    /// The main programs of an include may each declare the name, and then it has no one meaning.
    pub(super) fn in_program(
        &self,
        unit: &Rc<Unit>,
        name: &str,
        fits: impl Fn(&Declaration) -> bool,
    ) -> Option<Meaning> {
        if name.is_empty() {
            return None;
        }
        if let Some(own) = Symbol::find(unit, name, &fits) {
            return Some(Meaning::declared(own));
        }
        let program = self.repository.program(&unit.object);
        let mut found = program.units.iter().filter_map(|other| Symbol::find(other, name, &fits));
        found.next().map(|first| if found.next().is_none() { Meaning::declared(first) } else { Meaning::Anything })
    }
}

/// Whether the word follows LIKE or STRUCTURE, where it can be a table of the dictionary.
fn is_typing(site: &Site, at: usize) -> bool {
    matches!(site.words().before(at, 1), "LIKE" | "STRUCTURE")
}

fn has_saps_prefix(name: &str) -> bool {
    ["CL_", "IF_", "CX_"].iter().any(|prefix| name.starts_with(prefix))
}
