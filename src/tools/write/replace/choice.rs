//! Objects that a caller names, in any spelling or by a mask, in order to limit or exclude.

use crate::abap::name::matches_mask;
use crate::abap::object::Document;
use crate::abap::spelling::Spelling;
use crate::error::{Error, Result};
use crate::text::excerpt;

struct Entry {
    text: String,
    /// `None` for a mask.
    spelling: Option<Spelling>,
    has_matched: bool,
}

pub struct Choice(Vec<Entry>);

impl Choice {
    pub fn parse(texts: &[String]) -> Result<Self> {
        let entry = |text: &String| {
            let spelling = (!text.contains('*')).then(|| text.parse::<Spelling>()).transpose()?;
            spelling.iter().try_for_each(|spelling| spelling.refuse_method("a replacement"))?;
            Ok(Entry { text: text.clone(), spelling, has_matched: false })
        };
        texts.iter().map(entry).collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` if there is a mask among them.
    pub fn spellings(&self) -> Option<Vec<&Spelling>> {
        self.0.iter().map(|entry| entry.spelling.as_ref()).collect()
    }

    /// A function group stands for its modules and includes, and a class for all its sources. A file is one source.
    pub fn matches(&mut self, document: &Document) -> bool {
        let objects: Vec<_> = [document.object.clone()].into_iter().chain(document.object.container()).collect();
        let mut is_matched = false;
        for entry in &mut self.0 {
            let fits = objects.iter().any(|object| match &entry.spelling {
                None => {
                    [object.name.as_str(), &document.file_name()].iter().any(|name| matches_mask(&entry.text, name))
                }
                Some(Spelling { kind, name, include, .. }) => {
                    let kinds = [Some(object.kind), object.kind.spec().confused_with];
                    let is_part = || object.named_document(include.as_deref()).is_ok_and(|part| part == *document);
                    *name == object.name
                        && (kind.is_none() || kinds.contains(kind))
                        && ((include.is_none() && !entry.text.ends_with(".abap")) || is_part())
                }
            });
            entry.has_matched |= fits;
            is_matched |= fits;
        }
        is_matched
    }

    /// A mistyped exclusion would change the very object that was to be spared.
    pub fn require_all_matched(&self) -> Result<()> {
        let Some(entry) = self.0.iter().find(|entry| !entry.has_matched) else { return Ok(()) };
        Err(Error::not_found(format!(
            "nothing was replaced: no source that was searched is {:?}",
            excerpt(&entry.text, 70)
        ))
        .hint("Check the name, or leave it out. A mask is a name with *, without a type."))
    }
}
