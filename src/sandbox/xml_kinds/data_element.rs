//! Data elements.

use roxmltree::Node;

use super::XmlKind;
use crate::abap::kind::Kind;
use crate::sandbox::datatype::Datatype;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Attributes, Db, Object};
use crate::sandbox::xml::{self, Lookup, Xml};

const NAMESPACE: &str = "adt/dictionary/dataelements";
/// In SAP's order, each with its field in abapGit's XML and its initial value.
const CHILDREN: [(&str, &str, &str); 25] = [
    ("typeKind", "", "domain"),
    ("typeName", "DOMNAME", ""),
    ("dataType", "", ""),
    ("dataTypeLength", "", "000000"),
    ("dataTypeDecimals", "", "000000"),
    ("shortFieldLabel", "SCRTEXT_S", ""),
    ("shortFieldLength", "SCRLEN1", "10"),
    ("shortFieldMaxLength", "", "10"),
    ("mediumFieldLabel", "SCRTEXT_M", ""),
    ("mediumFieldLength", "SCRLEN2", "20"),
    ("mediumFieldMaxLength", "", "20"),
    ("longFieldLabel", "SCRTEXT_L", ""),
    ("longFieldLength", "SCRLEN3", "40"),
    ("longFieldMaxLength", "", "40"),
    ("headingFieldLabel", "REPTEXT", ""),
    ("headingFieldLength", "HEADLEN", "55"),
    ("headingFieldMaxLength", "", "55"),
    ("searchHelp", "SHLPNAME", ""),
    ("searchHelpParameter", "SHLPFIELD", ""),
    ("setGetParameter", "MEMORYID", ""),
    ("defaultComponentName", "DEFFDNAME", ""),
    ("deactivateInputHistory", "NOHISTORY", "false"),
    ("changeDocument", "LOGFLAG", "false"),
    ("leftToRightDirection", "LTRFLDDIS", "false"),
    ("deactivateBIDIFiltering", "BIDICTRLC", "false"),
];
const LABELS: [(&str, usize); 4] =
    [("shortFieldLabel", 10), ("mediumFieldLabel", 20), ("longFieldLabel", 40), ("headingFieldLabel", 55)];

pub struct DataElement;

impl XmlKind for DataElement {
    fn load(&self, db: Db, object: &mut Object, file: Node) -> Outcome<String> {
        let type_kind = match (file.value("REFKIND"), file.value("REFTYPE")) {
            ("R", "C" | "I") => "refToClifType",
            ("R", "B") => "refToPredefinedAbapType",
            ("R", _) => "refToDictionaryType",
            _ if file.value("DOMNAME").is_empty() => "predefinedAbapType",
            _ => "domain",
        };
        let in_file = |name: &str| {
            let (_, field, initial) = CHILDREN.iter().find(|(other, ..)| *other == name)?;
            let value = Some(file.value(field)).filter(|value| !field.is_empty() && !value.is_empty())?;
            Some(if *initial == "false" { "true" } else { value }.to_owned())
        };
        let own = Datatype::in_file(file);
        let stored = markup(&object.description, |name| match name {
            "typeKind" => Some(type_kind.into()),
            name => of_datatype(&own, name).or_else(|| in_file(name)),
        });
        *object = self.activated(db, object, &stored)?;
        Ok(stored)
    }

    fn shell(&self, object: &Object) -> String {
        markup(&object.description, |_| None)
    }

    fn save(&self, root: Node) -> Outcome<String> {
        let namespace = format!("http://www.sap.com/{NAMESPACE}");
        // SAP passes over content in another namespace, and activates an element without a type.
        let Some(content) = root.children().find(|node| node.has_tag_name((namespace.as_str(), "dataElement"))) else {
            return Ok(markup(root.core("description"), |_| None));
        };
        let mut sent = content.children().filter(Node::is_element);
        for (name, ..) in CHILDREN {
            if !sent.next().is_some_and(|node| node.has_tag_name((namespace.as_str(), name))) {
                return Err(Fault::invalid(format!("System expected the element '{{{namespace}}}{name}'")));
            }
        }
        if LABELS.iter().any(|(name, most)| content.value(name).chars().count() > *most) {
            return Err(Fault::invalid("An error occurred when deserializing in the simple transformation program"));
        }
        Ok(markup(root.core("description"), |name| Some(content.value(name).into())))
    }

    fn show(&self, db: Db, object: &Object, stored: &str) -> Outcome<(String, String)> {
        let document = xml::parse(stored)?;
        let (content, datatype) = (document.root_element(), datatype(db, document.root_element())?);
        let value = |name: &str| {
            let derived = datatype.as_ref().and_then(|datatype| of_datatype(datatype, name));
            derived.or_else(|| content.first(name).map(|_| content.value(name).into()))
        };
        Ok((content.attribute("description").unwrap_or(&object.description).into(), markup("", value)))
    }

    /// The sandbox lacks SAP's own domains, so only a customer's can be missing.
    fn error(&self, db: Db, stored: &str) -> Outcome<Option<String>> {
        let document = xml::parse(stored)?;
        let name = document.root().value("typeName");
        let is_checked = document.root().value("typeKind") == "domain" && name.starts_with(['Y', 'Z']);
        Ok((is_checked && db.find(Kind::Domain, name)?.is_none()).then(|| format!("No active domain {name} available")))
    }

    fn activated(&self, db: Db, object: &Object, stored: &str) -> Outcome<Object> {
        let datatype = datatype(db, xml::parse(stored)?.root_element())?;
        let (description, _) = self.show(db, object, stored)?;
        Ok(Object { description, attributes: Attributes { datatype, ..object.attributes.clone() }, ..object.clone() })
    }
}

/// A stored version carries its description, since a draft can have another one than the active version.
fn markup(description: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let child = |(name, _, initial): &(&str, &str, &str)| {
        Xml::new(format!("dtel:{name}")).text(value(name).as_deref().unwrap_or(initial))
    };
    let element = Xml::new("dtel:dataElement").namespace("dtel", NAMESPACE).optional("description", description);
    let mut text = String::new();
    element.children(CHILDREN.iter().map(child)).write(&mut text);
    text
}

/// That of its domain, or else its own.
fn datatype(db: Db, content: Node) -> Outcome<Option<Datatype>> {
    let domain = db.find(Kind::Domain, content.value("typeName"))?.filter(|_| content.value("typeKind") == "domain");
    let number = |name| content.value(name).trim().parse::<u16>().map_or(0, usize::from);
    let own = Datatype::new(content.value("dataType"), number("dataTypeLength"), number("dataTypeDecimals"));
    Ok(domain.and_then(|domain| domain.attributes.datatype).or(Some(own).filter(|own| !own.name.is_empty())))
}

fn of_datatype(datatype: &Datatype, child: &str) -> Option<String> {
    match child {
        "dataType" => Some(datatype.name.clone()),
        "dataTypeLength" => Some(format!("{:06}", datatype.length)),
        "dataTypeDecimals" => Some(format!("{:06}", datatype.decimals)),
        _ => None,
    }
}
