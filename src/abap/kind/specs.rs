//! One spec for each kind.

use super::spec::{Activation, Content, Create, KindSpec, Loss, StampSource, UsedBy};
use super::{Kind, documents};

pub const PACKAGE_TYPE: &str = "DEVC/K";

/// The defaults of a kind without source. Each spec replaces the empty names.
const XML: KindSpec = KindSpec {
    kind: Kind::Package,
    code: "",
    adt_type: "",
    collection: "",
    media_type: "",
    root: ("", ""),
    suffix: ("", ""),
    content: Content::Xml,
    parent: None,
    owner: None,
    confused_with: None,
    served_as: None,
    documents: &[],
    create: Create::NotSupported,
    activation: Activation::Needed,
    used_by: UsedBy::Nothing,
    lost_on_delete: &[],
    stamp: StampSource::None,
};
const ABAP: KindSpec = KindSpec { content: Content::Abap, create: Create::Shell(&[]), ..XML };
const CDS: KindSpec = KindSpec { content: Content::Cds, ..ABAP };
const DICTIONARY: KindSpec = KindSpec { content: Content::Dictionary, used_by: UsedBy::Definitions, ..ABAP };
const READ_ONLY: KindSpec = KindSpec { create: Create::ReadOnly, ..XML };
const TEXT_ELEMENTS: KindSpec = KindSpec {
    media_type: "textelements.v1",
    root: ("textElement", "adt/textelements"),
    content: Content::Text,
    create: Create::WithOwner,
    ..XML
};
const JSON: KindSpec = KindSpec {
    media_type: "blues.v1",
    root: ("blueSource", "wbobj/blue"),
    content: Content::Json,
    documents: documents::JSON_SOURCE,
    create: Create::Shell(&[]),
    ..XML
};
const JSON_V2: KindSpec = KindSpec { media_type: "blues.v2", ..JSON };

