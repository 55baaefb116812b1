//! Deep values as the XML that SAP's kernel writes and reads.

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::Value;

use super::image::{self, rows};
use super::shape::Shape;

const BASE64_LINE: usize = 76;
const MAX_DEPTH: usize = 64;

pub fn write(name: &str, shape: &Shape, value: &Value) -> String {
    let content: String = match shape {
        Shape::Structure(_, slots) => {
            slots.iter().map(|slot| write(&slot.name, &slot.shape, &value[&slot.name])).collect()
        }
        Shape::Table(_, row) => rows(value).iter().map(|value| write("item", row, value)).collect(),
        Shape::Element(_) => element_text(shape.letter(), &image::text(&image::assigned(shape, value))),
    };
    format!("<{name}>{content}</{name}>")
}

fn element_text(letter: char, text: &str) -> String {
    if matches!(letter, 'X' | 'y') {
        return String::from_utf8_lossy(&text.as_bytes().chunks(BASE64_LINE).collect::<Vec<_>>().join(&b'\n')).into();
    }
    "&<>\"'".chars().fold(text.to_owned(), |text, sign| text.replace(sign, &format!("&#{};", sign as u32)))
}

#[derive(Default)]
pub struct Element {
    pub name: String,
    text: String,
    children: Vec<Element>,
}

impl Element {
    /// The root element; `None` if the text is not well-formed.
    pub fn parse(document: &[u8]) -> Option<Self> {
        let mut reader = Reader::from_str(str::from_utf8(document).ok()?);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Self> = Vec::new();
        while open.len() < MAX_DEPTH {
            match reader.read_event().ok()? {
                Event::Start(tag) => open.push(Self { name: tag.name().0.to_owned(), ..Self::default() }),
                Event::Text(text) => open.last_mut()?.text.push_str(&text),
                Event::GeneralRef(name) => {
                    open.last_mut()?.text.push_str(&quick_xml::escape::unescape(&format!("&{};", &*name)).ok()?);
                }
                Event::End(_) => match (open.pop()?, open.last_mut()) {
                    (child, Some(parent)) => parent.children.push(child),
                    (root, None) => return Some(root),
                },
                _ => break,
            }
        }
        None
    }

    /// `None` if it holds an element that the shape does not have.
    pub fn read(&self, shape: &Shape) -> Option<Value> {
        match shape {
            Shape::Element(_) if !self.children.is_empty() => None,
            Shape::Element(_) if matches!(shape.letter(), 'X' | 'y') => Some(self.text.replace('\n', "").into()),
            Shape::Element(_) => Some(self.text.as_str().into()),
            Shape::Table(_, row) => {
                self.children.iter().map(|item| item.read(row).filter(|_| item.name == "item")).collect()
            }
            Shape::Structure(_, slots) => (self.children.iter())
                .map(|child| {
                    let slot = slots.iter().find(|slot| slot.name == child.name)?;
                    Some((slot.name.clone(), child.read(&slot.shape)?))
                })
                .collect(),
        }
    }
}
