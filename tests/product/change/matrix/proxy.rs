//! A proxy that brings about one fault at one request.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, RwLock};

use crate::support::{PATIENCE, Request, Response, Sap, Server};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    DroppedBefore,
    DroppedAfter,
    Status500,
    Status503,
    Hang,
    ExpiredSession,
    LogonPage,
    RivalEdit,
    RivalDraft,
    Cancellation,
    #[cfg(unix)]
    Terminate,
    EndOfInput,
}

/// A request, and how many like it came before. Parallel requests have no fixed order, so a number would not do.
pub type Place = (String, usize);

pub struct Proxy {
    pub server: Server,
    /// Fires at the place. The request waits until the test answers or drops the sender.
    pub reached: Receiver<Sender<()>>,
    pub seen: Arc<Mutex<Vec<Place>>>,
    forwarding: Arc<RwLock<()>>,
}

impl Proxy {
    /// `tag` is the part of the objects' names that differs from cell to cell.
    pub fn start(sap: &Sap, tag: &str, fault: Option<(Fault, Place)>) -> Self {
        let (sender, reached) = channel();
        let (seen, forwarding) = (Arc::<Mutex<Vec<Place>>>::default(), Arc::<RwLock<()>>::default());
        let (url, tag, log, gate) = (sap.url.clone(), tag.to_owned(), seen.clone(), forwarding.clone());
        let server = Server::start(move |request| {
            let _forwarding = gate.read().unwrap();
            let place = note(&log, request, &tag);
            let Some((fault, _)) = fault.as_ref().filter(|(_, wanted)| *wanted == place) else {
                return request.send(&url);
            };
            let (resume, resumed) = channel();
            sender.send(resume).unwrap();
            let _ = resumed.recv_timeout(PATIENCE);
            fault.answer(request, &url)
        });
        Self { server, reached, seen, forwarding }
    }

    pub fn has_seen_a_write(&self) -> bool {
        let writes = |name: &str| name.starts_with("PUT ") || name.starts_with("POST /sap/bc/adt/programs/programs ");
        self.seen.lock().unwrap().iter().any(|(name, _)| writes(name))
    }

    /// Waits for requests that vsp has given up on.
    pub fn drain(&self) {
        drop(self.forwarding.write().unwrap());
    }
}

fn note(log: &Mutex<Vec<Place>>, request: &Request, tag: &str) -> Place {
    let query =
        request.target.split(['?', '&']).filter(|pair| pair.starts_with("_action=") || pair.starts_with("version="));
    let name = format!("{} {} {}", request.method, request.path().replace(tag, "*"), query.collect::<String>());
    let mut log = log.lock().unwrap();
    let place = (name.clone(), log.iter().filter(|(other, _)| *other == name).count());
    log.push(place.clone());
    place
}

impl Fault {
    fn answer(self, request: &Request, url: &str) -> Response {
        match self {
            Self::DroppedBefore => Response::dropped(),
            Self::DroppedAfter => {
                request.send(url);
                Response::dropped()
            }
            Self::Status500 => Response::new(500, "<html><title>Application Server Error</title></html>"),
            Self::Status503 => Response::new(503, "Service Unavailable"),
            Self::Hang => Response::hang(),
            Self::LogonPage => Response::logon_page(),
            Self::ExpiredSession => {
                Request::new("GET", "/sap/public/bc/icf/logoff")
                    .with_header("cookie", request.header("cookie"))
                    .send(url);
                request.send(url)
            }
            _ => request.send(url),
        }
    }
}
