//! The XML of domains, lock objects, message classes, table settings, service bindings and BAdI implementations.

use serde_json::{Value, json};

use super::bound::{
    BOUND, Bound, DICTIONARY_VERSIONS, description, flag, if_any, language_key, language_version, name,
};
use crate::abap::binding::{Binding, Codec};
use crate::abap::datatype::CODES;
use crate::abap::format::badi_implementation::CUSTOMIZING;
use crate::abap::format::lock_object::LOCK_MODES;
use crate::abap::format::table_settings::{BUFFER_STATES, BUFFER_TYPES, LOAD_UNITS, SIZES, TRANSLATIONS};
use crate::abap::format::{domain, list, service_binding};

/// abapGit leaves out the first, which is all zeros.
const OUTPUT_STYLES: &[(&str, &str)] = &{
    let mut styles = [("normal", ""); domain::OUTPUT_STYLES.len() + 1];
    styles.split_at_mut(1).1.copy_from_slice(domain::OUTPUT_STYLES);
    styles
};

pub const DOMAIN: Bound = Bound {
    bindings: &[
        name("DD01V/DOMNAME"),
        language_key("DD01V/DDLANGUAGE"),
        Binding("DD01V/DATATYPE", "format.dataType", Codec::Respelt(CODES)),
        Binding("DD01V/LENG", "format.length", Codec::Number(6)),
        Binding("DD01V/OUTPUTLEN", "outputCharacteristics.length", Codec::Number(6)),
        Binding("DD01V/DECIMALS", "format.decimals", Codec::Number(6)),
        Binding("DD01V/LOWERCASE", "outputCharacteristics.caseSensitive", Codec::Flag),
        Binding("DD01V/SIGNFLAG", "outputCharacteristics.negativeValues", Codec::Flag),
        Binding("DD01V/VALEXI", "_hasValues", Codec::Derived),
        Binding("DD01V/ENTITYTAB", "valueTable.name", Codec::Text),
        Binding("DD01V/CONVEXIT", "outputCharacteristics.conversionRoutine", Codec::Text),
        description("DD01V/DDTEXT"),
        language_key("DD01V/DOMMASTER"),
        Binding("DD01V/OUTPUTSTYLE", "outputCharacteristics.style", Codec::Choice(OUTPUT_STYLES)),
        Binding("DD01V/AMPMFORMAT", "outputCharacteristics.amPmTimeFormat", Codec::Flag),
        language_version("DD01V/ABAP_LANGUAGE_VERSION", DICTIONARY_VERSIONS),
        Binding(
            "DD07V_TAB/DD07V",
            "values",
            Codec::List(&[
                Binding("VALPOS", "", Codec::Position),
                language_key("DDLANGUAGE"),
                Binding("DOMVALUE_L", "low", Codec::Text),
                Binding("DOMVALUE_H", "high", Codec::Text),
                Binding("DDTEXT", "text", Codec::Text),
            ]),
        ),
    ],
    after_reading: |value, _| domain::split_values(value),
    before_writing: |value, _| {
        value["values"] = domain::joined_values(value).collect();
        value["_hasValues"] = flag(!list(&value["values"]).is_empty()).into();
    },
    leaves_out: |values| if_any(values, &["DD01V/APPENDNAME"], "what it is appended to").into_iter().collect(),
    ..BOUND
};

