//! One TCP connection to a gateway: NI frames, the handshake, and messages in both directions.

#[cfg(test)]
mod tests;

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::destination::Destination;
use super::error::{Result, RfcError};
use super::limits::MAX_FRAME_BYTES;
use super::wire::appc::{self, Handle, Message, MessageAssembler, PartnerNames};
use super::wire::{length_bytes, route};

/// What vsp calls itself, as program, host and operating-system user. SAP only displays these.
pub const OWN_NAME: &str = "vsp";
/// The gateway's own server, which also holds behind a tunnel or a container's port.
const PARTNER: &str = "127.0.0.1";
const READ_BUFFER_BYTES: usize = 256 << 10;

struct Frames {
    socket: BufReader<TcpStream>,
    frame: Vec<u8>,
}

impl Frames {
    async fn write(&mut self, frame: &[u8]) -> Result<()> {
        self.socket.write_all(&framed(frame)).await.map_err(broken)
    }

    async fn read_any(&mut self) -> Result<()> {
        let length = self.socket.read_u32().await.map_err(broken)? as usize;
        if length > MAX_FRAME_BYTES {
            return Err(RfcError::protocol(format!(
                "a frame announces {length} bytes, over the limit of {MAX_FRAME_BYTES}"
            )));
        }
        self.frame.resize(length, 0);
        self.socket.read_exact(&mut self.frame).await.map_err(broken)?;
        route::check_not_refused(&self.frame)
    }

    /// The next frame that is not a keep-alive.
    async fn read(&mut self) -> Result<&[u8]> {
        loop {
            self.read_any().await?;
            if self.frame == route::PING {
                self.write(route::PONG).await?;
            } else if self.frame != route::PONG && !appc::is_idle(&self.frame) {
                return Ok(&self.frame);
            }
        }
    }

    async fn ask(&mut self, frame: &[u8]) -> Result<&[u8]> {
        self.write(frame).await?;
        self.read().await
    }
}

fn framed(frame: &[u8]) -> Vec<u8> {
    [&length_bytes(frame.len()), frame].concat()
}

fn broken(cause: io::Error) -> RfcError {
    RfcError::Network(match cause.kind() {
        io::ErrorKind::UnexpectedEof => "the other side closed it".to_owned(),
        _ => cause.to_string(),
    })
}

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(crate::error::Error::internal)?;
    Ok(bytes)
}

/// It has no deadline of its own. After an error, or an exchange that was dropped, drop it too.
pub struct Conversation {
    frames: Frames,
    handle: Handle,
    /// No call is under way and the server has not ended the conversation.
    is_ready: bool,
}

impl Conversation {
    pub async fn open(destination: &Destination) -> Result<Self> {
        let socket = TcpStream::connect(destination.first_hop()).await.map_err(broken)?;
        socket.set_nodelay(true).map_err(broken)?;
        let mut frames = Frames { socket: BufReader::with_capacity(READ_BUFFER_BYTES, socket), frame: Vec::new() };
        if let Some(route) = &destination.route {
            frames.write(&route.request(&destination.host, destination.port)).await?;
            frames.read_any().await?;
            if frames.frame != route::PONG {
                return Err(RfcError::Router("its answer is not that of an SAProuter".to_owned()));
            }
        }
        let parties = PartnerNames {
            address: [127, 0, 0, 1],
            program: OWN_NAME,
            host: OWN_NAME,
            os_user: OWN_NAME,
            partner: PARTNER,
            system_number: destination.system_number,
        };
        appc::check_hello(frames.ask(&parties.hello()).await?)?;
        let initialize = parties.initialize(u128::from_be_bytes(random()?));
        let handle = Handle::from_initialize_reply(frames.ask(&initialize).await?)?;
        frames.write(&handle.set_partner(PARTNER)).await?;
        appc::check_allocated(frames.ask(&handle.allocate()).await?)?;
        Ok(Self { frames, handle, is_ready: true })
    }

    pub async fn exchange(&mut self, message: &[u8]) -> Result<Vec<u8>> {
        self.is_ready = false;
        for fragment in self.handle.fragments(message) {
            self.frames.write(&fragment.frame).await?;
            if fragment.answered {
                appc::check_slice_taken(self.frames.read().await?)?;
            }
        }
        let mut assembly = MessageAssembler::default();
        loop {
            if let Some(Message { bytes, ends_conversation }) = assembly.push(self.frames.read().await?)? {
                self.is_ready = !ends_conversation;
                return Ok(bytes);
            }
        }
    }

    /// Whether a call may be sent: nothing has arrived since the last one, not even the socket's end.
    pub fn is_usable(&self) -> bool {
        let socket = &self.frames.socket;
        let is_silent =
            || socket.get_ref().try_read(&mut [0]).is_err_and(|cause| cause.kind() == io::ErrorKind::WouldBlock);
        self.is_ready && socket.buffer().is_empty() && is_silent()
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// Ends the conversation and waits until the gateway has closed the socket, so that SAP has ended the session.
    pub async fn close(mut self) {
        if std::mem::take(&mut self.is_ready) && self.frames.write(&self.handle.deallocate()).await.is_ok() {
            self.frames.socket.shutdown().await.ok();
            while self.frames.read().await.is_ok() {}
        }
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        if self.is_ready {
            // This only keeps the gateway's log clean; closing the socket ends the session either way.
            self.frames.socket.get_ref().try_write(&framed(&self.handle.deallocate())).ok();
        }
    }
}
