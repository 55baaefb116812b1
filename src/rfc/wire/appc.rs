//! The gateway's own records: the hello, the opening of a conversation, and a message's fragments.

use super::{length_bytes, printable, u32_at};
use crate::rfc::error::{Result, RfcError};
use crate::rfc::limits::MAX_MESSAGE_BYTES;

const HEADER: usize = 80;
const VERSION: u8 = 6;
/// The gateway resets the connection when one record carries more.
pub const SLICE_BYTES: usize = 28_000;
const SLICES_PER_ANSWER: usize = 21;
const UTF16_CODE_PAGE: &[u8] = b"4103";
const CONVERSATION_ENDED: u32 = 18;
const LAST_FRAGMENT: u8 = 0x04;

mod function {
    pub const INITIALIZE: u8 = 0x01;
    pub const ALLOCATE: u8 = 0x05;
    pub const SLICE_AND_WAIT: u8 = 0x07;
    pub const SLICE: u8 = 0x08;
    pub const RECEIVE: u8 = 0x09;
    pub const DEALLOCATE: u8 = 0x0b;
    pub const SET_PARTNER: u8 = 0x0f;
    pub const MESSAGE: u8 = 0xcb;
    pub const IDLE: u8 = 0xce;
}

/// A zeroed record whose fields are set by offset.
struct RecordBuilder(Vec<u8>);

impl RecordBuilder {
    fn set(mut self, offset: usize, bytes: &[u8]) -> Self {
        for (target, byte) in self.0.iter_mut().skip(offset).zip(bytes) {
            *target = *byte;
        }
        self
    }

    fn padded(self, offset: usize, width: usize, text: &str, fill: u8) -> Self {
        let bytes: Vec<u8> = text.bytes().chain(std::iter::repeat(fill)).take(width).collect();
        self.set(offset, &bytes)
    }

    fn header(function: u8, size: usize) -> Self {
        Self(vec![0; size]).set(0, &[VERSION, function, 2, 0, 0xff, 0xff])
    }

    fn followed_by(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }
}

/// How the client names itself and the server while it opens a conversation.
pub struct PartnerNames<'a> {
    pub address: [u8; 4],
    pub program: &'a str,
    pub host: &'a str,
    pub os_user: &'a str,
    /// The application server, as the gateway resolves it.
    pub partner: &'a str,
    pub system_number: u8,
}

impl PartnerNames<'_> {
    pub fn hello(&self) -> Vec<u8> {
        RecordBuilder(vec![0; 64])
            .set(0, &[2, 3])
            .set(2, &self.address)
            .padded(10, 9, self.program, 0)
            .set(20, b"1100")
            .set(29, &[6])
            .padded(30, 8, self.host, b' ')
            .padded(38, 8, self.program, b' ')
            .padded(46, 8, "", b' ')
            .set(54, &[VERSION, 0xcb, 0xff, 0xff])
            .0
    }

    pub fn initialize(&self, connection_id: u128) -> Vec<u8> {
        let service = format!("sapdp{:02}", self.system_number);
        RecordBuilder::header(function::INITIALIZE, 453)
            .set(10, &[1])
            .set(16, &[0xc0])
            .set(21, &[4])
            .set(26, &373_u16.to_be_bytes())
            .set(30, &[5])
            .padded(40, 8, "", b' ')
            .padded(48, 8, "NWRFC", b' ')
            .padded(56, 8, self.partner, b' ')
            .padded(64, 8, &service, b' ')
            .set(72, &[0x49, 1, 0, 0, 0, 0, 0xff, 0xff])
            .padded(80, 32, "NWRFC", b' ')
            .set(112, b"\x01\x01CPIC")
            .set(122, format!("{connection_id:032X}").as_bytes())
            .set(154, &[0, 0, 0, 1, 0xff, 0xff, 0xff, 0xfe, 0xff, 0xff, 0xff, 0xfe, 2])
            .padded(185, 128, self.partner, 0)
            .padded(329, 12, self.os_user, b' ')
            .padded(389, 64, &service, 0)
            .0
    }
}

pub fn check_hello(reply: &[u8]) -> Result<()> {
    refuse_text_answer(reply)?;
    let (Some(code_page), Some(code), Some(2)) = (reply.get(20..24), u32_at(reply, 58), reply.first()) else {
        return Err(RfcError::protocol("the port does not answer like an SAP gateway"));
    };
    if code != 0 {
        return Err(RfcError::Gateway(format!("it answered the hello with return code {code}")));
    }
    if code_page != UTF16_CODE_PAGE {
        return Err(RfcError::Unsupported(format!(
            "the system uses code page {}; vsp speaks only to little-endian Unicode systems (4103)",
            printable(code_page)
        )));
    }
    Ok(())
}

fn refuse_text_answer(frame: &[u8]) -> Result<()> {
    if frame.starts_with(b"*ERR") {
        return Err(RfcError::Gateway(printable(frame)));
    }
    Ok(())
}

/// A record from the gateway.
struct Incoming<'a> {
    header: &'a [u8; HEADER],
    data: &'a [u8],
}

impl<'a> Incoming<'a> {
    fn parse(frame: &'a [u8]) -> Result<Self> {
        refuse_text_answer(frame)?;
        match frame.split_first_chunk::<HEADER>() {
            Some((header, data)) if header[0] == VERSION => Ok(Self { header, data }),
            _ => Err(RfcError::protocol("a frame has no gateway header")),
        }
    }

    fn function(&self) -> u8 {
        self.header[1]
    }