pub const LOCK_OBJECT: Bound = Bound {
    bindings: &[
        name("DD25V/VIEWNAME"),
        language_key("DD25V/DDLANGUAGE"),
        Binding("DD25V/AGGTYPE", "", Codec::Initial("E")),
        Binding("DD25V/ROOTTAB", "_primary", Codec::Text),
        description("DD25V/DDTEXT"),
        Binding("DD25V/RFCENABLE", "lockModules.allowRfc", Codec::Flag),
        language_version("DD25V/ABAP_LANGUAGE_VERSION", DICTIONARY_VERSIONS),
        Binding(
            "DD26E_TABLE/DD26E",
            "_tables",
            Codec::List(&[
                name("VIEWNAME"),
                Binding("TABNAME", "name", Codec::Text),
                Binding("TABPOS", "", Codec::Position),
                Binding("FORTABNAME", "_primary", Codec::Hint),
                Binding("ENQMODE", "lockMode", Codec::Choice(LOCK_MODES)),
            ]),
        ),
        Binding(
            "DD27P_TABLE/DD27P",
            "lockParameters",
            Codec::List(&[
                name("VIEWNAME"),
                Binding("OBJPOS", "", Codec::Position),
                Binding("VIEWFIELD", "name", Codec::Text),
                Binding("TABNAME", "table", Codec::Text),
                Binding("FIELDNAME", "field", Codec::Text),
                Binding("KEYFLAG", "", Codec::Initial("X")),
                Binding("ENQMODE", "_mode", Codec::Derived),
            ]),
        ),
    ],
    // The file lists only the parameters that are wanted, and a table's mode as a field named `*`.
    after_reading: |value, _| {
        let (primary, secondary): (Vec<_>, Vec<_>) =
            list(&value["_tables"]).iter().cloned().partition(|table| table["name"] == value["_primary"]);
        value["primaryTable"] = primary.into_iter().next().unwrap_or_else(|| json!({"name": value["_primary"]}));
        value["secondaryTables"] = secondary.into();
        if let Some(parameters) = value["lockParameters"].as_array_mut() {
            parameters.retain(|parameter| parameter["field"] != "*");
            parameters.iter_mut().for_each(|parameter| parameter["active"] = true.into());
        }
    },
    before_writing: |value, _| {
        let primary = value["primaryTable"]["name"].clone();
        let mut tables: Vec<_> =
            [&value["primaryTable"]].into_iter().chain(list(&value["secondaryTables"])).cloned().collect();
        tables.iter_mut().for_each(|table| table["_primary"] = primary.clone());
        if let Some(parameters) = value["lockParameters"].as_array_mut() {
            parameters.retain(|parameter| parameter["active"] == true);
            for parameter in parameters {
                let table = tables.iter().find(|table| table["name"] == parameter["table"]);
                let mode = LOCK_MODES.iter().find(|(word, _)| table.is_some_and(|table| table["lockMode"] == *word));
                parameter["_mode"] = mode.map(|(_, code)| *code).into();
            }
        }
        (value["_primary"], value["_tables"]) = (primary, tables.into());
    },
    ..BOUND
};

pub const MESSAGE_CLASS: Bound = Bound {
    bindings: &[
        name("T100A/ARBGB"),
        language_key("T100A/MASTERLANG"),
        description("T100A/STEXT"),
        Binding(
            "T100/T100",
            "messages",
            Codec::List(&[
                language_key("SPRSL"),
                name("ARBGB"),
                Binding("MSGNR", "number", Codec::Text),
                Binding("TEXT", "text", Codec::Text),
            ]),
        ),
    ],
    ..BOUND
};

pub const TABLE_SETTINGS: Bound = Bound {
    bindings: &[
        name("DD09L/TABNAME"),
        Binding("DD09L/AS4LOCAL", "", Codec::Initial("A")),
        Binding("DD09L/TABKAT", "generalInformation.sizeCategory", Codec::Choice(SIZES)),
        Binding("DD09L/TABART", "generalInformation.dataClassCategory", Codec::Text),
        Binding("DD09L/PUFFERUNG", "buffering.type", Codec::Choice(BUFFER_TYPES)),
        Binding("DD09L/SCHFELDANZ", "buffering.nrOfKeyFlds4GenericBuff", Codec::Number(3)),
        Binding("DD09L/PROTOKOLL", "generalInformation.logChanges", Codec::Flag),
        Binding("DD09L/UEBERSETZ", "generalInformation.translation", Codec::Choice(TRANSLATIONS)),
        Binding("DD09L/BUFALLOW", "buffering.state", Codec::Choice(BUFFER_STATES)),
        Binding("DD09L/ROWORCOLST", "dbSpecificSettings.storageType", Codec::Choice(STORAGE_TYPES)),
        Binding("DD09L/LOAD_UNIT", "dbSpecificSettings.loadUnit", Codec::Choice(LOAD_UNITS)),
        // It comes before the fields.
        Binding("DD03P_TABLE", "_none", Codec::Hint),
    ],
    // Whether a table has texts to translate follows from its fields.
    after_reading: |value, _| {
        if value["generalInformation"]["translation"] == TRANSLATIONS[0].0 {
            value["generalInformation"]["translation"] = Value::Null;
        }
    },
    ..BOUND
};
const STORAGE_TYPES: &[(&str, &str)] =
    &[("columnStore", ""), ("columnStore", "C"), ("rowStore", "R"), ("undefined", "")];

