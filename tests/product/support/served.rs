//! `vsp mcp --http` on a free port, and a client for it.

use std::io::{BufRead, BufReader, Read};
use std::thread::JoinHandle;

use serde_json::{Value, json};

use super::{Request, Response, Running, ToolResult, Vsp};

pub struct Served {
    /// With the endpoint's path.
    pub url: String,
    pub vsp: Vsp,
    pub process: Running,
    log: JoinHandle<String>,
}

impl Served {
    /// With further options of `vsp mcp`.
    pub fn start(vsp: &Vsp, options: &[&str]) -> Self {
        Self::run(vsp, &[&["mcp", "--http", "127.0.0.1:0"], options].concat())
    }

    pub fn run(vsp: &Vsp, arguments: &[&str]) -> Self {
        let mut process = vsp.spawn(arguments);
        let (mut stderr, mut log) = (BufReader::new(process.child().stderr.take().unwrap()), String::new());
        while !log.contains("listening on ") {
            assert!(stderr.read_line(&mut log).unwrap() > 0, "the server did not start: {log}");
        }
        let url = log.rsplit("listening on ").next().unwrap().trim().replace("0.0.0.0", "127.0.0.1");
        let log = std::thread::spawn(move || stderr.read_to_string(&mut log).map(|_| log).unwrap());
        Self { url, vsp: vsp.clone(), process, log }
    }

    /// Creates a key.
    pub fn key(&self, name: &str, scopes: &str) -> String {
        self.vsp.run(&["keys", "create", name, "--scopes", scopes]).ok().stdout.trim().into()
    }

    /// A request without a key.
    pub fn post(method: &str, params: Value) -> Request {
        Request::new("POST", "/mcp")
            .with_header("accept", "application/json, text/event-stream")
            .with_header("content-type", "application/json")
            .with_body(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
    }

    pub fn post_call(key: &str, tool: &str, arguments: Value) -> Request {
        Self::post("tools/call", json!({"name": tool, "arguments": arguments})).with_header("x-api-key", key)
    }

    /// The whole JSON-RPC reply.
    pub fn request(&self, key: &str, method: &str, params: Value) -> Value {
        Self::post(method, params).with_header("x-api-key", key).send(&self.url).json()
    }

    pub fn call(&self, key: &str, tool: &str, arguments: Value) -> ToolResult {
        Self::post_call(key, tool, arguments).send(&self.url).json().into()
    }

    /// The names that `tools/list`, `prompts/list` or `resources/templates/list` gives.
    pub fn names(&self, key: &str, list: &str) -> Vec<String> {
        names(&self.request(key, &format!("{list}/list"), json!({})))
    }

    pub fn audit_log(&self) -> String {
        std::fs::read_to_string(self.vsp.home().join("data/audit.jsonl")).unwrap()
    }

    /// Kills the server at once, and gives all that it wrote to stderr.
    pub fn kill(self) -> String {
        drop(self.process);
        self.log.join().unwrap()
    }
}

/// The names in the reply to any of MCP's lists.
pub fn names(reply: &Value) -> Vec<String> {
    let items = reply["result"].as_object().and_then(|result| result.values().find_map(Value::as_array));
    items.unwrap_or_else(|| panic!("{reply}")).iter().map(|item| item["name"].as_str().unwrap().into()).collect()
}

impl Response {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}
