//! What a node of a call tree stands for.

use std::fmt;

use crate::abap::calls::{Routine, RoutineKind};
use crate::abap::kind::Kind;
use crate::abap::object::Object;

/// Names are in upper case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Procedure {
    /// What is compiled as one: a class, an interface, a program or a function group.
    pub program: Object,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// The event blocks.
    Events,
    /// A class or interface as a whole.
    Class(String),
    Routine {
        kind: RoutineKind,
        class: String,
        name: String,
    },
}

impl Procedure {
    pub fn routine(program: &Object, kind: RoutineKind, class: &str, name: &str) -> Self {
        Self { program: program.clone(), part: Part::Routine { kind, class: class.into(), name: name.into() } }
    }

    pub fn of(program: &Object, routine: Option<&Routine>) -> Self {
        match routine {
            Some(routine) => Self::routine(program, routine.kind, &routine.class, &routine.name),
            None => Self { program: program.clone(), part: Part::Events },
        }
    }

    /// Empty outside classes.
    pub fn class(&self) -> &str {
        match &self.part {
            Part::Class(class) | Part::Routine { class, .. } => class,
            Part::Events => "",
        }
    }

    pub fn is_constructor(&self) -> bool {
        matches!(&self.part, Part::Routine { kind: RoutineKind::Method, name, .. } if name == "CONSTRUCTOR")
    }
}

/// As the commands take it, except for a dialog module and a macro.
impl fmt::Display for Procedure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let program = &self.program;
        let is_global = matches!(program.kind, Kind::Class | Kind::Interface) && program.name.as_str() == self.class();
        let Part::Routine { kind, class, name } = &self.part else {
            let is_whole = is_global || self.part == Part::Events;
            return if is_whole { program.fmt(f) } else { write!(f, "{}=>{}", program.name, self.class()) };
        };
        match kind {
            RoutineKind::Method if is_global => write!(f, "{class}=>{name}"),
            RoutineKind::Method => write!(f, "{}=>{class}=>{name}", program.name),
            RoutineKind::Function => write!(f, "FUNC {name}"),
            RoutineKind::Form => write!(f, "{program}=>{name}"),
            RoutineKind::Module => write!(f, "MODULE {name} of {program}"),
            RoutineKind::Macro => write!(f, "MACRO {name} of {program}"),
        }
    }
}
