//! What one source tells about calls: its classes, its procedures, and the places where these call something.

mod sites;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use self::sites::{Receiver, Site, Target, is_built_in_function, is_constructor_operator};
use super::lexer::{Statement, Token, lex};
use super::symbol::Span;

/// Names are in upper case.
#[derive(Debug, Default)]
pub struct Code {
    pub classes: Vec<Class>,
    pub routines: Vec<Routine>,
    /// The calls outside any routine, which are those of event blocks.
    pub other_sites: Vec<Site>,
}

/// The definition of a class or interface.
#[derive(Debug)]
pub struct Class {
    pub name: String,
    pub at: Span,
    pub lines: RangeInclusive<usize>,
    pub is_interface: bool,
    pub is_final: bool,
    pub is_test: bool,
    pub superclass: Option<String>,
    pub interfaces: Vec<String>,
    /// Redefinitions too.
    pub methods: Vec<(String, Span)>,
    pub redefinitions: Vec<String>,
    pub aliases: Vec<Alias>,
}

#[derive(Debug)]
pub struct Alias {
    pub name: String,
    /// As `INTERFACE~NAME`.
    pub target: String,
    pub at: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RoutineKind {
    Method,
    Form,
    Function,
    Module,
    Macro,
}

#[derive(Debug)]
pub struct Routine {
    pub kind: RoutineKind,
    /// Empty unless it is a method.
    pub class: String,
    pub name: String,
    pub at: Span,
    pub lines: RangeInclusive<usize>,
    pub sites: Vec<Site>,
}

const ROUTINES: [(&str, &str, RoutineKind); 5] = [
    ("METHOD", "ENDMETHOD", RoutineKind::Method),
    ("FORM", "ENDFORM", RoutineKind::Form),
    ("FUNCTION", "ENDFUNCTION", RoutineKind::Function),
    ("MODULE", "ENDMODULE", RoutineKind::Module),
    ("DEFINE", "END-OF-DEFINITION", RoutineKind::Macro),
];

impl Code {
    pub fn of(source: &str) -> Self {
        let mut reader = Reader::default();
        lex(source).statements().iter().for_each(|statement| reader.read(statement));
        reader.code.routines.iter_mut().for_each(|routine| routine.sites.shrink_to_fit());
        reader.code
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    pub fn class_around(&self, line: usize) -> Option<&Class> {
        self.classes.iter().find(|class| class.lines.contains(&line))
    }

    /// The innermost, since a method can define a macro.
    pub fn routine_around(&self, line: usize) -> Option<&Routine> {
        self.routines.iter().rfind(|routine| routine.lines.contains(&line))
    }

    /// Each with its routine.
    pub fn sites(&self) -> impl Iterator<Item = (Option<&Routine>, &Site)> {
        let in_routines = self.routines.iter().flat_map(|it| it.sites.iter().map(move |site| (Some(it), site)));
        in_routines.chain(self.other_sites.iter().map(|site| (None, site)))
    }
}

impl Class {
    pub fn declaration_of(&self, method: &str) -> Option<Span> {
        self.methods.iter().find(|(name, _)| name == method).map(|(_, at)| *at)
    }

    pub fn alias_target(&self, name: &str) -> Option<&str> {
        self.aliases.iter().find(|alias| alias.name == name).map(|alias| alias.target.as_str())
    }

