//! The reply to a call, read by tag: its values still encoded, or the fault that ended the call.

use bytes::Bytes;

use super::record::{Records, tag};
use super::table::{Table, TableCollector};
use super::u32_at;
use crate::rfc::error::{Result, RfcError};
use crate::rfc::fault::{Fault, FaultKind};
use crate::rfc::utf16;

#[derive(Debug, Default)]
pub struct Reply {
    values: Vec<(String, Bytes)>,
    tables: Vec<(String, Table)>,
    pub documents: Vec<Vec<u8>>,
}

impl Reply {
    /// `sent` holds the tables of the call, to which the reply may refer by edits.
    pub fn parse(message: &Bytes, sent: &[(String, Table)]) -> Result<Self> {
        let mut reply = Self::default();
        let mut outcome = CallStatus::default();
        let mut tables = TableCollector::new(sent);
        let mut name = None;
        let mut document: Option<Vec<u8>> = None;
        let mut records = Records::of(message);
        while let Some((tag, value)) = records.read()? {
            match tag {
                tag::CALL => return Err(callback(records)),
                tag::PARAMETER_NAME => name = Some(utf16::decode(value)),
                tag::PARAMETER_VALUE => {
                    let name = name.take().ok_or_else(|| RfcError::protocol("a value has no name"))?;
                    reply.values.push((name, message.slice_ref(value)));
                }
                tag::TABLE_NAME => tables.open(utf16::decode(value))?,
                tag::TABLE_SHAPE..=tag::TABLE_RESENT => tables.take(tag, message.slice_ref(value))?,
                tag::XML_BRACKET => match document.take() {
                    Some(bytes) => reply.documents.push(bytes),
                    None => document = Some(Vec::new()),
                },
                tag::XML_PIECE => document.as_mut().ok_or_else(unbracketed)?.extend_from_slice(value),
                _ => outcome.note(tag, value, utf16::decode),
            }
        }
        outcome.into_result()?;
        if document.is_some() {
            return Err(unbracketed());
        }
        reply.tables = tables.finish()?;
        Ok(reply)
    }

    pub fn value(&self, name: &str) -> Option<&[u8]> {
        self.values.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_ref())
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|(known, _)| known == name).map(|(_, table)| table)
    }
}

fn unbracketed() -> RfcError {
    RfcError::protocol("an XML parameter is not opened or not closed")
}

fn callback(mut records: Records<'_>) -> RfcError {
    while let Ok(Some((tag, value))) = records.read() {
        if tag == tag::FUNCTION {
            return RfcError::Callback(utf16::decode(value));
        }
    }
    RfcError::protocol("a callback names no function")
}

/// The records that say how a call ended.
#[derive(Default)]
pub(super) struct CallStatus {
    status: Option<u32>,
    exception: Option<String>,
    runtime_error: Option<String>,
    fault: Fault,
}

impl CallStatus {
    pub fn note(&mut self, tag: u16, value: &[u8], text: fn(&[u8]) -> String) {
        let fault = &mut self.fault;
        match tag {
            tag::STATUS => self.status = u32_at(value, 0),
            tag::EXCEPTION => self.exception = Some(text(value)),
            tag::RUNTIME_ERROR => self.runtime_error = Some(text(value)),
            tag::MESSAGE_TEXT => fault.text = text(value),
            tag::T100_TEXT if fault.text.is_empty() => fault.text = text(value),
            tag::MESSAGE_CLASS => fault.class = text(value),
            tag::MESSAGE_TYPE => fault.severity = text(value),
            tag::MESSAGE_NUMBER => fault.number = text(value),
            tag::FIRST_VARIABLE..=tag::LAST_VARIABLE => {
                fault.variables[usize::from(tag - tag::FIRST_VARIABLE)] = text(value);
            }
            _ => {}
        }
    }

    /// A missing status is never success.
    pub fn into_result(self) -> Result<()> {
        let has_message = !(self.fault.text.is_empty() && self.fault.class.is_empty());
        let (kind, name) = match (self.exception, self.runtime_error, self.status) {
            (Some(name), _, _) => (FaultKind::Exception, name),
            (_, Some(name), _) => (FaultKind::Dump, name),
            _ if has_message => (FaultKind::Message, String::new()),
            (_, _, Some(0)) => return Ok(()),
            _ => return Err(RfcError::protocol("the reply holds neither a result nor an error")),
        };
        Err(RfcError::Abap(Box::new(Fault { kind, name, ..self.fault })))
    }
}
