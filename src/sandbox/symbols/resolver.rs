//! The state of one request's questions about names. The files beside this one add the answers.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::meaning::{Symbol, Type};
use super::parsed::ParsedSources;
use super::repository::Repository;
use crate::sandbox::state::Db;

/// The deepest that questions nest. A call in a chain takes three levels.
pub const MAX_DEPTH: usize = 200;
/// The most questions that one name may raise. Broken code can go round in circles that branch.
const MAX_STEPS: usize = 5000;

pub struct Resolver<'a> {
    pub repository: Repository<'a>,
    types: RefCell<HashMap<(i64, &'static str, usize), Type>>,
    depth: Cell<usize>,
    steps: Cell<usize>,
}

impl<'a> Resolver<'a> {
    pub fn new(db: Db<'a>, cache: &'a ParsedSources) -> Self {
        Self {
            repository: Repository::new(db, cache),
            types: RefCell::default(),
            depth: Cell::default(),
            steps: Cell::default(),
        }
    }

    /// Nothing once the work is nested too deeply, or has taken too many steps.
    pub(super) fn nested<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let depth = self.depth.replace(self.depth.get() + 1);
        self.steps.set(if depth == 0 { 0 } else { self.steps.get() + 1 });
        let result = (depth < MAX_DEPTH && self.steps.get() < MAX_STEPS).then(work);
        self.depth.set(depth);
        result
    }

    /// Works a symbol's type out once. One that depends on itself is unknown.
    pub(super) fn remembered(&self, symbol: &Symbol, work: impl FnOnce() -> Type) -> Type {
        if let Some(known) = self.types.borrow().get(&symbol.key()) {
            return known.clone();
        }
        self.types.borrow_mut().insert(symbol.key(), Type::Unknown);
        let found = self.nested(work).unwrap_or(Type::Unknown);
        self.types.borrow_mut().insert(symbol.key(), found.clone());
        found
    }
}
