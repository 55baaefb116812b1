//! An object's attributes, active texts and drafts at one moment. The journal stores this form.

use serde::{Deserialize, Serialize};

use crate::abap::document::DocumentKey;
use crate::abap::format::Canonical;
use crate::abap::hash::is_same_text;
use crate::abap::object::Document;
use crate::adt::create::Attributes;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ObjectState {
    pub attributes: Attributes,
    /// Those that were read, sorted by key.
    #[serde(rename = "texts")]
    pub documents: Vec<DocumentState>,
}

/// A document that does not exist counts as active and empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DocumentState {
    #[serde(rename = "include")]
    pub key: DocumentKey,
    /// `None` for one that has never been active.
    pub active: Option<Canonical>,
    pub draft: Option<Canonical>,
    /// Who wrote the draft, if that was another user and a change went ahead all the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draft_by: Option<String>,
}

impl DocumentState {
    pub fn active(key: DocumentKey, text: Canonical) -> Self {
        Self { key, active: Some(text), draft: None, draft_by: None }
    }

    /// The draft if there is one, otherwise the active text.
    pub fn latest(&self) -> &Canonical {
        self.draft.as_ref().or(self.active.as_ref()).unwrap_or(Canonical::empty())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.active.as_deref().into_iter().chain(self.draft.as_deref())
    }
}

impl ObjectState {
    pub fn document(&self, key: DocumentKey) -> Option<&DocumentState> {
        self.documents.iter().find(|document| document.key == key)
    }

    pub fn keys(&self) -> impl Iterator<Item = DocumentKey> {
        self.documents.iter().map(|document| document.key)
    }

    pub fn latest(&self, key: DocumentKey) -> &Canonical {
        self.document(key).map_or(Canonical::empty(), DocumentState::latest)
    }

    /// `None` for a document that has never been active.
    pub fn active(&self, key: DocumentKey) -> Option<&Canonical> {
        self.document(key).map_or(Some(Canonical::empty()), |document| document.active.as_ref())
    }

    pub fn was_never_active(&self) -> bool {
        self.active(DocumentKey::Main).is_none()
    }

    pub fn is_active_with(&self, key: DocumentKey, wanted: &str) -> bool {
        self.active(key).is_some_and(|active| is_same_text(active, wanted))
    }

    pub fn has_draft(&self) -> bool {
        self.documents.iter().any(|document| document.draft.is_some())
    }

    pub fn set(&mut self, document: DocumentState) {
        self.documents.retain(|other| other.key != document.key);
        self.documents.push(document);
        self.documents.sort_by_key(|document| document.key);
    }

    pub fn save_draft(&mut self, key: DocumentKey, text: Canonical) {
        self.set(DocumentState { key, active: self.active(key).cloned(), draft: Some(text), draft_by: None });
    }

    /// As a draft, unless the document has none.
    pub fn save(&mut self, document: &Document, text: Canonical) {
        match document.is_live() {
            true => self.set(DocumentState::active(document.key, text)),
            false => self.save_draft(document.key, text),
        }
    }

    pub fn activate(&mut self) {
        for document in &mut self.documents {
            *document = DocumentState::active(document.key, document.latest().clone());
        }
    }
}

#[cfg(test)]
impl ObjectState {
    /// A state in short form, such as `A > D; testclasses: T`: the active text, then a draft. `-` was never active.
    pub fn parse(short: &str) -> Option<Self> {
        use crate::abap::format::{Abap, Format};
        let document = |words: &str| {
            let (key, texts) = words.split_once(": ").unwrap_or(("main", words));
            let (active, draft) = texts.split_once('>').map_or((texts, None), |(active, draft)| (active, Some(draft)));
            let text = |text: &str| Abap.accept(text.trim()).unwrap();
            let active = Some(active).filter(|active| active.trim() != "-").map(text);
            DocumentState { key: key.parse().unwrap(), active, draft: draft.map(text), draft_by: None }
        };
        (short != "absent").then(|| Self { documents: short.split(';').map(document).collect(), ..Self::default() })
    }
}
