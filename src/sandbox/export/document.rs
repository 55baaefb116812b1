//! One exported file, and abapGit's XML as far as abaplint reads it.

use std::sync::Arc;

use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::xml::Xml;

pub struct File {
    pub name: String,
    pub text: Arc<str>,
    pub origin: Origin,
}

/// Where a file's text is in the sandbox. For XML it is the object's main source.
pub struct Origin {
    pub object: Arc<Object>,
    pub include: &'static str,
}

impl File {
    /// `rest` follows the object's name and type, as in `testclasses.abap`.
    pub fn new(object: &Arc<Object>, rest: &str, text: String) -> Self {
        let file_type = object.kind.spec().suffix.0;
        let name = if object.kind.is_in_group() { &object.parent } else { &object.name };
        let origin = Origin { object: object.clone(), include: MAIN };
        Self { name: file_name(name, file_type, rest), text: text.into(), origin }
    }

    pub fn xml(object: &Arc<Object>, rest: &str, records: impl IntoIterator<Item = Xml>) -> Self {
        let values = Xml::new("asx:values").children(records);
        Self::new(object, rest, values.within("asx:abap").namespace("asx", "abapxml").within("abapGit").document())
    }
}

pub fn file_name(name: &str, file_type: &str, rest: &str) -> String {
    format!("{name}.{file_type}.{rest}").replace('/', "#").to_lowercase()
}

/// Without its initial fields, which abaplint would take for values.
pub fn record(name: &'static str, fields: &[(&'static str, &str)]) -> Xml {
    let filled = fields.iter().filter(|(_, value)| !value.is_empty());
    filled.fold(Xml::new(name), |record, (field, value)| record.leaf(field, value))
}
