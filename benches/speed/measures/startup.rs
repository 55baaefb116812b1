//! From spawning an MCP server to its list of tools, and the size of that list.

use std::process::Command;
use std::time::Instant;

use serde_json::{Value, json};

use crate::support::{Delay, Home, Mcp, Row, Sample, Sandbox, median, peers};

const MAX_LIST_BYTES: usize = 20_000;

pub fn measure() -> Vec<Row> {
    let (sandbox, home) = (Sandbox::serve(None, Delay::NONE), Home::new());
    let arc1 = peers::arc1(&sandbox, &home).map(|mut command| median((0..7).map(|_| start(&mut command))));
    let (mut vsp, mut erpl) = (sandbox.vsp(&home, &["mcp"]), peers::erpl(&sandbox, &home, &["mcp"]));
    // In turns, so that a busy moment costs both alike.
    let (vsp, erpl): (Vec<_>, Vec<_>) = (0..101).map(|_| (start(&mut vsp), erpl.as_mut().map(start))).unzip();
    let (vsp, erpl) = (median(vsp), erpl.into_iter().collect::<Option<Vec<_>>>().map(median));
    let row = Row::new("Spawn to `tools/list` answered", vsp)
        .arc1(arc1)
        .erpl(erpl)
        .target("no slower than erpl-adt", erpl.map(|erpl| vsp.seconds <= erpl.seconds))
        .target("100 times faster than ARC-1", arc1.map(|arc1| vsp.seconds * 100.0 <= arc1.seconds))
        .target("under 20 MiB", vsp.mib.map(|mib| mib < 20.0));
    let size = |mut command: Command| list(&mut Mcp::start(&mut command)).to_string().len();
    let bytes = size(sandbox.vsp(&home, &["mcp"]));
    let of_peer = |command: Option<Command>| command.map(|command| format!("{} bytes", size(command)));
    let size_row = Row::new("`tools/list`, default mode", format!("{bytes} bytes"))
        .arc1(of_peer(peers::arc1(&sandbox, &home)))
        .erpl(of_peer(peers::erpl(&sandbox, &home, &["mcp"])))
        .target(format!("at most {MAX_LIST_BYTES} bytes"), bytes <= MAX_LIST_BYTES);
    let from_disk = from_disk(&sandbox, &home).map(|sample| {
        Row::new("The same, with the binary once read from disk", sample)
            .target("under 20 MiB", sample.mib.map(|mib| mib < 20.0))
    });
    [Some(row), from_disk, Some(size_row)].into_iter().flatten().collect()
}

/// Linux may keep a file that was just written in larger pieces, and counts each piece that a process touches whole.
fn from_disk(sandbox: &Sandbox, home: &Home) -> Option<Sample> {
    let copy = home.path().join("vsp");
    std::fs::copy(home.vsp().get_program(), &copy).unwrap();
    std::fs::File::open(&copy).unwrap().sync_all().unwrap();
    let mut drop_from_cache = Command::new("dd");
    drop_from_cache.arg(format!("if={}", copy.display())).args(["iflag=nocache", "count=0", "status=none"]);
    drop_from_cache.status().ok().filter(|status| status.success())?;
    let mut command = sandbox.aim(home.program(copy));
    command.arg("mcp");
    Some(median((0..101).map(|_| start(&mut command))))
}

fn start(command: &mut Command) -> Sample {
    let start = Instant::now();
    let mut mcp = Mcp::start(command);
    list(&mut mcp);
    let sample = Sample::since(start);
    Sample { mib: mcp.mib(), ..sample }
}

fn list(mcp: &mut Mcp) -> Value {
    let list = mcp.request("tools/list", json!({}));
    assert!(list["tools"][0]["name"].is_string(), "{list}");
    list
}
