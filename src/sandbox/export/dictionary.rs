//! The files of dictionary objects, message classes, transformations and CDS sources.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::document::{File, record};
use super::versions::Version;
use crate::abap::kind::{Content, Kind};
use crate::sandbox::datatype::Datatype;
use crate::sandbox::ddl::{self, Detail, Member};
use crate::sandbox::dictionary::{ACCESS_MODES, KEY_DEFINITIONS, KEY_KINDS, code, flag};
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{Db, MAIN, Object};
use crate::sandbox::xml::Xml;
use crate::sandbox::xml_kinds::{self, Element};

/// Each with the letter that stands for it where it is the type of a field or a row.
const LETTERS: [(Kind, &str); 6] = [
    (Kind::DataElement, "E"),
    (Kind::Table, "S"),
    (Kind::Structure, "S"),
    (Kind::View, "S"),
    (Kind::DataDefinition, "S"),
    (Kind::TableType, "L"),
];

/// What one definition's file needs to know of the others.
pub struct Types<'a> {
    letters: BTreeMap<&'a str, &'static str>,
    domains: Vec<&'a str>,
    /// Each base with an append.
    appends: Vec<(&'a str, &'a str)>,
    pub hash: u64,
}

impl<'a> Types<'a> {
    pub fn new(versions: &'a [Version]) -> Self {
        let (mut letters, mut domains, mut appends) = (BTreeMap::new(), Vec::new(), Vec::new());
        for Object { kind, name, parent, .. } in versions.iter().map(|version| &*version.object) {
            let name = name.as_str();
            letters.extend(LETTERS.iter().find(|(known, _)| known == kind).map(|&(_, letter)| (name, letter)));
            domains.extend((*kind == Kind::Domain).then_some(name));
            appends.extend((*kind == Kind::Structure && !parent.is_empty()).then_some((parent.as_str(), name)));
        }
        let mut hasher = DefaultHasher::new();
        (&letters, &domains, &appends).hash(&mut hasher);
        Self { letters, domains, appends, hash: hasher.finish() }
    }

    /// A type that the sandbox lacks is taken for a data element.
    fn letter(&self, name: &str) -> &'static str {
        self.letters.get(name).copied().unwrap_or("E")
    }
}

pub fn files(db: Db, main: &Version, types: &Types) -> Outcome<Vec<File>> {
    let (object, text) = (&main.object, main.text(db, MAIN)?);
    let content = || xml_kinds::of(object.kind).map_or(Ok(Element::default()), |kind| kind.stored(&text));
    let records = match object.kind {
        Kind::Table | Kind::Structure => table(object, &text, types),
        Kind::Domain => domain(object, &content()?),
        Kind::DataElement => vec![data_element(object, &content()?, types)],
        Kind::TableType => table_type(object, &content()?, types),
        Kind::LockObject => lock_object(object, &content()?),
        Kind::MessageClass => message_class(object, &content()?),
        Kind::View => return Ok(vec![File::new(object, "xml", text)]),
        Kind::Transformation => {
            let attributes = record("ATTRIBUTES", &[("XSLTDESC", &object.name), ("DESCRIPT", &object.description)]);
            return Ok(vec![File::xml(object, "xml", [attributes]), File::new(object, "source.xml", text)]);
        }
        kind if kind.spec().content == Content::Cds => return Ok(vec![File::new(object, kind.spec().suffix.1, text)]),
        _ => return Ok(Vec::new()),
    };
    Ok(vec![File::xml(object, "xml", records)])
}

/// Where abaplint knows only references to classes, any other gets a name that it takes for SAP's and accepts.
fn unchecked_reference(target: &str) -> String {
    format!("REF TO {target}")
}

