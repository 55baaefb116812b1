//! The where-used list of one message.

use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::abap::spelling::{Spelling, message_number};
use crate::adt::usages::{self, WhereUsed};
use crate::adt::{message_class, metadata};
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::workbench::Workbench;

pub struct Message {
    class: Object,
    number: String,
}

/// `None` unless the object is a message class, and it or the symbol names a message.
pub fn named(object: &str, symbol: Option<&str>) -> Result<Option<Message>> {
    let Ok(Spelling { kind: Some(kind @ Kind::MessageClass), name, method, .. }) = Spelling::in_url_parameter(object)
    else {
        return Ok(None);
    };
    let Some(text) = symbol.or(method.as_deref()) else { return Ok(None) };
    let number = message_number(text).filter(|number| method.as_ref().is_none_or(|spelt| spelt == number));
    let wrong = || Error::invalid(format!("{:?} is not the number of one message", excerpt(text, 40)));
    let number = number.ok_or_else(|| wrong().hint("Write MSAG ZMSG 001, or e001(zmsg)."))?;
    Ok(Some(Message { class: Object::new(kind, name), number }))
}

impl Message {
    pub async fn users(&self, bench: &Workbench) -> Result<WhereUsed> {
        let Self { class, number } = self;
        let found = usages::find(&bench.sap, &usages::message_uri(class, number)).await?;
        if found.users.is_empty() {
            // A mistyped number must not pass for an unused message.
            let messages = message_class::parse(&metadata::read_xml(&bench.sap, class).await?)?.messages;
            if !messages.iter().any(|message| message.number == *number) {
                return Err(
                    Error::not_found(format!("{class} has no message {number}")).hint("GetSource lists its messages.")
                );
            }
        }
        Ok(found)
    }
}
