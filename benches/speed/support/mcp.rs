//! An MCP client on stdio, for vsp and its peers alike.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Mcp {
    process: Child,
    replies: BufReader<ChildStdout>,
}

pub struct Answer {
    pub text: String,
    pub is_error: bool,
    /// Of the whole JSON-RPC `result`.
    pub bytes: usize,
}

impl Mcp {
    /// Spawns the server and initializes it.
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut mcp = Self { replies: BufReader::new(process.stdout.take().unwrap()), process };
        let client = json!({"name": "bench", "version": "1"});
        mcp.request("initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}));
        mcp.write(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        mcp
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.write(&json!({"jsonrpc": "2.0", "id": 0, "method": method, "params": params}));
        self.next_result()
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Answer {
        let result = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        let texts: Vec<_> =
            result["content"].as_array().unwrap().iter().filter_map(|part| part["text"].as_str()).collect();
        Answer { text: texts.join("\n"), is_error: result["isError"] == true, bytes: result.to_string().len() }
    }

    /// Calls a tool once for each set of arguments, some at once. The results are in order of arrival.
    pub fn call_each(&mut self, tool: &str, calls: &[Value], at_once: usize) -> Vec<Value> {
        let mut results = Vec::new();
        for (index, arguments) in calls.iter().enumerate() {
            if index >= at_once {
                results.push(self.next_result());
            }
            let params = json!({"name": tool, "arguments": arguments});
            self.write(&json!({"jsonrpc": "2.0", "id": index + 1, "method": "tools/call", "params": params}));
        }
        results.resize_with(calls.len(), || self.next_result());
        results
    }

    pub fn mib(&self) -> Option<f64> {
        super::peak_mib(&self.process)
    }

    fn write(&mut self, message: &Value) {
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    fn next_result(&mut self) -> Value {
        loop {
            let mut line = String::new();
            assert!(self.replies.read_line(&mut line).unwrap() > 0, "the MCP server ended");
            let mut message: Value = serde_json::from_str(&line).unwrap();
            if message.get("method").is_none() {
                assert!(message.get("result").is_some(), "{message}");
                return message["result"].take();
            }
        }
    }
}

impl Drop for Mcp {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
