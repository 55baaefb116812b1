//! Working out the steps that rename an object or a member together with all its uses. Nothing here changes SAP.

mod collisions;
pub mod copy;
mod family;
mod index;
pub mod later_uses;
mod member;
mod object;
mod remarks;
mod sources;
mod types;
mod uses;

use std::sync::Arc;

use self::family::MemberName;
pub use self::remarks::LeftMention;
use self::sources::Sources;
use self::uses::Edits;
use super::change::{self, Step, Verb};
use super::job::Job;
use super::{Workbench, locate};
use crate::abap::document::DocumentKey;
use crate::abap::hash::{is_same_text, source_hash};
use crate::abap::kind::{Content, Kind};
use crate::abap::mentions;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object};
use crate::adt::search;
use crate::error::{Code, Error, Result};

/// Of a method, an attribute and all that vsp renames but programs and tables.
const MAX_NAME_LENGTH: usize = 30;

pub struct Request {
    pub object: Object,
    /// A method or attribute of the object, in place of the object itself.
    pub member: Option<String>,
    pub new_name: ObjectName,
    /// Where the where-used list is checked, and comments and literals are searched.
    pub packages: Vec<String>,
    /// Accepts that texts are lost.
    pub force: bool,
}

#[derive(Default)]
pub struct Plan {
    /// Such as `CLAS ZCL_A` or `ZIF_A=>RUN`.
    pub subject: String,
    pub steps: Vec<Step>,
    /// The number of places that get the new name.
    pub places: usize,
    /// The diff from a renamed object to its copy, and those of its users. A member's is the transaction's own.
    pub diff: Option<String>,
    pub left: Vec<LeftMention>,
    pub notes: Vec<String>,
}

pub async fn plan(bench: &Arc<Workbench>, job: &Job, mut request: Request) -> Result<Plan> {
    request.object = locate::existing(bench, &request.object).await?.0;
    let member = request.member.as_deref().map(MemberName::parse);
    let old = member.as_ref().map_or(request.object.name.as_str(), |member| &member.name);
    require_usable(&request, old)?;
    let mut sources = Sources::new(bench, old, request.new_name.as_str());
    match &member {
        Some(member) => of_member(&mut sources, job, &request, member).await,
        None => of_object(&mut sources, job, &request).await,
    }
}

fn require_usable(Request { object, member, new_name, .. }: &Request, old: &str) -> Result<()> {
    let new = new_name.as_str();
    let longest = match object.kind {
        Kind::Program | Kind::Include if member.is_none() => 40,
        Kind::Table if member.is_none() => 16,
        _ => MAX_NAME_LENGTH,
    };
    let fault = if new == old {
        "that is its name already".into()
    } else if new.len() > longest {
        format!("it can have at most {longest} characters")
    } else if new.starts_with(|c: char| c.is_ascii_digit()) || new.contains(['$', '=', '-', '%', '~']) {
        "a name has letters, digits and underscores, and does not begin with a digit".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("{old} cannot be renamed to {new}: {fault}")).hint("Choose another name."))
}

async fn of_member(sources: &mut Sources<'_>, job: &Job, request: &Request, name: &MemberName) -> Result<Plan> {
    let object = &request.object;
    if object.kind.spec().content != Content::Abap {
        return Err(Error::not_supported(format!("vsp renames no part of {object}"))
            .hint("It renames the methods and attributes of classes and interfaces."));
    }
    sources.load([object.clone()]).await?;
    sources.scan(job, object, request.packages.clone()).await?;
    let member::Found { edits, family } = member::find(sources, object, name).await?;
    let (home, class) = &family.root;
    let subject = format!("{class}=>{}", sources.old);
    if home.object != *object {
        sources.notes.insert(0, format!("{} is declared in {}, so it is renamed there too.", sources.old, home.object));
    }
    let is_related = |document: &Document, text: &str| {
        let text = text.to_ascii_uppercase();
        edits.contains_key(document) || family.types.iter().any(|(_, name)| text.contains(name))
    };
    Ok(Plan {
        subject,
        steps: updates(sources, &edits).map(|(step, _)| step).collect(),
        places: edits.values().map(Vec::len).sum(),
        left: remarks::list(sources, is_related),
        notes: std::mem::take(&mut sources.notes),
        ..Plan::default()
    })
}

