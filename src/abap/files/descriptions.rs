//! The XML beside a source, and a package's.

use serde_json::Value;

use super::bound::{BOUND, Bound, SOURCE_VERSIONS, description, flag, if_any, language_key, language_version, name};
use super::{FileMapping, starts_with, text_pool};
use crate::abap::binding::{Binding, Codec};
use crate::abap::document::DocumentKey;
use crate::abap::format::attributes::{PACKAGE_VERSIONS, PROGRAM_TYPES};
use crate::abap::lexer::lex;
use crate::abap::object::{Document, Object};
use crate::abap::{cds, format};
use crate::xml::Tree;

/// Such as "test program" or "customer production program".
const STATUS: &str = "program status";

const fn iso_code(xml: &'static str) -> Binding {
    Binding(xml, "_iso", Codec::Hint)
}

const fn initial(xml: &'static str, text: &'static str) -> Binding {
    Binding(xml, "", Codec::Initial(text))
}

pub const PROGRAM: Bound = Bound {
    bindings: &[
        name("PROGDIR/NAME"),
        Binding("PROGDIR/SUBC", "generalInformation.programType", Codec::Choice(PROGRAM_TYPES)),
        language_key("PROGDIR/RLOAD"),
        Binding("PROGDIR/FIXPT", "generalInformation.fixPointArithmetic", Codec::Flag),
        initial("PROGDIR/UCCHECK", "X"),
    ],
    after_reading: |value, values| {
        (INCLUDE.after_reading)(value, values);
        if values.at("PROGDIR").is_none() {
            value["generalInformation"] = Value::Null;
        }
    },
    leaves_out: |values| {
        let has_database = !matches!(values.value("PROGDIR/LDBNAME"), "" | "D$S");
        let others = if_any(values, &["PROGDIR/SECU", "PROGDIR/SSET"], "authorization group or variant");
        let status = if_any(values, &["PROGDIR/RSTAT"], STATUS);
        [others, status, has_database.then_some("logical database")].into_iter().flatten().collect()
    },
    ..INCLUDE
};

/// A program's description is its title in the text pool.
pub const INCLUDE: Bound = Bound {
    bindings: &[
        name("PROGDIR/NAME"),
        initial("PROGDIR/SUBC", "I"),
        language_key("PROGDIR/RLOAD"),
        initial("PROGDIR/UCCHECK", "X"),
    ],
    after_reading: |value, values| value["header"]["description"] = text_pool::title(values).into(),
    after_writing: |value, values| {
        text_pool::set_title(values, value["header"]["description"].as_str().unwrap_or_default())
    },
    also_covers: &[text_pool::TABLE],
    ..BOUND
};

pub const CLASS: Bound = Bound {
    bindings: &[
        name("VSEOCLASS/CLSNAME"),
        language_key("VSEOCLASS/LANGU"),
        description("VSEOCLASS/DESCRIPT"),
        initial("VSEOCLASS/STATE", "1"),
        initial("VSEOCLASS/CLSCCINCL", "X"),
        Binding("VSEOCLASS/FIXPT", "fixPointArithmetic", Codec::Flag),
        language_version("VSEOCLASS/UNICODE", SOURCE_VERSIONS),
    ],
    before_writing: |value, _| value["fixPointArithmetic"] = (value["fixPointArithmetic"] != false).into(),
    leaves_out: |values| {
        let messages = if_any(values, &["VSEOCLASS/MSG_ID"], "default message class");
        messages.into_iter().chain(if_any(values, &["VSEOCLASS/RSTAT"], STATUS)).collect()
    },
    ..BOUND
};

pub const INTERFACE: Bound = Bound {
    bindings: &[
        name("VSEOINTERF/CLSNAME"),
        language_key("VSEOINTERF/LANGU"),
        description("VSEOINTERF/DESCRIPT"),
        initial("VSEOINTERF/EXPOSURE", "2"),
        initial("VSEOINTERF/STATE", "1"),
        language_version("VSEOINTERF/UNICODE", SOURCE_VERSIONS),
    ],
    ..BOUND
};

pub const FUNCTION_GROUP: Bound =
    Bound { bindings: &[description("AREAT")], also_covers: &["INCLUDES", "FUNCTIONS"], ..BOUND };

pub const TYPE_GROUP: Bound = Bound { bindings: &[description("DDTEXT")], ..BOUND };

pub const TRANSFORMATION: Bound = Bound {
    bindings: &[name("ATTRIBUTES/XSLTDESC"), language_key("ATTRIBUTES/LANGU"), description("ATTRIBUTES/DESCRIPT")],
    ..BOUND
};

pub const DATA_DEFINITION: Bound =
    Bound { bindings: &[name("DDLS/DDLNAME"), language_key("DDLS/DDLANGUAGE"), description("DDLS/DDTEXT")], ..BOUND };

pub const ACCESS_CONTROL: Bound =
    Bound { bindings: &[name("DCLS/DCLNAME"), language_key("DCLS/DDLANGUAGE"), description("DCLS/DDTEXT")], ..BOUND };

pub const METADATA_EXTENSION: Bound = Bound {
    bindings: &[
        name("DDLX/METADATA/NAME"),
        description("DDLX/METADATA/DESCRIPTION"),
        iso_code("DDLX/METADATA/MASTER_LANGUAGE"),
    ],
    ..BOUND
};

