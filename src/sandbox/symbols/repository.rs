//! The objects and sources that one request looks at, each read once.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use super::parsed::{Parsed, ParsedSources};
use crate::abap::kind::Kind;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{CLASS_INCLUDES, Db, MAIN, Object, TEST_INCLUDE};

/// One ABAP source of an object.
pub struct Unit {
    pub object: Object,
    pub include: &'static str,
    pub is_active: bool,
    pub parsed: Arc<Parsed>,
}

/// The sources that are compiled together. For an include, those of all its main programs.
pub struct Program {
    pub units: Vec<Rc<Unit>>,
    /// Whether the sandbox has all of them that are the customer's.
    pub is_whole: bool,
}

type Memory<K, V> = RefCell<HashMap<K, V>>;

/// A failure of the store reads as "nothing there" until [`Self::check`] reports it.
pub struct Repository<'a> {
    pub db: Db<'a>,
    cache: &'a ParsedSources,
    objects: Memory<String, Rc<Vec<Object>>>,
    units: Memory<(i64, &'static str), Option<Rc<Unit>>>,
    programs: Memory<i64, Rc<Program>>,
    fault: RefCell<Option<Fault>>,
}

impl<'a> Repository<'a> {
    pub fn new(db: Db<'a>, cache: &'a ParsedSources) -> Self {
        let (objects, units, programs, fault) = Default::default();
        Self { db, cache, objects, units, programs, fault }
    }

    pub fn or_default<T: Default>(&self, outcome: Outcome<T>) -> T {
        outcome.map_err(|fault| self.fault.replace(Some(fault))).unwrap_or_default()
    }

    pub fn check(&self) -> Outcome<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    pub fn is_customers(&self, name: &str) -> bool {
        self.or_default(self.db.is_customers(name))
    }

    /// The object of this name, of the first of these kinds that has one.
    pub fn object(&self, name: &str, kinds: &[Kind]) -> Option<Object> {
        let mut objects = self.objects.borrow_mut();
        let named = objects.entry(name.into()).or_insert_with(|| self.or_default(self.db.named(name)).into());
        kinds.iter().find_map(|kind| named.iter().find(|object| object.kind == *kind)).cloned()
    }

    fn parse(&self, object: &Object, include: &'static str, text: String, is_active: bool) -> Rc<Unit> {
        Rc::new(Unit { object: object.clone(), include, is_active, parsed: self.cache.get(object.id, include, text) })
    }

    /// Takes an unsaved text in place of the stored one.
    pub fn assume(&self, object: &Object, include: &'static str, text: &str) {
        self.units.borrow_mut().insert((object.id, include), Some(self.parse(object, include, text.into(), false)));
    }

    /// The active source, or the draft if that is all there is.
    pub fn unit(&self, object: &Object, include: &'static str) -> Option<Rc<Unit>> {
        let read = || {
            let source = self.or_default(self.db.source(object, include, true))?;
            Some(self.parse(object, include, source.text, source.active))
        };
        self.units.borrow_mut().entry((object.id, include)).or_insert_with(read).clone()
    }

    pub fn units(&self, object: &Object) -> Vec<Rc<Unit>> {
        let others = CLASS_INCLUDES.into_iter().chain([TEST_INCLUDE]).filter(|_| object.kind == Kind::Class);
        others.chain([MAIN]).filter_map(|include| self.unit(object, include)).collect()
    }

    pub fn program(&self, object: &Object) -> Rc<Program> {
        if let Some(known) = self.programs.borrow().get(&object.id) {
            return known.clone();
        }
        let mut wanted = self.main_programs(object);
        let mut is_whole = wanted.iter().any(|main| !matches!(main.kind, Kind::Include | Kind::SourcePlugIn));
        let (mut units, mut seen) = (Vec::new(), HashSet::new());
        while let Some(next) = wanted.pop() {
            if !seen.insert(next.id) {
                continue;
            }
            if next.kind == Kind::FunctionGroup {
                wanted.extend(self.or_default(self.db.members(&next)));
            }
            for unit in self.units(&next) {
                for name in unit.parsed.includes.iter().filter(|_| !next.is_module_list()) {
                    let found = self.object(name, &[Kind::Include, Kind::GroupInclude, Kind::Program]);
                    is_whole &= found.is_some() || !self.is_customers(name);
                    wanted.extend(found);
                }
                units.push(unit);
            }
        }
        let program = Rc::new(Program { units, is_whole });
        self.programs.borrow_mut().insert(object.id, program.clone());
        program
    }

    /// The object itself, and all that it is a part of.
    fn main_programs(&self, object: &Object) -> Vec<Object> {
        let includes = |user: &Object, name: &str| {
            let is_program = matches!(user.kind, Kind::Program | Kind::Include | Kind::FunctionGroup | Kind::Class);
            let units = if is_program || user.kind.is_in_group() { self.units(user) } else { Vec::new() };
            Ok(units.iter().any(|unit| unit.parsed.includes.iter().any(|included| included == name)))
        };
        let mut found = vec![object.clone()];
        if object.kind == Kind::Include {
            found = self.or_default(self.db.with_users(found, includes));
        }
        let parts = found.iter().filter(|part| part.kind.is_in_group());
        let groups: Vec<_> = parts.filter_map(|part| self.object(&part.parent, &[Kind::FunctionGroup])).collect();
        [found, groups].concat()
    }
}
