//! Looking into batches, and spoiling their replies.

use super::http::BATCH_PATH;
use super::{Request, Response, Sap, Server};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// A part has dumped, and SAP's error page replaces the whole reply.
    Dump,
    Dropped,
    Busy,
    /// The first part is missing, so each other one would pass for its neighbour.
    Short,
    Long,
    /// The reply ends inside its last part.
    Cut,
    PartFails,
    /// Every part is an empty page.
    EmptyParts,
}

pub const FAULTS: [Fault; 8] = {
    use Fault::*;
    [Dump, Dropped, Busy, Short, Long, Cut, PartFails, EmptyParts]
};

impl Fault {
    pub fn spoil(self, whole: Response) -> Response {
        let head = "\r\ncontent-type: application/http\r\n\r\nHTTP/1.1";
        match self {
            Self::Dump => Response::new(500, "<html><title>Application Server Error</title></html>")
                .with_header("content-type", "text/html"),
            Self::Dropped => Response::dropped(),
            Self::Busy => Response::new(503, "busy"),
            Self::Short => with_parts(whole, |parts| drop(parts.remove(0))),
            Self::Long => with_parts(whole, |parts| parts.insert(0, parts[parts.len() - 1].clone())),
            Self::Cut => Response { body: whole.body[..whole.body.rfind("\r\n--").unwrap()].into(), ..whole },
            Self::PartFails => with_parts(whole, |parts| parts[0] = format!("{head} 500  Error\r\n\r\nno\r\n")),
            Self::EmptyParts => {
                with_parts(whole, |parts| parts.fill(format!("{head} 200  OK\r\nContent-Type: text/html\r\n\r\n")))
            }
        }
    }
}

/// Each part comes with the line ends around it.
pub fn with_parts(reply: Response, change: impl FnOnce(&mut Vec<String>)) -> Response {
    let delimiter = reply.body.lines().next().unwrap().to_owned();
    let mut parts: Vec<_> = reply.body.split(&delimiter).skip(1).map(str::to_owned).collect();
    let end = parts.pop().unwrap();
    change(&mut parts);
    Response { body: parts.iter().chain([&end]).map(|part| format!("{delimiter}{part}")).collect(), ..reply }
}

pub fn is_batch(request: &Request) -> bool {
    request.path() == BATCH_PATH
}

/// A proxy that lets `change` replace the reply to each batch.
pub fn proxy(sap: &Sap, change: impl Fn(Response) -> Response + Send + Sync + 'static) -> Server {
    let url = sap.url.clone();
    Server::with_batches(move |request| {
        let response = request.send(&url);
        if is_batch(request) { change(response) } else { response }
    })
}

/// The request lines inside each batch that a server has seen.
pub fn seen(server: &Server) -> Vec<Vec<String>> {
    let lines = |request: &Request| {
        request.body.lines().filter(|line| line.ends_with(" HTTP/1.1")).map(str::to_owned).collect::<Vec<_>>()
    };
    server.requests().iter().filter(|request| is_batch(request)).map(lines).collect()
}
