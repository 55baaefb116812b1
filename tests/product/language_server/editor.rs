//! A client of the Language Server Protocol, which counts positions in its own way.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};
use url::Url;

use crate::support::{PATIENCE, Ran, Running, Vsp};

pub struct Editor {
    process: Running,
    incoming: Receiver<Value>,
    /// What has come and was not waited for yet.
    pub unread: Vec<Value>,
    /// Each open file's text and version.
    open: HashMap<PathBuf, (String, i64)>,
    last_id: i64,
}

pub fn uri(path: &Path) -> String {
    Url::from_file_path(path).unwrap().into()
}

pub fn path(uri: &Value) -> PathBuf {
    Url::parse(uri.as_str().unwrap()).unwrap().to_file_path().unwrap()
}

pub fn frame(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

/// Anything but a frame on standard output fails the test.
fn read_frame(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok().filter(|length| *length > 0)?;
    let length: usize = header.strip_prefix("Content-Length: ").expect(&header).trim_end().parse().unwrap();
    let mut body = vec![0; length + 2];
    output.read_exact(&mut body).unwrap();
    Some(serde_json::from_slice(&body).unwrap())
}

/// The byte at a position, which counts UTF-16 units.
pub fn offset(text: &str, position: &Value) -> usize {
    let number = |name: &str| position[name].as_u64().unwrap() as usize;
    let start: usize = text.split_inclusive('\n').take(number("line")).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(number("character")).collect();
    start + String::from_utf16(&units).unwrap().len()
}

impl Editor {
    pub fn start(vsp: &Vsp) -> Self {
        let mut editor = Self::uninitialized(vsp);
        let document = json!({
            "hover": {"contentFormat": ["markdown"]},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        });
        editor.result("initialize", json!({"capabilities": {"textDocument": document}}));
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uninitialized(vsp: &Vsp) -> Self {
        let mut process = vsp.spawn(&["lsp", "--stdio"]);
        let (mut output, (sender, incoming)) = (BufReader::new(process.child().stdout.take().unwrap()), channel());
        std::thread::spawn(move || std::iter::from_fn(|| read_frame(&mut output)).try_for_each(|it| sender.send(it)));
        Self { process, incoming, unread: Vec::new(), open: HashMap::new(), last_id: 0 }
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.process.child().stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(frame(json!({"jsonrpc": "2.0", "method": method, "params": params})));
    }

    /// Gives the request's id.
    pub fn send(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.write(frame(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})));
        self.last_id
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_it) {
                return self.unread.remove(index);
            }
            let Ok(message) = self.incoming.recv_timeout(PATIENCE) else { panic!("only {:#?}", self.unread) };
            self.unread.push(message);
        }
    }

    #[track_caller]
    pub fn reply(&mut self, id: i64) -> Value {
        self.wait_for(|message| message["id"] == id)
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.reply(id)
    }

    #[track_caller]
    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let reply = self.request(method, params);
        reply.get("result").unwrap_or_else(|| panic!("{method}: {reply}")).clone()
    }

    pub fn open(&mut self, file: &Path) {
        self.open_as(file, &std::fs::read_to_string(file).unwrap());
    }

    pub fn open_as(&mut self, file: &Path, text: &str) {
        self.open.insert(file.into(), (text.into(), 1));
        let document = json!({"uri": uri(file), "languageId": "abap", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, file: &Path, text: &str) {
        let version = self.open[file].1 + 1;
        self.open.insert(file.into(), (text.into(), version));
        let document = json!({"uri": uri(file), "version": version});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
    }

    pub fn save(&mut self, file: &Path) {
        self.notify("textDocument/didSave", Self::about(file));
    }

    pub fn about(file: &Path) -> Value {
        json!({"textDocument": {"uri": uri(file)}})
    }

    pub fn text(&self, file: &Path) -> String {
        self.open.get(file).map_or_else(|| std::fs::read_to_string(file).unwrap(), |(text, _)| text.clone())
    }

    /// The parameters for a cursor at the `^` in `excerpt`.
    #[track_caller]
    pub fn at(&self, file: &Path, excerpt: &str) -> Value {
        let text = self.text(file);
        let before = &text[..text.find(&excerpt.replace('^', "")).expect(excerpt) + excerpt.find('^').unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        json!({"textDocument": {"uri": uri(file)}, "position": position, "context": {"includeDeclaration": false, "triggerKind": 1}})
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, file: &Path, excerpt: &str) -> Value {
        self.result(&format!("textDocument/{method}"), self.at(file, excerpt))
    }

    /// Each location as its file's name and its line, with the range in `«»`.
    #[track_caller]
    pub fn places(&mut self, method: &str, file: &Path, excerpt: &str) -> Vec<String> {
        let locations = self.ask(method, file, excerpt);
        self.described(&locations)
    }

    pub fn described(&self, locations: &Value) -> Vec<String> {
        let describe = |location: &Value| {
            let file = path(&location["uri"]);
            format!("{}: {}", file.file_name().unwrap().display(), self.marked(&file, &location["range"]))
        };
        locations.as_array().into_iter().flatten().map(describe).collect()
    }

    pub fn marked(&self, file: &Path, range: &Value) -> String {
        let text = self.text(file);
        let (start, end) = (offset(&text, &range["start"]), offset(&text, &range["end"]));
        let (before, after) = (text[..start].rsplit('\n').next().unwrap(), text[end..].split('\n').next().unwrap());
        format!("{before}«{}»{after}", &text[start..end]).trim().into()
    }

    /// The next diagnostics for the file's current text.
    #[track_caller]
    pub fn diagnostics(&mut self, file: &Path) -> Vec<Value> {
        let version = self.open[file].1;
        let is_it = |params: &Value| params["version"] == version && path(&params["uri"]) == file;
        self.wait_for(|message| is_it(&message["params"]))["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// The message of the only diagnostic.
    #[track_caller]
    pub fn diagnostic(&mut self, file: &Path) -> String {
        let all = self.diagnostics(file);
        assert_eq!(all.len(), 1, "{all:#?}");
        all[0]["message"].as_str().unwrap().into()
    }

    /// The next popup.
    #[track_caller]
    pub fn shown(&mut self) -> String {
        self.wait_for(|message| message["method"] == "window/showMessage")["params"]["message"].as_str().unwrap().into()
    }

    /// Ends the conversation as the protocol asks. No popup may be left unread.
    #[track_caller]
    pub fn quit(mut self) {
        assert_eq!(self.result("shutdown", Value::Null), Value::Null);
        self.notify("exit", Value::Null);
        let (ran, unread) = self.hang_up();
        assert_eq!(ran.ok().stderr, "");
        assert!(unread.iter().all(|message| message["method"] != "window/showMessage"), "{unread:#?}");
    }

    /// Closes the server's input, and gives how it ended and all that was not read.
    pub fn hang_up(mut self) -> (Ran, Vec<Value>) {
        let ran = self.process.wait();
        self.unread.extend(self.incoming);
        (ran, self.unread)
    }
}
