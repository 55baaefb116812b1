//! XML that can be looked into and changed. Names carry SAP's usual prefixes, whichever the sender chose.

use roxmltree::Node;

use crate::sandbox::fault::Outcome;
use crate::sandbox::xml::{self, Xml};

const NAMESPACES: [(&str, &str); 11] = [
    ("adtcore", "http://www.sap.com/adt/core"),
    ("doma", "http://www.sap.com/dictionary/domain"),
    ("dtel", "http://www.sap.com/adt/dictionary/dataelements"),
    ("enhcore", "http://www.sap.com/abapsource/enhancementscore"),
    ("enho", "http://www.sap.com/adt/enhancements/enho"),
    ("enqu", "http://www.sap.com/adt/ddic/enqu"),
    ("mc", "http://www.sap.com/adt/MessageClass"),
    ("srvb", "http://www.sap.com/adt/ddic/ServiceBindings"),
    ("ts", "http://www.sap.com/dictionary/table/settings"),
    ("ttyp", "http://www.sap.com/dictionary/tabletype"),
    ("xsi", "http://www.w3.org/2001/XMLSchema-instance"),
];

#[derive(Clone, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

/// `None` in a namespace that no kind has.
fn prefixed(namespace: Option<&str>, name: &str) -> Option<String> {
    let Some(namespace) = namespace else { return Some(name.into()) };
    NAMESPACES.iter().find(|(_, known)| *known == namespace).map(|(prefix, _)| format!("{prefix}:{name}"))
}

fn namespace_of(name: &str) -> Option<(&'static str, &'static str)> {
    NAMESPACES.into_iter().find(|(prefix, _)| name.split_once(':').is_some_and(|(own, _)| own == *prefix))
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Leaves out what lies in other namespaces.
    pub fn read(node: Node) -> Self {
        let name_of = |node: Node| prefixed(node.tag_name().namespace(), node.tag_name().name());
        let attributes =
            node.attributes().filter_map(|it| Some((prefixed(it.namespace(), it.name())?, it.value().into())));
        let elements = node.children().filter(|child| child.is_element() && name_of(*child).is_some());
        let text = node.text().filter(|_| node.first_element_child().is_none());
        Self {
            name: name_of(node).unwrap_or_default(),
            attributes: attributes.collect(),
            text: text.unwrap_or_default().into(),
            children: elements.map(Self::read).collect(),
        }
    }

    /// An element around markup that need not declare its prefixes.
    pub fn around(markup: &str) -> Outcome<Self> {
        let declarations = NAMESPACES.map(|(prefix, namespace)| format!(" xmlns:{prefix}='{namespace}'")).concat();
        Ok(Self::read(xml::parse(&format!("<all{declarations}>{markup}</all>"))?.root_element()))
    }

    /// As SAP's errors name it: `{namespace}name`.
    pub fn full_name(&self) -> String {
        let namespace = namespace_of(&self.name).map_or("", |(_, namespace)| namespace);
        format!("{{{namespace}}}{}", self.name.rsplit(':').next().unwrap_or_default())
    }

    pub fn attr(mut self, name: &str, value: impl Into<String>) -> Self {
        self.set_attribute(name, value);
        self
    }

    pub fn leaf(self, name: &str, text: impl Into<String>) -> Self {
        self.child(Self { text: text.into(), ..Self::new(name) })
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn within(self, parent: &str) -> Self {
        Self::new(parent).child(self)
    }

    /// Empty if it is missing.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
    }

    pub fn set_attribute(&mut self, name: &str, value: impl Into<String>) {
        match self.attributes.iter_mut().find(|(own, _)| own == name) {
            Some((_, old)) => *old = value.into(),
            None => self.attributes.push((name.into(), value.into())),
        }
    }

    /// The outermost elements of this name below it.
    pub fn all(&self, name: &str) -> Vec<&Self> {
        self.children.iter().flat_map(|child| if child.name == name { vec![child] } else { child.all(name) }).collect()
    }

    pub fn all_mut(&mut self, name: &str) -> Vec<&mut Self> {
        let children = self.children.iter_mut();
        children.flat_map(|child| if child.name == name { vec![child] } else { child.all_mut(name) }).collect()
    }

    /// The text of the first such element, or nothing.
    pub fn value(&self, name: &str) -> &str {
        self.all(name).first().map_or("", |found| &found.text)
    }

    /// Gives every such element this text.
    pub fn set(&mut self, name: &str, text: &str) {
        self.all_mut(name).into_iter().for_each(|found| found.text = text.into());
    }

    /// Declares each prefix where it is first needed, unless it is among those `declared` further out.
    pub fn to_xml(&self, declared: &[&str]) -> Xml {
        let (mut xml, mut declared) = (Xml::new(self.name.clone()).text(&self.text), declared.to_vec());
        let names = self.attributes.iter().map(|(name, _)| name).chain([&self.name]);
        for (prefix, namespace) in names.filter_map(|name| namespace_of(name)) {
            if !declared.contains(&prefix) {
                declared.push(prefix);
                xml = xml.attr(&format!("xmlns:{prefix}"), namespace);
            }
        }
        let xml = self.attributes.iter().fold(xml, |xml, (name, value)| xml.attr(name, value));
        xml.children(self.children.iter().map(|child| child.to_xml(&declared)))
    }

    /// Without declarations, for [`Self::around`].
    pub fn markup(&self) -> String {
        let mut markup = String::new();
        self.to_xml(&NAMESPACES.map(|(prefix, _)| prefix)).write(&mut markup);
        markup
    }
}
