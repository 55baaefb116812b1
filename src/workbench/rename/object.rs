//! The places at which other objects name a class, interface, function module, program or dictionary type.

use std::collections::BTreeSet;

use super::collisions;
use super::index::{Index, incomplete};
use super::sources::Sources;
use super::types::Types;
use super::uses::{self, Edits, Judgement, Subject};
use crate::abap::cds;
use crate::abap::kind::{Content, Kind};
use crate::abap::lexer::{Statement, lex};
use crate::abap::mentions::{self, Form, Mention};
use crate::abap::object::{Document, Object};
use crate::error::{Error, Result};
use crate::workbench::{Workbench, query};

struct Whole<'a> {
    object: &'a Object,
    types: Types<'a>,
    /// The offset of its name in its own first statement.
    header: Option<usize>,
}

pub(super) fn require_renamable(object: &Object) -> Result<()> {
    use Kind::{Class, FunctionModule, Include, Interface, Program};
    if object.kind.is_dictionary_type() || matches!(object.kind, Class | Interface | FunctionModule | Program | Include)
    {
        return Ok(());
    }
    Err(Error::not_supported(format!("vsp cannot rename a {} together with its uses", object.kind)).hint(
        "It renames classes, interfaces, their methods and attributes, function modules, programs, includes and \
         dictionary types. Use Eclipse for this one.",
    ))
}

/// Where the rows cannot be counted, the transaction refuses the deletion unless it is forced.
pub(super) async fn require_no_rows(bench: &Workbench, object: &Object) -> Result<()> {
    let statement = format!("SELECT * FROM {}", object.name);
    if object.kind == Kind::Table && query::select(bench, &statement, 1).await.is_ok_and(|it| !it.table.rows.is_empty())
    {
        return Err(Error::refused(format!("{object} has rows, which a table of another name would not have")).hint(
            "Create the new table, copy the rows with a program, and then change its users with `vsp replace`.",
        ));
    }
    Ok(())
}

/// An exception class without message keys has its texts in the online text repository, which ADT does not show.
pub(super) fn require_no_otr_texts(object: &Object, source: &str) -> Result<()> {
    let lexed = lex(source);
    let is_text_id = |it: &Statement| it.starts_with(&["CONSTANTS"]) && it.has(2, "TYPE") && it.has(3, "SOTR_CONC");
    if object.kind == Kind::Class && lexed.statements().iter().any(is_text_id) {
        return Err(Error::refused(format!("{object} has exception texts that vsp can neither copy nor bring back"))
            .hint("Rename it in Eclipse or SE24. To lose the texts, give `force` (--force)."));
    }
    Ok(())
}

/// Its own documents are among the edits.
pub(super) async fn find(sources: &mut Sources<'_>, object: &Object) -> Result<Edits> {
    let mut index = Index::default();
    index.add_uses(sources.bench, &[object.uri()]).await?;
    sources.load(index.users.iter().cloned()).await?;

    let own_text = sources.all.get(&object.main()).map_or("", |source| &source.text);
    let header = match &lex(own_text).tokens[..] {
        [first, name, ..] if ["REPORT", "PROGRAM", "FUNCTION"].iter().any(|word| first.is(word)) => Some(name.start),
        _ => None,
    };
    let (mut edits, notes) = uses::find(sources, &index, &Whole { object, types: Types::of(sources), header }).await?;
    if !matches!(object.kind, Kind::FunctionModule | Kind::Program | Kind::Include) {
        collisions::of_object(sources, &edits.keys().collect::<BTreeSet<_>>())?;
        edits.extend(in_definitions(sources, &index, object)?);
    }
    sources.notes.extend(notes);
    Ok(edits)
}

/// SAP gives no positions outside ABAP, so there the grammar tells where a listed object names this one.
fn in_definitions(sources: &Sources, index: &Index, object: &Object) -> Result<Edits> {
    let mut edits = Edits::new();
    for (document, source) in sources.all.iter().filter(|(it, _)| it.object.kind.spec().content != Content::Abap) {
        let (user, name) = (&document.object, &sources.old);
        // A data element may name a domain that has its own name.
        if !user.kind.has_source() && (user == object || !user.kind.can_name(object.kind) && !index.lists(user)) {
            continue;
        }
        let places = mentions::in_definition(&source.text, user.kind, object.kind, name);
        let is_named = || cds::tokens_and_comments(&source.text).iter().any(|token| token.eq_ignore_ascii_case(name));
        let is_unclear = match object.kind {
            Kind::Domain => false,
            Kind::Table | Kind::Structure => mentions::has_unexplained(&source.text, name, &places),
            _ => places.is_empty() && is_named(),
        };
        match (places.is_empty(), index.lists(user) || user == object) {
            (_, true) if user.kind.is_code() && is_unclear => {
                return Err(incomplete(format!("SAP lists {user}, but vsp cannot tell where that uses {name}"))
                    .hint("Rename it in Eclipse."));
            }
            (true, _) => {}
            (false, _) if source.is_draft => return Err(uses::has_draft(document)),
            (false, true) => drop(edits.insert(document.clone(), places)),
            (false, false) => {
                return Err(
                    incomplete(format!("SAP's where-used list lacks {user}")).hint("Activate that object again.")
                );
            }
        }
    }
    Ok(edits)
}

impl Subject for Whole<'_> {
    fn judge(&self, document: &Document, mention: &Mention) -> Result<Judgement> {
        let is_own = self.is_own(&document.object);
        let is_type = matches!(self.object.kind, Kind::Class | Kind::Interface);
        let is_hidden = || self.types.named(document, self.object.name.as_str()).iter().any(|it| !it.is_global());
        Ok(match mention.form {
            _ if *document == self.object.main() && self.header == Some(mention.bytes.start) => Judgement::Own,
            Form::Function if self.object.kind == Kind::FunctionModule => Judgement::Use,
            _ if matches!(self.object.kind, Kind::FunctionModule | Kind::Domain) => Judgement::Other,
            Form::Bare | Form::Called | Form::Qualifier if is_type && is_own => Judgement::Own,
            Form::Qualifier if is_type && !is_hidden() => Judgement::Use,
            Form::Bare | Form::Called | Form::Qualifier => Judgement::Open,
            // An exception class has a constant of its own name, which gets the new name too.
            Form::OfClass(_) | Form::OfInterface(_) | Form::OfInstance if is_type => Judgement::Open,
            _ => Judgement::Other,
        })
    }

    fn is_own(&self, object: &Object) -> bool {
        object == self.object
    }

    fn is_whole(&self, object: &Object) -> bool {
        object == self.object
    }
}
