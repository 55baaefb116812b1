//! Turns abapGit's XML for dictionary objects, messages and bindings into what ADT shows for them.

use roxmltree::Node;

use crate::abap::kind::Kind;
use crate::sandbox::datatype::Datatype;
use crate::sandbox::fault::Outcome;
use crate::sandbox::rest::address::named_reference;
use crate::sandbox::state::{Db, Object};
use crate::sandbox::xml::{Lookup, Xml};
use crate::sandbox::xml_kinds;

/// The elements that the object's metadata holds beyond those of every kind. Also sets its type.
pub fn content(db: Db, object: &mut Object, file: Node) -> Outcome<String> {
    if let Some(kind) = xml_kinds::of(object.kind) {
        return kind.load(db, object, file);
    }
    let elements = match object.kind {
        Kind::Domain => vec![domain(object.attributes.datatype.insert(Datatype::in_file(file)), file)],
        Kind::TableType => table_type(file),
        Kind::MessageClass => file.all("MSGNR").filter_map(|number| number.parent()).map(message).collect(),
        _ => binding(&object.name, file),
    };
    let mut markup = String::new();
    elements.iter().for_each(|element| element.write(&mut markup));
    Ok(markup)
}

fn typed(element: Xml, [name, length, decimals]: [&'static str; 3], datatype: &Datatype) -> Xml {
    element
        .leaf(name, &datatype.name)
        .leaf(length, format!("{:06}", datatype.length))
        .leaf(decimals, format!("{:06}", datatype.decimals))
}

fn domain(datatype: &Datatype, file: Node) -> Xml {
    let values = file.all("DD07V").enumerate().map(|(index, value)| {
        Xml::new("doma:fixValue")
            .leaf("doma:position", format!("{:04}", index + 1))
            .leaf("doma:low", value.value("DOMVALUE_L"))
            .leaf("doma:high", value.value("DOMVALUE_H"))
            .leaf("doma:text", value.value("DDTEXT"))
    });
    Xml::new("doma:content")
        .child(typed(Xml::new("doma:typeInformation"), ["doma:datatype", "doma:length", "doma:decimals"], datatype))
        .child(Xml::new("doma:fixValues").children(values).within("doma:valueInformation"))
}

fn table_type(file: Node) -> Vec<Xml> {
    let name = file.value("ROWTYPE");
    let row = Xml::new("ttyp:rowType")
        .leaf("ttyp:typeKind", if name.is_empty() { "predefinedAbapType" } else { "dictionaryType" })
        .leaf("ttyp:typeName", name)
        .child(typed(
            Xml::new("ttyp:builtInType"),
            ["ttyp:dataType", "ttyp:length", "ttyp:decimals"],
            &Datatype::in_file(file),
        ));
    let access = match file.value("ACCESSMODE") {
        "S" => "sorted",
        "H" => "hashed",
        _ => "standard",
    };
    vec![row, Xml::new("ttyp:accessType").text(access)]
}

fn message(entry: Node) -> Xml {
    Xml::new("mc:messages")
        .attr("mc:msgno", entry.value("MSGNR"))
        .optional("mc:msgtext", entry.value("TEXT"))
        .flag("mc:selfexplainatory", true)
        .flag("mc:documented", false)
}

fn binding(name: &str, file: Node) -> Vec<Xml> {
    let definition = file.first("SRVD_REF").map_or("", |reference| reference.value("NAME"));
    let content = Xml::new("srvb:content").attr("srvb:version", "0001").child(named_reference(
        "srvb:serviceDefinition",
        Kind::ServiceDefinition,
        definition,
    ));
    let binding = Xml::new("srvb:binding")
        .attr("srvb:type", file.value("BIND_TYPE"))
        .attr("srvb:version", file.value("BIND_TYPE_VERSION"))
        .attr("srvb:category", "0")
        .child(Xml::new("srvb:implementation").attr("adtcore:name", name));
    vec![Xml::new("srvb:services").attr("srvb:name", definition).child(content), binding]
}

/// The source of a table or structure that abapGit keeps as XML.
pub fn ddl(object: &Object, file: Node) -> Option<String> {
    let what = if file.first("DD02V")?.value("TABCLASS") == "TRANSP" { "table" } else { "structure" };
    // Fields that come from an include or a nested structure are listed again, one level down.
    let is_own =
        |field: &Node| ["ADMINFIELD", "DEPTH"].iter().all(|level| field.value(level).trim_matches('0').is_empty());
    let lines: String = file.all("DD03P").filter(is_own).map(|field| format!("  {};\n", member(field))).collect();
    let label = object.description.replace('\'', "''");
    Some(format!("@EndUserText.label : '{label}'\ndefine {what} {} {{\n\n{lines}\n}}\n", object.name.to_lowercase()))
}

fn member(field: Node) -> String {
    let (name, element, built_in) = (field.value("FIELDNAME"), field.value("ROLLNAME"), Datatype::in_file(field));
    let declaration = match built_in {
        _ if name.starts_with('.') => format!("include {}", field.value("PRECFIELD")),
        _ if !element.is_empty() => format!("{name} : {element}"),
        _ if built_in.letter() == 'P' => {
            format!("{name} : abap.{}({},{})", built_in.name, built_in.length, built_in.decimals)
        }
        _ if Datatype::new(&built_in.name, 0, 0).length > 0 => format!("{name} : abap.{}", built_in.name),
        _ => format!("{name} : abap.{}({})", built_in.name, built_in.length),
    };
    let key = if field.value("KEYFLAG") == "X" { "key " } else { "" };
    let not_null = if field.value("NOTNULL") == "X" { " not null" } else { "" };
    format!("{key}{}{not_null}", declaration.to_lowercase())
}
