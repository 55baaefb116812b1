//! Kinds without source that can be written. Each version of such an object is stored as markup.

mod badi_implementation;
mod data_element;
mod domain;
mod element;
mod layout;
mod lock_object;
mod message_class;
mod service_binding;
mod table_settings;
mod table_type;

use roxmltree::Node;

pub use self::element::Element;
use super::address::named_uri;
use super::datatype::Datatype;
use super::fault::Outcome;
use super::reference::Reference;
use super::state::{Db, Object};
use super::xml::Lookup;
use crate::abap::kind::Kind;

/// The root of a stored version. It has the description, since a draft's can differ from the active one.
const VERSION: &str = "version";
pub const DESCRIPTION: &str = "adtcore:description";

/// `content` is always a root with the attributes and children that are particular to the kind.
pub trait XmlKind: Sync {
    /// The markup of a `version` element, as [`layout`] reads it.
    fn layout(&self) -> &'static str;

    /// The content for abapGit's XML. What it leaves out is initial.
    fn load(&self, file: Node) -> Element;

    /// The content of a new object. For most kinds SAP ignores any in the request.
    fn create(&self, _db: Db, _sent: &Element) -> Outcome<Element> {
        Ok(Element::default())
    }

    /// Checks and adjusts the content of a PUT, whose root is `sent`.
    fn save(&self, _db: Db, _object: &Object, _sent: &Element, _content: &mut Element) -> Outcome<()> {
        Ok(())
    }

    /// Adds what SAP derives when it is read.
    fn show(&self, _db: Db, _object: &Object, _content: &mut Element) -> Outcome<()> {
        Ok(())
    }

    fn references(&self, _content: &Element) -> Vec<Reference> {
        Vec::new()
    }

    /// What else stops its activation.
    fn error(&self, _content: &Element) -> Option<String> {
        None
    }

    /// Derives what SAP fixes when a version becomes active.
    fn activate(&self, _db: Db, _object: &mut Object, _content: &mut Element) -> Outcome<()> {
        Ok(())
    }
}

pub fn of(kind: Kind) -> Option<&'static dyn XmlKind> {
    Some(match kind {
        Kind::BadiImplementation => &badi_implementation::BadiImplementation,
        Kind::DataElement => &data_element::DataElement,
        Kind::Domain => &domain::Domain,
        Kind::LockObject => &lock_object::LockObject,
        Kind::MessageClass => &message_class::MessageClass,
        Kind::ServiceBinding => &service_binding::ServiceBinding,
        Kind::TableSettings => &table_settings::TableSettings,
        Kind::TableType => &table_type::TableType,
        _ => return None,
    })
}

impl dyn XmlKind {
    fn fitted(&self, given: &Element, is_strict: bool) -> Outcome<Element> {
        layout::fit(&Element::around(self.layout())?.children.pop().unwrap_or_default(), given, is_strict)
    }

    /// The content of a stored version, with all its parts.
    pub fn stored(&self, text: &str) -> Outcome<Element> {
        let all = Element::around(text)?;
        // The first format had no root, and only a data element had a description.
        let (given, description) = match all.children.first() {
            Some(version) if version.name == VERSION => (version, version.attribute(DESCRIPTION)),
            first => (&all, first.map_or("", |first| first.attribute("description"))),
        };
        Ok(self.fitted(given, false)?.attr(DESCRIPTION, description))
    }

    /// What to store for abapGit's XML. Also sets the object's attributes.
    pub fn loaded(&self, db: Db, object: &mut Object, file: Node) -> Outcome<String> {
        let mut content = self.load(file);
        self.activate(db, object, &mut content)?;
        Ok(markup(content, &object.description))
    }

    /// What to store for the root of a POST.
    pub fn created(&self, db: Db, root: Node) -> Outcome<String> {
        Ok(markup(self.create(db, &Element::read(root))?, root.core("description")))
    }

    /// What to store for the root of a PUT. Whatever that leaves out is reset.
    pub fn saved(&self, db: Db, object: &Object, root: Node) -> Outcome<String> {
        let sent = Element::read(root);
        let mut content = self.fitted(&sent, true)?;
        self.save(db, object, &sent, &mut content)?;
        Ok(markup(content, root.core("description")))
    }

    /// What to store once this version is active. Also sets the object's description and attributes.
    pub fn activated(&self, db: Db, object: &mut Object, text: &str) -> Outcome<String> {
        let mut content = self.stored(text)?;
        if !content.attribute(DESCRIPTION).is_empty() {
            object.description = content.attribute(DESCRIPTION).into();
        }
        self.activate(db, object, &mut content)?;
        Ok(markup(content, &object.description))
    }
}

fn markup(content: Element, description: &str) -> String {
    Element { name: VERSION.into(), ..content }.attr(DESCRIPTION, description).markup()
}

/// A reference to an object, or a bare element if there is no name.
fn pointer(element: &str, kind: Kind, name: &str) -> Element {
    if name.is_empty() {
        return Element::new(element);
    }
    let name = name.to_uppercase();
    let element = Element::new(element).attr("adtcore:uri", named_uri(kind, &name));
    element.attr("adtcore:type", kind.spec().adt_type).attr("adtcore:name", name)
}

/// Fills in the URI and the type of references that may have been sent with only a name.
fn complete_pointers(content: &mut Element, element: &str, kind: Kind) {
    for found in content.all_mut(element) {
        *found = pointer(element, kind, found.attribute("adtcore:name"));
    }
}

/// One of abapGit's flags.
fn flag(file: Node, field: &str) -> String {
    (file.value(field) == "X").to_string()
}

/// The type in the elements for its name, length and decimals, if it has a name.
fn datatype(content: &Element, [name, length, decimals]: [&str; 3]) -> Option<Datatype> {
    let number = |element| content.value(element).parse::<u16>().map_or(0, usize::from);
    let name = Some(content.value(name)).filter(|name| !name.is_empty())?;
    Some(Datatype::new(name, number(length), number(decimals)))
}

fn with_datatype(element: Element, [name, length, decimals]: [&str; 3], datatype: &Datatype) -> Element {
    element
        .leaf(name, &datatype.name)
        .leaf(length, format!("{:06}", datatype.length))
        .leaf(decimals, format!("{:06}", datatype.decimals))
}

fn set_datatype(content: &mut Element, elements: [&str; 3], datatype: &Datatype) {
    for part in with_datatype(Element::default(), elements, datatype).children {
        content.set(&part.name, &part.text);
    }
}

/// Whether the request files its texts under another language than the one that they are read in.
fn is_misfiled(object: &Object, language: &str) -> bool {
    super::language::code(language) != object.language
}