/// A draft that cannot be read has no fields.
fn table(object: &Object, text: &str, types: &Types) -> Vec<Xml> {
    let class = match object.kind {
        Kind::Table => "TRANSP",
        _ if object.parent.is_empty() => "INTTAB",
        _ => "APPEND",
    };
    let head = record("DD02V", &[("TABNAME", &object.name), ("TABCLASS", class), ("DDTEXT", &object.description)]);
    let own =
        ddl::parse(text).into_iter().flat_map(|definition| definition.members.into_iter().zip(definition.details));
    let own = own.map(|((is_key, member), detail)| field(&member, &detail, types).leaf("KEYFLAG", flag(is_key)));
    let appends = types.appends.iter().filter(|(base, _)| *base == object.name);
    let appends = appends.map(|(_, append)| record("DD03P", &[("FIELDNAME", ".INCLU--AP"), ("PRECFIELD", append)]));
    vec![head, Xml::new("DD03P_TABLE").children(own).children(appends)]
}

fn field(member: &Member, detail: &Detail, types: &Types) -> Xml {
    let typed = |name: &str, letter: &str, target: &str| {
        record("DD03P", &[("FIELDNAME", name), ("COMPTYPE", letter), ("ROLLNAME", target)])
    };
    match member {
        Member::BuiltIn(name, datatype) if detail.is_reference => {
            typed(name, "R", &unchecked_reference(&datatype.name))
        }
        Member::BuiltIn(name, Datatype { name: datatype, length, decimals }) => {
            let (length, decimals) = (length.to_string(), decimals.to_string());
            record("DD03P", &[("FIELDNAME", name), ("DATATYPE", datatype), ("LENG", &length), ("DECIMALS", &decimals)])
        }
        Member::Typed(name, target) if detail.is_reference => {
            typed(name, "R", target).leaf("REFTYPE", types.letters.get(target.as_str()).unwrap_or(&"C"))
        }
        Member::Typed(name, target) => typed(name, types.letter(target), target),
        Member::Include(included, suffix) => {
            let name = if suffix.is_empty() { ".INCLUDE".into() } else { format!(".INCLU-{suffix}") };
            record("DD03P", &[("FIELDNAME", &name), ("PRECFIELD", included), ("GROUPNAME", &detail.group)])
        }
    }
}

/// The fields for a built-in type, from the elements for its name, length and decimals.
fn built_in<'a>(content: &'a Element, elements: [&str; 3]) -> [(&'static str, &'a str); 3] {
    let [name, length, decimals] = elements.map(|element| content.value(element));
    [("DATATYPE", name), ("LENG", length), ("DECIMALS", decimals)]
}

fn domain(object: &Object, content: &Element) -> Vec<Xml> {
    let head = [
        ("DOMNAME", object.name.as_str()),
        ("DDTEXT", &object.description),
        ("CONVEXIT", content.value("doma:conversionExit")),
    ];
    let typing = built_in(content, ["doma:datatype", "doma:length", "doma:decimals"]);
    let values = content.all("doma:fixValue").into_iter().map(|value| {
        let [low, high, text] = ["doma:low", "doma:high", "doma:text"].map(|element| value.value(element));
        record("DD07V", &[("DOMVALUE_L", low), ("DOMVALUE_H", high), ("DDTEXT", text), ("DDLANGUAGE", "E")])
    });
    vec![record("DD01V", &[head, typing].concat()), Xml::new("DD07V_TAB").children(values)]
}

fn data_element(object: &Object, content: &Element, types: &Types) -> Xml {
    let name = content.value("dtel:typeName").to_uppercase();
    let typing = built_in(content, ["dtel:dataType", "dtel:dataTypeLength", "dtel:dataTypeDecimals"]);
    let (kind, target) = match content.value("dtel:typeKind") {
        // A checkout's file can tell the type of a domain that only SAP has.
        "domain" if types.domains.contains(&name.as_str()) || content.value("dtel:dataType").is_empty() => ("D", name),
        "refToClifType" => ("R", name),
        "refToDictionaryType" | "refToPredefinedAbapType" => ("R", unchecked_reference(&name)),
        _ => ("", String::new()),
    };
    let head = [
        ("ROLLNAME", object.name.as_str()),
        ("DDTEXT", &object.description),
        ("REFKIND", kind),
        ("DOMNAME", &target),
        ("REPTEXT", content.value("dtel:headingFieldLabel")),
    ];
    record("DD04V", &[&head[..], &typing].concat())
}

