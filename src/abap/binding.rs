//! Which element of an XML document holds which field of a JSON text, for ADT's XML and for abapGit's.

use serde_json::{Value, json};

use crate::xml::{CORE, Tree};

/// The file format's words, each with SAP's code. The first is the initial value.
pub type Choices = &'static [(&'static str, &'static str)];

/// A path of XML names, a path of JSON names, and how the value is spelt. Bindings are listed in the XML's order.
///
/// The last step of the first can be `@name`, `@core:name` or `@source:name`. An empty JSON path is the value itself.
#[derive(Clone, Copy)]
pub struct Binding(pub &'static str, pub &'static str, pub Codec);

#[derive(Clone, Copy)]
pub enum Codec {
    Text,
    /// With so many digits at least.
    Number(usize),
    Flag,
    /// A flag that only some systems have, so it is not added while it is off.
    RareFlag,
    Choice(Choices),
    /// A text, some of whose values have another spelling in XML.
    Respelt(Choices),
    /// An element that names an object of this ADT type in this collection.
    Reference(&'static str, &'static str),
    /// The last step of the path repeats. The first binding with a JSON path tells which old row a new one is.
    List(&'static [Binding]),
    ReadOnly(&'static Codec),
    /// Only written: this text, where the XML has none.
    Initial(&'static str),
    /// Only written: the field's text, where the XML has none.
    Hint,
    /// Only written: the field's text, if there is such a field.
    Derived,
    /// Only written: the row's number.
    Position,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Every element is there, and a flag is `true` or `false`.
    Adt,
    /// What is initial is left out, and a flag is `X`.
    AbapGit,
}

pub fn read(tree: &Tree, bindings: &[Binding], style: Style) -> Value {
    let mut value = Value::Null;
    for Binding(xml, path, codec) in bindings {
        let field = match codec {
            Codec::List(inner) => {
                let (above, name) = split(xml);
                let rows = tree.at(above).into_iter().flat_map(|parent| parent.children_named(name));
                Some(rows.map(|row| read(row, inner, style)).collect())
            }
            Codec::Reference(..) | Codec::ReadOnly(Codec::Reference(..)) => {
                tree.at(xml).and_then(|element| element.attribute("name", true)).map(Value::from)
            }
            _ => text_at(tree, xml).or((style == Style::AbapGit).then_some("")).and_then(|text| codec.decode(text)),
        };
        if let Some(field) = field {
            *steps(path).fold(&mut value, |value, step| &mut value[step]) = field;
        }
    }
    value
}

/// Changes only the elements whose value differs.
pub fn write(tree: &mut Tree, bindings: &[Binding], value: &Value, style: Style) {
    Writer::for_root(tree, style, bindings).record(tree, bindings, value, 0);
}

struct Writer {
    style: Style,
    /// Each with its colon, or empty.
    own_prefix: String,
    core_prefix: String,
    source_prefix: String,
}

impl Writer {
    fn for_root(root: &mut Tree, style: Style, bindings: &[Binding]) -> Self {
        if style == Style::AbapGit {
            let (own_prefix, core_prefix, source_prefix) = Default::default();
            return Self { style, own_prefix, core_prefix, source_prefix };
        }
        let uses_source = bindings.iter().any(|binding| binding.0.contains("@source:"));
        let source = uses_source.then(|| root.prefix_for("http://www.sap.com/adt/abapsource", "abapsource"));
        Self {
            style,
            own_prefix: root.own_prefix() + ":",
            core_prefix: root.prefix_for(CORE, "adtcore") + ":",
            source_prefix: source.unwrap_or_default() + ":",
        }
    }

    fn record(&self, tree: &mut Tree, bindings: &[Binding], value: &Value, position: usize) {
        for (index, Binding(xml, path, codec)) in bindings.iter().enumerate() {
            let (field, later) = (steps(path).fold(value, |value, step| &value[step]), &bindings[index + 1..]);
            match *codec {
                Codec::List(inner) => self.list(tree, xml, later, inner, field),
                Codec::Reference(adt_type, collection) => {
                    let name = field.as_str().unwrap_or_default();
                    let element = self.element(tree, xml, later);
                    self.refer(element, name, adt_type, collection);
                }
                _ => {
                    if let Some(text) = self.new_text(*codec, xml, text_at(tree, xml), field, position) {
                        self.set(tree, xml, later, &text);
                    }
                }
            }
        }
    }

    /// `None` leaves the XML as it is.
    fn new_text(&self, codec: Codec, xml: &str, old: Option<&str>, field: &Value, position: usize) -> Option<String> {
        let text = match codec {
            Codec::ReadOnly(_) => return None,
            Codec::Initial(text) => return old.is_none().then(|| text.into()),
            Codec::Hint => return field.as_str().filter(|_| old.is_none()).map(str::to_owned),
            Codec::Derived => return field.as_str().map(str::to_owned),
            Codec::Position => return Some(format!("{position:04}")),
            _ => codec.encode(field, self.style),
        };
        let is_optional = self.style == Style::Adt && (xml.contains('@') || matches!(codec, Codec::RareFlag));
        // A system that lacks an attribute must not be sent its initial value, but a new row needs its own.
        let is_unasked =
            is_optional && (field.is_null() || (position == 0 && text == codec.encode(&Value::Null, self.style)));
        match old {
            Some(old) => Some(text).filter(|text| codec.decode(text) != codec.decode(old)),
            None => Some(text).filter(|_| !is_unasked),
        }
    }

    fn set(&self, tree: &mut Tree, xml: &str, later: &[Binding], text: &str) {
        let (above, last) = split(xml);
        match last.strip_prefix('@') {
            Some(attribute) => {
                let (prefix, name) = match attribute.split_once(':') {
                    Some(("core", name)) => (&self.core_prefix, name),
                    Some((_, name)) => (&self.source_prefix, name),
                    None => (&self.own_prefix, attribute),
                };
                let is_core = attribute.starts_with("core:");
                self.element(tree, above, later).set_attribute(&format!("{prefix}{name}"), is_core, text);
            }
            None if text.is_empty() && self.style == Style::AbapGit => self.remove(tree, xml),
            None => self.element(tree, xml, later).text = text.into(),
        }
    }

    fn remove(&self, tree: &mut Tree, xml: &str) {
        let (above, last) = split(xml);
        if tree.at(xml).is_some() {
            self.element(tree, above, &[]).remove(last);
        }
    }

    fn refer(&self, element: &mut Tree, name: &str, adt_type: &str, collection: &str) {
        if element.attribute("name", true).unwrap_or_default().eq_ignore_ascii_case(name) {
            return;
        }
        let uri = format!("{}{collection}/{}", super::name::ADT_ROOT, super::name::url_segment(name));
        for (attribute, value) in [("uri", uri.as_str()), ("type", adt_type), ("name", name)] {
            if name.is_empty() || (attribute == "uri" && collection.is_empty()) {
                element.remove_attribute(attribute, true);
            } else {
                element.set_attribute(&format!("{}{attribute}", self.core_prefix), true, value);
            }
        }
    }

    fn list(&self, tree: &mut Tree, xml: &str, later: &[Binding], inner: &[Binding], items: &Value) {
        let (above, name) = split(xml);
        let items = items.as_array().map_or(&[][..], Vec::as_slice);
        if items.is_empty() && self.style == Style::AbapGit {
            return self.remove(tree, above);
        }
        let parent = self.element(tree, above, later);
        let place = parent.position(name).unwrap_or_else(|| place_before(parent, above, later));
        let key = inner.iter().position(|binding| binding.2.is_read()).map_or(&[][..], |at| &inner[at..=at]);
        let key_of =
            |value: &Value| key.first().map(|key| steps(key.1).fold(value, |value, step| &value[step]).clone());
        let old = parent.children.extract_if(.., |child| child.name() == name);
        let mut old: Vec<_> = old.map(|row| (key_of(&read(&row, key, self.style)), row)).collect();
        let mut rows = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let wanted = key_of(item);
            let known = old.iter().position(|(key, _)| *key == wanted).map(|at| old.remove(at).1);
            let mut row = known.unwrap_or_else(|| Tree::new(&format!("{}{name}", self.own_prefix)));
            self.record(&mut row, inner, item, index + 1);
            rows.push(row);
        }
        parent.children.splice(place..place, rows);
    }

    /// The element at a path. A missing one goes before those that the `later` bindings name.
    fn element<'a>(&self, mut tree: &'a mut Tree, xml: &str, later: &[Binding]) -> &'a mut Tree {
        let mut above = String::new();
        for step in xml.split('/').filter(|step| !step.is_empty()) {
            let index = tree.position(step).unwrap_or_else(|| {
                let index = place_before(tree, above.trim_end_matches('/'), later);
                tree.children.insert(index, Tree::new(&format!("{}{step}", self.own_prefix)));
                index
            });
            tree = &mut tree.children[index];
            above += &format!("{step}/");
        }
        tree
    }
}

