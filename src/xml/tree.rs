//! An XML element that can be edited, and that keeps whatever the edits do not name.

use std::fmt::Write;

use roxmltree::Node;

use super::{CORE, escape};

const COMMENT: &str = "!--";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    /// With its prefix.
    name: String,
    attributes: Vec<Attribute>,
    /// Only of an element without children.
    pub text: String,
    pub children: Vec<Tree>,
}

#[derive(Clone, Debug, PartialEq)]
struct Attribute {
    /// With its prefix.
    name: String,
    is_core: bool,
    value: String,
}

impl Tree {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn leaf(name: &str, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::new(name) }
    }

    pub fn with_children(name: &str, children: Vec<Self>) -> Self {
        Self { children, ..Self::new(name) }
    }

    /// A structure as abapGit writes it, without the fields that are empty.
    pub fn record(name: &str, fields: &[(&str, &str)]) -> Self {
        let mut record = Self::new(name);
        record.set_fields(fields);
        record
    }

    /// SAP's envelope around ABAP data.
    pub fn abap_values(values: Vec<Self>) -> Self {
        let mut abap = Self::with_children("asx:abap", vec![Self::with_children("asx:values", values)]);
        abap.set_attribute("xmlns:asx", false, "http://www.sap.com/abapxml");
        abap.set_attribute("version", false, "1.0");
        abap
    }

    pub fn of(node: Node) -> Self {
        if node.is_comment() {
            return Self::leaf(COMMENT, node.text().unwrap_or_default());
        }
        let input = node.document().input_text();
        let name = input[node.range()].split(|c: char| "<>/".contains(c) || c.is_whitespace()).nth(1);
        let mut tree = Self::new(name.unwrap_or_default());
        let inherited: Vec<_> = node.parent_element().iter().flat_map(Node::namespaces).collect();
        for namespace in node.namespaces().filter(|namespace| !inherited.contains(namespace)) {
            let name = namespace.name().map_or("xmlns".into(), |prefix| format!("xmlns:{prefix}"));
            tree.set_attribute(&name, false, namespace.uri());
        }
        tree.attributes.extend(node.attributes().map(|attribute| Attribute {
            name: input[attribute.range_qname()].into(),
            is_core: attribute.namespace() == Some(CORE),
            value: attribute.value().into(),
        }));
        match node.first_element_child() {
            Some(_) => tree.children.extend(node.children().filter(|n| n.is_element() || n.is_comment()).map(Self::of)),
            None => tree.text.extend(node.children().filter(Node::is_text).filter_map(|text| text.text())),
        }
        tree
    }

    /// Without its prefix.
    pub fn name(&self) -> &str {
        local(&self.name)
    }

    pub fn is_comment(&self) -> bool {
        self.name == COMMENT
    }

    pub fn children_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.children.iter().position(|child| child.name() == name)
    }

    /// The element at a path of names, such as `DDLX/METADATA`. The empty path is this one.
    pub fn at(&self, path: &str) -> Option<&Self> {
        let mut steps = path.split('/').filter(|step| !step.is_empty());
        steps.try_fold(self, |tree, step| tree.children.get(tree.position(step)?))
    }

    /// The text at a path, or nothing.
    pub fn value(&self, path: &str) -> &str {
        self.at(path).map_or("", |element| &element.text)
    }

    /// The rows of the table at a path.
    pub fn rows(&self, path: &str) -> impl Iterator<Item = &Self> + use<'_> {
        self.at(path).into_iter().flat_map(|table| &table.children).filter(|row| !row.is_comment())
    }

    /// The first element of this name at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        if self.name() == name { Some(self) } else { self.children.iter().find_map(|child| child.find(name)) }
    }

    /// Like [`Self::find`]. Without such an element, it gives this one.
    pub fn find_mut(&mut self, name: &str) -> &mut Self {
        match self.children.iter().position(|child| child.find(name).is_some()).filter(|_| self.name() != name) {
            Some(index) => self.children[index].find_mut(name),
            None => self,
        }
    }

    /// The child of this name. A new one goes after the last of `earlier` that is there.
    pub fn child_after(&mut self, name: &str, earlier: &[&str]) -> &mut Self {
        let index = self.position(local(name)).unwrap_or_else(|| {
            let index = self.place_after(earlier);
            self.text.clear();
            self.children.insert(index, Self::new(name));
            index
        });
        &mut self.children[index]
    }

    pub fn place_after(&self, earlier: &[&str]) -> usize {
        self.children.iter().rposition(|child| earlier.contains(&child.name())).map_or(0, |index| index + 1)
    }

    pub fn remove(&mut self, name: &str) {
        self.children.retain(|child| child.name() != name);
    }

    /// Sets these children, in this order. As in abapGit's files, an empty one is left out.
    pub fn set_fields(&mut self, fields: &[(&str, &str)]) {
        let names: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
        for (index, (name, value)) in fields.iter().enumerate() {
            match value.is_empty() {
                true => self.remove(name),
                false => self.child_after(name, &names[..index]).text = (*value).into(),
            }
        }
    }

    /// Replaces a table's rows, and leaves out one without any.
    pub fn set_rows(&mut self, name: &str, earlier: &[&str], rows: Vec<Self>) {
        if rows.is_empty() { self.remove(name) } else { self.child_after(name, earlier).children = rows }
    }

    pub fn attribute(&self, name: &str, is_core: bool) -> Option<&str> {
        let found = self.attributes.iter().find(|attribute| attribute.is(name, is_core));
        found.map(|attribute| attribute.value.as_str())
    }

    /// The prefix of `name` is used only for an attribute that is new.
    pub fn set_attribute(&mut self, name: &str, is_core: bool, value: &str) {
        match self.attributes.iter_mut().find(|attribute| attribute.name == name || attribute.is(name, is_core)) {
            Some(attribute) => attribute.value = value.into(),
            None => self.attributes.push(Attribute { name: name.into(), is_core, value: value.into() }),
        }
    }

    pub fn remove_attribute(&mut self, name: &str, is_core: bool) {
        self.attributes.retain(|attribute| !attribute.is(name, is_core));
    }

    /// The prefix that this element gives a namespace. If it gives none, `otherwise` is declared.
    pub fn prefix_for(&mut self, namespace: &str, otherwise: &str) -> String {
        let mut declarations = self.attributes.iter().filter(|attribute| attribute.value == namespace);
        let known = declarations.find_map(|attribute| attribute.name.strip_prefix("xmlns:")).map(str::to_owned);
        known.unwrap_or_else(|| {
            self.set_attribute(&format!("xmlns:{otherwise}"), false, namespace);
            otherwise.into()
        })
    }

    /// The prefix of this element's own namespace. Attributes need one even where elements do not.
    pub fn own_prefix(&mut self) -> String {
        if let Some((prefix, _)) = self.name.split_once(':') {
            return prefix.into();
        }
        let default = self.attributes.iter().find(|attribute| attribute.name == "xmlns");
        self.prefix_for(&default.map(|attribute| attribute.value.clone()).unwrap_or_default(), "own")
    }

    /// As a document, in one line.
    pub fn to_request(&self) -> String {
        let mut text = String::from("<?xml version=\"1.0\" encoding=\"utf-8\"?>");
        self.write(&mut text, None);
        text
    }

    /// As a document, laid out as abapGit does it.
    pub fn to_file(&self) -> String {
        let mut text = String::from("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n");
        self.write(&mut text, Some(0));
        text
    }

    fn write(&self, out: &mut String, depth: Option<usize>) {
        let (indent, line_end) = depth.map_or((String::new(), ""), |depth| (" ".repeat(depth), "\n"));
        let Self { name, text, children, .. } = self;
        let _ = write!(out, "{indent}<{name}");
        for Attribute { name, value, .. } in &self.attributes {
            let _ = write!(out, " {name}=\"{}\"", escape(value));
        }
        let _ = match (children.is_empty(), text.is_empty()) {
            _ if self.is_comment() => write!(out, "{text}-->{line_end}"),
            (true, true) => write!(out, "/>{line_end}"),
            (true, false) => write!(out, ">{}</{name}>{line_end}", escape(text)),
            (false, _) => {
                let _ = write!(out, ">{line_end}");
                children.iter().for_each(|child| child.write(out, depth.map(|depth| depth + 1)));
                write!(out, "{indent}</{name}>{line_end}")
            }
        };
    }
}

