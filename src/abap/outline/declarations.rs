//! The symbol that one statement declares.

use std::ops::{Range, RangeInclusive};

use crate::abap::lexer::{Statement, Token, TokenKind};

const PARAMETER_SECTIONS: [&str; 6] = ["IMPORTING", "EXPORTING", "CHANGING", "RETURNING", "USING", "TABLES"];
const EXCEPTION_SECTIONS: [&str; 2] = ["RAISING", "EXCEPTIONS"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Symbol {
    /// As it is written, such as `run` or `zif_job~run`.
    pub name: String,
    pub kind: SymbolKind,
    /// Only the members of classes and interfaces have one.
    pub visibility: Option<Visibility>,
    pub is_static: bool,
    /// True for `CLASS … IMPLEMENTATION` and `METHOD`.
    pub is_implementation: bool,
    /// The statement, or the block with its end. A link of a chain starts behind the colon or comma.
    pub bytes: Range<usize>,
    /// The same in lines, counted from 1.
    pub lines: RangeInclusive<usize>,
    pub name_bytes: Range<usize>,
    /// Counted from 1.
    pub name_line: usize,
    /// The declaring statement on one line, with a chain's keyword and without comments, pragmas and the period.
    pub declaration: String,
    /// The lines of a declared method's implementation, if this source has it.
    pub implemented_at: Option<RangeInclusive<usize>>,
    /// The members of a class or interface, or the components of a structure.
    pub children: Vec<Symbol>,
    /// A procedure's typed parameters, and what its body declares.
    pub locals: Vec<Symbol>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    Class,
    Interface,
    /// An `INTERFACES` statement.
    ImplementedInterface,
    Method,
    Attribute,
    Type,
    Constant,
    Event,
    Alias,
    Form,
    Module,
    FunctionModule,
    Macro,
    /// A variable, a field symbol or a field of the selection screen.
    Data,
    Component,
    Parameter,
}

impl SymbolKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::Interface => "interface",
            Self::ImplementedInterface => "implemented interface",
            Self::Method => "method",
            Self::Attribute => "attribute",
            Self::Type => "type",
            Self::Constant => "constant",
            Self::Event => "event",
            Self::Alias => "alias",
            Self::Form => "form",
            Self::Module => "module",
            Self::FunctionModule => "function module",
            Self::Macro => "macro",
            Self::Data => "data",
            Self::Component => "component",
            Self::Parameter => "parameter",
        }
    }

    /// Whether what it declares is its own. A module's data is global.
    pub fn is_procedure(self) -> bool {
        matches!(self, Self::Method | Self::Form | Self::FunctionModule)
    }

    pub fn may_be_structure(self) -> bool {
        matches!(self, Self::Type | Self::Constant | Self::Attribute | Self::Data | Self::Component)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Protected,
    Private,
}

impl Visibility {
    pub fn label(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Protected => "protected",
            Self::Private => "private",
        }
    }

    pub(super) fn of_section(statement: &Statement) -> Option<Self> {
        let all = [Self::Public, Self::Protected, Self::Private];
        all.into_iter().find(|visibility| statement.starts_with(&[visibility.label(), "SECTION"]))
    }
}

impl Symbol {
    /// The declaration, with each section and each typed parameter of a signature on a line of its own.
    pub fn signature(&self) -> String {
        let parameters = self.locals.iter().filter(|local| local.kind == SymbolKind::Parameter);
        let (mut text, mut rest) = (String::new(), self.declaration.as_str());
        let mut add = |words: &str, parameter: Option<&str>| {
            for word in words.split(' ').filter(|word| !word.is_empty()) {
                text += if is_section(word) && text.contains(' ') { "\n  " } else { " " };
                text += word;
            }
            text.extend(parameter.into_iter().flat_map(|parameter| ["\n    ", parameter]));
        };
        for parameter in parameters {
            let Some((before, after)) = rest.split_once(&format!(" {}", parameter.declaration)) else { break };
            add(before, Some(&parameter.declaration));
            rest = after;
        }
        if rest.len() == self.declaration.len() {
            return self.declaration.clone();
        }
        add(rest, None);
        text.trim_start().to_owned()
    }
}