const SERVICE_VERSION: &[Binding] = &[
    Binding("SERVICE_VERSION", "serviceVersion", Codec::Text),
    Binding("RELEASE_STATE", "", Codec::Initial("NOT_RELEASED")),
    Binding("SRVD_REF/URI", "_uri", Codec::Derived),
    Binding("SRVD_REF/TYPE", "", Codec::Initial("SRVD/SRV")),
    Binding("SRVD_REF/NAME", "serviceDefinition", Codec::Text),
];

pub const SERVICE_BINDING: Bound = Bound {
    bindings: &[
        name("SRVB/METADATA/NAME"),
        Binding("SRVB/METADATA/TYPE", "", Codec::Initial("SRVB/SVB")),
        description("SRVB/METADATA/DESCRIPTION"),
        Binding("SRVB/METADATA/MASTER_LANGUAGE", "_iso", Codec::Hint),
        name("SRVB/CONTENT/BIND_TYPE_IMPL/NAME"),
        Binding("SRVB/CONTENT/BIND_TYPE", "protocol", Codec::Text),
        Binding("SRVB/CONTENT/BIND_TYPE_VERSION", "protocolVersion", Codec::Text),
        Binding(
            "SRVB/CONTENT/BIND_TYPE_CATEGORY",
            "bindingTypeCategory",
            Codec::Choice(&[("ui", ""), ("ui", "0"), ("webApi", "1")]),
        ),
        Binding(
            "SRVB/CONTENT/SERVICES/item",
            "services",
            Codec::List(&[
                Binding("SERVICE_NAME", "name", Codec::Text),
                Binding("SERVICE_CONTENT/item", "versions", Codec::List(SERVICE_VERSION)),
            ]),
        ),
        Binding("SRVB/CONTRACT", "_contract", Codec::Hint),
    ],
    after_reading: |value, _| service_binding::join_binding_type(value),
    before_writing: |value, _| {
        service_binding::split_binding_type(value);
        value["_contract"] = if value["bindingTypeCategory"] == "ui" { "C1" } else { "C2" }.into();
        let services = value["services"].as_array_mut().into_iter().flatten();
        for version in services.filter_map(|service| service["versions"].as_array_mut()).flatten() {
            let segment = crate::abap::name::url_segment(version["serviceDefinition"].as_str().unwrap_or_default());
            version["_uri"] = format!("/sap/bc/adt/ddic/srvd/sources/{segment}").into();
        }
    },
    leaves_out: |values| if_any(values, &["SRVB/PUBLISHED"], "that the service is published").into_iter().collect(),
    ..BOUND
};

/// Another kind of enhancement has no `IMPL`.
pub const BADI_IMPLEMENTATION: Bound = Bound {
    bindings: &[
        Binding("IMPL", "_none", Codec::Hint),
        Binding("TOOL", "", Codec::Initial("BADI_IMPL")),
        description("SHORTTEXT"),
        Binding("SPOT_NAME", "generalInformation.enhancementSpot", Codec::Text),
        Binding(
            "IMPL/ENH_BADI_IMPL_DATA",
            "badiImplementations",
            Codec::List(&[
                Binding("SPOT_NAME", "_spot", Codec::Hint),
                Binding("BADI_NAME", "badiDefinition", Codec::Hint),
                Binding("IMPL_NAME", "name", Codec::Text),
                Binding("BADI_NAME", "badiDefinition", Codec::Text),
                Binding("IMPL_CLASS", "implementingClass", Codec::Text),
                Binding("ACTIVE", "isActiveImplementation", Codec::Flag),
                Binding("IMPL_SHORTTEXT", "description", Codec::Text),
                Binding("IS_DEFAULT", "isDefaultImplementation", Codec::Flag),
                Binding("LOCKED_IN_CUSTOMIZING", "customizing", Codec::Choice(CUSTOMIZING)),
            ]),
        ),
    ],
    before_writing: |value, _| {
        let spot = value["generalInformation"]["enhancementSpot"].clone();
        value["badiImplementations"].as_array_mut().into_iter().flatten().for_each(|one| one["_spot"] = spot.clone());
    },
    leaves_out: |values| values.find("FILTERS").map(|_| "filters").into_iter().collect(),
    ..BOUND
};