/// In the order of [`Kind`].
pub const KINDS: &[KindSpec] = &[
    KindSpec {
        kind: Kind::Program,
        code: "PROG",
        adt_type: "PROG/P",
        collection: "programs/programs",
        media_type: "programs.programs.v2",
        root: ("abapProgram", "adt/programs/programs"),
        suffix: ("prog", "abap"),
        confused_with: Some(Kind::Include),
        // Without it strict ABAP SQL does not activate, and decimals are lost in calculations.
        create: Create::Shell(&[
            ("xmlns:abapsource", "http://www.sap.com/adt/abapsource"),
            ("abapsource:fixPointArithmetic", "true"),
        ]),
        lost_on_delete: &[Loss::TextElements, Loss::Screens],
        stamp: StampSource::Program,
        documents: documents::PROGRAM,
        ..ABAP
    },
    KindSpec {
        kind: Kind::Include,
        code: "INCL",
        adt_type: "PROG/I",
        collection: "programs/includes",
        media_type: "programs.includes.v2",
        root: ("abapInclude", "adt/programs/includes"),
        suffix: ("prog", "abap"),
        confused_with: Some(Kind::Program),
        used_by: UsedBy::IncludeStatements,
        stamp: StampSource::Program,
        documents: documents::INCLUDE,
        ..ABAP
    },
    KindSpec {
        kind: Kind::Class,
        code: "CLAS",
        adt_type: "CLAS/OC",
        collection: "oo/classes",
        media_type: "oo.classes.v4",
        root: ("abapClass", "adt/oo/classes"),
        suffix: ("clas", "abap"),
        lost_on_delete: &[Loss::TextElements],
        stamp: StampSource::Pool,
        documents: documents::CLASS,
        ..ABAP
    },
    KindSpec {
        kind: Kind::Interface,
        code: "INTF",
        adt_type: "INTF/OI",
        collection: "oo/interfaces",
        media_type: "oo.interfaces.v5",
        root: ("abapInterface", "adt/oo/interfaces"),
        suffix: ("intf", "abap"),
        stamp: StampSource::Pool,
        documents: documents::INTERFACE,
        ..ABAP
    },
    KindSpec {
        kind: Kind::FunctionGroup,
        code: "FUGR",
        adt_type: "FUGR/F",
        collection: "functions/groups",
        media_type: "functions.groups.v3",
        root: ("abapFunctionGroup", "adt/functions/groups"),
        suffix: ("fugr", "abap"),
        lost_on_delete: &[Loss::TextElements, Loss::Screens],
        stamp: StampSource::GroupPrograms,
        documents: documents::FUNCTION_GROUP,
        ..ABAP
    },
    KindSpec {
        kind: Kind::FunctionModule,
        code: "FUNC",
        adt_type: "FUGR/FF",
        collection: "fmodules",
        media_type: "functions.fmodules.v3",
        root: ("abapFunctionModule", "adt/functions/fmodules"),
        suffix: ("fugr", "abap"),
        parent: Some(Kind::FunctionGroup),
        documents: documents::FUNCTION_MODULE,
        ..ABAP
    },
    KindSpec {
        kind: Kind::GroupInclude,
        code: "FINC",
        adt_type: "FUGR/I",
        collection: "includes",
        media_type: "functions.fincludes.v2",
        root: ("abapFunctionGroupInclude", "adt/functions/fincludes"),
        suffix: ("fugr", "abap"),
        parent: Some(Kind::FunctionGroup),
        used_by: UsedBy::IncludeStatements,
        documents: documents::GROUP_INCLUDE,
        ..ABAP
    },
    KindSpec {
        kind: Kind::DataDefinition,
        code: "DDLS",
        adt_type: "DDLS/DF",
        collection: "ddic/ddl/sources",
        media_type: "ddlSource",
        root: ("ddlSource", "adt/ddic/ddlsources"),
        suffix: ("ddls", "asddls"),
        used_by: UsedBy::Definitions,
        documents: documents::DATA_DEFINITION,
        ..CDS
    },
    KindSpec {
        kind: Kind::AccessControl,
        code: "DCLS",
        adt_type: "DCLS/DL",
        collection: "acm/dcl/sources",
        media_type: "dclSource",
        root: ("dclSource", "adt/acm/dclsources"),
        suffix: ("dcls", "asdcls"),
        documents: documents::ACCESS_CONTROL,
        ..CDS
    },
    KindSpec {
        kind: Kind::MetadataExtension,
        code: "DDLX",
        adt_type: "DDLX/EX",
        collection: "ddic/ddlx/sources",
        media_type: "ddic.ddlx.v1",
        root: ("ddlxSource", "adt/ddic/ddlxsources"),
        suffix: ("ddlx", "asddlxs"),
        documents: documents::METADATA_EXTENSION,
        ..CDS
    },
    KindSpec {
        kind: Kind::BehaviorDefinition,
        code: "BDEF",
        adt_type: "BDEF/BDO",
        collection: "bo/behaviordefinitions",
        media_type: "blues.v1",
        root: ("blueSource", "wbobj/blue"),
        suffix: ("bdef", "asbdef"),
        documents: documents::BEHAVIOR_DEFINITION,
        ..CDS
    },
    KindSpec {
        kind: Kind::ServiceDefinition,
        code: "SRVD",
        adt_type: "SRVD/SRV",
        collection: "ddic/srvd/sources",
        media_type: "ddic.srvd.v1",
        root: ("srvdSource", "adt/ddic/srvdsources"),
        suffix: ("srvd", "srvdsrv"),
        documents: documents::SERVICE_DEFINITION,
        used_by: UsedBy::Definitions,
        ..CDS
    },
    KindSpec {
        kind: Kind::ServiceBinding,
        code: "SRVB",
        adt_type: "SRVB/SVB",
        collection: "businessservices/bindings",
        media_type: "businessservices.servicebinding.v2",
        root: ("serviceBinding", "adt/ddic/ServiceBindings"),
        suffix: ("srvb", "json"),
        documents: documents::SERVICE_BINDING,
        create: Create::Shell(&[]),
        ..XML
    },
    KindSpec {
        kind: Kind::Table,
        code: "TABL",
        adt_type: "TABL/DT",
        collection: "ddic/tables",
        media_type: "tables.v2",
        root: ("blueSource", "wbobj/blue"),
        suffix: ("tabl", "ddic"),
        confused_with: Some(Kind::Structure),
        served_as: Some(Kind::Structure),
        lost_on_delete: &[Loss::Rows],
        documents: documents::TABLE,
        ..DICTIONARY
    },
    KindSpec {
        kind: Kind::Structure,
        code: "STRUCT",
        adt_type: "TABL/DS",
        collection: "ddic/structures",
        media_type: "structures.v2",
        root: ("blueSource", "wbobj/blue"),
        suffix: ("tabl", "ddic"),
        confused_with: Some(Kind::Table),
        documents: documents::TABLE,
        ..DICTIONARY
    },
    KindSpec {
        kind: Kind::DataElement,
        code: "DTEL",
        adt_type: "DTEL/DE",
        collection: "ddic/dataelements",
        media_type: "dataelements.v2",
        root: ("wbobj", "wbobj/dictionary/dtel"),
        suffix: ("dtel", "json"),
        create: Create::Shell(&[]),
        used_by: UsedBy::Definitions,
        documents: documents::DATA_ELEMENT,
        ..XML
    },
    KindSpec {
        kind: Kind::Domain,
        code: "DOMA",
        adt_type: "DOMA/DD",
        collection: "ddic/domains",
        media_type: "domains.v2",
        root: ("domain", "dictionary/domain"),
        suffix: ("doma", "json"),
        documents: documents::DOMAIN,
        create: Create::Shell(&[]),
        used_by: UsedBy::Definitions,
        ..XML
    },
    KindSpec {
        kind: Kind::TableType,
        code: "TTYP",
        adt_type: "TTYP/DA",
        collection: "ddic/tabletypes",
        media_type: "tabletype.v1",
        root: ("tableType", "dictionary/tabletype"),
        suffix: ("ttyp", "json"),
        documents: documents::TABLE_TYPE,
        create: Create::Shell(&[]),
        used_by: UsedBy::Definitions,
        ..XML
    },
    KindSpec {
        kind: Kind::MessageClass,
        code: "MSAG",
        adt_type: "MSAG/N",
        collection: "messageclass",
        media_type: "mc.messageclass",
        root: ("messageClass", "adt/MessageClass"),
        suffix: ("msag", "json"),
        documents: documents::MESSAGE_CLASS,
        create: Create::Shell(&[]),
        activation: Activation::NotNeeded,
        ..XML
    },
    KindSpec {
        kind: Kind::Package,
        code: "DEVC",
        adt_type: PACKAGE_TYPE,
        collection: "packages",
        media_type: "packages.v1",
        root: ("package", "adt/packages"),
        suffix: ("devc", "json"),
        create: Create::Package,
        activation: Activation::NotNeeded,
        documents: documents::PACKAGE,
        ..XML
    },
    KindSpec {
        kind: Kind::LockObject,
        code: "ENQU",
        adt_type: "ENQU/DL",
        collection: "ddic/lockobjects/sources",
        media_type: "lockobjects.v1",
        root: ("lockobject", "adt/ddic/enqu"),
        suffix: ("enqu", "json"),
        documents: documents::LOCK_OBJECT,
        create: Create::Shell(&[]),
        ..XML
    },
    KindSpec {
        kind: Kind::TableSettings,
        code: "TABT",
        adt_type: "TABL/DTT",
        collection: "ddic/db/settings",
        media_type: "table.settings.v2",
        root: ("tableSettings", "dictionary/table/settings"),
        suffix: ("tabl", "json"),
        owner: Some(Kind::Table),
        create: Create::WithOwner,
        documents: documents::TABLE_SETTINGS,
        ..XML
    },
    KindSpec {
        kind: Kind::TableIndex,
        code: "INDX",
        adt_type: "TABL/DTI",
        collection: "ddic/db/indexes",
        suffix: ("indx", "json"),
        owner: Some(Kind::Table),
        documents: documents::TABLE_INDEX,
        ..JSON
    },
    KindSpec {
        kind: Kind::ProgramTexts,
        code: "PROGTEXT",
        adt_type: "PROG/PX",
        collection: "textelements/programs",
        suffix: ("prog", "txt"),
        owner: Some(Kind::Program),
        documents: documents::ALL_TEXT_ELEMENTS,
        ..TEXT_ELEMENTS
    },
    KindSpec {
        kind: Kind::ClassTexts,
        code: "CLASTEXT",
        adt_type: "CLAS/OCX",
        collection: "textelements/classes",
        suffix: ("clas", "txt"),
        owner: Some(Kind::Class),
        documents: documents::TEXT_SYMBOLS,
        ..TEXT_ELEMENTS
    },
    KindSpec {
        kind: Kind::GroupTexts,
        code: "FUGRTEXT",
        adt_type: "FUGR/PX",
        collection: "textelements/functiongroups",
        suffix: ("fugr", "txt"),
        owner: Some(Kind::FunctionGroup),
        documents: documents::ALL_TEXT_ELEMENTS,
        ..TEXT_ELEMENTS
    },
    KindSpec {
        kind: Kind::TypeGroup,
        code: "TYPE",
        adt_type: "TYPE/DG",
        collection: "ddic/typegroups",
        media_type: "ddic.typegroups.v2",
        root: ("abapTypeGroup", "adt/ddic/typegroups"),
        suffix: ("type", "abap"),
        documents: documents::TYPE_GROUP,
        ..ABAP
    },
    KindSpec {
        kind: Kind::Transformation,
        code: "XSLT",
        adt_type: "XSLT/VT",
        collection: "xslt/transformations",
        media_type: "transformations",
        root: ("transformation", "adt/transformation"),
        suffix: ("xslt", "xml"),
        content: Content::Text,
        create: Create::Shell(&[]),
        documents: documents::TRANSFORMATION,
        ..XML
    },
    KindSpec {
        kind: Kind::BadiImplementation,
        code: "ENHO",
        adt_type: "ENHO/XHB",
        collection: "enhancements/enhoxhb",
        media_type: "enh.enhoxhb.v4",
        root: ("objectData", "adt/enhancements/enho"),
        suffix: ("enho", "json"),
        documents: documents::BADI_IMPLEMENTATION,
        ..XML
    },
    KindSpec {
        kind: Kind::SourcePlugIn,
        code: "PLUGIN",
        adt_type: "ENHO/XHH",
        collection: "enhancements/enhoxhh",
        media_type: "enh.enhoxhh.v3",
        root: ("enhancement", "adt/enhancements/enho"),
        suffix: ("enho", "abap"),
        content: Content::Text,
        documents: documents::SOURCE_PLUG_IN,
        ..READ_ONLY
    },
    KindSpec {
        kind: Kind::View,
        code: "VIEW",
        adt_type: "VIEW/DV",
        collection: "vit/wb/object_type/viewdv/object_name",
        suffix: ("view", "json"),
        ..READ_ONLY
    },
    KindSpec {
        kind: Kind::SearchHelp,
        code: "SHLP",
        adt_type: "SHLP/DH",
        collection: "vit/wb/object_type/shlpdh/object_name",
        suffix: ("shlp", "json"),
        ..READ_ONLY
    },
    KindSpec {
        kind: Kind::Transaction,
        code: "TRAN",
        adt_type: "TRAN/T",
        collection: "vit/wb/object_type/trant/object_name",
        suffix: ("tran", "json"),
        ..READ_ONLY
    },
    KindSpec {
        kind: Kind::ExternalSchema,
        code: "DESD",
        adt_type: "DESD/TYP",
        collection: "ddic/desd",
        suffix: ("desd", "json"),
        ..JSON
    },
    KindSpec {
        kind: Kind::CsnModel,
        code: "CSNM",
        adt_type: "CSNM/TYP",
        collection: "csn/csnm",
        suffix: ("csnm", "json"),
        documents: documents::JSON_SOURCE_WITHOUT_FILE,
        ..JSON
    },
    KindSpec {
        kind: Kind::CommunicationTarget,
        code: "COTA",
        adt_type: "COTA/TYP",
        collection: "conn/commtargets",
        suffix: ("cota", "json"),
        ..JSON
    },
    KindSpec {
        kind: Kind::EventBinding,
        code: "EVTB",
        adt_type: "EVTB/EVB",
        collection: "businessservices/evtbevb",
        suffix: ("evtb", "json"),
        ..JSON
    },
    KindSpec {
        kind: Kind::EventObject,
        code: "EVTO",
        adt_type: "EVTO/EVO",
        collection: "businessservices/evtoevo",
        suffix: ("evto", "json"),
        documents: documents::JSON_SOURCE_WITHOUT_FILE,
        ..JSON_V2
    },
    KindSpec {
        kind: Kind::LogObject,
        code: "APLO",
        adt_type: "APLO/TYP",
        collection: "applicationlog/objects",
        suffix: ("aplo", "json"),
        ..JSON
    },
    KindSpec {
        kind: Kind::ObjectNodeType,
        code: "NONT",
        adt_type: "NONT/NOT",
        collection: "businessobjects/nontnot",
        suffix: ("nont", "json"),
        ..JSON_V2
    },
    KindSpec {
        kind: Kind::ObjectType,
        code: "RONT",
        adt_type: "RONT/ROT",
        collection: "businessobjects/rontrot",
        suffix: ("ront", "json"),
        ..JSON_V2
    },
    KindSpec {
        kind: Kind::JobCatalogEntry,
        code: "SAJC",
        adt_type: "SAJC",
        collection: "applicationjob/catalogs",
        suffix: ("sajc", "json"),
        ..JSON_V2
    },
    KindSpec {
        kind: Kind::JobTemplate,
        code: "SAJT",
        adt_type: "SAJT",
        collection: "applicationjob/templates",
        suffix: ("sajt", "json"),
        ..JSON_V2
    },
    KindSpec {
        kind: Kind::NumberRange,
        code: "NROB",
        adt_type: "NROB/NRO",
        collection: "numberranges/objects",
        suffix: ("nrob", "json"),
        documents: documents::JSON_SOURCE_WITHOUT_FILE,
        ..JSON
    },
    KindSpec {
        kind: Kind::ChangeDocument,
        code: "CHDO",
        adt_type: "CHDO/CHD",
        collection: "changedocuments/objects",
        suffix: ("chdo", "json"),
        documents: documents::JSON_SOURCE_WITHOUT_FILE,
        ..JSON
    },
];
