//! A proxy that holds one request of vsp back, and answers it with a fault.

use std::collections::BTreeSet;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, RwLock};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Client, Mcp, PATIENCE, Request, Response, Sap, Server};

/// What becomes of the request that is held back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Forwarded,
    DroppedBefore,
    /// SAP has carried the request out by the time that it is held.
    DroppedAfter,
    Status500,
    Status503,
    /// Also for each later request with the same method and path, as from a rule in a web dispatcher.
    Plain404,
    Hang,
    ExpiredSession,
    LogonPage,
}

/// A request, and how many like it came before. Parallel requests have no fixed order, so a number would not do.
pub type Place = (String, usize);

pub enum Trigger {
    At(Place),
    /// At the request that is no GET and follows this many such. Reads come in no fixed order, which would spoil a seed.
    AfterWrites(usize),
    Never,
}

pub struct Proxy {
    pub server: Server,
    shared: Arc<Shared>,
}

/// The request goes on when this is dropped.
pub struct HeldRequest(#[expect(dead_code, reason = "only dropped")] Sender<()>);

struct Shared {
    sap: Client,
    state: Mutex<ProxyState>,
    /// Read while a request is handled.
    handling: RwLock<()>,
}

#[derive(Default)]
struct ProxyState {
    seen: Vec<Place>,
    fault: Option<(Trigger, Answer, Sender<HeldRequest>)>,
    blocked: Option<(String, String)>,
    session_cookies: BTreeSet<String>,
}

impl Proxy {
    pub fn start(sap: &Sap) -> Self {
        let shared = Arc::new(Shared { sap: sap.client.clone(), state: Mutex::default(), handling: RwLock::default() });
        let own = shared.clone();
        Self { server: Server::start(move |request| own.handle(request)), shared }
    }

    /// Starts a call, and waits for the trigger. Gives the call's id, and the request unless the call ended first.
    pub fn call_until(
        &self,
        mcp: &mut Mcp,
        (tool, input): (&str, Value),
        trigger: Trigger,
        answer: Answer,
    ) -> (u64, Option<HeldRequest>) {
        let (sender, reached) = channel();
        self.take_seen();
        self.shared.state.lock().unwrap().fault = Some((trigger, answer, sender));
        let (call, started) = (mcp.start_call(tool, input), Instant::now());
        loop {
            let held = reached.recv_timeout(Duration::from_millis(10)).ok();
            if held.is_some() || mcp.has_replied(call) {
                self.shared.state.lock().unwrap().fault = None;
                return (call, held);
            }
            assert!(started.elapsed() < PATIENCE, "{tool} hangs");
        }
    }

    /// The requests since this was last asked.
    pub fn take_seen(&self) -> Vec<Place> {
        std::mem::take(&mut self.shared.state.lock().unwrap().seen)
    }

    /// Waits for the requests that vsp has given up on, and then forwards everything again.
    pub fn drain(&self) {
        drop(self.shared.handling.write().unwrap());
        self.shared.state.lock().unwrap().blocked = None;
    }

    /// Ends every SAP session that was opened through the proxy, and so its locks, as SAP's timeout would.
    pub fn end_sessions(&self) {
        self.drain();
        let cookies = std::mem::take(&mut self.shared.state.lock().unwrap().session_cookies);
        cookies.iter().for_each(|cookie| self.shared.log_off(cookie));
    }
}

impl Shared {
    fn handle(&self, request: &Request) -> Response {
        let _handling = self.handling.read().unwrap();
        let not_found = || Response::new(404, "Not Found");
        let (answer, sender) = {
            let mut state = self.state.lock().unwrap();
            let writes = state.seen.iter().filter(|(name, _)| !name.starts_with("GET ")).count();
            let place = place_of(request, &state.seen);
            let route = Some((request.method.clone(), request.path().to_owned()));
            state.seen.push(place.clone());
            let fault = state.fault.take_if(|(trigger, ..)| match trigger {
                Trigger::At(wanted) => *wanted == place,
                Trigger::AfterWrites(count) => *count == writes && request.method != "GET",
                Trigger::Never => false,
            });
            let Some((_, answer, sender)) = fault else {
                let is_blocked = state.blocked == route;
                drop(state);
                return if is_blocked { not_found() } else { self.forward(request) };
            };
            state.blocked = route.filter(|_| answer == Answer::Plain404);
            (answer, sender)
        };
        if answer == Answer::DroppedAfter {
            self.forward(request);
        }
        let (resume, resumed) = channel();
        drop(sender.send(HeldRequest(resume)));
        let _ = resumed.recv_timeout(PATIENCE);
        match answer {
            Answer::Forwarded => self.forward(request),
            Answer::DroppedBefore | Answer::DroppedAfter => Response::dropped(),
            Answer::Status500 => Response::new(500, "<html><title>Application Server Error</title></html>"),
            Answer::Status503 => Response::new(503, "Service Unavailable"),
            Answer::Plain404 => not_found(),
            Answer::Hang => Response::hang(),
            Answer::LogonPage => Response::logon_page(),
            Answer::ExpiredSession => {
                self.log_off(request.header("cookie"));
                self.forward(request)
            }
        }
    }

    fn forward(&self, request: &Request) -> Response {
        let response = self.sap.send(request);
        let sessions = response.cookies().filter(|cookie| cookie.starts_with("SAP_SESSIONID"));
        self.state.lock().unwrap().session_cookies.extend(sessions.map(String::from));
        response
    }

    fn log_off(&self, cookies: &str) {
        self.sap.send(&Request::new("GET", "/sap/public/bc/icf/logoff").with_header("cookie", cookies));
    }
}

fn place_of(request: &Request, earlier: &[Place]) -> Place {
    let query = request
        .target
        .split(['?', '&'])
        .filter(|pair| ["_action=", "version=", "step="].iter().any(|name| pair.starts_with(name)));
    let path = request.path().trim_start_matches("/sap/bc/adt/");
    let name = format!("{} {path} {}", request.method, query.collect::<String>()).trim_end().to_owned();
    let count = earlier.iter().filter(|(other, _)| *other == name).count();
    (name, count)
}
