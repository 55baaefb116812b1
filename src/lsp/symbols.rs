//! A file's outline, as an editor lists it.
#![expect(deprecated, reason = "lsp-types has no way to leave out the field `deprecated`")]

use lsp_types::{DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation, SymbolKind as EditorKind};

use super::file::File;
use super::session::Session;
use crate::abap::outline::{self, Symbol, SymbolKind};
use crate::text::excerpt;

const MAX_DETAIL_CHARS: usize = 200;

pub fn of(session: &Session, file: &File) -> DocumentSymbolResponse {
    let symbols = if file.is_abap() { nested(file, &outline::of(&file.text.content)) } else { Vec::new() };
    let wishes = session.capabilities.text_document.as_ref().and_then(|it| it.document_symbol.as_ref());
    if wishes.and_then(|it| it.hierarchical_document_symbol_support) == Some(true) {
        return symbols.into();
    }
    flat(file, symbols, None).into()
}

fn nested(file: &File, symbols: &[Symbol]) -> Vec<DocumentSymbol> {
    let convert = |symbol: &Symbol| DocumentSymbol {
        name: symbol.name.clone(),
        detail: Some(excerpt(&symbol.declaration, MAX_DETAIL_CHARS)),
        kind: kind(symbol),
        tags: None,
        deprecated: None,
        range: file.text.range_of(&symbol.bytes),
        selection_range: file.text.range_of(&symbol.name_bytes),
        children: (!symbol.children.is_empty()).then(|| nested(file, &symbol.children)),
    };
    symbols.iter().map(convert).collect()
}

fn flat(file: &File, symbols: Vec<DocumentSymbol>, container: Option<&str>) -> Vec<SymbolInformation> {
    let with_members = |DocumentSymbol { name, kind, range, children, .. }| {
        let members = flat(file, children.unwrap_or_default(), Some(&name));
        let (location, container_name) = (Location::new(file.uri.clone(), range), container.map(str::to_owned));
        let own = SymbolInformation { name, kind, tags: None, deprecated: None, location, container_name };
        std::iter::once(own).chain(members)
    };
    symbols.into_iter().flat_map(with_members).collect()
}

fn kind(symbol: &Symbol) -> EditorKind {
    match symbol.kind {
        SymbolKind::Class => EditorKind::CLASS,
        SymbolKind::Interface | SymbolKind::ImplementedInterface => EditorKind::INTERFACE,
        SymbolKind::Method if symbol.name.eq_ignore_ascii_case("constructor") => EditorKind::CONSTRUCTOR,
        SymbolKind::Method => EditorKind::METHOD,
        SymbolKind::Attribute | SymbolKind::Alias => EditorKind::PROPERTY,
        SymbolKind::Type => EditorKind::STRUCT,
        SymbolKind::Constant => EditorKind::CONSTANT,
        SymbolKind::Event => EditorKind::EVENT,
        SymbolKind::Form | SymbolKind::FunctionModule | SymbolKind::Macro => EditorKind::FUNCTION,
        SymbolKind::Module => EditorKind::MODULE,
        SymbolKind::Data | SymbolKind::Parameter => EditorKind::VARIABLE,
        SymbolKind::Component => EditorKind::FIELD,
    }
}
