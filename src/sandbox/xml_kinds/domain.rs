//! Domains.

use roxmltree::Node;

use super::{Element, XmlKind, complete_pointers, datatype, flag, is_misfiled, layout, pointer, with_datatype};
use crate::abap::kind::Kind;
use crate::sandbox::datatype::Datatype;
use crate::sandbox::fault::Outcome;
use crate::sandbox::reference::{Reference, Role};
use crate::sandbox::state::{Db, Object};
use crate::sandbox::xml::Lookup;

const LAYOUT: &str = "<version><doma:content>
    <doma:typeInformation>
        <doma:datatype/><doma:length>000000</doma:length><doma:decimals>000000</doma:decimals>
    </doma:typeInformation>
    <doma:outputInformation>
        <doma:length>000000</doma:length><doma:style>00</doma:style><doma:conversionExit/>
        <doma:signExists>false</doma:signExists><doma:lowercase>false</doma:lowercase>
        <doma:ampmFormat>false</doma:ampmFormat>
    </doma:outputInformation>
    <doma:valueInformation>
        <doma:valueTableRef adtcore:uri='?' adtcore:type='?' adtcore:name='?'/>
        <doma:appendExists occurs='reset'>false</doma:appendExists>
        <doma:fixValues><doma:fixValue occurs='many'>
            <doma:position occurs='reset'>0000</doma:position><doma:low/><doma:high/><doma:text/>
        </doma:fixValue></doma:fixValues>
    </doma:valueInformation>
</doma:content></version>";
const TYPE: [&str; 3] = ["doma:datatype", "doma:length", "doma:decimals"];
const LIMITS: [(&str, usize); 4] = [("doma:low", 10), ("doma:high", 10), ("doma:text", 60), ("doma:conversionExit", 5)];

pub struct Domain;

impl XmlKind for Domain {
    fn layout(&self) -> &'static str {
        LAYOUT
    }

    fn load(&self, file: Node) -> Element {
        let header = file.first("DD01V").unwrap_or(file);
        let output = Element::new("doma:outputInformation")
            .leaf("doma:length", header.value("OUTPUTLEN"))
            .leaf("doma:style", header.value("OUTPUTSTYLE"))
            .leaf("doma:conversionExit", header.value("CONVEXIT"))
            .leaf("doma:signExists", flag(header, "SIGNFLAG"))
            .leaf("doma:lowercase", flag(header, "LOWERCASE"))
            .leaf("doma:ampmFormat", flag(header, "AMPMFORMAT"));
        let values = file.all("DD07V").map(|value| {
            Element::new("doma:fixValue")
                .leaf("doma:low", value.value("DOMVALUE_L"))
                .leaf("doma:high", value.value("DOMVALUE_H"))
                .leaf("doma:text", value.value("DDTEXT"))
        });
        let values = Element::new("doma:valueInformation")
            .child(pointer("doma:valueTableRef", Kind::Table, header.value("ENTITYTAB")))
            .child(Element::new("doma:fixValues").children(values));
        let own = with_datatype(Element::new("doma:typeInformation"), TYPE, &Datatype::in_file(header));
        Element::default().child(Element::new("doma:content").children([own, output, values]))
    }

    fn save(&self, _db: Db, object: &Object, sent: &Element, content: &mut Element) -> Outcome<()> {
        if LIMITS.iter().any(|(name, most)| content.all(name).iter().any(|one| one.text.chars().count() > *most)) {
            return Err(layout::not_deserialized());
        }
        if is_misfiled(object, sent.attribute("adtcore:masterLanguage")) {
            content.set("doma:text", "");
        }
        complete_pointers(content, "doma:valueTableRef", Kind::Table);
        Ok(())
    }

    fn show(&self, _db: Db, _object: &Object, content: &mut Element) -> Outcome<()> {
        for (index, position) in content.all_mut("doma:position").into_iter().enumerate() {
            position.text = format!("{:04}", index + 1);
        }
        Ok(())
    }

    fn references(&self, content: &Element) -> Vec<Reference> {
        let tables = content.all("doma:valueTableRef");
        tables.iter().filter_map(|table| Role::CheckTable.of(table.attribute("adtcore:name"))).collect()
    }

    fn error(&self, content: &Element) -> Option<String> {
        let name = content.value("doma:datatype");
        (!Datatype::exists(name)).then(|| format!("The data type \"{name}\" does not exist"))
    }

    fn activate(&self, _db: Db, object: &mut Object, content: &mut Element) -> Outcome<()> {
        object.attributes.datatype = datatype(content, TYPE);
        Ok(())
    }
}
