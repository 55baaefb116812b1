//! One of abapGit's XML files: whose it is, which documents it holds, and what else is in it.

use std::collections::BTreeSet;

use super::{Context, XmlMapping, file_mapping, function_group, index, xml_mapping};
use crate::abap::kind::{KINDS, Kind};
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object, group_member, group_program, in_file_name, name_in_file_name};
use crate::error::Result;
use crate::xml::{self, Flaw, Tree};

const VALUES: &str = "values";
const PACKAGE: &str = "package";
/// What ADT has no way to write, by a part of its element's name.
const BEYOND_ADT: [(&str, &str); 12] = [
    ("DYNPROS", "screens"),
    ("CUA", "GUI status"),
    ("I18N", "translations"),
    ("_TEXTS", "translations"),
    ("T100T", "translations"),
    ("LONGTEXT", "long texts"),
    ("LINES", "long texts"),
    ("DOKIL", "long texts"),
    ("DESCRIPTIONS", "descriptions of components"),
    ("SOT", "OTR texts"),
    ("TABL_EXTRAS", "authorization group of a table"),
    ("PERMISSION", "use accesses"),
];

/// The dictionary's fields in which a typing mistake would otherwise read as zero, or as off.
const NUMBERS: [&str; 4] = ["LENG", "DECIMALS", "OUTPUTLEN", "SCHFELDANZ"];
const FLAGS: [&str; 7] = ["KEYFLAG", "NOTNULL", "LANGUFLAG", "LOWERCASE", "SIGNFLAG", "PROTOKOLL", "UNIQUEFLAG"];

#[derive(Clone, PartialEq)]
pub struct XmlFile {
    /// The object that it is named after. The file of a group's main program is that of the group's text elements.
    pub object: Object,
    root: Tree,
}

/// The name of the XML file that holds an object's attributes or definition.
pub fn xml_file_name(object: &Object) -> String {
    let in_group =
        |group: &ObjectName, name: &str| format!("{}.fugr.{}.xml", in_file_name(group.as_str()), in_file_name(name));
    match (object.kind, &object.group, object.holder()) {
        (Kind::Package, ..) => format!("{PACKAGE}.devc.xml"),
        (Kind::GroupInclude, Some(group), _) => in_group(group, object.name.as_str()),
        (Kind::GroupTexts, ..) => in_group(&object.name, &group_program(&object.name, "SAPL")),
        (_, _, Some(holder)) => xml_file_name(&holder),
        (kind, ..) => format!("{}.{}.xml", in_file_name(object.name.as_str()), kind.spec().suffix.0),
    }
}

impl XmlFile {
    /// The file that would hold something of this object, without any content.
    pub fn empty_for(object: &Object) -> Self {
        let has_own = matches!(object.kind, Kind::GroupInclude | Kind::GroupTexts);
        let object = object.holder().filter(|_| !has_own).unwrap_or_else(|| object.clone());
        let mut root = Tree::with_children("abapGit", vec![Tree::abap_values(Vec::new())]);
        root.set_attribute("version", false, "v1.0.0");
        if !has_own {
            root.set_attribute(
                "serializer",
                false,
                &format!("LCL_OBJECT_{}", object.kind.spec().suffix.0.to_uppercase()),
            );
            root.set_attribute("serializer_version", false, "v1.0.0");
        }
        Self { object, root }
    }

    /// The object that a file of this name is about, if vsp has a mapping for it. A package is called PACKAGE.
    pub fn object_named(file_name: &str) -> Option<Object> {
        let file_name = file_name.to_ascii_lowercase();
        let words: Vec<_> = file_name.split('.').collect();
        let name = name_in_file_name(words.first()?)?;
        match words[1..] {
            ["fugr", member, "xml"] => match group_member(name, name_in_file_name(member)?) {
                group if group.kind.has_members() => group.companion(),
                member => Some(Object { kind: Kind::GroupInclude, ..member }),
            },
            ["devc", "xml"] if words[0] != PACKAGE => None,
            [file_type, "xml"] => {
                let spec = KINDS.iter().find(|spec| spec.suffix.0 == file_type)?;
                let object = Object::new(spec.kind, name);
                let has_mapping = mappings(&object).next().is_some();
                has_mapping.then_some(object)
            }
            _ => None,
        }
    }

    pub fn parse(object: Object, text: &str) -> Result<Self, Flaw> {
        Ok(Self { object, root: Tree::of(xml::parse_text(text)?.root_element()) })
    }