impl Attribute {
    fn is(&self, name: &str, is_core: bool) -> bool {
        let is_declaration = |name: &str| name.starts_with("xmlns");
        self.is_core == is_core
            && local(&self.name) == local(name)
            && !is_declaration(&self.name)
            && !is_declaration(name)
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::xml::parse;

    fn tree(text: &str) -> Tree {
        Tree::of(parse(text, &[]).unwrap().root_element())
    }

    #[test]
    fn a_file_comes_back_as_it_was() {
        let file = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<a:r xmlns:a=\"urn:a\" a:v=\"&quot;\">\n <!-- why -->\n \
                    <B>\n  <C> &lt;x&gt;</C>\n  <D xmlns:d=\"urn:d\"/>\n </B>\n</a:r>\n";
        assert_eq!(tree(file).to_file(), file);
        assert_eq!(tree(&tree(file).to_request()), tree(file));
    }

    #[test]
    fn fields_take_their_places_and_others_stay() {
        let mut record = tree("<R><A>1</A><X>kept</X><C>3</C></R>");
        record.set_fields(&[("A", "1"), ("B", "2"), ("C", ""), ("D", "4")]);
        assert_eq!(record, tree("<R><A>1</A><B>2</B><D>4</D><X>kept</X></R>"));
    }
}