fn place_before(parent: &Tree, path: &str, later: &[Binding]) -> usize {
    let below = |binding: &Binding| {
        let rest = if path.is_empty() { binding.0 } else { binding.0.strip_prefix(path)?.strip_prefix('/')? };
        parent.position(rest.split('/').next()?)
    };
    later.iter().filter_map(below).min().unwrap_or(parent.children.len())
}

impl Codec {
    fn is_read(self) -> bool {
        !matches!(self, Self::Initial(_) | Self::Hint | Self::Derived | Self::Position)
    }

    /// A code that vsp does not know stays as it is, so that it is neither lost nor taken for another.
    fn decode(self, text: &str) -> Option<Value> {
        Some(match self {
            Self::Number(_) if text.trim().is_empty() => json!(0),
            Self::Number(_) => text.trim().parse::<u64>().map_or_else(|_| text.into(), Value::from),
            Self::Flag | Self::RareFlag => json!(matches!(text, "true" | "X")),
            Self::Choice(choices) | Self::Respelt(choices) => match choices.iter().find(|(_, code)| *code == text) {
                Some((word, _)) => json!(word),
                None if text.is_empty() => return None,
                None => text.into(),
            },
            Self::ReadOnly(inner) => return inner.decode(text),
            _ if self.is_read() => text.into(),
            _ => return None,
        })
    }

