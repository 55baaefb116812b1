//! The modules and includes of a function group.

use super::connection::Connection;
use super::request::{Request, media_type};
use super::xml::{self, Lookup};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::error::Result;

pub async fn members(sap: &Connection, group: &ObjectName) -> Result<Vec<Object>> {
    let object = Object::new(Kind::FunctionGroup, group.clone());
    let request = Request::get(format!("{}/objectstructure", object.uri()))
        .accept(format!("{}, application/*;q=0.8", media_type("objectstructure.v2")));
    parse(&sap.send(request).await.map_err(|error| error.context(&object))?.body, group)
}

fn parse(text: &str, group: &ObjectName) -> Result<Vec<Object>> {
    let document = xml::parse(text, &["objectStructureElement"])?;
    let mut members = Vec::new();
    for node in document.root_element().children_named("objectStructureElement") {
        if let Some(kind) = Kind::from_adt_type(node.core("type")).filter(|kind| kind.is_in_group()) {
            let name = ObjectName::new(node.core("name")).map_err(|error| xml::unexpected(error.message))?;
            members.push(Object::in_group(kind, group.clone(), name));
        }
    }
    Ok(members)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recorded_group_has_modules_and_includes_but_its_texts_are_no_source() {
        let Some(text) = crate::recordings::load("adt/core/objectstructure-function-group.xml") else { return };
        let members = parse(&text, &ObjectName::new("ZABAPGIT_PARALLEL").unwrap()).unwrap();
        assert_eq!(
            members.iter().map(Object::to_string).collect::<Vec<_>>(),
            [
                "FUNC Z_ABAPGIT_SERIALIZE_PACKAGE",
                "FUNC Z_ABAPGIT_SERIALIZE_PARALLEL",
                "FINC LZABAPGIT_PARALLELTOP",
                "FINC LZABAPGIT_PARALLELUXX"
            ]
        );
    }
}