fn is_section(word: &str) -> bool {
    PARAMETER_SECTIONS.iter().chain(&EXCEPTION_SECTIONS).any(|section| section.eq_ignore_ascii_case(word))
}

fn keyword(statement: &Statement) -> Option<String> {
    let first = statement.get(0)?.text;
    statement.starts_with(&[first]).then(|| first.to_ascii_uppercase())
}

/// What begins here and has a statement to end it, unless it is a structure.
pub fn block(statement: &Statement) -> Option<Symbol> {
    let is_announcement = || statement.tokens().skip(2).any(|token| token.is("DEFERRED") || token.is("LOAD"));
    let is_local_friends = statement.has(3, "LOCAL") && statement.has(4, "FRIENDS");
    let kind = match keyword(statement)?.as_str() {
        "CLASS" if !is_announcement() && !is_local_friends => SymbolKind::Class,
        "INTERFACE" if !is_announcement() => SymbolKind::Interface,
        "METHOD" => SymbolKind::Method,
        "FORM" => SymbolKind::Form,
        "FUNCTION" => SymbolKind::FunctionModule,
        // Without its direction, MODULE is a screen's call.
        "MODULE" if statement.get(2).is_none() || statement.has(2, "INPUT") || statement.has(2, "OUTPUT") => {
            SymbolKind::Module
        }
        "DEFINE" => SymbolKind::Macro,
        _ => return None,
    };
    let is_implementation = kind == SymbolKind::Method || statement.has(2, "IMPLEMENTATION");
    Some(Symbol { is_implementation, ..declared(statement, kind, 1)? })
}

pub fn ends(block: &Symbol, statement: &Statement) -> bool {
    let word = match block.kind {
        SymbolKind::Class => "ENDCLASS",
        SymbolKind::Interface => "ENDINTERFACE",
        SymbolKind::Method => "ENDMETHOD",
        SymbolKind::Form => "ENDFORM",
        SymbolKind::FunctionModule => "ENDFUNCTION",
        SymbolKind::Module => "ENDMODULE",
        SymbolKind::Macro => "END-OF-DEFINITION",
        _ => return statement.has(1, "END") && statement.has(2, "OF"),
    };
    statement.starts_with(&[word])
}

/// A declaration, and whether it begins a structure.
pub fn member(statement: &Statement) -> Option<(Symbol, bool)> {
    let keyword = keyword(statement)?;
    let kind = match keyword.trim_start_matches("CLASS-") {
        "METHODS" => SymbolKind::Method,
        "EVENTS" => SymbolKind::Event,
        "INTERFACES" => SymbolKind::ImplementedInterface,
        "ALIASES" => SymbolKind::Alias,
        "TYPES" => SymbolKind::Type,
        "CONSTANTS" => SymbolKind::Constant,
        "DATA" | "STATICS" | "FIELD-SYMBOLS" | "TABLES" | "RANGES" | "PARAMETER" | "PARAMETERS" | "SELECT-OPTIONS" => {
            SymbolKind::Data
        }
        _ => return None,
    };
    let is_bracket = statement.has(2, "OF");
    if is_bracket && (statement.has(1, "END") || (statement.has(3, "COMMON") && statement.has(4, "PART"))) {
        return None;
    }
    let is_qualified = (statement.has(3, "ENUM") || statement.has(3, "MESH")) && statement.get(4).is_some();
    let has_components = is_bracket && statement.has(1, "BEGIN");
    let name = if has_components { 3 + usize::from(is_qualified) } else { 1 };
    Some((Symbol { is_static: keyword.starts_with("CLASS-"), ..declared(statement, kind, name)? }, has_components))
}

