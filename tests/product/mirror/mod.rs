//! The mirror behind grep: what it saves, that it is never stale, and its file.

mod colleague;
mod confirming;
mod store;

use crate::support::{Ran, Server, Vsp};

/// Prints every line of every source.
const EVERYTHING: [&str; 4] = ["grep", "^", "--package", "$ZDEMO"];

fn everything(vsp: &Vsp) -> Ran {
    vsp.run(&EVERYTHING).ok()
}

fn uncached(vsp: &Vsp) -> String {
    everything(&vsp.flags(&["--no-cache", "--no-batch"])).stdout
}

/// The output of a grep through a proxy, and the paths of the sources that it asked for without an ETag.
fn fetched(vsp: &Vsp, proxy: &Server) -> (String, Vec<String>) {
    let before = proxy.requests().len();
    let output = everything(&vsp.at(&proxy.url)).stdout;
    let requests = proxy.requests().split_off(before);
    let whole =
        requests.iter().filter(|one| one.header("accept") == "text/plain" && one.header("if-none-match").is_empty());
    let mut paths: Vec<_> = whole.map(|request| request.path().trim_start_matches("/sap/bc/adt/").to_owned()).collect();
    paths.sort();
    (output, paths)
}
