//! A small HTTP server and client on loopback, for mocks and for proxies that misbehave on cue.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::PATIENCE;

type Headers = Vec<(String, String)>;
type Handler = dyn Fn(&Request) -> Response + Send + Sync;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: String,
    /// Path and query.
    pub target: String,
    /// Names are in lower case.
    pub headers: Headers,
    pub body: String,
}

#[derive(Clone, Debug, Default)]
pub struct Response {
    pub status: u16,
    pub headers: Headers,
    pub body: String,
}

pub(super) const BATCH_PATH: &str = "/sap/bc/adt/communication/batch";
const DROP: u16 = 0;
const HANG: u16 = 1;

impl Request {
    pub fn new(method: &str, target: &str) -> Self {
        Self { method: method.into(), target: target.into(), ..Self::default() }
    }

    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_lowercase(), value.into()));
        self
    }

    pub fn with_body(self, body: impl ToString) -> Self {
        Self { body: body.to_string(), ..self }
    }

    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap()
    }

    /// Empty when it is absent.
    pub fn header(&self, name: &str) -> &str {
        find(&self.headers, name)
    }

    /// Sends it to a server such as `http://127.0.0.1:1234`. A server that has gone gives a dropped connection.
    pub fn send(&self, url: &str) -> Response {
        let address = url.trim_start_matches("http://").split('/').next().unwrap();
        let response = connect(address).and_then(|mut reader| self.exchange(&mut reader, address, false));
        response.unwrap_or_else(Response::dropped)
    }

    fn exchange(&self, reader: &mut BufReader<TcpStream>, address: &str, keeps_open: bool) -> Option<Response> {
        let mut headers = self.headers.clone();
        headers.retain(|(name, _)| name != "accept-encoding");
        if self.header("host").is_empty() {
            headers.push(("host".into(), address.into()));
        }
        // HTTP/1.0 keeps the reply free of chunks.
        let first = format!("{} {} HTTP/1.{}", self.method, self.target, u8::from(keeps_open));
        // A server may answer before it has read everything.
        let _ = write_message(reader.get_mut(), &first, &headers, &self.body);
        let (line, headers, body) = read_message(reader, !keeps_open)?;
        Some(Response { status: line.split(' ').nth(1)?.parse().ok()?, headers, body })
    }
}

/// A client of one server that keeps its connections. Many thousands of short ones would use up the ports.
#[derive(Clone)]
pub struct Client {
    address: String,
    idle: Arc<Mutex<Vec<BufReader<TcpStream>>>>,
}

impl Client {
    pub fn new(url: &str) -> Self {
        Self { address: url.trim_start_matches("http://").into(), idle: Arc::default() }
    }

    /// The server must state the length of each reply. One that has gone gives a dropped connection.
    pub fn send(&self, request: &Request) -> Response {
        let idle = self.idle.lock().unwrap().pop();
        let exchange = || {
            let mut reader = idle.or_else(|| connect(&self.address))?;
            let response = request.exchange(&mut reader, &self.address, true)?;
            self.idle.lock().unwrap().push(reader);
            Some(response)
        };
        exchange().unwrap_or_else(Response::dropped)
    }
}

fn connect(address: &str) -> Option<BufReader<TcpStream>> {
    let stream = TcpStream::connect(address).ok()?;
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    Some(BufReader::new(stream))
}

impl Response {
    pub fn new(status: u16, body: impl ToString) -> Self {
        Self { status, headers: Vec::new(), body: body.to_string() }
    }

    /// A 200 that also hands out a CSRF token, as every answer of SAP can.
    pub fn ok(body: impl ToString) -> Self {
        Self::new(200, body).with_header("x-csrf-token", "token")
    }

    /// An active source, with an ETag of SAP's form.
    pub fn source(text: &str) -> Self {
        Self::ok(text).with_header("content-type", "text/plain").with_header("etag", "202501140930000011")
    }

    /// ADT's error document.
    pub fn exception(status: u16, kind: &str, message: &str) -> Self {
        let namespace = "http://www.sap.com/abapxml/types/communicationframework";
        Self::new(
            status,
            format!(
                r#"<exc:exception xmlns:exc="{namespace}"><type id="{kind}"/><message lang="EN">{message}</message></exc:exception>"#
            ),
        )
    }

