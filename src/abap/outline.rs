//! What an ABAP source declares, nested as it is written. An unfinished source gives what it has so far.

mod declarations;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use declarations::{Symbol, SymbolKind, Visibility};

use super::lexer::{Statement, lex};

/// Structures nest no deeper in an outline, so that nothing that walks one overflows its stack.
const MAX_DEPTH: usize = 32;

/// The symbols at the top of a source, in its order. A class comes twice: as definition and as implementation.
pub fn of(source: &str) -> Vec<Symbol> {
    let lexed = lex(source);
    let mut reader = Reader::default();
    for statement in lexed.statements() {
        reader.read(&statement);
    }
    reader.close_down_to(0);
    link_methods(&mut reader.top);
    reader.top
}

#[derive(Default)]
struct Reader {
    top: Vec<Symbol>,
    /// The blocks that have begun, outermost first.
    open: Vec<Symbol>,
    section: Option<Visibility>,
}

impl Reader {
    fn read(&mut self, statement: &Statement) {
        let starts_with = |word| statement.starts_with(&[word]);
        if self.open.last().is_some_and(|block| block.kind == SymbolKind::Macro) && !starts_with("END-OF-DEFINITION") {
            return self.extend(statement);
        }
        if let Some(block) = declarations::block(statement) {
            self.begin(block);
            self.extend(statement);
        } else if let Some(depth) = self.open.iter().rposition(|block| declarations::ends(block, statement)) {
            self.close_down_to(depth + 1);
            self.extend(statement);
            self.close_down_to(depth);
        } else {
            self.extend(statement);
            self.read_member(statement);
        }
    }

    fn begin(&mut self, block: Symbol) {
        // A block that lacks its end stops where the next one of its rank begins.
        match (block.kind, self.open.first().map(|outer| outer.kind)) {
            (SymbolKind::Macro, _) => {}
            (SymbolKind::Method, Some(SymbolKind::Class)) => self.close_down_to(1),
            _ => self.close_down_to(0),
        }
        if block.kind != SymbolKind::Macro {
            self.section = (block.kind == SymbolKind::Interface).then_some(Visibility::Public);
        }
        self.open.push(block);
    }

    fn read_member(&mut self, statement: &Statement) {
        if let Some(section) = Visibility::of_section(statement) {
            self.section = Some(section);
        } else if let Some((mut member, has_components)) = declarations::member(statement) {
            match self.open.last().map(|block| block.kind) {
                Some(SymbolKind::Class | SymbolKind::Interface) => {
                    member.visibility = self.section;
                    if member.kind == SymbolKind::Data {
                        member.kind = SymbolKind::Attribute;
                    }
                }
                Some(kind) if kind.may_be_structure() => member.kind = SymbolKind::Component,
                _ => {}
            }
            if has_components && self.open.len() < MAX_DEPTH { self.open.push(member) } else { self.add(member) }
        } else {
            declarations::inline(statement).into_iter().for_each(|variable| self.add(variable));
        }
    }

    /// Makes the open blocks reach to the end of this statement.
    fn extend(&mut self, statement: &Statement) {
        let end = statement.range().end;
        // The empty link of an unfinished chain ends before the link that precedes it.
        for block in self.open.iter_mut().filter(|block| block.bytes.end < end) {
            block.bytes.end = end;
            block.lines = *block.lines.start()..=declarations::last_line(statement);
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(block) = self.open.pop()
        {
            self.add(block);
        }
    }

    fn add(&mut self, symbol: Symbol) {
        let Some(block) = self.open.last_mut() else { return self.top.push(symbol) };
        block.bytes.start = block.bytes.start.min(symbol.bytes.start);
        if block.kind.is_procedure() { block.locals.push(symbol) } else { block.children.push(symbol) }
    }
}

/// Tells each declared method where it is implemented, and each implementation how it is declared.
fn link_methods(top: &mut [Symbol]) {
    let key = |class: &str, method: &Symbol| (class.to_uppercase(), method.name.to_uppercase());
    let (mut declared, mut implemented) = (HashMap::new(), HashMap::new());
    for class in top.iter() {
        for method in class.children.iter().filter(|member| member.kind == SymbolKind::Method) {
            if method.is_implementation {
                implemented.insert(key(&class.name, method), method.lines.clone());
            } else {
                declared.insert(key(&class.name, method), (method.visibility, method.is_static));
            }
        }
    }
    for class in top {
        for method in class.children.iter_mut().filter(|member| member.kind == SymbolKind::Method) {
            let key = key(&class.name, method);
            if !method.is_implementation {
                method.implemented_at = implemented.get(&key).cloned();
            } else if let Some(declared) = declared.get(&key) {
                (method.visibility, method.is_static) = *declared;
            } else if method.name.contains('~') {
                method.visibility = Some(Visibility::Public);
            }
        }
    }
}
