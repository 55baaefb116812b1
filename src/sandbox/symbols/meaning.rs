//! What a name can stand for, and what type it can have.

use std::rc::Rc;

use super::declarations::{Declaration, Scope, Sort};
use super::repository::Unit;
use super::words::{Position, Words};
use crate::abap::kind::Kind;
use crate::sandbox::state::{MAIN, Object};

/// A statement in a source.
#[derive(Clone)]
pub struct Site {
    pub unit: Rc<Unit>,
    pub statement: usize,
    /// For a statement of a macro, the one that calls it.
    pub caller: Option<Rc<Site>>,
}

impl Site {
    pub fn new(unit: &Rc<Unit>, statement: usize) -> Self {
        Self { unit: unit.clone(), statement, caller: None }
    }

    pub fn words(&self) -> Words<'_> {
        self.unit.parsed.words(self.statement)
    }

    pub fn scope(&self) -> &Scope {
        self.unit.parsed.scope(self.statement)
    }
}

/// A declaration in a source.
#[derive(Clone)]
pub struct Symbol {
    pub unit: Rc<Unit>,
    pub index: usize,
}

impl Symbol {
    /// Those of this name in the source that fit, in the order of the text.
    pub fn all(unit: &Rc<Unit>, name: &str, fits: impl Fn(&Declaration) -> bool) -> Vec<Self> {
        let found = unit.parsed.named(name).iter().filter(|&&index| fits(&unit.parsed.declarations[index]));
        found.map(|&index| Self { unit: unit.clone(), index }).collect()
    }

    pub fn find(unit: &Rc<Unit>, name: &str, fits: impl Fn(&Declaration) -> bool) -> Option<Self> {
        Self::all(unit, name, fits).pop()
    }

    pub fn declaration(&self) -> &Declaration {
        &self.unit.parsed.declarations[self.index]
    }

    pub fn site(&self) -> Site {
        Site::new(&self.unit, self.declaration().statement)
    }

    pub fn key(&self) -> (i64, &'static str, usize) {
        (self.unit.object.id, self.unit.include, self.index)
    }

    pub fn is_at(&self, unit: &Unit, position: Position) -> bool {
        (self.unit.object.id, self.unit.include, self.declaration().position)
            == (unit.object.id, unit.include, position)
    }

    /// Whether it is a component of a class or an interface.
    pub fn is_member(&self) -> bool {
        let Declaration { scope, sort, .. } = self.declaration();
        !scope.class.is_empty() && scope.procedure.is_empty() && *sort != Sort::Component
    }

    /// Whether it is the head of a global class, interface or function module.
    fn is_head(&self) -> bool {
        let (declared, object) = (self.declaration(), &self.unit.object);
        let sort = match object.kind {
            Kind::Class | Kind::Interface => Sort::Class,
            Kind::FunctionModule => Sort::Function,
            _ => return false,
        };
        self.unit.include == MAIN && declared.sort == sort && declared.name == object.name
    }
}

/// What can be asked about.
#[derive(Clone)]
pub enum Target {
    Object(Rc<Object>),
    Declared(Symbol),
    /// A member of one of SAP's classes or interfaces. Its owner is empty where SAP's code would have to tell.
    Foreign {
        owner: String,
        name: String,
    },
}

impl Target {
    pub fn name(&self) -> &str {
        match self {
            Self::Object(object) => &object.name,
            Self::Declared(symbol) => &symbol.declaration().name,
            Self::Foreign { name, .. } => name,
        }
    }

    /// The repository object, if the target is a whole one.
    pub fn whole(&self) -> Option<&Object> {
        match self {
            Self::Object(object) => Some(object),
            Self::Declared(symbol) if symbol.is_head() => Some(&symbol.unit.object),
            _ => None,
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Declared(one), Self::Declared(other)) => one.key() == other.key(),
            (Self::Foreign { owner, name }, Self::Foreign { owner: other, name: other_name }) => {
                owner == other && name == other_name
            }
            _ => self.whole().zip(other.whole()).is_some_and(|(one, other)| one.id == other.id),
        }
    }
}

/// A table has the type of its rows, and a reference the type that it points to: which of them a name is, the
/// operator after it tells.
#[derive(Clone)]
pub enum Type {
    Class(Symbol),
    Structure(Symbol),
    /// A table or structure.
    Dictionary(Rc<Object>),
    /// One of SAP's, which cannot lead to one of the customer's. The name is empty if it is not known.
    Foreign(String),
    /// It holds no reference, and no component that a source declares.
    Plain,
    Unknown,
}

#[derive(Clone)]
pub enum Meaning {
    Known(Target),
    /// This, or else a keyword.
    Perhaps(Target),
    /// A keyword, or something that no source here declares, such as `me` or a column.
    Other(Type),
    /// A member or component behind a reference whose type could not be worked out.
    SomeMember,
    /// A parameter or component of something that could not be worked out.
    SomePart,
    Anything,
}

impl Meaning {
    pub const NOTHING: Self = Self::Other(Type::Unknown);

    pub fn declared(symbol: Symbol) -> Self {
        Self::Known(Target::Declared(symbol))
    }

    pub fn object(object: Option<Object>) -> Self {
        object.map_or(Self::NOTHING, |object| Self::Known(Target::Object(object.into())))
    }

    pub fn symbol(&self) -> Option<&Symbol> {
        if let Self::Known(Target::Declared(symbol)) = self { Some(symbol) } else { None }
    }
}

/// One name in a source.
pub struct Mention {
    pub position: Position,
    pub length: usize,
    pub meaning: Meaning,
    /// The statement and the word. The CDS languages have none.
    pub place: Option<(Site, usize)>,
}
