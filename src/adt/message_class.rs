//! The messages of a message class.

use serde::Serialize;

use crate::error::Result;
use crate::xml::{self, Lookup};

#[derive(Debug, Serialize)]
pub struct MessageClass {
    pub name: String,
    pub description: String,
    pub messages: Vec<Message>,
}

#[derive(Debug, Serialize)]
pub struct Message {
    pub number: String,
    pub text: String,
}

pub fn parse(text: &str) -> Result<MessageClass> {
    let document = xml::parse(text, &["messageClass"])?;
    let root = document.root_element();
    let messages = root.children_named("messages");
    Ok(MessageClass {
        name: root.core("name").into(),
        description: root.core("description").into(),
        messages: messages
            .map(|node| Message { number: node.attr("msgno").into(), text: node.attr("msgtext").into() })
            .collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(file: &str) -> Vec<(String, String)> {
        let class = parse(&crate::recordings::load(&format!("adt/core/{file}"))).unwrap();
        class.messages.into_iter().map(|message| (message.number, message.text)).collect()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_classes_give_their_messages() {
        let large = recorded("message-class-00-758.xml");
        assert_eq!((large.len(), large[0].1.as_str(), large[2].1.as_str()), (927, "", "Enter a valid value"));
        assert_eq!(
            recorded("message-class-small.xml"),
            [("000".into(), "&".into()), ("001".into(), "Repository not found".into())]
        );
        assert!(recorded("message-class-empty.xml").is_empty());
    }
}