    pub fn logon_page() -> Self {
        Self::new(200, "<html><head><title>Logon</title></head><body><form>Password</form></body></html>")
            .with_header("content-type", "text/html")
    }

    /// Closes the connection without an answer.
    pub fn dropped() -> Self {
        Self::new(DROP, "")
    }

    /// Keeps the connection open without an answer, until the client gives up.
    pub fn hang() -> Self {
        Self::new(HANG, "")
    }

    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_lowercase(), value.into()));
        self
    }

    pub fn header(&self, name: &str) -> &str {
        find(&self.headers, name)
    }

    /// The cookies that it sets, each as `name=value`.
    pub fn cookies(&self) -> impl Iterator<Item = &str> {
        let lines = self.headers.iter().filter(|(name, _)| name == "set-cookie");
        lines.filter_map(|(_, line)| line.split(';').next())
    }
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
    stopped: Arc<AtomicBool>,
}

impl Server {
    /// Each connection has its own thread, so a handler may block. The server has no batch service, so that the handler
    /// and [`Self::requests`] see every read, and nothing else.
    pub fn start(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        Self::listen(handler, false)
    }

    /// The handler gets batches too.
    pub fn with_batches(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        Self::listen(handler, true)
    }

    fn listen(handler: impl Fn(&Request) -> Response + Send + Sync + 'static, has_batches: bool) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
            stopped: Arc::default(),
        };
        let (requests, stopped) = (server.requests.clone(), server.stopped.clone());
        let handler: Arc<Handler> = Arc::new(handler);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !stopped.load(Ordering::SeqCst)) {
                let (handler, requests) = (handler.clone(), requests.clone());
                std::thread::spawn(move || serve(stream, &*handler, &requests, has_batches));
            }
        });
        server
    }

    /// A vsp with a new home that logs on here as ANNA.
    pub fn vsp(&self) -> super::Vsp {
        super::Vsp::new().at(&self.url).env("SAP_USER", "ANNA").env("SAP_PASSWORD", "s3cret-marker")
    }

    /// Every request so far, in order of arrival.
    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        let _ = TcpStream::connect(self.url.trim_start_matches("http://"));
    }
}

fn serve(stream: TcpStream, handler: &Handler, requests: &Mutex<Vec<Request>>, has_batches: bool) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let mut reader = BufReader::new(stream);
    loop {
        let (line, headers, body) = read_message(&mut reader, false)?;
        let mut words = line.split(' ');
        let request = Request { method: words.next()?.into(), target: words.next()?.into(), headers, body };
        let response = if has_batches || request.path() != BATCH_PATH {
            requests.lock().unwrap().push(request.clone());
            handler(&request)
        } else {
            Response::new(404, "No suitable resource found")
        };
        match response.status {
            DROP => return None,
            HANG => return reader.read_to_end(&mut Vec::new()).ok().map(drop),
            status => {
                write_message(reader.get_mut(), &format!("HTTP/1.1 {status} Status"), &response.headers, &response.body)
                    .ok()?
            }
        }
    }
}

fn read_message(reader: &mut impl BufRead, ends_at_close: bool) -> Option<(String, Headers, String)> {
    let mut lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let first = lines.next()?;
    let headers: Headers = lines
        .filter_map(|line| line.split_once(':').map(|(name, value)| (name.to_lowercase(), value.trim().into())))
        .collect();
    let length = find(&headers, "content-length").parse().unwrap_or(if ends_at_close { u64::MAX } else { 0 });
    let mut body = Vec::new();
    reader.take(length).read_to_end(&mut body).ok()?;
    Some((first, headers, String::from_utf8_lossy(&body).into_owned()))
}

fn write_message(stream: &mut TcpStream, first: &str, headers: &Headers, body: &str) -> std::io::Result<()> {
    let kept = headers
        .iter()
        .filter(|(name, _)| !["content-length", "connection", "transfer-encoding"].contains(&name.as_str()));
    let head: String = kept.map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    stream.write_all(format!("{first}\r\n{head}content-length: {}\r\n\r\n{body}", body.len()).as_bytes())
}

fn find<'a>(headers: &'a Headers, name: &str) -> &'a str {
    headers.iter().find(|(other, _)| other == name).map_or("", |(_, value)| value)
}
