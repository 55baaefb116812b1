//! The documents of each kind, with their formats and their places in abapGit's files.

use crate::abap::document::{DocumentKey, DocumentSpec, InFolder, Presence};
use crate::abap::format::text_elements::TextElements;
use crate::abap::format::{self, Format, attributes, json_source};

type Documents = &'static [DocumentSpec];

const ABAP: DocumentSpec = DocumentSpec::main(&format::Abap);
const CDS: DocumentSpec = DocumentSpec::main(&format::Cds);
const ATTRIBUTES: DocumentSpec = DocumentSpec::attributes(&attributes::PLAIN);
const JSON: DocumentSpec = DocumentSpec { media_type: "application/json", ..DocumentSpec::main(&json_source::ANY) };

pub const PROGRAM: Documents = &[ABAP, DocumentSpec::attributes(&attributes::PROGRAM)];
pub const INCLUDE: Documents = &[ABAP, DocumentSpec::attributes(&attributes::INCLUDE)];
pub const CLASS: Documents = &[
    DocumentSpec::main(&format::Class),
    class_include(DocumentKey::Definitions, "includes/definitions", "locals_def", Presence::Usual),
    class_include(DocumentKey::Implementations, "includes/implementations", "locals_imp", Presence::Usual),
    class_include(DocumentKey::Macros, "includes/macros", "macros", Presence::Usual),
    class_include(DocumentKey::TestClasses, "includes/testclasses", "testclasses", Presence::CreatedOnDemand),
    class_include(DocumentKey::LocalTypes, "includes/localtypes", "localtypes", Presence::OnlyInOldObjects),
    DocumentSpec::attributes(&attributes::CLASS),
];
pub const INTERFACE: Documents = &[ABAP, ATTRIBUTES];
pub const FUNCTION_GROUP: Documents = &[ABAP, DocumentSpec::attributes(&attributes::FUNCTION_GROUP)];
pub const FUNCTION_MODULE: Documents = &[
    DocumentSpec::main(&format::FunctionModule),
    DocumentSpec { file_word: "func", ..DocumentSpec::attributes(&attributes::FUNCTION_MODULE) },
];
pub const GROUP_INCLUDE: Documents = &[ABAP];
pub const TYPE_GROUP: Documents = &[ABAP, DocumentSpec::attributes(&attributes::TYPE_GROUP)];
pub const TRANSFORMATION: Documents =
    &[DocumentSpec { file_word: "source", ..DocumentSpec::main(&format::Transformation) }, ATTRIBUTES];
pub const SOURCE_PLUG_IN: Documents = &[DocumentSpec { in_folder: InFolder::No, ..ABAP }];

pub const DATA_DEFINITION: Documents = &[CDS, DocumentSpec::attributes(&attributes::DATA_DEFINITION)];
pub const ACCESS_CONTROL: Documents = &[CDS, ATTRIBUTES];
pub const METADATA_EXTENSION: Documents = &[CDS, ATTRIBUTES];
pub const BEHAVIOR_DEFINITION: Documents = &[CDS, ATTRIBUTES];
pub const SERVICE_DEFINITION: Documents =
    &[DocumentSpec::main(&format::ServiceDefinition), DocumentSpec::attributes(&attributes::SERVICE_DEFINITION)];
pub const SERVICE_BINDING: Documents = &[DocumentSpec::metadata(&format::service_binding::ServiceBinding)];

pub const TABLE: Documents = &[DocumentSpec { in_folder: InFolder::Xml, ..DocumentSpec::main(&format::Table) }];
pub const TABLE_SETTINGS: Documents =
    &[DocumentSpec { file_word: "settings", ..DocumentSpec::metadata(&format::table_settings::TableSettings) }];
pub const TABLE_INDEX: Documents = &[DocumentSpec { format: &json_source::INDEX, in_folder: InFolder::Xml, ..JSON }];
pub const DATA_ELEMENT: Documents = &[DocumentSpec::metadata(&format::DataElement)];
pub const DOMAIN: Documents = &[DocumentSpec::metadata(&format::domain::Domain)];
pub const TABLE_TYPE: Documents = &[DocumentSpec::metadata(&format::table_type::TableType)];
pub const LOCK_OBJECT: Documents = &[DocumentSpec::metadata(&format::lock_object::LockObject)];
pub const MESSAGE_CLASS: Documents = &[DocumentSpec::metadata(&format::MessageClass)];
pub const BADI_IMPLEMENTATION: Documents = &[DocumentSpec::metadata(&format::badi_implementation::BadiImplementation)];
pub const PACKAGE: Documents =
    &[DocumentSpec { key: DocumentKey::Main, ..DocumentSpec::attributes(&attributes::PACKAGE) }];

pub const JSON_SOURCE: Documents = &[JSON];
/// For those that abapGit keeps in another form, or not at all.
pub const JSON_SOURCE_WITHOUT_FILE: Documents = &[DocumentSpec { in_folder: InFolder::No, ..JSON }];

const SYMBOLS: DocumentSpec = DocumentSpec {
    path: "source/symbols",
    file_word: "symbols",
    media_type: "application/vnd.sap.adt.textelements.symbols.v1",
    ..text_elements(DocumentKey::Main, &TextElements::Symbols)
};
pub const TEXT_SYMBOLS: Documents = &[SYMBOLS];
pub const ALL_TEXT_ELEMENTS: Documents = &[
    SYMBOLS,
    DocumentSpec {
        path: "source/selections",
        file_word: "selections",
        media_type: "application/vnd.sap.adt.textelements.selections.v1",
        ..text_elements(DocumentKey::Selections, &TextElements::Selections)
    },
    DocumentSpec {
        path: "source/headings",
        file_word: "headings",
        media_type: "application/vnd.sap.adt.textelements.headings.v1",
        ..text_elements(DocumentKey::Headings, &TextElements::Headings)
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

const fn text_elements(key: DocumentKey, format: &'static dyn Format) -> DocumentSpec {
    DocumentSpec { key, ..DocumentSpec::metadata(format) }
}
