//! Chooses the text of each include that goes into an export, without reading it.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::abap::kind::Kind;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{Db, Object, SourceStamp};

/// What takes the place of active texts. The default is nothing.
#[derive(Default)]
pub struct Overlay<'a> {
    /// Whether an object that was never activated counts with its draft. If not, it is left out.
    pub has_new_objects: bool,
    /// The ids of the objects whose drafts count.
    pub drafts: Vec<i64>,
    /// Each with its object's id and its include.
    pub unsaved: Vec<(i64, &'a str, &'a str)>,
}

impl Overlay<'_> {
    /// What a check sees.
    pub fn with_drafts(drafts: Vec<i64>) -> Self {
        Self { has_new_objects: true, drafts, unsaved: Vec::new() }
    }
}

/// An object with the texts that were chosen for it.
pub struct Version<'a> {
    pub object: Arc<Object>,
    stored: Vec<SourceStamp>,
    unsaved: Vec<(&'a str, &'a str)>,
}

pub fn choose<'a>(db: Db, overlay: &Overlay<'a>) -> Outcome<Vec<Version<'a>>> {
    let mut stamps = HashMap::<_, Vec<_>>::new();
    for stamp in db.source_stamps()? {
        stamps.entry(stamp.object).or_default().push(stamp);
    }
    let version = |object: Object| {
        let mut stored = stamps.remove(&object.id).unwrap_or_default();
        let is_new = stored.iter().all(|source| !source.active);
        if overlay.drafts.contains(&object.id) || (is_new && overlay.has_new_objects) {
            stored.sort_by(|a, b| (&a.include, a.active).cmp(&(&b.include, b.active)));
            stored.dedup_by(|later, first| later.include == first.include);
        } else {
            stored.retain(|source| source.active);
        }
        let unsaved = overlay.unsaved.iter().filter(|(id, ..)| *id == object.id);
        let unsaved: Vec<_> = unsaved.map(|&(_, include, text)| (include, text)).collect();
        (!stored.is_empty() || !unsaved.is_empty()).then(|| Version { object: Arc::new(object), stored, unsaved })
    };
    Ok(db.all_objects()?.into_iter().filter_map(version).collect())
}

impl Version<'_> {
    /// The object among whose files this one's texts belong.
    pub fn owner(&self) -> Option<(Kind, &str)> {
        let Object { kind, name, parent, .. } = &*self.object;
        if kind.is_in_group() { Some((Kind::FunctionGroup, parent)) } else { Some((kind.spec().owner?, name)) }
    }

    /// With LF at line ends. Empty if there is no such include.
    pub fn text(&self, db: Db, include: &str) -> Outcome<String> {
        if let Some((_, text)) = self.unsaved.iter().find(|(own, _)| *own == include) {
            return Ok(text.replace("\r\n", "\n"));
        }
        let Some(chosen) = self.stored.iter().find(|source| source.include == include) else {
            return Ok(String::new());
        };
        let source = db.source(&self.object, include, chosen.active)?;
        Ok(source.map(|source| source.text.replace("\r\n", "\n")).unwrap_or_default())
    }
}

/// Attributes change without a stamp.
impl Hash for Version<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Object { kind, name, package, description, attributes, .. } = &*self.object;
        (kind, name, package, description, &attributes.subtype, attributes.remote, &attributes.update_task)
            .hash(hasher);
        (&self.stored, &self.unsaved).hash(hasher);
    }
}
