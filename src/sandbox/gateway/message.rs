//! Messages as lists of tagged records: a client's call taken apart, and an answer put together.

use std::collections::HashMap;
use std::io::{self, Read};

use super::image::{narrow, wide};
use super::{lzh, protocol_error};

pub type Record = (u16, Vec<u8>);

/// All records before the closing one.
pub fn records(mut input: &[u8]) -> io::Result<Vec<Record>> {
    fn take<const N: usize>(input: &mut &[u8]) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        input.read_exact(&mut bytes).map(|()| bytes)
    }
    let mut records = Vec::new();
    loop {
        let tag = take(&mut input)?;
        let length = match take(&mut input)? {
            [0xff, 0xff] => u32::from_be_bytes(take(&mut input)?) as usize,
            short => u16::from_be_bytes(short).into(),
        };
        let value = input.split_off(..length).ok_or_else(|| protocol_error("a record is longer than its message"))?;
        if take(&mut input)? != tag {
            return Err(protocol_error("a record is closed with another tag"));
        }
        match u16::from_be_bytes(tag) {
            0xffff => return Ok(records),
            tag => records.push((tag, value.to_vec())),
        }
    }
}

#[derive(Default)]
pub struct SentTable {
    pub name: String,
    /// Only the SDK's dialect numbers its tables.
    pub id: Option<Vec<u8>>,
    pub rows: Vec<Vec<u8>>,
}

#[derive(Default)]
pub struct CallMessage {
    pub function: String,
    pub wanted: Vec<String>,
    pub values: HashMap<String, Vec<u8>>,
    pub tables: Vec<SentTable>,
    pub documents: Vec<Vec<u8>>,
}

impl CallMessage {
    pub fn read(message: &[u8]) -> io::Result<Self> {
        let mut call = Self::default();
        let mut name = String::new();
        let stray = || protocol_error("a record comes before the one that it belongs to");
        for (tag, value) in records(message)? {
            match tag {
                0x0102 => call.function = narrow(&value),
                0x0205 => call.wanted.push(narrow(&value)),
                0x0201 => name = narrow(&value),
                0x0203 => drop(call.values.insert(std::mem::take(&mut name), value)),
                0x0301 => call.tables.push(SentTable { name: narrow(&value), ..SentTable::default() }),
                0x0330 => call.tables.last_mut().ok_or_else(stray)?.id = Some(value),
                0x0303 | 0x0304 => call.tables.last_mut().ok_or_else(stray)?.rows.push(value),
                0x3c02 => call.documents.push(Vec::new()),
                0x3c05 => call.documents.last_mut().ok_or_else(stray)?.extend(value),
                _ => {}
            }
        }
        call.documents.retain(|document| !document.is_empty());
        Ok(call)
    }

    pub fn table(&self, name: &str) -> Option<&SentTable> {
        self.tables.iter().find(|table| table.name == name)
    }
}

#[derive(Default)]
pub struct ReplyMessage(Vec<u8>);

impl ReplyMessage {
    pub fn add(&mut self, tag: u16, value: &[u8]) -> &mut Self {
        self.0.extend(tag.to_be_bytes());
        if value.len() < 0xffff {
            self.0.extend((value.len() as u16).to_be_bytes());
        } else {
            self.0.extend([0xff, 0xff]);
            self.0.extend((value.len() as u32).to_be_bytes());
        }
        self.0.extend_from_slice(value);
        self.0.extend(tag.to_be_bytes());
        self
    }

    pub fn text(&mut self, tag: u16, text: &str) -> &mut Self {
        self.add(tag, &wide(text))
    }

    pub fn numbers(&mut self, tag: u16, numbers: &[usize]) -> &mut Self {
        self.add(tag, &numbers.iter().flat_map(|number| (*number as u32).to_be_bytes()).collect::<Vec<_>>())
    }

    /// The records with which every successful call begins, after `0500`.
    pub fn success(&mut self, session_id: &[u8]) -> &mut Self {
        self.add(0x0503, &[]).add(0x0514, session_id).numbers(0x0420, &[0]).add(0x0512, &[])
    }

    pub fn document(&mut self, xml: &str) {
        self.add(0x3c02, &[]);
        // Like SAP, it cuts anywhere, even inside a character.
        for piece in xml.as_bytes().chunks(4001) {
            self.add(0x3c05, piece);
        }
        self.add(0x3c02, &[]);
    }

    /// Behind SAP's header, and in records of 250 bytes.
    pub fn compressed_rows(&mut self, plain: &[u8]) {
        let body = [&(plain.len() as u32).to_le_bytes()[..], &[0x12, 0x1f, 0x9d, 0x02], &lzh::compress(plain)].concat();
        let mut stream = [&[0x7b, 0x02, 0x00, 0xea][..], &(body.len() as u32).to_be_bytes(), &body].concat();
        stream.resize(stream.len().next_multiple_of(250), 0);
        for piece in stream.chunks(250) {
            self.add(0x0305, piece);
        }
        self.add(0x0306, &[]);
    }

    pub fn finish(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.add(0xffff, &[]).0)
    }
}
