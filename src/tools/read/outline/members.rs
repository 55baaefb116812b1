//! A source's symbols as a list in which each class and each method stands once.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;

use crate::abap::object::Document;
use crate::abap::outline::{self, Symbol, SymbolKind, Visibility};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub name: String,
    pub kind: &'static str,
    /// The class or interface that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visibility: Option<&'static str>,
    pub signature: String,
    /// abapGit's name for its source.
    pub file: String,
    pub line: usize,
    /// Where a declared method is implemented.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body_line: Option<usize>,
}

pub fn of(document: &Document, source: &str) -> Vec<Member> {
    let (symbols, file) = (outline::of(source), document.file_name());
    let member = |symbol: &Symbol, parent: Option<&Symbol>| Member {
        name: symbol.name.clone(),
        kind: symbol.kind.label(),
        parent: parent.map(|parent| parent.name.clone()),
        visibility: symbol.visibility.map(Visibility::label),
        signature: symbol.declaration.clone(),
        file: file.clone(),
        line: symbol.name_line,
        body_line: symbol.implemented_at.as_ref().map(|lines| *lines.start()),
    };
    let key = |symbol: &Symbol| symbol.name.to_uppercase();
    let (bodies, definitions): (Vec<_>, Vec<_>) =
        symbols.iter().filter(|symbol| is_class(symbol)).partition(|class| class.is_implementation);
    let bodies: HashMap<_, _> = bodies.into_iter().map(|body| (key(body), body)).collect();
    let defined: HashSet<_> = definitions.into_iter().map(key).collect();
    let mut members = Vec::new();
    for symbol in symbols.iter().filter(|symbol| !is_variable(symbol)) {
        if is_class(symbol) && symbol.is_implementation && defined.contains(&key(symbol)) {
            continue;
        }
        members.push(member(symbol, None));
        if is_class(symbol) {
            // An interface's methods are implemented without being declared.
            let declared: HashSet<_> =
                symbol.children.iter().filter(|it| it.kind == SymbolKind::Method).map(key).collect();
            let implemented = bodies.get(&key(symbol)).into_iter().flat_map(|body| &body.children);
            let undeclared = implemented.filter(|it| it.kind == SymbolKind::Method && !declared.contains(&key(it)));
            members.extend(symbol.children.iter().chain(undeclared).map(|child| member(child, Some(symbol))));
        }
    }
    members
}

fn is_class(symbol: &Symbol) -> bool {
    matches!(symbol.kind, SymbolKind::Class | SymbolKind::Interface)
}

/// A program's variables would bury its forms. The fields of its selection screen are its signature.
fn is_variable(symbol: &Symbol) -> bool {
    let keyword = symbol.declaration.split(' ').next().unwrap_or_default().to_uppercase();
    symbol.kind == SymbolKind::Data && !["PARAMETERS", "PARAMETER", "SELECT-OPTIONS"].contains(&keyword.as_str())
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, if self.parent.is_some() { "  " } else { "" })?;
        self.visibility.iter().try_for_each(|visibility| write!(f, "{visibility} "))?;
        f.write_str(&self.signature)?;
        self.body_line.iter().try_for_each(|line| write!(f, " (body: {line})"))
    }
}
