//! Message classes. A PUT adds to them, and their texts are also rows of T100.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::{Element, XmlKind, is_misfiled};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::language;
use crate::sandbox::state::{Db, MAIN, Object};
use crate::sandbox::xml::Lookup;

const LAYOUT: &str = "<version>
    <mc:messages occurs='many' mc:msgno='' mc:msgtext='?' mc:selfexplainatory='false' mc:documented='false'/>
    <mc:deletedmessages occurs='many' mc:msgno=''/>
</version>";
const MESSAGE: &str = "mc:messages";
const NUMBER: &str = "mc:msgno";
const TEXT: &str = "mc:msgtext";
const MAX_TEXT: usize = 73;

pub struct MessageClass;

impl XmlKind for MessageClass {
    fn layout(&self) -> &'static str {
        LAYOUT
    }

    fn load(&self, file: Node) -> Element {
        Element::default().children(file.rows("T100").map(|row| {
            let message = Element::new(MESSAGE).attr(NUMBER, row.value("MSGNR")).attr(TEXT, row.value("TEXT"));
            message.attr("mc:selfexplainatory", "true")
        }))
    }

    fn save(&self, db: Db, object: &Object, sent: &Element, content: &mut Element) -> Outcome<()> {
        let before = (self as &dyn XmlKind).stored(&db.active_text(object, MAIN)?.unwrap_or_default())?;
        let mut messages: BTreeMap<_, _> =
            before.children.into_iter().map(|message| (message.attribute(NUMBER).to_owned(), message)).collect();
        let (language, mut elsewhere) = (sent.attribute("adtcore:language"), Vec::new());
        for message in &content.children {
            let (number, text) = (message.attribute(NUMBER), message.attribute(TEXT));
            if number.len() != 3 || !number.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(Fault::invalid(format!("\"{number}\" is not a message number")));
            }
            if text.chars().count() > MAX_TEXT {
                return Err(Fault::invalid(format!(
                    "The text of message {number} is longer than {MAX_TEXT} characters"
                )));
            }
            let old = messages.remove(number).unwrap_or_default();
            if message.name != MESSAGE {
                db.remove_messages(&object.name, Some(number))?;
                continue;
            }
            let is_elsewhere = is_misfiled(object, language);
            elsewhere.extend(is_elsewhere.then_some((number, text)));
            let text = if is_elsewhere { old.attribute(TEXT) } else { text };
            messages.insert(number.into(), message.clone().attr(TEXT, text).attr("mc:documented", "false"));
        }
        db.put_messages(&object.name, &language::key(language), elsewhere)?;
        content.children = messages.into_values().collect();
        Ok(())
    }

    fn activate(&self, db: Db, object: &mut Object, content: &mut Element) -> Outcome<()> {
        let texts = content.children.iter().map(|message| (message.attribute(NUMBER), message.attribute(TEXT)));
        db.put_messages(&object.name, &language::key(&object.language), texts.collect())
    }
}
