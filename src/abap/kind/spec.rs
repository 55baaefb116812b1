//! What vsp must know about a kind to read it, change it and keep it in a folder.

use super::Kind;
use crate::abap::document::DocumentSpec;

pub struct KindSpec {
    pub kind: Kind,
    /// What users type.
    pub code: &'static str,
    pub adt_type: &'static str,
    /// Below `/sap/bc/adt/`, or below the parent.
    pub collection: &'static str,
    /// Of the metadata, between `application/vnd.sap.adt.` and `+xml`.
    pub media_type: &'static str,
    /// The metadata's root element, and its namespace below `http://www.sap.com/`.
    pub root: (&'static str, &'static str),
    /// The file name's type and extension.
    pub suffix: (&'static str, &'static str),
    pub content: Content,
    /// The kind of object that it is a member of.
    pub parent: Option<Kind>,
    /// The kind of object that it belongs to and is named after. It has its own URL, lock and draft.
    pub owner: Option<Kind>,
    /// What users take it for. Both have the same names and file names.
    pub confused_with: Option<Kind>,
    /// Where a release without this kind's service shows its objects. Writing there would convert them.
    pub served_as: Option<Kind>,
    /// The main one first. Empty for a kind that ADT does not show.
    pub documents: &'static [DocumentSpec],
    pub create: Create,
    pub activation: Activation,
    pub used_by: UsedBy,
    pub lost_on_delete: &'static [Loss],
    pub stamp: StampSource,
}

/// What an object of a kind holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Abap,
    /// Source in one of the CDS languages.
    Cds,
    /// Source that SAP generates from the dictionary, in its own layout.
    Dictionary,
    /// Source in neither of these, such as a transformation or text elements.
    Text,
    /// Its source is JSON in SAP's ABAP file format.
    Json,
    /// No source: the object is its XML.
    Xml,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Create {
    /// Its objects are not changed or deleted either.
    ReadOnly,
    NotSupported,
    /// SAP makes it along with its owner.
    WithOwner,
    /// As an empty object, with these further attributes on the root element.
    Shell(&'static [(&'static str, &'static str)]),
    /// With its delivery settings, below another package.
    Package,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// Saving makes a draft.
    Needed,
    NotNeeded,
}

/// What can use an object in a way that stops SAP from deleting it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsedBy {
    Nothing,
    IncludeStatements,
    /// CDS and dictionary definitions that name it.
    Definitions,
}

/// What an object can have beside its documents, so that the journal does not hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// Only on a system that has no service for them.
    TextElements,
    Screens,
    Rows,
}

/// Which rows of REPOSRC tell when an object was last saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StampSource {
    None,
    /// The program of the same name.
    Program,
    /// The programs that start with its padded name.
    Pool,
    /// A function group's main program and includes.
    GroupPrograms,
}