    /// Tells an include from a program and a structure from a table. `source` is the file beside it, if there is one.
    pub fn settle_kind(&mut self, source: &str) {
        let kind = self.object.kind;
        if kind.spec().confused_with.is_some() {
            self.object.kind = kind.or_second(file_mapping(kind).holds_second_kind(source, Some(self.values())));
        }
    }

    pub fn values(&self) -> &Tree {
        self.root.find(VALUES).unwrap_or(&self.root)
    }

    pub fn values_mut(&mut self) -> &mut Tree {
        self.root.find_mut(VALUES)
    }

    pub fn is_empty(&self) -> bool {
        self.values().children.is_empty()
    }

    /// With the byte order mark that abapGit writes.
    pub fn to_text(&self) -> String {
        format!("\u{feff}{}", self.root.to_file())
    }

    /// The documents that it may hold, with their mappings.
    fn documents(&self) -> Vec<(Document, &'static dyn XmlMapping)> {
        let (object, values) = (&self.object, self.values());
        let companion = object.companion().filter(|companion| xml_file_name(companion) == xml_file_name(object));
        let listed = function_group::modules_in(object, values).chain(index::listed_in(object, values));
        let objects: Vec<_> = std::iter::once(object.clone()).chain(companion).chain(listed).collect();
        objects.iter().flat_map(mappings).collect()
    }

    /// Describes the first number or flag that is none.
    pub fn wrong_value(&self) -> Option<String> {
        let mut waiting = vec![self.values()];
        while let Some(element) = waiting.pop().filter(|_| self.object.kind.is_dictionary_type()) {
            let (name, text) = (element.name(), element.text.trim());
            let wanted = if NUMBERS.contains(&name) && !text.bytes().all(|byte| byte.is_ascii_digit()) {
                "a number"
            } else if FLAGS.contains(&name) && !matches!(text, "" | "X") {
                "X or empty"
            } else {
                waiting.extend(element.children.iter().rev());
                continue;
            };
            return Some(format!("{name} must be {wanted}, not {:?}", crate::text::excerpt(text, 20)));
        }
        None
    }

    /// Each document that it holds, with its text.
    pub fn texts(&self, context: &Context) -> Vec<(Document, String)> {
        let documents = self.documents().into_iter();
        documents.filter_map(|(document, _)| self.text(&document, context).map(|text| (document, text))).collect()
    }

    /// Canonical, unless something is wrong with it.
    pub fn text(&self, document: &Document, context: &Context) -> Option<String> {
        let text = xml_mapping(document)?.read(document, self.values(), context)?;
        Some(document.format().accept(&text).map_or(text, String::from))
    }

    /// `None` takes the document out.
    pub fn set(&mut self, document: &Document, text: Option<&str>, context: &Context) -> Result<()> {
        match (xml_mapping(document), text) {
            (Some(mapping), Some(text)) => mapping.write(document, text, self.values_mut(), context)?,
            (Some(mapping), None) => mapping.remove(document, self.values_mut()),
            (None, _) => {}
        }
        Ok(())
    }

    /// Brings up to date what it repeats of a source. `None` is for a document that has no file.
    pub fn repeat(&mut self, document: &Document, source: Option<&str>) {
        let owner = self.object.clone();
        file_mapping(document.object.kind).repeat(document, source, &owner, self.values_mut());
    }

    /// What it holds that no document has a place for.
    pub fn left_out(&self) -> BTreeSet<String> {
        let (values, documents) = (self.values(), self.documents());
        let mut covered: Vec<_> = documents.iter().flat_map(|(_, mapping)| mapping.covers()).collect();
        covered.extend(function_group::covered_in(&self.object));
        let others = values.children.iter().filter(|child| !child.is_comment() && !covered.contains(&child.name()));
        let named = |child: &Tree| {
            let known = BEYOND_ADT.iter().find(|(part, _)| child.name().contains(part));
            known.map_or_else(
                || format!("the element {}", crate::text::excerpt(child.name(), 30)),
                |(_, what)| (*what).into(),
            )
        };
        let within = documents.iter().flat_map(|(_, mapping)| mapping.leaves_out(values));
        let within = within.chain(function_group::left_out_of(&self.object, values));
        others.map(named).chain(within.map(String::from)).collect()
    }
}

fn mappings(object: &Object) -> impl Iterator<Item = (Document, &'static dyn XmlMapping)> {
    let documents = object.kind.spec().documents.iter().map(|spec| object.document(spec.key));
    documents.filter_map(|document| xml_mapping(&document).map(|mapping| (document, mapping)))
}
