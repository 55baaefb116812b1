//! Objects that are only XML, such as data elements, as compact JSON.

use roxmltree::Node;
use serde_json::{Map, Value};

use crate::error::Result;
use crate::xml;

/// Attributes and elements by local name. Links and empty values are left out.
pub fn parse(text: &str) -> Result<Map<String, Value>> {
    Ok(properties(xml::parse(text, &[])?.root_element()))
}

fn properties(node: Node) -> Map<String, Value> {
    let mut map = Map::new();
    for attribute in node.attributes().filter(|attribute| !attribute.value().is_empty()) {
        add(&mut map, attribute.name(), attribute.value().into());
    }
    for child in node.children().filter(|child| child.is_element() && child.tag_name().name() != "link") {
        let mut nested = properties(child);
        let value = match child.text().filter(|text| !text.trim().is_empty()) {
            Some(text) if nested.is_empty() => text.into(),
            None if nested.is_empty() => continue,
            text => {
                nested.extend(text.map(|text| ("value".to_owned(), text.into())));
                nested.into()
            }
        };
        add(&mut map, child.tag_name().name(), value);
    }
    map
}

/// A name that repeats becomes a list.
fn add(map: &mut Map<String, Value>, name: &str, value: Value) {
    match map.get_mut(name) {
        Some(Value::Array(list)) => list.push(value),
        Some(first) => *first = vec![first.take(), value].into(),
        None => drop(map.insert(name.to_owned(), value)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn recorded(file: &str) -> Value {
        parse(&crate::recordings::load(&format!("adt/core/{file}"))).unwrap().into()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_dictionary_objects_give_their_definition() {
        let element = recorded("data-element-750.xml");
        assert_eq!(
            (&element["dataElement"]["dataType"], &element["dataElement"]["dataTypeLength"]),
            (&json!("CLNT"), &json!("000003"))
        );
        let table_type = recorded("table-type-stringtab.xml");
        assert_eq!(
            (&table_type["rowType"]["builtInType"]["dataType"], &table_type["accessType"]),
            (&json!("STRING"), &json!("standard"))
        );
        assert_eq!(recorded("srvb-metadata.xml")["published"], "true");
    }

    #[test]
    fn repeats_become_lists_and_links_are_dropped() {
        let found = parse(r#"<r a="1" b=""><link href="x"/><v>1</v><v k="x">2</v><empty/></r>"#).unwrap();
        assert_eq!(Value::from(found), json!({"a": "1", "v": ["1", {"k": "x", "value": "2"}]}));
    }
}