/// Each `DATA(name)`, `FINAL(name)` and `FIELD-SYMBOL(<name>)`.
pub fn inline(statement: &Statement) -> Vec<Symbol> {
    let declares = |four: &&[Token]| {
        ["DATA", "FINAL", "FIELD-SYMBOL"].iter().any(|keyword| four[0].is(keyword))
            && four[1].is("(")
            && four[2].kind == TokenKind::Word
            && four[3].is(")")
            && four.windows(2).all(|pair| pair[0].range().end == pair[1].start)
    };
    let symbol = |four: &[Token]| spanning(&four.iter().collect::<Vec<_>>(), SymbolKind::Data, &four[2]);
    statement.own.windows(4).filter(declares).map(symbol).collect()
}

pub fn last_line(statement: &Statement) -> usize {
    statement.end.or(statement.own.last()).unwrap_or(statement.anchor).line
}

fn declared(statement: &Statement, kind: SymbolKind, name_index: usize) -> Option<Symbol> {
    let name = statement.get(name_index + usize::from(statement.has(name_index, "!")))?;
    if name.kind != TokenKind::Word {
        return None;
    }
    let tokens: Vec<_> = statement.tokens().collect();
    let first = if name.start < statement.anchor.start { name } else { statement.anchor };
    let has_signature = kind.is_procedure() || kind == SymbolKind::Event;
    Some(Symbol {
        bytes: first.start..statement.range().end,
        lines: first.line..=last_line(statement),
        locals: if has_signature { parameters(&tokens[name_index + 1..]) } else { Vec::new() },
        ..spanning(&tokens, kind, name)
    })
}

/// The parameters that have a type. Only a grammar could tell the others from the additions around them.
fn parameters(tokens: &[&Token]) -> Vec<Symbol> {
    let is_typing = |token: &Token| ["TYPE", "LIKE", "STRUCTURE"].iter().any(|typing| token.is(typing));
    let mut found: Vec<(usize, &Token)> = Vec::new();
    for at in (1..tokens.len()).filter(|at| is_typing(tokens[*at])) {
        match &tokens[..at] {
            [.., _, open, name, close] if open.is("(") && close.is(")") => found.push((at - 4, name)),
            [.., escape, name] if escape.is("!") => found.push((at - 2, name)),
            // In `IMPORTING type TYPE i`, the first `type` is the name.
            _ if tokens.get(at + 1).is_some_and(|next| is_typing(next)) => {}
            [.., name] if name.kind == TokenKind::Word => found.push((at - 1, name)),
            _ => {}
        }
    }
    let ends = found.iter().skip(1).map(|(start, _)| *start).chain([tokens.len()]);
    let parameter = |((start, name), end): (&(usize, &Token), usize)| {
        let own = tokens.get(*start..end).filter(|own| own.len() > 2)?;
        let length = own[2..].iter().position(|token| is_section(token.text) || token.is("PREFERRED"));
        let own = &own[..length.map_or(own.len(), |length| length + 2)];
        own.iter().any(|token| token.start == name.start).then(|| spanning(own, SymbolKind::Parameter, name))
    };
    found.iter().zip(ends).filter_map(parameter).collect()
}

/// `tokens` holds `name`.
fn spanning(tokens: &[&Token], kind: SymbolKind, name: &Token) -> Symbol {
    let (first, last) = (tokens[0], tokens[tokens.len() - 1]);
    let mut declaration = first.text.to_owned();
    for pair in tokens.windows(2) {
        if pair[0].range().end < pair[1].start {
            declaration.push(' ');
        }
        declaration += pair[1].text;
    }
    Symbol {
        name: name.text.into(),
        kind,
        visibility: None,
        is_static: false,
        is_implementation: false,
        bytes: first.start..last.range().end,
        lines: first.line..=last.line,
        name_bytes: name.range(),
        name_line: name.line,
        declaration,
        implemented_at: None,
        children: Vec::new(),
        locals: Vec::new(),
    }
}
