//! Kinds without source that can be written. Each version of such an object is stored as markup.

mod data_element;

use roxmltree::Node;

use super::fault::Outcome;
use super::state::{Db, Object};
use crate::abap::kind::Kind;

pub trait XmlKind: Sync {
    /// What to store for an object in abapGit's XML. Also sets the object's attributes.
    fn load(&self, db: Db, object: &mut Object, file: Node) -> Outcome<String>;

    /// What to store for a new object. SAP ignores any content in the request that creates it.
    fn shell(&self, object: &Object) -> String;

    /// What to store for the root of a PUT. Whatever that leaves out is reset.
    fn save(&self, root: Node) -> Outcome<String>;

    /// A stored version's description, and the elements that its metadata holds beyond those of every kind.
    fn show(&self, db: Db, object: &Object, stored: &str) -> Outcome<(String, String)>;

    /// What stops its activation.
    fn error(&self, db: Db, stored: &str) -> Outcome<Option<String>>;

    /// The object once this version is active.
    fn activated(&self, db: Db, object: &Object, stored: &str) -> Outcome<Object>;
}

const WRITABLE: &[(Kind, &dyn XmlKind)] = &[(Kind::DataElement, &data_element::DataElement)];

pub fn of(kind: Kind) -> Option<&'static dyn XmlKind> {
    WRITABLE.iter().find(|(other, _)| *other == kind).map(|(_, behaviour)| *behaviour)
}
