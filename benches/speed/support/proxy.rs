//! A relay before the sandbox that notes when each request starts and ends.

use std::fmt;
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::Sandbox;

/// From the first byte of a request to the last of its reply.
struct Exchange {
    connection: usize,
    start: Instant,
    end: Option<Instant>,
}

type Log = Arc<Mutex<Vec<Exchange>>>;

pub struct Proxy {
    address: SocketAddr,
    log: Log,
}

pub struct Traffic {
    /// An envelope counts as one.
    pub requests: usize,
    /// The longest chain of requests of which each starts after the last has ended.
    pub in_sequence: usize,
}

impl Proxy {
    pub fn before(sandbox: &Sandbox) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { address: listener.local_addr().unwrap(), log: Log::default() };
        let (log, target) = (proxy.log.clone(), sandbox.field("url").replace("http://", ""));
        std::thread::spawn(move || {
            for (connection, client) in listener.incoming().enumerate() {
                let (client, server) = (client.unwrap(), TcpStream::connect(&target).unwrap());
                let (requests, replies) = (log.clone(), log.clone());
                relay(&client, &server, move || note_request(&requests, connection));
                relay(&server, &client, move || note_reply(&replies, connection));
            }
        });
        proxy
    }

    /// Sends a command that is aimed at the sandbox through the relay.
    pub fn aim<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("SAP_URL", self.url())
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// What has passed since the last call.
    pub fn take_traffic(&self) -> Traffic {
        let exchanges = std::mem::take(&mut *self.log.lock().unwrap());
        let mut answered: Vec<_> = exchanges.iter().filter_map(|one| Some((one.end?, one.start))).collect();
        // Always taking the request that ends first gives the longest chain.
        answered.sort();
        let (mut in_sequence, mut last_end) = (0, None);
        for (end, start) in answered {
            if last_end <= Some(start) {
                (in_sequence, last_end) = (in_sequence + 1, Some(end));
            }
        }
        Traffic { requests: exchanges.len(), in_sequence }
    }
}

/// An HTTP/1.1 client waits for the reply, so bytes that follow a reply on its connection start a new request.
fn note_request(log: &Log, connection: usize) {
    let mut log = log.lock().unwrap();
    if log.iter().rfind(|one| one.connection == connection).is_none_or(|one| one.end.is_some()) {
        log.push(Exchange { connection, start: Instant::now(), end: None });
    }
}

fn note_reply(log: &Log, connection: usize) {
    if let Some(exchange) = log.lock().unwrap().iter_mut().rfind(|one| one.connection == connection) {
        exchange.end = Some(Instant::now());
    }
}

/// Notes bytes before it passes them on, so that whatever they cause is noted later.
fn relay(from: &TcpStream, to: &TcpStream, note: impl Fn() + Send + 'static) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    std::thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            note();
            if to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Write);
    });
}

impl fmt::Display for Traffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} requests, {} one after another", self.requests, self.in_sequence)
    }
}