    fn return_codes(&self) -> (u32, u32) {
        let code = |offset| u32_at(self.header, offset).unwrap_or_default();
        (code(32), code(36))
    }

    fn failure(&self) -> RfcError {
        let (cpic, sap) = self.return_codes();
        let text = format!("CPI-C return code {cpic}, SAP return code {sap} {}", printable(self.data));
        RfcError::Gateway(text.trim_end().to_owned())
    }

    fn answer_to(frame: &'a [u8], function: u8) -> Result<Self> {
        let record = Self::parse(frame)?;
        if record.return_codes() != (0, 0) {
            return Err(record.failure());
        }
        if record.function() != function {
            return Err(record.out_of_order());
        }
        Ok(record)
    }

    fn out_of_order(&self) -> RfcError {
        RfcError::protocol(format!("gateway record {:02x} came out of turn", self.function()))
    }
}

/// Whether the frame is an empty record that the gateway may send at any time.
pub fn is_idle(frame: &[u8]) -> bool {
    frame.len() == HEADER && frame.starts_with(&[VERSION, function::IDLE])
}

pub fn check_allocated(reply: &[u8]) -> Result<()> {
    Incoming::answer_to(reply, function::ALLOCATE).map(drop)
}

pub fn check_slice_taken(reply: &[u8]) -> Result<()> {
    Incoming::answer_to(reply, function::SLICE_AND_WAIT).map(drop)
}

/// One frame of an outgoing message.
pub struct Outgoing {
    pub frame: Vec<u8>,
    /// The gateway confirms this slice before the next may follow.
    pub answered: bool,
}

/// What the gateway gave this conversation; it stands in every later record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub id: [u8; 8],
    pub index: [u8; 2],
}

impl Handle {
    pub fn from_initialize_reply(reply: &[u8]) -> Result<Self> {
        let header = Incoming::answer_to(reply, function::INITIALIZE)?.header;
        Ok(Self { id: std::array::from_fn(|i| header[40 + i]), index: [header[78], header[79]] })
    }

    fn record(&self, function: u8, size: usize) -> RecordBuilder {
        RecordBuilder::header(function, size).set(40, &self.id).set(76, &[0xff, 0xff]).set(78, &self.index)
    }

    pub fn set_partner(&self, partner: &str) -> Vec<u8> {
        self.record(function::SET_PARTNER, 224)
            .set(10, &[1])
            .set(26, &144_u16.to_be_bytes())
            .set(30, &[4])
            .padded(48, 8, partner, b' ')
            .set(56, &length_bytes(partner.len()))
            .padded(80, 128, partner, b' ')
            .0
    }

    pub fn allocate(&self) -> Vec<u8> {
        self.record(function::ALLOCATE, HEADER).set(30, &[1]).0
    }

    pub fn deallocate(&self) -> Vec<u8> {
        self.record(function::DEALLOCATE, HEADER).0
    }

    /// The frames that carry `message`: one, or slices and a closing record.
    pub fn fragments(self, message: &[u8]) -> impl Iterator<Item = Outgoing> {
        let (sliced, last) = if message.len() <= SLICE_BYTES {
            (&[][..], self.whole(message))
        } else {
            let end = self.record(function::RECEIVE, HEADER).set(30, &[1]);
            (message, end.set(48, &length_bytes(SLICE_BYTES)).0)
        };
        let slices = sliced.chunks(SLICE_BYTES).enumerate();
        slices.map(move |(number, slice)| self.slice(number, slice)).chain([Outgoing { frame: last, answered: false }])
    }

    fn whole(&self, message: &[u8]) -> Vec<u8> {
        self.record(function::MESSAGE, HEADER)
            .set(26, &[0, 8])
            .set(30, &[0x05, 0x0c])
            .followed_by(message)
            .followed_by(&length_bytes(message.len()))
            .followed_by(&[0, 0, 0x85, 0])
            .0
    }

    fn slice(&self, number: usize, slice: &[u8]) -> Outgoing {
        let answered = number > 0 && number.is_multiple_of(SLICES_PER_ANSWER);
        let record = if answered {
            self.record(function::SLICE_AND_WAIT, HEADER).set(30, &[1])
        } else {
            self.record(function::SLICE, HEADER)
        };
        let frame = record.set(48, &length_bytes(slice.len())).followed_by(slice).0;
        Outgoing { frame, answered }
    }
}

/// A whole message from the server.
#[derive(Debug)]
pub struct Message {
    pub bytes: Vec<u8>,
    /// The server has ended the conversation with it.
    pub ends_conversation: bool,
}

/// Joins the fragments of one message.
#[derive(Default)]
pub struct MessageAssembler(Vec<u8>);

impl MessageAssembler {
    /// Takes the next frame, and returns the message once it is whole.
    pub fn push(&mut self, frame: &[u8]) -> Result<Option<Message>> {
        let record = Incoming::parse(frame)?;
        let ends_conversation = match record.return_codes() {
            (0, 0) => false,
            (CONVERSATION_ENDED, _) if !(self.0.is_empty() && record.data.is_empty()) => true,
            _ => return Err(record.failure()),
        };
        if !matches!(record.function(), function::MESSAGE | function::RECEIVE) {
            return Err(record.out_of_order());
        }
        if self.0.len() + record.data.len() > MAX_MESSAGE_BYTES {
            return Err(RfcError::too_large("the reply", MAX_MESSAGE_BYTES));
        }
        self.0.extend_from_slice(record.data);
        let is_last = ends_conversation || record.header[31] & LAST_FRAGMENT != 0;
        Ok(is_last.then(|| Message { bytes: std::mem::take(&mut self.0), ends_conversation }))
    }
}
