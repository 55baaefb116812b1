//! An MCP client on stdio. Any line on stdout that is not JSON-RPC fails the test.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use super::{PATIENCE, Ran, Running, Vsp};

pub struct Mcp {
    pub process: Running,
    /// The result of `initialize`.
    pub info: Value,
    /// Notifications, and replies that nobody has asked for yet.
    pub inbox: Vec<Value>,
    lines: Receiver<String>,
    last_id: u64,
    _home: Vsp,
}

#[derive(Debug)]
pub struct ToolResult {
    pub is_error: bool,
    /// The first text block.
    pub text: String,
    /// `structuredContent`.
    pub json: Value,
    pub raw: Value,
}

impl Mcp {
    pub fn start(vsp: &Vsp, arguments: &[&str]) -> Self {
        let mut process = vsp.spawn(arguments);
        let stdout = BufReader::new(process.child().stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut mcp = Self { process, info: Value::Null, inbox: Vec::new(), lines, last_id: 0, _home: vsp.clone() };
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        mcp.info = mcp.request("initialize", hello)["result"].take();
        mcp.notify("notifications/initialized", json!({}));
        mcp
    }

    pub fn write_line(&mut self, line: &str) {
        writeln!(self.process.child().stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write_line(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Sends a request without waiting, and gives its id.
    pub fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.write_line(&json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}).to_string());
        self.last_id
    }

    /// The whole reply to a request; `None` when the server ended without one.
    pub fn reply(&mut self, id: u64) -> Option<Value> {
        loop {
            if let Some(index) = self.inbox.iter().position(|message| message["id"] == id) {
                return Some(self.inbox.remove(index));
            }
            let line = match self.lines.recv_timeout(PATIENCE) {
                Err(std::sync::mpsc::RecvTimeoutError::Disconnected) => return None,
                line => line.expect("the server hangs"),
            };
            self.receive(&line);
        }
    }

    /// Does not wait.
    pub fn has_replied(&mut self, id: u64) -> bool {
        while let Ok(line) = self.lines.try_recv() {
            self.receive(&line);
        }
        self.inbox.iter().any(|message| message["id"] == id)
    }

    fn receive(&mut self, line: &str) {
        let message: Value = serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON on stdout: {line}"));
        assert_eq!(message["jsonrpc"], "2.0", "{line}");
        self.inbox.push(message);
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.reply(id).expect("the server ended")
    }

    pub fn start_call(&mut self, tool: &str, arguments: Value) -> u64 {
        self.send("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    pub fn result(&mut self, id: u64) -> ToolResult {
        self.reply(id).expect("the server ended").into()
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> ToolResult {
        let id = self.start_call(tool, arguments);
        self.result(id)
    }

    pub fn tool_names(&mut self) -> Vec<String> {
        let tools = self.request("tools/list", json!({}))["result"]["tools"].take();
        tools.as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap().to_owned()).collect()
    }

    /// Ends its input and waits for it to exit. Its stdout is not in the result.
    pub fn finish(self) -> Ran {
        self.process.wait()
    }
}

impl From<Value> for ToolResult {
    fn from(mut reply: Value) -> Self {
        let raw = reply["result"].take();
        assert!(raw.is_object(), "a protocol error: {reply}");
        let text = raw["content"][0]["text"].as_str().unwrap_or_default().to_owned();
        Self { is_error: raw["isError"] == true, text, json: raw["structuredContent"].clone(), raw }
    }
}

impl ToolResult {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert!(!self.is_error, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn fails(self, code: &str) -> Self {
        assert!(
            self.is_error && self.json["code"] == code && self.text.starts_with(code),
            "expected {code}: {}",
            self.text
        );
        self
    }
}
