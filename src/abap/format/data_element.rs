//! A data element: XML in ADT, and JSON in SAP's ABAP file format as its canonical text.

use roxmltree::Node;
use serde::{Deserialize, Serialize};

use super::json::{self, FormatVersion, Header, invalid, is_default, require_fitting};
use super::{Canonical, DataRisk, Format};
use crate::abap::datatype::{self, Datatype};
use crate::error::Result;
use crate::xml::{self, Lookup, Patch};

/// In any other namespace, SAP activates an element that has no type.
const CONTENT: (&str, &str) = ("http://www.sap.com/adt/dictionary/dataelements", "dataElement");
const MAX_NAME: usize = 30;
const MAX_NUMBER: u32 = 999_999;
/// The four labels, with the most characters of each.
const LABELS: [(&str, u32); 4] = [("short", 10), ("medium", 20), ("long", 40), ("heading", 55)];
const CATEGORIES: [(&str, Category); 5] = [
    ("domain", Category::Domain),
    ("predefinedAbapType", Category::PredefinedType),
    ("refToPredefinedAbapType", Category::ReferenceToPredefinedType),
    ("refToDictionaryType", Category::ReferenceDictionaryType),
    ("refToClifType", Category::ReferenceClasIntType),
];

pub struct DataElement;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Definition {
    format_version: FormatVersion,
    header: Header,
    data_type_information: TypeInformation,
    #[serde(default, skip_serializing_if = "is_default")]
    field_labels: FieldLabels,
    #[serde(default, skip_serializing_if = "is_default")]
    additional_properties: Properties,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct TypeInformation {
    category: Category,
    #[serde(default, skip_serializing_if = "is_default")]
    type_name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    predefined_type: Option<PredefinedType>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Category {
    #[default]
    Domain,
    PredefinedType,
    ReferenceToPredefinedType,
    ReferenceDictionaryType,
    ReferenceClasIntType,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct PredefinedType {
    data_type: String,
    length: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    decimals: u32,
}

/// A length is the width that screens give the label. Left out, it is the most that the label can have.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct FieldLabels {
    #[serde(skip_serializing_if = "is_default")]
    short: String,
    #[serde(skip_serializing_if = "is_default")]
    short_length: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    medium: String,
    #[serde(skip_serializing_if = "is_default")]
    medium_length: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    long: String,
    #[serde(skip_serializing_if = "is_default")]
    long_length: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    heading: String,
    #[serde(skip_serializing_if = "is_default")]
    heading_length: Option<u32>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Properties {
    #[serde(skip_serializing_if = "is_default")]
    search_help: SearchHelp,
    #[serde(skip_serializing_if = "is_default")]
    bidirectional_options: BidirectionalOptions,
    #[serde(skip_serializing_if = "is_default")]
    parameter_id: String,
    #[serde(skip_serializing_if = "is_default")]
    default_component_name: String,
    #[serde(skip_serializing_if = "is_default")]
    change_document_relevant: bool,
    #[serde(skip_serializing_if = "is_default")]
    no_input_history: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SearchHelp {
    name: String,
    parameter: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct BidirectionalOptions {
    #[serde(skip_serializing_if = "is_default")]
    basic_direction: Direction,
    #[serde(skip_serializing_if = "is_default")]
    no_filtering: bool,
}

/// The file format calls the dictionary's flag `rightToLeft` when it is set, and ADT `leftToRightDirection`.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Direction {
    #[default]
    LeftToRight,
    RightToLeft,
}

impl Format for DataElement {
    fn decode(&self, body: &str) -> Result<Canonical> {
        json::print(&Definition::of(xml::parse(body, &["wbobj"])?.root_element())?)
    }

    fn encode(&self, new: &Canonical, current: &str) -> Result<String> {
        let (new, document): (Definition, _) = (json::parse(new)?, xml::parse(current, &["wbobj"])?);
        let (root, mut patch) = (document.root_element(), Patch::of(&document));
        let old = Definition::of(root)?;
        new.header.patch(&old.header, &mut patch)?;
        patch.set_children(CONTENT, &new.children(&old, root));
        Ok(patch.apply())
    }

    fn built_from(&self, text: &str) -> Vec<String> {
        let value: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        let typing = &value["dataTypeInformation"];
        typing["typeName"].as_str().filter(|_| typing["category"] == "domain").map(str::to_owned).into_iter().collect()
    }

    fn is_json(&self) -> bool {
        true
    }

    fn accept(&self, text: &str) -> Result<Canonical> {
        let mut definition: Definition = json::parse(&self.accept_passage(text)?)?;
        definition.normalize()?;
        json::print(&definition)
    }

    fn same(&self, known: &str, found: &str) -> bool {
        let (Ok(mut known), Ok(found)) = (json::parse::<Definition>(known), json::parse::<Definition>(found)) else {
            return known == found;
        };
        let types = known
            .data_type_information
            .predefined_type
            .as_mut()
            .zip(found.data_type_information.predefined_type.as_ref());
        if let Some((known, found)) =
            types.filter(|(known, _)| known.length == 0 && datatype::own_length(&known.data_type).is_some())
        {
            known.length = found.length;
        }
        known.header.same(&found.header) && Definition { header: found.header.clone(), ..known } == found
    }

    fn keeps_all_of(&self, sent: &str, stored: &str) -> bool {
        self.same(sent, stored)
    }

    fn differing_field(&self, sent: &str, stored: &str) -> Option<String> {
        let [sent_value, stored_value] =
            [sent, stored].map(|text| json::parse::<serde_json::Value>(text).unwrap_or_default());
        let parts = ["dataTypeInformation", "fieldLabels", "additionalProperties"];
        let part = parts.into_iter().find(|part| sent_value[part] != stored_value[part]).unwrap_or("header");
        (!self.same(sent, stored)).then(|| part.into())
    }

    fn is_template(&self, text: &str, _names: &[&str]) -> bool {
        let is_empty = |definition: Definition| is_default(&Definition { header: Header::default(), ..definition });
        text.is_empty() || json::parse(text).is_ok_and(is_empty)
    }

    fn with_description(&self, text: &str, description: &str) -> Option<String> {
        let mut definition: Definition = json::parse(text).ok()?;
        definition.header.description = description.into();
        json::print(&definition).ok().map(String::from)
    }

    fn original_language(&self, text: &str) -> Option<String> {
        Some(json::parse::<Definition>(text).ok()?.header.original_language)
    }

    fn data_risks(&self, old: &str, new: &str) -> Vec<DataRisk> {
        let [old, new] =
            [old, new].map(|text| json::parse::<Definition>(text).unwrap_or_default().data_type_information);
        let datatype = |it: &TypeInformation| {
            let predefined = it.predefined_type.as_ref().filter(|_| it.category == Category::PredefinedType)?;
            Some(Datatype::new(&predefined.data_type, predefined.length, predefined.decimals))
        };
        let is_safe = old == new || datatype(&new).zip(datatype(&old)).is_some_and(|(new, old)| new.can_hold(&old));
        if is_safe { Vec::new() } else { vec![DataRisk::Rows("its type changes".into())] }
    }
}

impl Definition {
    fn of(root: Node) -> Result<Self> {
        let text = |name: &str| content_text(root, name).to_owned();
        let number = |name: &str| content_text(root, name).trim().parse().unwrap_or(0);
        let flag = |name: &str| content_text(root, name) == "true";
        let category = match CATEGORIES.iter().find(|(word, _)| *word == text("typeKind")) {
            Some((_, category)) => *category,
            None if text("typeKind").is_empty() => Category::default(),
            None => return Err(xml::unexpected(format_args!("it has the unknown typeKind {:?}", text("typeKind")))),
        };
        let predefined = PredefinedType {
            data_type: text("dataType"),
            length: number("dataTypeLength"),
            decimals: number("dataTypeDecimals"),
        };
        // For the other categories SAP derives these three.
        let is_own = category.takes_predefined_type() && !matches!(predefined.data_type.as_str(), "" | "REF");
        let mut field_labels = FieldLabels::default();
        for ((name, most), label, length) in field_labels.all() {
            *label = text(&format!("{name}FieldLabel"));
            *length =
                Some(number(&format!("{name}FieldLength"))).filter(|it| !label.is_empty() || ![0, most].contains(it));
        }
        let basic_direction =
            if flag("leftToRightDirection") { Direction::RightToLeft } else { Direction::LeftToRight };
        Ok(Self {
            format_version: FormatVersion::First,
            header: Header::of(root),
            data_type_information: TypeInformation {
                category,
                type_name: text("typeName"),
                predefined_type: is_own.then_some(predefined),
            },
            field_labels,
            additional_properties: Properties {
                search_help: SearchHelp { name: text("searchHelp"), parameter: text("searchHelpParameter") },
                bidirectional_options: BidirectionalOptions {
                    basic_direction,
                    no_filtering: flag("deactivateBIDIFiltering"),
                },
                parameter_id: text("setGetParameter"),
                default_component_name: text("defaultComponentName"),
                change_document_relevant: flag("changeDocument"),
                no_input_history: flag("deactivateInputHistory"),
            },
        })
    }

    /// Every child of ADT's element, in SAP's order. `old` is the definition of `root`.
    fn children(mut self, old: &Self, root: Node) -> Vec<(String, String)> {
        let current = |name: &str| Some(content_text(root, name).to_owned()).filter(|text| !text.is_empty());
        let TypeInformation { category, type_name, predefined_type } = self.data_type_information.clone();
        let PredefinedType { data_type, length, decimals } = predefined_type.unwrap_or_default();
        let is_type_kept = self.data_type_information == old.data_type_information;
        let derived = |name, own: String| (name, current(name).filter(|_| is_type_kept).unwrap_or(own));
        let kind = CATEGORIES.iter().find(|(_, other)| *other == category).map_or("", |(word, _)| word);
        let of_type = [
            ("typeKind", kind.into()),
            ("typeName", type_name),
            derived("dataType", data_type),
            derived("dataTypeLength", format!("{length:06}")),
            derived("dataTypeDecimals", format!("{decimals:06}")),
        ];
        let mut children: Vec<_> = of_type.map(|(name, text)| (name.to_owned(), text)).into();
        for ((name, most), label, length) in self.field_labels.all() {
            let [label_name, length_name, most_name] =
                ["Label", "Length", "MaxLength"].map(|end| format!("{name}Field{end}"));
            let unused = current(&length_name).filter(|text| text.parse() == Ok(0));
            let length = length.map(|length| format!("{length:02}")).or(unused).unwrap_or(most.to_string());
            let most = current(&most_name).unwrap_or(most.to_string());
            children.extend([(label_name, label.clone()), (length_name, length), (most_name, most)]);
        }
        let Properties { search_help, bidirectional_options: options, .. } = self.additional_properties.clone();
        let properties = self.additional_properties;
        let rest = [
            ("searchHelp", search_help.name),
            ("searchHelpParameter", search_help.parameter),
            ("setGetParameter", properties.parameter_id),
            ("defaultComponentName", properties.default_component_name),
            ("deactivateInputHistory", properties.no_input_history.to_string()),
            ("changeDocument", properties.change_document_relevant.to_string()),
            ("leftToRightDirection", (options.basic_direction == Direction::RightToLeft).to_string()),
            ("deactivateBIDIFiltering", options.no_filtering.to_string()),
        ];
        children.extend(rest.map(|(name, text)| (name.to_owned(), text)));
        children
    }

    /// Checks a caller's definition, and spells it as SAP will.
    fn normalize(&mut self) -> Result<()> {
        self.header.normalize()?;
        let (typing, properties) = (&mut self.data_type_information, &mut self.additional_properties);
        for (path, name, most) in [
            ("dataTypeInformation.typeName", &mut typing.type_name, MAX_NAME),
            ("additionalProperties.searchHelp.name", &mut properties.search_help.name, MAX_NAME),
            ("additionalProperties.searchHelp.parameter", &mut properties.search_help.parameter, MAX_NAME),
            ("additionalProperties.parameterId", &mut properties.parameter_id, 20),
            ("additionalProperties.defaultComponentName", &mut properties.default_component_name, MAX_NAME),
        ] {
            *name = name.trim().to_uppercase();
            require_fitting(path, name, most)?;
        }
        typing.normalize()?;
        for ((name, most), label, length) in self.field_labels.all() {
            label.truncate(label.trim_end().len());
            require_fitting(&format!("fieldLabels.{name}"), label, most as usize)?;
            if length.is_some_and(|length| length > most) {
                return Err(invalid(&format!("fieldLabels.{name}Length"), format_args!("it can be at most {most}")));
            }
            *length = Some(length.unwrap_or(most)).filter(|it| !label.is_empty() || ![0, most].contains(it));
        }
        Ok(())
    }
}

impl TypeInformation {
    /// SAP would activate an element without a type, and drop what does not belong to the category.
    fn normalize(&mut self) -> Result<()> {
        const PREDEFINED: &str = "dataTypeInformation.predefinedType";
        let is_predefined = self.category == Category::PredefinedType;
        match (&mut self.predefined_type, self.type_name.is_empty()) {
            (None, _) if is_predefined => Err(invalid(PREDEFINED, "this category needs it")),
            (None, true) => Err(invalid("dataTypeInformation.typeName", "this category needs it")),
            (None, false) => Ok(()),
            (Some(_), _) if !self.category.takes_predefined_type() => {
                Err(invalid(PREDEFINED, "this category has none"))
            }
            (Some(_), false) if is_predefined => Err(invalid("dataTypeInformation.typeName", "this category has none")),
            (Some(predefined), _) => {
                predefined.data_type = predefined.data_type.trim().to_uppercase();
                if !datatype::NAMES.contains(&predefined.data_type.as_str()) {
                    return Err(invalid(
                        &format!("{PREDEFINED}.dataType"),
                        format_args!("use one of {}", datatype::NAMES.join(", ")),
                    ));
                }
                let is_too_large = predefined.length.max(predefined.decimals) > MAX_NUMBER;
                if is_too_large {
                    Err(invalid(PREDEFINED, format_args!("its numbers can be at most {MAX_NUMBER}")))
                } else {
                    Ok(())
                }
            }
        }
    }
}

impl Category {
    fn takes_predefined_type(self) -> bool {
        matches!(self, Self::PredefinedType | Self::ReferenceToPredefinedType)
    }
}

impl FieldLabels {
    fn all(&mut self) -> [((&'static str, u32), &mut String, &mut Option<u32>); 4] {
        [
            (LABELS[0], &mut self.short, &mut self.short_length),
            (LABELS[1], &mut self.medium, &mut self.medium_length),
            (LABELS[2], &mut self.long, &mut self.long_length),
            (LABELS[3], &mut self.heading, &mut self.heading_length),
        ]
    }
}

fn content_text<'a>(root: Node<'a, '_>, name: &str) -> &'a str {
    root.child(CONTENT.1).map_or("", |content| content.child_text(name))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const SHELL: &str = r#"<b:wbobj xmlns:b="urn:b" xmlns:c="http://www.sap.com/adt/core" c:name="ZA" c:masterLanguage="EN"
        c:description="ZA"><c:packageRef c:name="$TMP"/></b:wbobj>"#;

    fn text_with(path: &str, value: Value) -> String {
        let mut definition = json!({
            "formatVersion": "1",
            "header": {"description": "A <b> & c", "originalLanguage": "EN"},
            "dataTypeInformation": {"category": "predefinedType", "predefinedType": {"dataType": "char", "length": 4}},
            "fieldLabels": {"short": "</x>", "heading": "Head", "headingLength": 4},
            "additionalProperties": {"searchHelp": {"name": "zsh", "parameter": "p"}, "noInputHistory": true},
        });
        *path.split('.').fold(&mut definition, |place, step| &mut place[step]) = value;
        definition.to_string()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_elements_are_read_and_patched_in_place() {
        for file in ["data-element-750.xml", "data-element-816.xml"] {
            let xml = crate::recordings::load(&format!("adt/core/{file}"));
            let text = DataElement.decode(&xml).unwrap();
            let found: Value = serde_json::from_str(&text).unwrap();
            assert_eq!([&found["header"]["description"], &found["header"]["originalLanguage"]], ["Mandant", "de"]);
            assert_eq!(found["dataTypeInformation"], json!({"category": "domain", "typeName": "MANDT"}));
            assert_eq!(
                (&found["fieldLabels"]["heading"], &found["fieldLabels"]["mediumLength"]),
                (&json!("Mdt"), &json!(15))
            );
            assert_eq!(DataElement.accept(&text).unwrap(), text);
            assert_eq!(DataElement.encode(&text, &xml).unwrap(), xml);

            let unknown = xml.replace("<dtel:searchHelp/>", "<dtel:newer>kept</dtel:newer><dtel:searchHelp/>");
            let edited = DataElement.accept(&text.replace("Mdt", "Md")).unwrap();
            assert_eq!(DataElement.encode(&edited, &unknown).unwrap(), unknown.replace(">Mdt<", ">Md<"));
        }
    }

    #[test]
    fn a_shell_gets_every_child_and_gives_back_what_was_written() {
        let text = DataElement.accept(&text_with("formatVersion", json!("1"))).unwrap();
        let partial = format!(r#"<dataElement xmlns="{}"><typeName/></dataElement></b:wbobj>"#, CONTENT.0);
        for shell in [SHELL, &SHELL.replace("</b:wbobj>", &partial)] {
            assert!(DataElement.is_template(&DataElement.decode(shell).unwrap(), &[]));
            let sent = DataElement.encode(&text, shell).unwrap();
            let document = xml::parse(&sent, &[]).unwrap();
            let children: Vec<_> = document.root_element().child(CONTENT.1).unwrap().children().collect();
            assert!(children[0].has_tag_name((CONTENT.0, "typeKind")) && children.len() == 25, "{sent}");
            assert_eq!(DataElement.decode(&sent).unwrap(), text);
        }
        assert!(!DataElement.is_template(&text, &[]));
    }

    #[test]
    fn a_wrong_text_is_refused_with_the_path_of_its_field() {
        for (path, value) in [
            ("formatVersion", json!("2")),
            ("header.description", json!(" ")),
            ("header.originalLanguage", json!("english")),
            ("dataTypeInformation.typeName", json!("ZDOMAIN")),
            ("dataTypeInformation.predefinedType", json!(null)),
            ("dataTypeInformation.predefinedType.dataType", json!("TEXT")),
            ("dataTypeInformation.predefinedType.length", json!("4")),
            ("fieldLabels.short", json!("Eleven long")),
            ("fieldLabels.long", json!("a\nb")),
            ("fieldLabels.headingLength", json!(56)),
            ("fieldLabels.shrot", json!("a")),
        ] {
            let message = DataElement.accept(&text_with(path, value)).unwrap_err().message;
            assert!(message.starts_with(&format!("`{path}` is wrong")), "{message}");
        }
    }

    #[test]
    fn only_a_type_that_may_not_hold_the_old_values_puts_data_at_risk() {
        let with_length = |length| text_with("dataTypeInformation.predefinedType.length", json!(length));
        assert_eq!(
            [3, 4, 5].map(|length| DataElement.data_risks(&with_length(4), &with_length(length)).len()),
            [1, 0, 0]
        );
        let same =
            |name| DataElement.same(&with_length(0).replace("char", name), &with_length(10).replace("char", name));
        assert_eq!(["INT4", "STRING"].map(same), [true, false]);
    }
}
