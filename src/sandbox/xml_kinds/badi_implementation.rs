//! Enhancement implementations that implement BAdIs.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::{Element, XmlKind, complete_pointers, flag, pointer};
use crate::abap::kind::Kind;
use crate::sandbox::address::{ROOT, segment};
use crate::sandbox::fault::Outcome;
use crate::sandbox::reference::{Reference, Role};
use crate::sandbox::state::{Db, Object};
use crate::sandbox::xml::Lookup;

const LAYOUT: &str = "<version>
    <enho:contentCommon enho:toolType='BADI_IMPL' enho:adjustmentStatus='adjusted' enho:upgradeFlag='false'
            enho:switchSupported='true'><enho:usages occurs='reset'/></enho:contentCommon>
    <enho:contentSpecific><enho:badiTechnology><enho:badiImplementations>
        <enho:badiImplementation occurs='many' enho:name='' enho:shortText='' enho:example='false'
                enho:default='false' enho:active='false' enho:customizingLock=''>
            <enho:enhancementSpot adtcore:uri='?' adtcore:type='?' adtcore:name=''/>
            <enho:badiDefinition adtcore:uri='?' adtcore:type='?' adtcore:name=''/>
            <enho:implementingClass adtcore:name=''/>
            <enho:filterTree occurs='verbatim'/>
        </enho:badiImplementation>
    </enho:badiImplementations></enho:badiTechnology></enho:contentSpecific>
</version>";
const CLASS: &str = "enho:implementingClass";
const SPOT: &str = "enho:enhancementSpot";

pub struct BadiImplementation;

impl XmlKind for BadiImplementation {
    fn layout(&self) -> &'static str {
        LAYOUT
    }

    fn load(&self, file: Node) -> Element {
        let list = Element::new("enho:badiImplementations").children(file.rows("IMPL").map(implementation));
        Element::default().child(list.within("enho:badiTechnology").within("enho:contentSpecific"))
    }

    fn show(&self, _db: Db, _object: &Object, content: &mut Element) -> Outcome<()> {
        complete_pointers(content, CLASS, Kind::Class);
        let mut usages = BTreeMap::new();
        for (element, role) in [(CLASS, "USEO"), (SPOT, "EXTO")] {
            for used in content.all(element) {
                let named = |name: &str| Element { name: name.into(), ..used.clone() };
                let usage = Element::new("enhcore:referencedObject")
                    .attr("enhcore:program_id", "R3TR")
                    .attr("enhcore:element_usage", role)
                    .children(["enhcore:objectReference", "enhcore:mainObjectReference"].map(named));
                usages.insert((role, used.attribute("adtcore:name").to_owned()), usage);
            }
        }
        content.all_mut("enho:usages").into_iter().for_each(|list| list.children = usages.values().cloned().collect());
        Ok(())
    }

    fn references(&self, content: &Element) -> Vec<Reference> {
        content.all(CLASS).iter().filter_map(|class| Role::ReferencedType.of(class.attribute("adtcore:name"))).collect()
    }
}

fn implementation(file: Node) -> Element {
    let (name, spot, badi) = (file.value("IMPL_NAME"), file.value("SPOT_NAME"), file.value("BADI_NAME"));
    let target = |element, fragment: &str, adt_type, name: &str| {
        let uri = format!("{ROOT}enhancements/enhsxsb/{}{fragment}", segment(spot));
        Element::new(element).attr("adtcore:uri", uri).attr("adtcore:type", adt_type).attr("adtcore:name", name)
    };
    Element::new("enho:badiImplementation")
        .attr("enho:name", name)
        .attr("enho:shortText", file.value("IMPL_SHORTTEXT"))
        .attr("enho:example", flag(file, "IS_EXAMPLE"))
        .attr("enho:default", flag(file, "IS_DEFAULT"))
        .attr("enho:active", flag(file, "ACTIVE"))
        .attr("enho:customizingLock", file.value("LOCKED_IN_CUSTOMIZING"))
        .child(target(SPOT, "", "ENHS/XSB", spot))
        .child(target("enho:badiDefinition", &format!("#type=enhs%2fxb;name={}", segment(badi)), "ENHS/XB", badi))
        .child(pointer(CLASS, Kind::Class, file.value("IMPL_CLASS")))
        .children(filter_tree(file, name))
}

/// abapGit lists the conditions as alternatives, each of which may have several parts.
fn filter_tree(file: Node, implementation: &str) -> Option<Element> {
    let (mut alternatives, mut properties) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
    for row in file.all("ENH_BADI_FILTER_IMPL") {
        let name = row.value("FILTER_NAME");
        let values = ["FILTER_STRING_VALUE1", "FILTER_CHAR_VALUE1", "FILTER_NUMERIC_VALUE1"].map(|it| row.value(it));
        let path = format!("#//badi/contentSpecific///{implementation}/filterTree/filterProperty.{name}");
        let condition = token("enho:Filter")
            .attr("enho:filterName", name)
            .attr("enho:comparator", row.value("COMPARE"))
            .attr("enho:value", values.into_iter().find(|value| !value.is_empty()).unwrap_or_default())
            .attr("enho:filterProperty", path);
        alternatives.entry(row.value("DISJ_IDX")).or_default().push(condition);
        let property = Element::new("enho:filterProperty").attr("enho:filterName", name);
        properties.insert(name, property.attr("enho:filterType", row.value("FILTER_TYPE")));
    }
    let alternatives = alternatives.into_values().filter_map(|parts| joined("enho:And", parts)).collect();
    Some(joined("enho:Or", alternatives)?.within("enho:filterTree").children(properties.into_values()))
}

fn token(kind: &str) -> Element {
    Element::new("enho:filterToken").attr("xsi:type", kind)
}

fn joined(operator: &str, mut parts: Vec<Element>) -> Option<Element> {
    if parts.len() > 1 { Some(token(operator).children(parts)) } else { parts.pop() }
}
