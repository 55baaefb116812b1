//! The gateway's side of a connection: frames, the handshake, and messages in pieces.

use std::io::{self, BufWriter, Read, Write};
use std::sync::atomic::{AtomicU32, Ordering};

use super::protocol_error;

const HEAD: usize = 80;
const TRAILER: usize = 8;
const PIECE: usize = 28_000;
const MAX_REQUEST_BYTES: usize = 128 << 20;

pub struct Link<R, W: Write> {
    input: R,
    output: BufWriter<W>,
    conversation: Vec<u8>,
}

impl<R: Read, W: Write> Link<R, W> {
    /// Answers hello, initialize and allocate; set partner gets no answer.
    pub fn open(input: R, output: W) -> io::Result<Self> {
        static CONVERSATIONS: AtomicU32 = AtomicU32::new(10_000_001);
        let conversation = format!("{:08}", CONVERSATIONS.fetch_add(1, Ordering::Relaxed) % 100_000_000).into();
        let mut link = Self { input, output: BufWriter::with_capacity(1 << 16, output), conversation };

        let mut hello = link.step(64, [2, 3])?;
        hello[20..24].copy_from_slice(b"4103");
        (hello[29], hello[55]) = (0x0f, 0xfb);
        link.reply(&hello)?;

        let mut initialize = link.step(453, [6, 0x01])?;
        initialize[40..48].copy_from_slice(&link.conversation);
        initialize[21] = 6;
        initialize[76..HEAD].copy_from_slice(&[0, 0, 0, 1]);
        link.reply(&initialize[..HEAD])?;

        link.step(224, [6, 0x0f])?;
        link.step(HEAD, [6, 0x05])?;
        let allocated = link.head(0x05);
        link.reply(&allocated)?;
        Ok(link)
    }

    fn step(&mut self, length: usize, start: [u8; 2]) -> io::Result<Vec<u8>> {
        let frame = self.frame()?.filter(|frame| frame.len() == length && frame.starts_with(&start));
        frame.ok_or_else(|| protocol_error("the handshake is out of order"))
    }

    /// `None` if the client has closed the socket.
    fn frame(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut length = [0; 4];
        match self.input.read_exact(&mut length) {
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
            other => other?,
        }
        let length = u32::from_be_bytes(length) as usize;
        if length > HEAD + PIECE + TRAILER {
            return Err(protocol_error("a frame carries more than 28,000 bytes"));
        }
        let mut frame = vec![0; length];
        self.input.read_exact(&mut frame)?;
        Ok(Some(frame))
    }

    /// The next whole message; `None` when the client ends the conversation.
    pub fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut message = Vec::new();
        while let Some(frame) = self.frame()? {
            let (head, data) =
                frame.split_first_chunk::<HEAD>().ok_or_else(|| protocol_error("a frame has no header"))?;
            if head[40..48] != self.conversation[..] {
                return Err(protocol_error("a frame belongs to another conversation"));
            }
            match head[1] {
                0xcb if message.is_empty() && data.len() >= TRAILER => {
                    return Ok(Some(data[..data.len() - TRAILER].to_vec()));
                }
                0x07 | 0x08 if data.len() <= PIECE && message.len() < MAX_REQUEST_BYTES => message.extend(data),
                0x09 if !message.is_empty() => return Ok(Some(message)),
                0x0b => break,
                _ => return Err(protocol_error("a frame is out of order")),
            }
            if head[1] == 0x07 {
                let taken = self.head(0x07);
                self.reply(&taken)?;
            }
        }
        Ok(None)
    }

    /// A message that `ends` the conversation has return code 18 in place of the mark of a last piece.
    pub fn send(&mut self, message: &[u8], ends: bool) -> io::Result<()> {
        let count = message.len().div_ceil(PIECE);
        for (number, piece) in (1..).zip(message.chunks(PIECE)) {
            let mut head = self.head(if number == 1 { 0xcb } else { 0x09 });
            let mut set = |at: usize, value: usize| head[at..at + 4].copy_from_slice(&(value as u32).to_be_bytes());
            let is_last = number == count && !ends;
            set(17, 500);
            set(22, 1);
            set(32, if number == count && ends { 18 } else { 0 });
            set(48, PIECE);
            set(52, 2);
            set(56, piece.len());
            set(60, is_last.into());
            (head[13], head[27]) = (number as u8, 8);
            (head[30], head[31]) = if is_last { (5, 0x0c) } else { (1, if number == 1 { 8 } else { 0 }) };
            self.write(&head, piece)?;
        }
        self.output.flush()
    }

    fn head(&self, function: u8) -> [u8; HEAD] {
        let mut head = [0; HEAD];
        head[..6].copy_from_slice(&[6, function, 2, 0, 0xff, 0xff]);
        (head[16], head[21], head[30], head[79]) = (1, 2, 1, 1);
        head[40..48].copy_from_slice(&self.conversation);
        head[69..73].copy_from_slice(b"4103");
        head
    }

    fn reply(&mut self, frame: &[u8]) -> io::Result<()> {
        self.write(frame, &[])?;
        self.output.flush()
    }

    fn write(&mut self, head: &[u8], data: &[u8]) -> io::Result<()> {
        self.output.write_all(&((head.len() + data.len()) as u32).to_be_bytes())?;
        self.output.write_all(head)?;
        self.output.write_all(data)
    }
}