    fn encode(self, value: &Value, style: Style) -> String {
        let (text, is_adt) = (value.as_str().unwrap_or_default(), style == Style::Adt);
        match self {
            Self::Number(digits) => match value.as_u64().unwrap_or(0) {
                0 if !is_adt => String::new(),
                number => format!("{number:0digits$}"),
            },
            Self::Flag | Self::RareFlag if is_adt => (*value == true).to_string(),
            Self::Flag | Self::RareFlag => if *value == true { "X" } else { "" }.into(),
            Self::Choice(choices) if value.is_null() => choices.first().map_or("", |(_, code)| code).into(),
            Self::Choice(choices) | Self::Respelt(choices) => {
                choices.iter().find(|(word, _)| *word == text).map_or(text, |(_, code)| code).into()
            }
            _ => text.into(),
        }
    }
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|step| !step.is_empty())
}

fn split(xml: &str) -> (&str, &str) {
    xml.rsplit_once('/').unwrap_or(("", xml))
}

fn text_at<'a>(tree: &'a Tree, xml: &str) -> Option<&'a str> {
    match xml.split_once('@') {
        Some((above, attribute)) => tree.at(above)?.attribute(attribute, attribute.starts_with("core:")),
        None => tree.at(xml).map(|element| element.text.as_str()),
    }
}
