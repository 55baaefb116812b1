//! Brings a document into the form that SAP keeps for its kind.
//!
//! A layout is such a document with initial values. An attribute whose value is `?` has none, and is left out. An
//! element must be sent, in its place, unless `occurs` says otherwise: `reset` falls back to the initial value, `many`
//! repeats, and `verbatim` is optional and kept as it came.

use super::element::Element;
use crate::sandbox::fault::{Fault, Outcome};

const OCCURS: &str = "occurs";

/// Unless `is_strict`, anything may be missing or out of order.
pub fn fit(layout: &Element, given: &Element, is_strict: bool) -> Outcome<Element> {
    let mut fitted = Element { text: text(layout, &given.text, is_strict)?, ..Element::new(&layout.name) };
    for (name, initial) in layout.attributes.iter().filter(|(name, _)| name != OCCURS) {
        match given.attribute(name) {
            "" if initial == "?" => {}
            "" => fitted.set_attribute(name, initial),
            value => fitted.set_attribute(name, value),
        }
    }
    let is_known = |child: &&Element| layout.children.iter().any(|part| part.name == child.name);
    let mut in_order = given.children.iter().filter(is_known).peekable();
    let expected = |part: &Element| Fault::invalid(format!("System expected the element '{}'", part.full_name()));
    for part in &layout.children {
        let is_part = |child: &&Element| child.name == part.name;
        let found: Vec<_> = if is_strict {
            std::iter::from_fn(|| in_order.next_if(is_part)).collect()
        } else {
            given.children.iter().filter(is_part).collect()
        };
        match (part.attribute(OCCURS), found.first()) {
            ("many", _) => {
                found.iter().try_for_each(|one| fit(part, one, is_strict).map(|one| fitted.children.push(one)))?
            }
            ("verbatim", first) => fitted.children.extend(first.copied().cloned()),
            (_, Some(first)) => fitted.children.push(fit(part, first, is_strict)?),
            ("", None) if is_strict => return Err(expected(part)),
            (_, None) => fitted.children.push(fit(part, &Element::default(), false)?),
        }
    }
    match in_order.next().filter(|_| is_strict) {
        Some(late) => Err(Fault::invalid(format!("The element '{}' is out of its place", late.full_name()))),
        None => Ok(fitted),
    }
}

/// The initial value tells the type: digits have a fixed width, and a flag is `true` or `false`.
fn text(layout: &Element, given: &str, is_strict: bool) -> Outcome<String> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    Ok(match layout.text.as_str() {
        _ if !layout.children.is_empty() => String::new(),
        initial if given.trim().is_empty() => initial.into(),
        initial if is_number(initial) && is_number(given.trim()) => format!("{:0>1$}", given.trim(), initial.len()),
        initial if is_strict && (is_number(initial) || (initial == "false" && !["true", "false"].contains(&given))) => {
            return Err(not_deserialized());
        }
        _ => given.into(),
    })
}

/// All that SAP says about a value that does not fit its field.
pub fn not_deserialized() -> Fault {
    Fault::invalid("An error occurred when deserializing in the simple transformation program")
}
