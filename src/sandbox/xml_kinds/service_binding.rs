//! Service bindings. None is ever published.

use roxmltree::Node;

use super::{Element, XmlKind, complete_pointers, pointer};
use crate::abap::kind::Kind;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::reference::{Reference, Role};
use crate::sandbox::state::{Db, Object};
use crate::sandbox::xml::Lookup;

const LAYOUT: &str = "<version srvb:contract='?'>
    <srvb:services occurs='many' srvb:name=''>
        <srvb:content occurs='many' srvb:version='0001' srvb:minorVersion='0' srvb:patchVersion='0'
                srvb:releaseState='NOT_RELEASED'>
            <srvb:serviceDefinition adtcore:name=''/>
        </srvb:content>
    </srvb:services>
    <srvb:binding srvb:type='' srvb:version='' srvb:category='0'>
        <srvb:implementation occurs='reset' adtcore:name=''/>
    </srvb:binding>
</version>";
const DEFINITION: &str = "srvb:serviceDefinition";

pub struct ServiceBinding;

impl XmlKind for ServiceBinding {
    fn layout(&self) -> &'static str {
        LAYOUT
    }

    fn load(&self, file: Node) -> Element {
        let definition = |node: Node| node.first("SRVD_REF").map_or("", |target| target.value("NAME")).to_owned();
        let services = file.rows("SERVICES").map(|service| {
            let versions = service.rows("SERVICE_CONTENT").map(|version| {
                Element::new("srvb:content")
                    .attr("srvb:version", version.value("SERVICE_VERSION"))
                    .attr("srvb:releaseState", version.value("RELEASE_STATE"))
                    .child(pointer(DEFINITION, Kind::ServiceDefinition, &definition(version)))
            });
            let name = Some(service.value("SERVICE_NAME")).filter(|name| !name.is_empty());
            let name = name.map_or_else(|| definition(service), str::to_owned);
            Element::new("srvb:services").attr("srvb:name", name).children(versions)
        });
        let binding = Element::new("srvb:binding")
            .attr("srvb:type", file.value("BIND_TYPE"))
            .attr("srvb:version", file.value("BIND_TYPE_VERSION"))
            .attr("srvb:category", file.value("BIND_TYPE_CATEGORY"));
        Element::default().attr("srvb:contract", file.value("CONTRACT")).children(services).child(binding)
    }

    fn create(&self, db: Db, sent: &Element) -> Outcome<Element> {
        let content = (self as &dyn XmlKind).fitted(sent, true)?;
        let refused = |text| Err(Fault::new(400, "ExceptionResourceCreationFailure", text));
        for definition in self.references(&content) {
            if !definition.is_met(db, |_| false)? {
                return refused(definition.complaint());
            }
        }
        self.error(&content).map_or(Ok(content), refused)
    }

    fn show(&self, db: Db, object: &Object, content: &mut Element) -> Outcome<()> {
        complete_pointers(content, DEFINITION, Kind::ServiceDefinition);
        content
            .all_mut("srvb:implementation")
            .into_iter()
            .for_each(|it| it.set_attribute("adtcore:name", &object.name));
        if content.attribute("srvb:contract").is_empty() {
            let is_for_ui = content.all("srvb:binding").iter().all(|binding| binding.attribute("srvb:category") == "0");
            content.set_attribute("srvb:contract", if is_for_ui { "C1" } else { "C2" });
        }
        content.set_attribute("srvb:published", "false");
        content.set_attribute("srvb:bindingCreated", db.is_active(object)?.to_string());
        Ok(())
    }

    fn references(&self, content: &Element) -> Vec<Reference> {
        content
            .all(DEFINITION)
            .iter()
            .filter_map(|it| Role::ServiceDefinition.of(it.attribute("adtcore:name")))
            .collect()
    }

    fn error(&self, content: &Element) -> Option<String> {
        let is_typed = content.all("srvb:binding").iter().all(|binding| !binding.attribute("srvb:type").is_empty());
        let is_whole = is_typed && !self.references(content).is_empty();
        (!is_whole).then(|| "A service binding needs a binding type and a service definition".into())
    }
}