async fn of_object(sources: &mut Sources<'_>, job: &Job, request: &Request) -> Result<Plan> {
    let (bench, Request { object, new_name, .. }) = (sources.bench, request);
    object::require_renamable(object)?;
    require_free(bench, object, new_name).await?;
    object::require_no_rows(bench, object).await?;
    let state = copy::read(bench, object).await?;
    if state.has_draft() || state.was_never_active() {
        return Err(uses::has_draft(&object.main()));
    }
    let main_text = state.latest(DocumentKey::Main);
    if !request.force {
        object::require_no_otr_texts(object, main_text)?;
    }
    if let Some(base) = object.main().format().prerequisite(main_text) {
        return Err(Error::not_supported(format!("{object} adds fields to {base}, which cannot have them twice"))
            .hint("Rename an append structure in SAP GUI."));
    }
    sources.load([object.clone()]).await?;
    sources.scan(job, object, request.packages.clone()).await?;
    let mut edits = object::find(sources, object).await?;
    // A definition without source does not hold its own name.
    let places = edits.values().map(Vec::len).sum::<usize>() + usize::from(!object.kind.has_source());
    let own: Edits = edits.extract_if(.., |document, _| document.object == *object).collect();

    let renamed = |key, text: &str| match own.get_key_value(&object.document(key)) {
        Some((document, places)) if is_same_text(text, &sources.all[document].text) => {
            Ok(mentions::renamed(&sources.all[document].text, places.iter().cloned(), &sources.new))
        }
        Some((document, _)) => {
            Err(Error::new(Code::SourceDrift, format!("{document} has just been changed")).hint("Try again."))
        }
        None => Ok(text.to_owned()),
    };
    let (new_object, mut diff) = (Object { name: new_name.clone(), ..object.clone() }, String::new());
    for document in &state.documents {
        let [old_file, new_file] = [object, &new_object].map(|object| object.document(document.key).file_name());
        let lines =
            change::unified(&old_file, Some(document.latest()), Some(&renamed(document.key, document.latest())?));
        diff += &lines.replacen(&format!("+++ b/{old_file}"), &format!("+++ b/{new_file}"), 1);
    }
    let mut steps = copy::steps(bench, (object, &state), new_name, renamed).await?;
    for (step, lines) in updates(sources, &edits) {
        steps.push(step);
        diff += &lines();
    }
    sources.notes.push(format!(
        "{new_object} is a copy. It lacks what ADT does not show of {object}: translations, long documentation, \
         variants and the descriptions of components. Undo does not bring those back."
    ));
    Ok(Plan {
        subject: object.to_string(),
        steps,
        places,
        diff: Some(diff),
        left: remarks::list(sources, |_, _| true),
        notes: std::mem::take(&mut sources.notes),
    })
}

/// Classes, interfaces and dictionary types share their names, and so do programs and includes.
async fn require_free(bench: &Workbench, object: &Object, name: &ObjectName) -> Result<()> {
    let group = |kind: Kind| match kind {
        Kind::Program | Kind::Include => Some(Kind::Program),
        Kind::Domain | Kind::FunctionModule => Some(kind),
        Kind::Class | Kind::Interface | Kind::View | Kind::DataDefinition => Some(Kind::Class),
        _ => kind.is_dictionary_type().then_some(Kind::Class),
    };
    let hits = search::all_named(&bench.sap, name).await?;
    match hits
        .iter()
        .filter_map(|hit| Kind::from_adt_type(&hit.adt_type))
        .find(|kind| group(*kind) == group(object.kind))
    {
        Some(kind) => {
            Err(Error::new(Code::AlreadyExists, format!("{kind} {name} exists already")).hint("Choose another name."))
        }
        None => Ok(()),
    }
}

/// For each document a step, and what makes its diff. The positions hold only for the text that was read, so the
/// step expects that very text under the lock.
fn updates<'a>(sources: &'a Sources, edits: &'a Edits) -> impl Iterator<Item = (Step, impl Fn() -> String + 'a)> {
    edits.iter().map(|(document, places)| {
        let old = &sources.all[document].text;
        let new = mentions::renamed(old, places.iter().cloned(), &sources.new);
        let step = Step::new(Verb::Update, document.object.clone()).expect(document.key, Some(source_hash(old)));
        let written = new.clone();
        // `write` would tidy a function module's head, which is no part of the rename.
        let step = step.rewrite(document.key, move |_| Ok(written.clone()));
        (step, move || change::unified(&document.file_name(), Some(old), Some(&new)))
    })
}
