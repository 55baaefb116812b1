//! The technical settings of a table.

use roxmltree::Node;

use super::{Element, XmlKind, flag, layout};
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{Db, MAIN, Object};
use crate::sandbox::xml::Lookup;

const LAYOUT: &str = "<version>
    <ts:dataClassCategory occurs='reset'/><ts:sizeCategory occurs='reset'/>
    <ts:buffering occurs='reset'>
        <ts:allowed occurs='reset'>N</ts:allowed><ts:type occurs='reset'/>
        <ts:areaKeyFields occurs='reset'>0</ts:areaKeyFields>
    </ts:buffering>
    <ts:storageType occurs='reset'/><ts:sharingType occurs='reset'/><ts:loadUnit occurs='reset'/>
    <ts:translation occurs='reset' ts:value='' ts:isVisible='false' ts:isEditable='false' ts:granularity='2'/>
    <ts:loggingEnabled occurs='reset'>false</ts:loggingEnabled>
    <ts:supportsLoggingAssessment occurs='reset'>true</ts:supportsLoggingAssessment>
</version>";
/// What a table starts with. A PUT that leaves these out makes them empty.
const OF_NEW_TABLE: [(&str, &str); 3] =
    [("ts:dataClassCategory", "APPL0"), ("ts:sizeCategory", "0"), ("ts:storageType", "C")];

pub struct TableSettings;

impl XmlKind for TableSettings {
    fn layout(&self) -> &'static str {
        LAYOUT
    }

    fn load(&self, file: Node) -> Element {
        let file = file.first("DD09L").unwrap_or(file);
        let buffering = Element::new("ts:buffering")
            .leaf("ts:allowed", file.value("BUFALLOW"))
            .leaf("ts:type", file.value("PUFFERUNG"))
            .leaf("ts:areaKeyFields", file.value("SCHFELDANZ").trim_start_matches('0'));
        Element::default()
            .leaf("ts:dataClassCategory", file.value("TABART"))
            .leaf("ts:sizeCategory", file.value("TABKAT"))
            .child(buffering)
            .leaf("ts:storageType", Some(file.value("ROWORCOLST")).filter(|code| !code.is_empty()).unwrap_or("C"))
            .leaf("ts:sharingType", file.value("SHARINGTYPE"))
            .leaf("ts:loadUnit", file.value("LOAD_UNIT"))
            .child(Element::new("ts:translation").attr("ts:value", file.value("UEBERSETZ")))
            .leaf("ts:loggingEnabled", flag(file, "PROTOKOLL"))
    }

    fn save(&self, _db: Db, _object: &Object, sent: &Element, _content: &mut Element) -> Outcome<()> {
        if sent.all("ts:translation").iter().any(|translation| translation.attributes.len() < 4) {
            return Err(layout::not_deserialized());
        }
        Ok(())
    }

    fn show(&self, db: Db, object: &Object, content: &mut Element) -> Outcome<()> {
        if content.attribute(super::DESCRIPTION).is_empty() && db.active_text(object, MAIN)?.is_none() {
            OF_NEW_TABLE.into_iter().for_each(|(element, value)| content.set(element, value));
        }
        Ok(())
    }
}
