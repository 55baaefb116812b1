//! The documents of each kind, with their formats and their places in abapGit's files.

use crate::abap::document::{DocumentKey, DocumentSpec, InFolder, Presence};
use crate::abap::files::{self, XmlMapping, definitions, descriptions, text_pool};
use crate::abap::format::text_elements::TextElements;
use crate::abap::format::{self, Format, attributes, json_source};

type Documents = &'static [DocumentSpec];

const ABAP: DocumentSpec = DocumentSpec::main(&format::Abap);
const CDS: DocumentSpec = DocumentSpec::main(&format::Cds);
const JSON: DocumentSpec = DocumentSpec { media_type: "application/json", ..DocumentSpec::main(&json_source::ANY) };

pub const PROGRAM: Documents = &[ABAP, DocumentSpec::attributes(&attributes::PROGRAM, &descriptions::PROGRAM)];
pub const INCLUDE: Documents = &[ABAP, DocumentSpec::attributes(&attributes::INCLUDE, &descriptions::INCLUDE)];
pub const CLASS: Documents = &[
    DocumentSpec::main(&format::Class),
    class_include(DocumentKey::Definitions, "includes/definitions", "locals_def", Presence::Usual),
    class_include(DocumentKey::Implementations, "includes/implementations", "locals_imp", Presence::Usual),
    class_include(DocumentKey::Macros, "includes/macros", "macros", Presence::Usual),
    class_include(DocumentKey::TestClasses, "includes/testclasses", "testclasses", Presence::CreatedOnDemand),
    class_include(DocumentKey::LocalTypes, "includes/localtypes", "localtypes", Presence::OnlyInOldObjects),
    DocumentSpec::attributes(&attributes::CLASS, &descriptions::CLASS),
];
pub const INTERFACE: Documents = &[ABAP, plain_attributes(&descriptions::INTERFACE)];
pub const FUNCTION_GROUP: Documents =
    &[ABAP, DocumentSpec::attributes(&attributes::FUNCTION_GROUP, &descriptions::FUNCTION_GROUP)];
pub const FUNCTION_MODULE: Documents = &[
    DocumentSpec::main(&format::FunctionModule),
    DocumentSpec {
        file_word: "func",
        ..DocumentSpec::attributes(&attributes::FUNCTION_MODULE, &files::function_group::ModuleEntry)
    },
];
pub const GROUP_INCLUDE: Documents = &[ABAP];
pub const TYPE_GROUP: Documents = &[ABAP, DocumentSpec::attributes(&attributes::TYPE_GROUP, &descriptions::TYPE_GROUP)];
pub const TRANSFORMATION: Documents = &[
    DocumentSpec { file_word: "source", ..DocumentSpec::main(&format::Transformation) },
    plain_attributes(&descriptions::TRANSFORMATION),
];
pub const SOURCE_PLUG_IN: Documents = &[DocumentSpec { in_folder: InFolder::No, ..ABAP }];

pub const DATA_DEFINITION: Documents =
    &[CDS, DocumentSpec::attributes(&attributes::DATA_DEFINITION, &descriptions::DATA_DEFINITION)];
pub const ACCESS_CONTROL: Documents = &[CDS, plain_attributes(&descriptions::ACCESS_CONTROL)];
pub const METADATA_EXTENSION: Documents = &[CDS, plain_attributes(&descriptions::METADATA_EXTENSION)];
pub const BEHAVIOR_DEFINITION: Documents = &[CDS, plain_attributes(&descriptions::BEHAVIOR_DEFINITION)];
pub const SERVICE_DEFINITION: Documents = &[
    DocumentSpec::main(&format::ServiceDefinition),
    DocumentSpec::attributes(&attributes::SERVICE_DEFINITION, &descriptions::SERVICE_DEFINITION),
];
pub const SERVICE_BINDING: Documents =
    &[DocumentSpec::metadata(&format::service_binding::ServiceBinding, &definitions::SERVICE_BINDING)];

pub const TABLE: Documents =
    &[DocumentSpec { in_folder: InFolder::Xml(&files::table::Table), ..DocumentSpec::main(&format::Table) }];
pub const TABLE_SETTINGS: Documents = &[DocumentSpec {
    file_word: "settings",
    ..DocumentSpec::metadata(&format::table_settings::TableSettings, &definitions::TABLE_SETTINGS)
}];
pub const TABLE_INDEX: Documents =
    &[DocumentSpec { format: &json_source::INDEX, in_folder: InFolder::Xml(&files::index::Index), ..JSON }];
pub const DATA_ELEMENT: Documents = &[DocumentSpec::metadata(&format::DataElement, &files::typing::DATA_ELEMENT)];
pub const DOMAIN: Documents = &[DocumentSpec::metadata(&format::domain::Domain, &definitions::DOMAIN)];
pub const TABLE_TYPE: Documents = &[DocumentSpec::metadata(&format::table_type::TableType, &files::typing::TABLE_TYPE)];
pub const LOCK_OBJECT: Documents =
    &[DocumentSpec::metadata(&format::lock_object::LockObject, &definitions::LOCK_OBJECT)];
pub const MESSAGE_CLASS: Documents = &[DocumentSpec::metadata(&format::MessageClass, &definitions::MESSAGE_CLASS)];
pub const BADI_IMPLEMENTATION: Documents =
    &[DocumentSpec::metadata(&format::badi_implementation::BadiImplementation, &definitions::BADI_IMPLEMENTATION)];
pub const PACKAGE: Documents = &[DocumentSpec {
    key: DocumentKey::Main,
    ..DocumentSpec::attributes(&attributes::PACKAGE, &descriptions::PACKAGE)
}];

pub const JSON_SOURCE: Documents = &[JSON];
/// For those that abapGit keeps in another form, or not at all.
pub const JSON_SOURCE_WITHOUT_FILE: Documents = &[DocumentSpec { in_folder: InFolder::No, ..JSON }];

const SYMBOLS: DocumentSpec = DocumentSpec {
    path: "source/symbols",
    file_word: "symbols",
    media_type: "application/vnd.sap.adt.textelements.symbols.v1",
    ..text_elements(DocumentKey::Main, &TextElements::Symbols, &text_pool::TextPool(TextElements::Symbols))
};
pub const TEXT_SYMBOLS: Documents = &[SYMBOLS];
pub const ALL_TEXT_ELEMENTS: Documents = &[
    SYMBOLS,
    DocumentSpec {
        path: "source/selections",
        file_word: "selections",
        media_type: "application/vnd.sap.adt.textelements.selections.v1",
        ..text_elements(
            DocumentKey::Selections,
            &TextElements::Selections,
            &text_pool::TextPool(TextElements::Selections),
        )
    },
    DocumentSpec {
        path: "source/headings",
        file_word: "headings",
        media_type: "application/vnd.sap.adt.textelements.headings.v1",
        ..text_elements(DocumentKey::Headings, &TextElements::Headings, &text_pool::TextPool(TextElements::Headings))
    },
];

const fn class_include(
    key: DocumentKey,
    path: &'static str,
    file_word: &'static str,
    presence: Presence,
) -> DocumentSpec {
    DocumentSpec { key, path, file_word, presence, ..ABAP }
}

const fn plain_attributes(mapping: &'static dyn XmlMapping) -> DocumentSpec {
    DocumentSpec::attributes(&attributes::PLAIN, mapping)
}

const fn text_elements(
    key: DocumentKey,
    format: &'static dyn Format,
    mapping: &'static dyn XmlMapping,
) -> DocumentSpec {
    DocumentSpec { key, ..DocumentSpec::metadata(format, mapping) }
}
