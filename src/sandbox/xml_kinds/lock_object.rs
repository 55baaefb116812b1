//! Lock objects.

use roxmltree::Node;

use super::{Element, XmlKind, flag};
use crate::abap::kind::Kind;
use crate::sandbox::address::{named_uri, segment};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::reference::{Reference, Role};
use crate::sandbox::state::{Db, Object};
use crate::sandbox::xml::Lookup;

const LAYOUT: &str = "<version updated='?'><enqu:content>
    <enqu:allowRFC occurs='reset'>false</enqu:allowRFC>
    <enqu:primaryTable><enqu:tableName/><enqu:lockMode/></enqu:primaryTable>
    <enqu:secondaryTables occurs='reset'>
        <enqu:secondaryTable occurs='many'><enqu:tableName/><enqu:lockMode/></enqu:secondaryTable>
    </enqu:secondaryTables>
    <enqu:lockParameters occurs='reset'><enqu:lockParameter occurs='many'>
        <enqu:parameterWanted>false</enqu:parameterWanted><enqu:parameterName/><enqu:tableName/><enqu:fieldName/>
    </enqu:lockParameter></enqu:lockParameters>
    <enqu:lockModules occurs='reset'/>
</enqu:content></version>";
/// Marks a version that came by a PUT.
const UPDATED: &str = "updated";
/// The function group that SAP generates the modules into.
const MODULE_GROUP: &str = "/1BCDWBEN/ZEN0000";

pub struct LockObject;

impl XmlKind for LockObject {
    fn layout(&self) -> &'static str {
        LAYOUT
    }

    fn load(&self, file: Node) -> Element {
        let primary = file.value("ROOTTAB");
        let table = |element, name: &str| {
            let mode =
                file.all("DD26E").find(|row| row.value("TABNAME") == name).map_or("", |row| row.value("ENQMODE"));
            Element::new(element).leaf("enqu:tableName", name).leaf("enqu:lockMode", mode)
        };
        let others = file.all("DD26E").map(|row| row.value("TABNAME")).filter(|name| *name != primary);
        let parameters = file.all("DD27P").filter(|row| !["*", "-"].contains(&row.value("FIELDNAME"))).map(|row| {
            parameter(row.value("KEYFLAG") == "X", row.value("VIEWFIELD"), row.value("TABNAME"), row.value("FIELDNAME"))
        });
        let content = Element::new("enqu:content")
            .leaf("enqu:allowRFC", flag(file, "RFCENABLE"))
            .child(table("enqu:primaryTable", primary))
            .child(Element::new("enqu:secondaryTables").children(others.map(|name| table("enqu:secondaryTable", name))))
            .child(Element::new("enqu:lockParameters").children(parameters));
        Element::default().child(content)
    }

    fn create(&self, db: Db, sent: &Element) -> Outcome<Element> {
        let content = (self as &dyn XmlKind).fitted(sent, true)?;
        let refused = |text| Err(Fault::new(400, "ExceptionResourceCreationFailure", text));
        match Role::Table.of(content.value("enqu:tableName")) {
            None => refused("The primary table must be named".into()),
            Some(table) if !table.is_met(db, |_| true)? => refused(format!("Table {} does not exist", table.name)),
            Some(_) => Ok(content),
        }
    }

    fn save(&self, _db: Db, _object: &Object, _sent: &Element, content: &mut Element) -> Outcome<()> {
        content.set_attribute(UPDATED, "true");
        Ok(())
    }

    fn show(&self, db: Db, object: &Object, content: &mut Element) -> Outcome<()> {
        let module = |verb| {
            let name = format!("{verb}_{}", object.name);
            let uri = format!("{}/fmodules/{}", named_uri(Kind::FunctionGroup, MODULE_GROUP), segment(&name));
            Element::new("enqu:lockModule")
                .attr("adtcore:uri", uri)
                .attr("adtcore:type", "FUGR/FF")
                .attr("adtcore:name", name)
        };
        if db.is_active(object)? {
            content
                .all_mut("enqu:lockModules")
                .into_iter()
                .for_each(|list| list.children = ["ENQUEUE", "DEQUEUE"].map(module).into());
        }
        Ok(())
    }

    fn references(&self, content: &Element) -> Vec<Reference> {
        tables(content).filter_map(|table| Role::Table.of(table.value("enqu:tableName"))).collect()
    }

    fn error(&self, content: &Element) -> Option<String> {
        tables(content).find_map(|table| match (table.value("enqu:tableName"), table.value("enqu:lockMode")) {
            ("", _) => Some("A table of the lock object has no name".into()),
            (_, "" | "E" | "S" | "X") => None,
            (name, mode) => Some(format!("Lock mode {mode} of table {name} is not allowed")),
        })
    }

    /// Missing parameters are derived from the keys, but after an update none of them is wanted.
    fn activate(&self, db: Db, _object: &mut Object, content: &mut Element) -> Outcome<()> {
        if !content.all("enqu:lockParameter").is_empty() {
            return Ok(());
        }
        let mut derived: Vec<Element> = Vec::new();
        for table in tables(content).map(|table| table.value("enqu:tableName")) {
            for field in db.fields(table)?.iter().filter(|field| field.key) {
                let is_new = !derived.iter().any(|other| other.value("enqu:parameterName") == field.name);
                derived.push(parameter(
                    is_new && content.attribute(UPDATED).is_empty(),
                    &field.name,
                    table,
                    &field.name,
                ));
            }
        }
        content.all_mut("enqu:lockParameters").into_iter().for_each(|list| list.children.append(&mut derived));
        Ok(())
    }
}

fn tables(content: &Element) -> impl Iterator<Item = &Element> {
    content.all("enqu:primaryTable").into_iter().chain(content.all("enqu:secondaryTable"))
}

fn parameter(is_wanted: bool, name: &str, table: &str, field: &str) -> Element {
    Element::new("enqu:lockParameter")
        .leaf("enqu:parameterWanted", is_wanted.to_string())
        .leaf("enqu:parameterName", name)
        .leaf("enqu:tableName", table)
        .leaf("enqu:fieldName", field)
}