    pub fn is_directly_below(&self, name: &str) -> bool {
        self.superclass.iter().chain(&self.interfaces).any(|above| above == name)
    }
}

/// The class or interface after `REF TO` in the declaration of `name`, which starts in this line.
pub fn referenced_class(source: &str, line: usize, name: &str) -> Option<String> {
    let tokens = lex(source).tokens;
    let declared = tokens.iter().position(|token| token.line == line && token.is(name))?;
    let mut rest = tokens[declared + 1..].iter().filter(|token| !token.is(")"));
    let is_reference = ["TYPE", "REF", "TO"].iter().all(|word| rest.next().is_some_and(|token| token.is(word)));
    rest.next().filter(|_| is_reference).map(upper)
}

fn upper(token: &Token) -> String {
    token.text.to_uppercase()
}

#[derive(Default)]
struct Reader {
    code: Code,
    is_in_definition: bool,
    implemented_class: String,
    /// Indexes of routines, outermost first.
    open: Vec<usize>,
}

impl Reader {
    fn read(&mut self, statement: &Statement) {
        let line = statement.end.unwrap_or(statement.anchor).line;
        for index in &self.open {
            let lines = &mut self.code.routines[*index].lines;
            *lines = *lines.start()..=line;
        }
        let starts_with = |word| statement.starts_with(&[word]);
        let innermost = self.open.last().map(|index| self.code.routines[*index].kind);
        if ROUTINES.iter().any(|(_, end, kind)| innermost == Some(*kind) && starts_with(end)) {
            self.open.pop();
        } else if innermost == Some(RoutineKind::Macro) {
            self.add_sites(statement);
        } else if self.is_in_definition {
            self.read_member(statement, line);
        } else if let Some((.., kind)) = ROUTINES.iter().find(|(start, ..)| starts_with(start)) {
            self.begin_routine(statement, *kind);
        } else if starts_with("CLASS") || starts_with("INTERFACE") {
            self.begin_class(statement);
        } else {
            self.add_sites(statement);
        }
    }

    fn add_sites(&mut self, statement: &Statement) {
        match self.open.last() {
            Some(index) => self.code.routines[*index].sites.extend(sites::of(statement)),
            None => self.code.other_sites.extend(sites::of(statement)),
        }
    }

    fn begin_routine(&mut self, statement: &Statement, kind: RoutineKind) {
        let Some(name) = statement.get(1) else { return };
        if kind != RoutineKind::Macro {
            self.open.clear();
        }
        let class = if kind == RoutineKind::Method { self.implemented_class.clone() } else { String::new() };
        let (at, lines) = (sites::last_name(name), statement.anchor.line..=name.line);
        self.open.push(self.code.routines.len());
        self.code.routines.push(Routine { kind, class, name: upper(name), at, lines, sites: Vec::new() });
    }

    fn begin_class(&mut self, statement: &Statement) {
        let Some(name) = statement.get(1) else { return };
        let position = |word| statement.tokens().skip(2).position(|token| token.is(word));
        self.open.clear();
        if statement.has(2, "IMPLEMENTATION") {
            self.implemented_class = upper(name);
        } else if ["DEFERRED", "LOAD", "LOCAL"].into_iter().all(|word| position(word).is_none()) {
            self.is_in_definition = true;
            self.code.classes.push(Class {
                name: upper(name),
                at: sites::last_name(name),
                lines: statement.anchor.line..=name.line,
                is_interface: statement.has(0, "INTERFACE"),
                is_final: position("FINAL").is_some(),
                is_test: position("TESTING").is_some(),
                superclass: position("INHERITING").and_then(|at| statement.get(at + 4)).map(upper),
                interfaces: Vec::new(),
                methods: Vec::new(),
                redefinitions: Vec::new(),
                aliases: Vec::new(),
            });
        }
    }

    fn read_member(&mut self, statement: &Statement, line: usize) {
        let Some(class) = self.code.classes.last_mut() else { return };
        class.lines = *class.lines.start()..=line;
        let keyword = statement.get(0).map(upper).unwrap_or_default();
        match (keyword.as_str(), statement.get(1)) {
            ("ENDCLASS" | "ENDINTERFACE", _) => self.is_in_definition = false,
            ("METHODS" | "CLASS-METHODS", Some(name)) => {
                class.methods.push((upper(name), sites::last_name(name)));
                let is_redefinition = (2..4).any(|at| statement.has(at, "REDEFINITION"));
                class.redefinitions.extend(is_redefinition.then(|| upper(name)));
            }
            ("INTERFACES", Some(name)) => class.interfaces.push(upper(name)),
            ("ALIASES", Some(name)) => {
                let alias = |target| Alias { name: upper(name), target: upper(target), at: sites::last_name(name) };
                class.aliases.extend(statement.get(3).map(alias));
            }
            _ => {}
        }
    }
}
