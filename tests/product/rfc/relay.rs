//! A relay before the sandbox's gateway, which counts what passes and can cut a connection or damage a reply.
//! Asked for a route, it acts as an SAProuter that leads to that gateway.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::support::{Sap, Vsp};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// The call never arrives.
    Request,
    /// The call runs, and its reply is lost.
    Reply,
}

#[derive(Default)]
struct State {
    connections: AtomicUsize,
    frames: Mutex<Vec<Vec<u8>>>,
    route: Mutex<String>,
    /// Bytes in replies, and what takes their place.
    replacements: Mutex<Vec<(Vec<u8>, Vec<u8>)>>,
    /// The same for names in requests.
    renames: Mutex<Vec<(Vec<u8>, Vec<u8>)>>,
    /// Frames that hold these bytes wait for so long.
    delay: Mutex<Option<(Vec<u8>, Duration)>>,
    /// Applies once, to the first frame that holds these bytes.
    cut: Mutex<Option<(Vec<u8>, Cut)>>,
}

pub struct Relay {
    pub port: u16,
    pub vsp: Vsp,
    state: Arc<State>,
}

/// The record that names the module of a call, which a request for its interface does not have.
pub fn call_of(function: &str) -> Vec<u8> {
    let name = utf16(function);
    [&[0x01, 0x02, 0, name.len() as u8], name.as_slice()].concat()
}

pub fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn holds(frame: &[u8], mark: &[u8]) -> bool {
    frame.windows(mark.len()).any(|window| window == mark)
}

fn replace_all(frame: &mut [u8], old: &[u8], new: &[u8]) {
    while let Some(start) = frame.windows(old.len()).position(|window| window == old) {
        frame[start..start + new.len()].copy_from_slice(new);
    }
}

impl Relay {
    pub fn before(sap: &Sap) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, gateway_port) = (listener.local_addr().unwrap().port(), sap.rfc_port);
        let state = Arc::new(State::default());
        let shared = state.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                shared.connections.fetch_add(1, SeqCst);
                let (state, gateway) = (shared.clone(), TcpStream::connect(("127.0.0.1", gateway_port)).unwrap());
                std::thread::spawn(move || pass(&client, &gateway, &state));
            }
        });
        Self { port, vsp: super::at_port(sap, port), state }
    }

    pub fn cut(&self, mark: impl Into<Vec<u8>>, cut: Cut) {
        *self.state.cut.lock().unwrap() = Some((mark.into(), cut));
    }

    /// From now on the answer to a logon names no system, as on release 7.52.
    pub fn hide_system_id(&self) {
        self.replace(b"\x04\x50\0\x06S\0B\0X\0", b"\x04\x50\0\x06 \0 \0 \0");
    }

    /// From now on, wherever a reply holds `old`. Both have the same length.
    pub fn replace(&self, old: &[u8], new: &[u8]) {
        assert_eq!(old.len(), new.len());
        self.state.replacements.lock().unwrap().push((old.to_vec(), new.to_vec()));
    }

    /// From now on, SAP is asked for `new` in place of `old`. Both have the same length.
    pub fn rename(&self, old: &str, new: &str) {
        self.state.renames.lock().unwrap().push((utf16(old), utf16(new)));
    }

    pub fn delay(&self, mark: impl Into<Vec<u8>>, delay: Duration) {
        *self.state.delay.lock().unwrap() = Some((mark.into(), delay));
    }

    pub fn has_cut(&self) -> bool {
        self.state.cut.lock().unwrap().is_none()
    }

    pub fn connections(&self) -> usize {
        self.state.connections.load(SeqCst)
    }

    /// The host, port and password of each hop that was last asked for.
    pub fn route(&self) -> String {
        self.state.route.lock().unwrap().clone()
    }

    pub fn calls(&self, function: &str) -> usize {
        self.frames_with(&call_of(function))
    }

    pub fn frames_with(&self, mark: &[u8]) -> usize {
        self.state.frames.lock().unwrap().iter().filter(|frame| holds(frame, mark)).count()
    }
}

fn read_frame(mut socket: &TcpStream) -> Option<Vec<u8>> {
    let mut frame = vec![0; 4];
    socket.read_exact(&mut frame).ok()?;
    frame.resize(4 + u32::from_be_bytes(frame[..].try_into().unwrap()) as usize, 0);
    socket.read_exact(&mut frame[4..]).ok().map(|()| frame)
}

/// The client sees its connection end only after the gateway has ended the session.
fn pass(client: &TcpStream, mut gateway: &TcpStream, state: &State) {
    [client, gateway].iter().for_each(|socket| drop(socket.set_nodelay(true)));
    let is_muted = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let (is_muted, mut client_out, gateway_in) = (&is_muted, client, gateway);
        scope.spawn(move || {
            while let Some(mut frame) = read_frame(gateway_in) {
                for (old, new) in state.replacements.lock().unwrap().iter() {
                    replace_all(&mut frame, old, new);
                }
                if !is_muted.load(SeqCst) {
                    let _ = client_out.write_all(&frame);
                }
            }
            let _ = client_out.shutdown(Shutdown::Both);
        });
        while let Some(mut frame) = read_frame(client) {
            for (old, new) in state.renames.lock().unwrap().iter() {
                replace_all(&mut frame, old, new);
            }
            if frame[4..].starts_with(b"NI_ROUTE\0") {
                *state.route.lock().unwrap() = String::from_utf8_lossy(&frame[28..]).replace('\0', " ");
                let _ = { client }.write_all(b"\0\0\0\x08NI_PONG\0");
                continue;
            }
            let delay = state.delay.lock().unwrap().clone().filter(|(mark, _)| holds(&frame, mark));
            std::thread::sleep(delay.map_or(Duration::ZERO, |(_, delay)| delay));
            let cut = state.cut.lock().unwrap().take_if(|(mark, _)| holds(&frame, mark)).map(|(_, cut)| cut);
            is_muted.store(cut.is_some(), SeqCst);
            if cut != Some(Cut::Request) {
                state.frames.lock().unwrap().push(frame.clone());
                let _ = gateway.write_all(&frame);
            }
            if cut.is_some() {
                break;
            }
        }
        let _ = gateway.shutdown(Shutdown::Write);
    });
}
