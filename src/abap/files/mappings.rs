//! Which mapping each kind has.

use super::text_pool::TextPool;
use super::{FileMapping, Plain, XmlMapping, definitions, descriptions, function_group, index, table, typing};
use crate::abap::document::{DocumentKey, InFolder};
use crate::abap::format::text_elements::TextElements;
use crate::abap::kind::Kind;
use crate::abap::object::Document;

pub fn file_mapping(kind: Kind) -> &'static dyn FileMapping {
    match kind {
        Kind::Program | Kind::Include => &descriptions::Program,
        Kind::Class => &descriptions::Class,
        Kind::FunctionGroup => &function_group::MainProgram,
        Kind::FunctionModule => &function_group::Module,
        Kind::GroupInclude => &function_group::Include,
        Kind::DataDefinition => &descriptions::DataDefinition,
        Kind::ServiceDefinition => &descriptions::ServiceDefinition,
        Kind::Table | Kind::Structure => &table::Table,
        _ => &Plain,
    }
}

/// `None` for a document that is in no XML file.
pub fn xml_mapping(document: &Document) -> Option<&'static dyn XmlMapping> {
    if document.in_folder() != InFolder::Xml {
        return None;
    }
    Some(match document.object.kind {
        Kind::Program => &descriptions::PROGRAM,
        Kind::Include => &descriptions::INCLUDE,
        Kind::Class => &descriptions::CLASS,
        Kind::Interface => &descriptions::INTERFACE,
        Kind::FunctionGroup => &descriptions::FUNCTION_GROUP,
        Kind::FunctionModule => &function_group::ModuleEntry,
        Kind::TypeGroup => &descriptions::TYPE_GROUP,
        Kind::Transformation => &descriptions::TRANSFORMATION,
        Kind::DataDefinition => &descriptions::DATA_DEFINITION,
        Kind::AccessControl => &descriptions::ACCESS_CONTROL,
        Kind::MetadataExtension => &descriptions::METADATA_EXTENSION,
        Kind::BehaviorDefinition => &descriptions::BEHAVIOR_DEFINITION,
        Kind::ServiceDefinition => &descriptions::SERVICE_DEFINITION,
        Kind::Package => &descriptions::PACKAGE,
        Kind::ServiceBinding => &definitions::SERVICE_BINDING,
        Kind::Domain => &definitions::DOMAIN,
        Kind::LockObject => &definitions::LOCK_OBJECT,
        Kind::MessageClass => &definitions::MESSAGE_CLASS,
        Kind::TableSettings => &definitions::TABLE_SETTINGS,
        Kind::BadiImplementation => &definitions::BADI_IMPLEMENTATION,
        Kind::DataElement => &typing::DATA_ELEMENT,
        Kind::TableType => &typing::TABLE_TYPE,
        Kind::Table | Kind::Structure => &table::Table,
        Kind::TableIndex => &index::Index,
        Kind::ProgramTexts | Kind::ClassTexts | Kind::GroupTexts => match document.key {
            DocumentKey::Selections => &TextPool(TextElements::Selections),
            DocumentKey::Headings => &TextPool(TextElements::Headings),
            _ => &TextPool(TextElements::Symbols),
        },
        _ => return None,
    })
}
