//! What is known of the dictionary's types. abapGit's files say more of a type than its name, and so does DDL.

use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;

use serde_json::Value;

use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object};
use crate::abap::table_definition::Definition;
use crate::sync::lock;

/// It notes what it is asked and cannot answer, so that a caller can look that up and ask again.
#[derive(Default)]
pub struct Types {
    kinds: HashMap<String, Kind>,
    /// Of data elements and domains.
    bases: HashMap<Object, Base>,
    /// By the name of the table or structure that they extend.
    appends: HashMap<String, BTreeSet<String>>,
    wanted: Mutex<BTreeSet<Wanted>>,
}

enum Base {
    BuiltIn(String),
    Domain(String),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wanted {
    /// The kind of the type with this name.
    Kind(ObjectName),
    Definition(Object),
}

impl Types {
    pub fn learn_kind(&mut self, object: &Object) {
        if matches!(
            object.kind,
            Kind::DataElement
                | Kind::Structure
                | Kind::Table
                | Kind::TableType
                | Kind::View
                | Kind::Class
                | Kind::Interface
        ) {
            self.kinds.insert(object.name.to_string(), object.kind);
        }
    }

    pub fn learn(&mut self, Document { object, .. }: &Document, text: &str) {
        self.learn_kind(object);
        if let Some(base) = (object.kind == Kind::Structure).then(|| Definition::parse(text)?.base).flatten() {
            self.appends.entry(base).or_default().insert(object.name.to_string());
        }
        if !matches!(object.kind, Kind::DataElement | Kind::Domain) {
            return;
        }
        let value: Value = serde_json::from_str(text).unwrap_or_default();
        let at = |pointer| value.pointer(pointer).and_then(Value::as_str).map(str::to_owned);
        let built_in = at("/format/dataType").or_else(|| at("/dataTypeInformation/predefinedType/dataType"));
        let base = built_in.map(Base::BuiltIn).or_else(|| at("/dataTypeInformation/typeName").map(Base::Domain));
        self.bases.extend(base.map(|base| (object.clone(), base)));
    }

    pub(super) fn kind(&self, name: &str) -> Option<Kind> {
        let kind = self.kinds.get(name).copied();
        lock(&self.wanted).extend(ObjectName::new(name).ok().filter(|_| kind.is_none()).map(Wanted::Kind));
        kind
    }

    /// Those that it has learnt of. SAP is not asked for more.
    pub(super) fn appends(&self, base: &str) -> impl Iterator<Item = &String> {
        self.appends.get(base).into_iter().flatten()
    }

    /// The built-in type of a data element.
    pub(super) fn built_in(&self, element: &str) -> Option<&str> {
        match self.base(Kind::DataElement, element)? {
            Base::BuiltIn(name) => Some(name),
            Base::Domain(domain) => match self.base(Kind::Domain, domain)? {
                Base::BuiltIn(name) => Some(name),
                Base::Domain(_) => None,
            },
        }
    }

    fn base(&self, kind: Kind, name: &str) -> Option<&Base> {
        let object = Object::new(kind, ObjectName::new(name).ok()?);
        let base = self.bases.get(&object);
        lock(&self.wanted).extend(base.is_none().then_some(Wanted::Definition(object)));
        base
    }

    /// What it could not answer since this was last called.
    pub fn take_wanted(&self) -> BTreeSet<Wanted> {
        std::mem::take(&mut lock(&self.wanted))
    }
}
