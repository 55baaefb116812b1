//! A server that answers from a file written by `--record`.

use std::sync::Mutex;

use serde_json::Value;

use super::{Response, Server};

impl Server {
    /// Each recorded exchange answers one request with the same method and target, in recorded order.
    pub fn replay(recording: &str) -> Self {
        let mut lines = recording.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert_eq!(lines.next().unwrap()["vspRecording"], 1);
        let exchanges = Mutex::new(lines.collect::<Vec<_>>());
        Self::start(move |request| {
            let target = request.target.split("sap-client=").next().unwrap().trim_end_matches(['?', '&']);
            let mut exchanges = exchanges.lock().unwrap();
            match exchanges
                .iter()
                .position(|exchange| exchange["method"] == request.method && exchange["target"] == target)
            {
                Some(index) => response(&exchanges.remove(index)),
                // The transport's own requests are not recorded.
                None if target.ends_with("core/discovery") || target.ends_with("core/http/sessions") => {
                    Response::ok("")
                }
                None => Response::new(500, format!("{} {target} is not in the recording", request.method)),
            }
        })
    }
}

fn response(exchange: &Value) -> Response {
    let reply = &exchange["reply"];
    let Some(status) = reply["status"].as_u64() else {
        return if exchange["failure"]["code"] == "LOGON_FAILED" {
            Response::new(401, "")
        } else {
            Response::dropped()
        };
    };
    let response = Response { status: status as u16, ..Response::ok(reply["body"].as_str().unwrap()) };
    // The recording is UTF-8, whatever SAP sent.
    let headers = reply["headers"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| (name, value.as_str().unwrap().split("; charset").next().unwrap()));
    headers.fold(response, |response, (name, value)| response.with_header(name, value))
}
