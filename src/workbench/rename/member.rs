//! The places of a method or attribute: its declarations, its implementations and its uses.

use std::collections::BTreeSet;

use super::collisions;
use super::family::{Family, MemberName};
use super::index::Index;
use super::sources::Sources;
use super::types::{Types, scope};
use super::uses::{self, Edits, Judgement, Subject};
use crate::abap::kind::Content;
use crate::abap::mentions::{self, Form, Mention};
use crate::abap::object::{Document, Object};
use crate::abap::type_definitions::Role;
use crate::error::Result;

pub(super) struct Found {
    pub edits: Edits,
    pub family: Family,
}

struct Member<'a> {
    family: &'a Family,
    types: Types<'a>,
    index: &'a Index,
    /// The offsets at which the family's blocks name it.
    own_places: BTreeSet<(&'a Document, usize)>,
    /// Where it can be named without its class.
    scopes: BTreeSet<Object>,
}

pub(super) async fn find(sources: &mut Sources<'_>, object: &Object, name: &MemberName) -> Result<Found> {
    let mut index = Index::default();
    let family = Family::find(sources, &mut index, object, name).await?;
    collisions::of_member(sources, &family).await?;
    index.add_uses(sources.bench, &declaration_uris(sources, &family).await?).await?;
    sources.load(index.users.iter().cloned()).await?;

    let types = Types::of(sources);
    let own_places = own_places(sources, &types, &family)?;
    let homes =
        family.types.iter().map(|(document, _)| document).chain(own_places.iter().map(|(document, _)| *document));
    let scopes = homes.map(|document| scope(&document.object)).collect();
    let member = Member { family: &family, types, index: &index, own_places, scopes };
    let (mut edits, notes) = uses::find(sources, &index, &member).await?;
    edits.extend(in_table_functions(sources, &family)?);
    sources.notes.extend(notes);
    Ok(Found { edits, family })
}

/// SAP may count a call for the redefinition or the alias that it goes through, so each has its own list.
async fn declaration_uris(sources: &Sources<'_>, family: &Family) -> Result<Vec<String>> {
    let (types, mut uris) = (Types::of(sources), Vec::new());
    for it in family.types.iter().filter_map(|id| types.get(id)) {
        let (Some(declared), Some(source)) = (it.block.declaration(&sources.old), sources.all.get(it.document)) else {
            continue;
        };
        if source.is_draft {
            return Err(uses::has_draft(it.document));
        }
        for mention in
            mentions::in_code(&source.text, &sources.old).iter().filter(|it| it.bytes.start == declared.offset)
        {
            uris.push(uses::cursor(sources.bench, it.document, "", mention).await?.uri());
        }
    }
    Ok(uris)
}

fn own_places<'a>(sources: &'a Sources, types: &Types, family: &Family) -> Result<BTreeSet<(&'a Document, usize)>> {
    let mut places = BTreeSet::new();
    for (document, source) in &sources.all {
        for block in &source.blocks {
            for member in block.members.iter().filter(|member| member.name == sources.old) {
                let is_own = match &member.role {
                    Role::OfInterface(interface) => family.includes(types, document, interface)?,
                    _ if block.is_implementation => family.includes(types, document, &block.name)?,
                    _ => family.types.contains(&(document.clone(), block.name.clone())),
                };
                places.extend(is_own.then_some((document, member.offset)));
            }
        }
    }
    Ok(places)
}

/// A CDS table function ends with `implemented by method zcl=>name`.
fn in_table_functions(sources: &Sources, family: &Family) -> Result<Edits> {
    let views = sources.all.iter().filter(|(document, _)| document.object.kind.spec().content == Content::Cds);
    let is_ours = |mention: &Mention| mention.form == Form::OfClass(family.root.1.clone());
    let mut edits = Edits::new();
    for (document, source) in views {
        let found = mentions::in_code(&source.text, &sources.old).into_iter().filter(is_ours);
        let places: Vec<_> = found.map(|mention| mention.bytes).collect();
        if places.is_empty() {
            continue;
        }
        if source.is_draft {
            return Err(uses::has_draft(document));
        }
        edits.insert(document.clone(), places);
    }
    Ok(edits)
}

impl Subject for Member<'_> {
    fn judge(&self, document: &Document, mention: &Mention) -> Result<Judgement> {
        let is_near = || self.is_own(&document.object) || self.index.users.contains(&document.object);
        Ok(match &mention.form {
            _ if self.own_places.contains(&(document, mention.bytes.start)) => Judgement::Own,
            Form::OfInterface(owner) | Form::OfClass(owner)
                if self.family.includes(&self.types, document, owner)? =>
            {
                Judgement::Use
            }
            Form::OfInstance => Judgement::Open,
            Form::Bare | Form::Called if is_near() => Judgement::Open,
            _ => Judgement::Other,
        })
    }

    fn is_own(&self, object: &Object) -> bool {
        self.scopes.contains(&scope(object))
    }

    fn is_whole(&self, _: &Object) -> bool {
        false
    }
}