fn table_type(object: &Object, content: &Element, types: &Types) -> Vec<Xml> {
    let name = content.value("ttyp:typeName").to_uppercase();
    let (kind, row) = match content.value("ttyp:typeKind") {
        "dictionaryType" => (types.letter(&name), name),
        "predefinedAbapType" => ("", String::new()),
        kind if kind.starts_with("range") => ("S", content.value("ttyp:rangeType").to_uppercase()),
        kind if kind == "refToClassOrInterfaceType" || name == "DATA" => ("R", name),
        _ => ("R", unchecked_reference(&name)),
    };
    let head = [
        ("TYPENAME", object.name.as_str()),
        ("DDTEXT", &object.description),
        ("ROWKIND", kind),
        ("ROWTYPE", &row),
        ("ACCESSMODE", code(content.value("ttyp:accessType"), ACCESS_MODES)),
        ("KEYDEF", code(content.value("ttyp:definition"), KEY_DEFINITIONS)),
        ("KEYKIND", code(content.value("ttyp:kind"), KEY_KINDS)),
    ];
    let typing = built_in(content, ["ttyp:dataType", "ttyp:length", "ttyp:decimals"]);
    let secondary = content.all("ttyp:secondaryKey");
    let fields = content.all("ttyp:primaryKey").into_iter().chain(secondary.iter().copied()).flat_map(|key| {
        key.all("ttyp:component").into_iter().map(move |field| {
            let (key, field) = (key.attribute("ttyp:identifier"), field.attribute("ttyp:name"));
            record("DD42V", &[("SECKEYNAME", key), ("KEYFIELD", field)])
        })
    });
    let keys = secondary.iter().map(|key| {
        let access = key.attribute("ttyp:access");
        let fields = [
            ("SECKEYNAME", key.attribute("ttyp:identifier")),
            ("SECKEYUNIQUE", flag(access.starts_with("unique"))),
            ("ACCESSMODE", if access.ends_with("Hashed") { "H" } else { "S" }),
        ];
        record("DD43V", &fields)
    });
    let head = record("DD40V", &[&head[..], &typing].concat());
    vec![head, Xml::new("DD42V").children(fields), Xml::new("DD43V").children(keys)]
}

fn lock_object(object: &Object, content: &Element) -> Vec<Xml> {
    let table = content.value("enqu:tableName");
    let head = record("DD25V", &[("VIEWNAME", &object.name), ("ROOTTAB", table), ("DDTEXT", &object.description)]);
    let wanted = content.all("enqu:lockParameter").into_iter().filter(|it| it.value("enqu:parameterWanted") == "true");
    let parameters = wanted.map(|parameter| {
        let [name, table, field] =
            ["enqu:parameterName", "enqu:tableName", "enqu:fieldName"].map(|element| parameter.value(element));
        record("DD27P", &[("VIEWFIELD", name), ("TABNAME", table), ("FIELDNAME", field)])
    });
    vec![head, Xml::new("DD27P_TABLE").children(parameters)]
}

fn message_class(object: &Object, content: &Element) -> Vec<Xml> {
    let messages = content.all("mc:messages").into_iter().map(|message| {
        let (number, text) = (message.attribute("mc:msgno"), message.attribute("mc:msgtext"));
        record("T100", &[("ARBGB", &object.name), ("MSGNR", number), ("TEXT", text)])
    });
    let head = record("T100A", &[("ARBGB", &object.name), ("STEXT", &object.description)]);
    vec![head, Xml::new("T100").children(messages)]
}
