//! Past a limit comes a clear refusal, also where memory is short.
#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{Ran, Response, Server, Vsp};

/// Runs vsp with at most this much writable memory.
fn capped(vsp: &Vsp, mebibytes: usize, arguments: &[&str]) -> Ran {
    let script = format!("ulimit -d {}; exec \"$@\"", mebibytes << 10);
    let mut command = vsp.env("TOKIO_WORKER_THREADS", "2").program("sh");
    command.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_vsp")]).args(arguments).output().unwrap().into()
}

/// A vsp whose system, as ADT and as gateway, answers each connection with what `answer` writes.
fn talking_to(answer: fn(TcpStream) -> std::io::Result<()>) -> Vsp {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.read(&mut [0; 8192]).and_then(|_| answer(stream));
        }
    });
    let vsp = Vsp::new().at(&format!("http://{address}")).env("SAP_RFC_PORT", &address.port().to_string());
    vsp.env("SAP_USER", "ANNA").env("SAP_PASSWORD", "secret")
}

fn without_end(mut out: impl Write) -> std::io::Result<()> {
    loop {
        out.write_all(&[b'a'; 1 << 16])?;
    }
}

#[test]
fn the_cap_is_real() {
    assert_ne!(capped(&Vsp::new(), 1, &["--sandbox", "get", "PROG", "ZDEMO_HELLO"]).code, 0);
    capped(&Vsp::new(), 128, &["--sandbox", "get", "PROG", "ZDEMO_HELLO"]).ok();
}

#[test]
fn a_reply_without_end_is_refused_whether_plain_or_compressed() {
    let plain = talking_to(|mut stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        without_end(stream)
    });
    let compressed = talking_to(|mut stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-encoding: gzip\r\n\r\n")?;
        without_end(GzEncoder::new(stream, Compression::fast()))
    });
    for vsp in [plain, compressed] {
        capped(&vsp, 128, &["get", "PROG", "ZA"]).fails("LIMIT_EXCEEDED").says("16 MiB");
        capped(&vsp, 256, &["search", "Z*"]).fails("LIMIT_EXCEEDED").says("64 MiB");
    }
}

#[test]
fn xml_that_is_too_deep_or_too_wide_or_has_entities_is_refused() {
    let wide = Server::start(|_| Response::ok(format!("<a>{}</a>", "<a/>".repeat(12_000_000))));
    capped(&wide.vsp(), 256, &["search", "Z*"]).fails("LIMIT_EXCEEDED").says("XML nodes");
    let deep = Server::start(|_| Response::ok("<a>".repeat(100_000) + &"</a>".repeat(100_000)));
    capped(&deep.vsp(), 128, &["search", "Z*"]).fails("LIMIT_EXCEEDED").says("256 levels");
    let entities =
        Server::start(|_| Response::ok("<!DOCTYPE a [<!ENTITY b 'c'>]><objectReferences>&b;</objectReferences>"));
    capped(&entities.vsp(), 128, &["search", "Z*"]).fails("SAP_ERROR");
}

#[test]
fn an_oversized_rfc_frame_is_refused_by_its_length() {
    let vsp = talking_to(|mut stream| {
        stream.write_all(&[0x7f, 0xff, 0xff, 0xff])?;
        without_end(stream)
    });
    let ran = capped(&vsp, 128, &["rfc", "ping"]).says("frame");
    assert!(matches!(ran.code, 2 | 4), "{ran:#?}");
}

#[test]
fn a_file_without_end_is_refused_wherever_one_is_read() {
    let server = Server::start(|_| Response::ok(""));
    let vsp = server.vsp();
    for arguments in [
        &["write", "PROG", "ZA", "--file", "/dev/zero"][..],
        &["check", "PROG", "ZA", "--file", "/dev/zero"],
        &["call", "GetSource", "--file", "/dev/zero"],
        &["rfc", "call", "RFC_PING", "--file", "/dev/zero"],
        &["workflow", "run", "/dev/zero"],
        &["get", "PROG", "ZA", "--config", "/dev/zero"],
        &["get", "PROG", "ZA", "--cookie-file", "/dev/zero"],
        &["get", "PROG", "ZA", "--ca-file", "/dev/zero", "--url", &server.url.replace("http", "https")],
    ] {
        capped(&vsp, 128, arguments).exits(2).says("MiB");
    }
}

#[test]
fn input_that_nests_or_multiplies_is_refused() {
    let vsp = Vsp::new().env("SAP_SANDBOX", "true");
    let grep = |pattern: &str| capped(&vsp, 128, &["grep", pattern, "--package", "$ZDEMO"]);
    grep(&"a".repeat(10_001)).fails("LIMIT_EXCEEDED");
    grep(r"((\w{100}){100}){100}").fails("LIMIT_EXCEEDED");
    grep(&("(".repeat(4000) + &")".repeat(4000))).exits(2);

    vsp.write("deep.json", "[".repeat(1_000_000));
    capped(&vsp, 128, &["call", "GetSource", "--file", "deep.json"]).exits(2).says("nesting");
    let level = |n| format!("  l{n}: &l{n} [{}]\n", vec![format!("*l{}", n - 1); 10].join(","));
    let aliases: String = (1..12).map(level).collect();
    vsp.write("many.yaml", format!("name: a\nvariables:\n  l0: &l0 a\n{aliases}steps: []"));
    capped(&vsp, 128, &["workflow", "run", "many.yaml"]).exits(2);
    vsp.write(".vsp.json", "{\"systems\":".repeat(50_000));
    capped(&vsp, 128, &["systems"]).exits(2).says("nesting");
}

#[test]
fn a_workflow_keeps_no_result_that_nothing_can_read() {
    let vsp = Vsp::new().env("SAP_SANDBOX", "true");
    let copy = "{action: foreach, parameters: {collection: ['${text}']}, saveAs: copy, steps: [{action: print}]}";
    let each = format!("{{action: foreach, parameters: {{collection: {:?}}}, steps: [{copy}]}}", [0; 500]);
    vsp.write("w.yaml", format!("variables: {{text: {}}}\nsteps: [{each}]", "x".repeat(400_000)));
    capped(&vsp, 128, &["workflow", "run", "w.yaml"]).ok().says("1001 steps");
}
