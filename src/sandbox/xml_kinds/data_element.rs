//! Data elements.

use roxmltree::Node;

use super::{Element, XmlKind, datatype, flag, is_misfiled, layout, set_datatype, with_datatype};
use crate::abap::kind::Kind;
use crate::sandbox::datatype::Datatype;
use crate::sandbox::fault::Outcome;
use crate::sandbox::reference::{Reference, Role};
use crate::sandbox::state::{Db, Object};
use crate::sandbox::xml::Lookup;

/// SAP passes over content in another namespace, and activates an element without a type.
const LAYOUT: &str = "<version><dtel:dataElement occurs='reset'>
    <dtel:typeKind>domain</dtel:typeKind><dtel:typeName/><dtel:dataType/>
    <dtel:dataTypeLength>000000</dtel:dataTypeLength><dtel:dataTypeDecimals>000000</dtel:dataTypeDecimals>
    <dtel:shortFieldLabel/><dtel:shortFieldLength>10</dtel:shortFieldLength>
    <dtel:shortFieldMaxLength>10</dtel:shortFieldMaxLength>
    <dtel:mediumFieldLabel/><dtel:mediumFieldLength>20</dtel:mediumFieldLength>
    <dtel:mediumFieldMaxLength>20</dtel:mediumFieldMaxLength>
    <dtel:longFieldLabel/><dtel:longFieldLength>40</dtel:longFieldLength>
    <dtel:longFieldMaxLength>40</dtel:longFieldMaxLength>
    <dtel:headingFieldLabel/><dtel:headingFieldLength>55</dtel:headingFieldLength>
    <dtel:headingFieldMaxLength>55</dtel:headingFieldMaxLength>
    <dtel:searchHelp/><dtel:searchHelpParameter/><dtel:setGetParameter/><dtel:defaultComponentName/>
    <dtel:deactivateInputHistory>false</dtel:deactivateInputHistory><dtel:changeDocument>false</dtel:changeDocument>
    <dtel:leftToRightDirection>false</dtel:leftToRightDirection>
    <dtel:deactivateBIDIFiltering>false</dtel:deactivateBIDIFiltering>
</dtel:dataElement></version>";
const TYPE: [&str; 3] = ["dtel:dataType", "dtel:dataTypeLength", "dtel:dataTypeDecimals"];
/// Each with its longest text, and abapGit's fields for the text and its width.
const LABELS: [(&str, usize, &str, &str); 4] = [
    ("dtel:shortField", 10, "SCRTEXT_S", "SCRLEN1"),
    ("dtel:mediumField", 20, "SCRTEXT_M", "SCRLEN2"),
    ("dtel:longField", 40, "SCRTEXT_L", "SCRLEN3"),
    ("dtel:headingField", 55, "REPTEXT", "HEADLEN"),
];

pub struct DataElement;

impl XmlKind for DataElement {
    fn layout(&self) -> &'static str {
        LAYOUT
    }

    fn load(&self, file: Node) -> Element {
        let file = file.first("DD04V").unwrap_or(file);
        let type_kind = match (file.value("REFKIND"), file.value("REFTYPE")) {
            ("R", "C" | "I") => "refToClifType",
            ("R", "B") => "refToPredefinedAbapType",
            ("R", _) => "refToDictionaryType",
            _ if file.value("DOMNAME").is_empty() => "predefinedAbapType",
            _ => "domain",
        };
        let mut element = with_datatype(Element::new("dtel:dataElement"), TYPE, &Datatype::in_file(file))
            .leaf("dtel:typeKind", type_kind)
            .leaf("dtel:typeName", file.value("DOMNAME"))
            .leaf("dtel:searchHelp", file.value("SHLPNAME"))
            .leaf("dtel:searchHelpParameter", file.value("SHLPFIELD"))
            .leaf("dtel:setGetParameter", file.value("MEMORYID"))
            .leaf("dtel:defaultComponentName", file.value("DEFFDNAME"))
            .leaf("dtel:deactivateInputHistory", flag(file, "NOHISTORY"))
            .leaf("dtel:changeDocument", flag(file, "LOGFLAG"))
            .leaf("dtel:leftToRightDirection", flag(file, "LTRFLDDIS"))
            .leaf("dtel:deactivateBIDIFiltering", flag(file, "BIDICTRLC"));
        for (name, _, text, width) in LABELS {
            let (text, width) = (file.value(text), file.value(width));
            let width = if text.is_empty() && width.is_empty() { "00" } else { width };
            element = element.leaf(&format!("{name}Label"), text).leaf(&format!("{name}Length"), width);
        }
        Element::default().child(element)
    }

    fn save(&self, _db: Db, object: &Object, sent: &Element, content: &mut Element) -> Outcome<()> {
        let language = sent.attribute("adtcore:masterLanguage");
        for (name, most, ..) in LABELS {
            let name = format!("{name}Label");
            if content.value(&name).chars().count() > most {
                return Err(layout::not_deserialized());
            }
            if !language.is_empty() && is_misfiled(object, language) {
                content.set(&name, "");
            }
        }
        Ok(())
    }

    fn show(&self, db: Db, _object: &Object, content: &mut Element) -> Outcome<()> {
        if let Some(datatype) = resolved(db, content)? {
            set_datatype(content, TYPE, &datatype);
        }
        Ok(())
    }

    fn references(&self, content: &Element) -> Vec<Reference> {
        let role = match content.value("dtel:typeKind") {
            "domain" => Role::Domain,
            "refToDictionaryType" | "refToClifType" => Role::ReferencedType,
            _ => return Vec::new(),
        };
        Vec::from_iter(role.of(content.value("dtel:typeName")))
    }

    fn activate(&self, db: Db, object: &mut Object, content: &mut Element) -> Outcome<()> {
        object.attributes.datatype = resolved(db, content)?;
        Ok(())
    }
}

/// The type of its domain, or else its own.
fn resolved(db: Db, content: &Element) -> Outcome<Option<Datatype>> {
    let domain = db.find(Kind::Domain, &content.value("dtel:typeName").to_uppercase())?;
    let domain = domain.filter(|_| content.value("dtel:typeKind") == "domain");
    Ok(domain.and_then(|domain| domain.attributes.datatype).or_else(|| datatype(content, TYPE)))
}