pub const BEHAVIOR_DEFINITION: Bound = Bound {
    bindings: &[
        name("BDEF/NAME"),
        initial("BDEF/TYPE", "BDEF/BDO"),
        description("BDEF/DESCRIPTION"),
        iso_code("BDEF/LANGUAGE"),
        iso_code("BDEF/MASTER_LANGUAGE"),
        language_version("BDEF/ABAP_LANGU_VERSION", SOURCE_VERSIONS),
        initial("BDEF/SOURCE_TYPE", "ABAP_SOURCE"),
    ],
    ..BOUND
};

pub const SERVICE_DEFINITION: Bound = Bound {
    bindings: &[
        name("SRVD/NAME"),
        initial("SRVD/TYPE", "SRVD/SRV"),
        description("SRVD/DESCRIPTION"),
        iso_code("SRVD/LANGUAGE"),
        iso_code("SRVD/MASTER_LANGUAGE"),
        initial("SRVD/SOURCE_TYPE", "ABAP_SOURCE"),
    ],
    ..BOUND
};

pub const PACKAGE: Bound = Bound {
    bindings: &[
        description("DEVC/CTEXT"),
        Binding("DEVC/PACKKIND", "generalInformation.defaultAbapLanguageVersion", Codec::Choice(PACKAGE_VERSIONS)),
    ],
    after_reading: |value, _| {
        if value["generalInformation"]["defaultAbapLanguageVersion"] == "standard" {
            value["generalInformation"] = Value::Null;
        }
    },
    leaves_out: |values| {
        let fields = ["DEVC/MAINPACK", "DEVC/COMPONENT", "DEVC/SRV_CHECK"];
        if_any(values, &fields, "package type, component or encapsulation").into_iter().collect()
    },
    ..BOUND
};

/// A program or one of its includes.
pub struct Program;

impl FileMapping for Program {
    fn holds_second_kind(&self, file: &str, values: Option<&Tree>) -> bool {
        let program_type = values.and_then(|values| values.find("SUBC"));
        program_type.map_or_else(|| !starts_with(file, &["REPORT", "PROGRAM"]), |element| element.text == "I")
    }
}

pub struct Class;

impl FileMapping for Class {
    /// abapGit installs the tests only of a class that says it has some, and takes its category from the XML.
    fn repeat(&self, document: &Document, source: Option<&str>, _owner: &Object, values: &mut Tree) {
        let Some(record) = values.children.iter_mut().find(|child| child.name() == "VSEOCLASS") else {
            return;
        };
        match (document.key, source) {
            (DocumentKey::TestClasses, source) => set_last(record, "WITH_UNIT_TESTS", flag(source.is_some())),
            (DocumentKey::Main, Some(source)) if record.at("CATEGORY").is_none() => {
                let Some((category, entity)) = category(source) else { return };
                record.child_after("CATEGORY", &["CLSNAME", "LANGU", "DESCRIPT"]).text = category.into();
                set_last(record, "CLSDEFINT", &entity);
            }
            _ => {}
        }
    }
}

/// With the entity of a behavior pool or an event handler.
fn category(source: &str) -> Option<(&'static str, String)> {
    let lexed = lex(source);
    let statements = lexed.statements();
    let head = statements.iter().find(|statement| statement.has(0, "CLASS") && statement.has(2, "DEFINITION"))?;
    let words: Vec<_> = head.tokens().map(|token| token.text.to_uppercase()).collect();
    let after = |start: [&str; 2]| words.windows(2).position(|pair| pair == start).map(|index| words.get(index + 2));
    if let Some(entity) = after(["EVENTS", "OF"]) {
        return Some(("07", entity?.clone()));
    }
    match (after(["BEHAVIOR", "OF"]), after(["FOR", "TESTING"]), after(["INHERITING", "FROM"])) {
        (Some(entity), ..) => Some(("06", entity?.clone())),
        (_, Some(_), _) => Some(("05", String::new())),
        (.., Some(above)) if crate::abap::uses::is_exception_name(above?) => Some(("40", String::new())),
        _ => None,
    }
}

/// Sets a field, or adds it at the record's end.
fn set_last(record: &mut Tree, name: &str, text: &str) {
    match record.position(name) {
        _ if text.is_empty() => record.remove(name),
        Some(index) => record.children[index].text = text.into(),
        None => record.children.push(Tree::leaf(name, text)),
    }
}

pub struct DataDefinition;

impl FileMapping for DataDefinition {
    fn repeat(&self, _document: &Document, source: Option<&str>, _owner: &Object, values: &mut Tree) {
        let Some(source) = source.filter(|_| values.value("DDLS/SOURCE_TYPE").is_empty()) else { return };
        let code = match cds::scan(source).kind {
            "CDS_VIEW" => "V",
            "CDS_VIEW_ENTITY" => "W",
            "CDS_PROJECTION_VIEW" => "P",
            "CDS_TABLE_FUNCTION" => "F",
            "CDS_TABLE_ENTITY" => "T",
            "CDS_ABSTRACT_ENTITY" => "A",
            "CDS_CUSTOM_ENTITY" => "Q",
            "CDS_HIERARCHY" => "H",
            "CDS_EXTENSION"
                if cds::tokens_and_comments(source).iter().any(|word| word.eq_ignore_ascii_case("entity")) =>
            {
                "X"
            }
            "CDS_EXTENSION" => "E",
            _ => return,
        };
        set_last(values.child_after("DDLS", &[]), "SOURCE_TYPE", code);
    }
}

pub struct ServiceDefinition;

impl FileMapping for ServiceDefinition {
    fn repeat(&self, _document: &Document, source: Option<&str>, _owner: &Object, values: &mut Tree) {
        let Some(code) = source.map(format::ServiceDefinition::source_type) else { return };
        set_last(values.child_after("SRVD", &[]), "SRVD_SOURCE_TYPE", code);
    }
}
