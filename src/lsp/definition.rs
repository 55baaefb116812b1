//! Where a name is declared or implemented: as SAP says, or else as the folder's files say.

use std::pin::pin;
use std::sync::Arc;

use lsp_types::{Location, Position};

use super::by_name;
use super::file::File;
use super::folder::{Folder, Target};
use super::line_map::LineMap;
use super::sap::{PATIENCE, is_outage};
use super::session::Session;
use super::text::Text;
use crate::abap::outline::{Symbol, SymbolKind};
use crate::abap::symbol::Span;
use crate::error::{Code, Error, Result};

pub async fn locations(
    session: &Session,
    file: &Arc<File>,
    position: Position,
    implementation: bool,
) -> Result<Option<Vec<Location>>> {
    let Some(name) = file.name_at(position) else { return Ok(None) };
    let target = find(session, file, name, implementation).await?;
    target.map(|target| session.locations(&target.file, [target.span()])).transpose()
}

pub async fn find(session: &Session, file: &Arc<File>, name: Span, implementation: bool) -> Result<Option<Target>> {
    let folder = Folder::around(session, file);
    let in_folder = || {
        let found = by_name::find(&folder, file, name);
        if implementation { found.and_then(implementation_in_file) } else { found }
    };
    let mut asking = pin!(ask_sap(session, &folder, file, name, implementation));
    let answer = match tokio::time::timeout(PATIENCE, &mut asking).await {
        Ok(answer) => answer,
        Err(_) => match in_folder() {
            Some(target) => Ok(target),
            None => asking.await,
        },
    };
    let Err(error) = answer else { return Ok(answer.ok()) };
    let found = in_folder();
    // A keyword has no definition, and an outage was told when it began.
    let is_no_news = is_outage(&error)
        || matches!(error.code, Code::NotFound | Code::NotSupported | Code::InvalidInput)
        || (error.status() == Some(400) && !implementation);
    if found.is_some() || is_no_news { Ok(found) } else { Err(error) }
}

async fn ask_sap(
    session: &Session,
    folder: &Folder<'_>,
    file: &Arc<File>,
    span: Span,
    implementation: bool,
) -> Result<Target> {
    let (sap, name) = (session.sap_for(file)?, file.source.slice(span));
    let found = sap.definition(file, span, implementation).await?;
    let document = found.place.document.ok_or_else(|| {
        Error::sap(format!("{name} is declared in {}, which vsp cannot read", found.url)).hint("Open it in SAP GUI.")
    })?;
    let start = found.column.unwrap_or_default() as usize;
    let place = found.place.line.map(|line| Span { line: line as usize, start, end: start });
    let in_text = |text: &Text, place: Span| text.mention_near(place, name).or(text.word_at(place)).unwrap_or(place);

    let Some(local) = folder.file(&document) else {
        let copy = session.copies.unsaved(&document, &sap.active_text(&document).await?)?;
        let name = place.map(|place| in_text(&copy.source, place));
        return Ok(Target { file: Arc::new(copy), name });
    };
    let Some(place) = place else { return Ok(Target { file: local, name: None }) };
    // In the asking file, SAP counts the lines that it was sent.
    if Arc::ptr_eq(&local, file) || is_only_declaration(&local, place, name) {
        return Ok(Target { name: Some(in_text(&local.source, place)), file: local });
    }
    let active = Text::new(&sap.active_text(&document).await?);
    let name = LineMap::new(&active, &local.source).nearest(in_text(&active, place));
    Ok(Target { file: local, name: Some(name) })
}

/// Whether the line declares the name and no other does. It is then the one meant, however the file was edited.
fn is_only_declaration(file: &File, place: Span, name: &str) -> bool {
    fn count(symbols: &[Symbol], name: &str) -> usize {
        let own = |symbol: &Symbol| usize::from(!symbol.is_implementation && symbol.name.eq_ignore_ascii_case(name));
        symbols.iter().map(|symbol| own(symbol) + count(&symbol.children, name) + count(&symbol.locals, name)).sum()
    }
    let symbol = file.source.mention_near(place, name).and_then(|mention| file.symbol_named_at(mention));
    symbol.is_some_and(|symbol| !symbol.is_implementation) && count(file.symbols(), name) == 1
}

fn implementation_in_file(declaration: Target) -> Option<Target> {
    let file = &declaration.file;
    let symbol = file.symbol_named_at(declaration.span())?;
    if symbol.kind != SymbolKind::Method {
        return Some(declaration);
    }
    let mut methods = file.symbols().iter().flat_map(|class| &class.children);
    let body =
        methods.find(|method| method.is_implementation && Some(&method.lines) == symbol.implemented_at.as_ref())?;
    Some(Target { file: file.clone(), name: Some(file.source.span_of(&body.name_bytes)) })
}
