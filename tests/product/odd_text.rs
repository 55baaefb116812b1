//! Whatever a parameter holds, it cannot change a URL, a header, an XML body, a condition or a path.

use percent_encoding::percent_decode_str;
use regex::Regex;
use serde_json::{Value, json};

use crate::support::{Request, Response, Sap, Server, samples};

/// Each would add something named `qq` to a request that took it as syntax.
const ODD: [&str; 9] = [
    "\" qq=\"1",
    "]]><qq/>",
    "&qq=1",
    "?qq=1#",
    "/../../../../../qq",
    "%2f..%2f..%2f..%2f..%2fqq",
    "\r\nqq: 1",
    "' OR qq = '",
    "\u{1}\u{ffff}",
];
/// These are SQL by design, and `--block-free-sql` guards them.
const FREE_SQL: [&str; 2] = ["sql_query", "where"];

fn escape_in(request: &Request, is_free_sql: bool) -> Option<&'static str> {
    let path = percent_decode_str(request.path()).decode_utf8_lossy();
    let outside_literals = request.body.split('\'').step_by(2).collect::<String>().to_lowercase();
    let is_marked = |node: roxmltree::Node| node.has_tag_name("qq") || node.has_attribute("qq");
    let is_xml = request.header("content-type").starts_with("application/") && request.body.starts_with('<');
    if !path.starts_with("/sap/bc/adt/") || path.split('/').any(|step| step == "..") {
        Some("path")
    } else if ["?qq=", "&qq=", "#"].iter().any(|mark| request.target.to_lowercase().contains(mark)) {
        Some("query")
    } else if !request.header("qq").is_empty() {
        Some("header")
    } else if is_xml && roxmltree::Document::parse(&request.body).map_or(true, |xml| xml.descendants().any(is_marked)) {
        Some("XML")
    } else if path.contains("datapreview") && !is_free_sql && outside_literals.contains("qq") {
        Some("SQL")
    } else {
        None
    }
}

#[test]
fn the_check_sees_each_kind_of_escape() {
    let post = |path: &str, body| Request::new("POST", &format!("/sap/bc/adt/{path}")).with_body(body);
    let xml = |body| post("a", body).with_header("content-type", "application/xml");
    let requests = [
        post("a/%2e%2e/b", ""),
        post("a?b=c&qq=1", ""),
        post("a", "").with_header("qq", "1"),
        xml("<a b=\"\" qq=\"1\"/>"),
        post("datapreview/freestyle", "WHERE a = '' OR qq = ''"),
        xml("<a>&lt;qq/></a>"),
    ];
    let found = requests.map(|request| escape_in(&request, false).unwrap_or_default());
    assert_eq!(found, ["path", "query", "header", "XML", "SQL", ""]);
}

/// The sample with odd text at the end of one parameter.
fn spoiled(tool: &Value, parameter: &str, odd: &str) -> Option<Value> {
    let mut input = samples::input(tool["name"].as_str().unwrap());
    let property = &tool["inputSchema"]["properties"][parameter];
    let spoil = |value: &Value| json!(format!("{}{odd}", value.as_str().unwrap_or("Z")));
    input[parameter] = match (property["type"].as_str(), property["items"]["type"].as_str()) {
        (Some("string"), _) => spoil(&input[parameter]),
        (Some("array"), Some("string")) => json!([spoil(&input[parameter][0])]),
        _ => return None,
    };
    Some(input)
}

#[test]
fn no_parameter_of_any_tool_becomes_syntax() {
    let (mut escapes, mut carried) = (Vec::new(), 0);
    let mark = Regex::new("(?i)qq").unwrap();
    for tool in samples::tools() {
        let name = tool["name"].as_str().unwrap();
        let sap = Sap::start();
        let proxy = sap.proxy(|_| None);
        let vsp = sap.vsp().at(&proxy.url).env("SAP_RFC_PORT", &sap.rfc_port.to_string());
        samples::prepare(&vsp);
        let mode = if name == "SAP" { "--mode=hyperfocused" } else { "--mode=expert" };
        let mut mcp = vsp.flags(&[mode, "--enable-transports", "--allow-transportable-edits"]).mcp();
        let mut seen = proxy.requests().len();
        for parameter in tool["inputSchema"]["properties"].as_object().into_iter().flat_map(|all| all.keys()) {
            for input in ODD.iter().filter_map(|odd| spoiled(&tool, parameter, odd)) {
                let result = mcp.call(name, input.clone()).json;
                assert_ne!(result["code"], "INTERNAL", "{name} {input}");
                for request in proxy.requests().split_off(seen) {
                    let escape = escape_in(&request, FREE_SQL.contains(&parameter.as_str()));
                    escapes.extend(escape.map(|kind| format!("{name} {input} changed the {kind} of {request:?}")));
                    carried += usize::from(mark.is_match(&request.target) || mark.is_match(&request.body));
                    seen += 1;
                }
                // The next call must get as far as this one.
                if !result["changeId"].is_null() {
                    mcp.call("UndoChange", json!({}));
                }
            }
        }
        let beside_the_working_folder = std::fs::read_dir(vsp.path("..")).unwrap().count();
        assert_eq!(beside_the_working_folder, 2, "{name} wrote outside its folder");
    }
    assert!(escapes.is_empty(), "{}", escapes.join("\n"));
    assert!(carried > 100, "only {carried} requests carried the text");
}

#[test]
fn no_spelling_of_an_object_url_passes_a_guard_or_reaches_another_host() {
    let sap = Sap::start();
    let (proxy, elsewhere) = (sap.proxy(|_| None), Server::start(|_| Response::ok("")));
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run_with_input(&["write", "PROG", "ZMINE", "--package", "$TMP"], "REPORT zmine.").ok();
    let sent = proxy.requests().len();
    let programs = "/sap/bc/adt/programs/programs";
    let spellings = [
        format!("{programs}/ZDEMO_HELLO"),
        format!("{programs}/%7ademo_hello"),
        format!("{programs}/%257ademo_hello"),
        format!("{programs}//zdemo_hello/"),
        format!("{programs}/zmine/../zdemo_hello"),
        format!("{programs}/zmine%2f..%2fzdemo_hello"),
        format!("{programs}/zmine\\..\\zdemo_hello"),
        format!("{programs}/zdemo_hello;zmine"),
        format!("{programs}/zdemo_hello?packageName=$TMP#zmine"),
        format!("{programs}/zdemo_hello/source/main"),
        format!("{}/zdemo_hello", programs.to_uppercase()),
        format!("{}{programs}/zdemo_hello", elsewhere.url),
        format!("{}{programs}/zdemo_hello", elsewhere.url.trim_start_matches("http:")),
        "/sap/bc/adt/programs/includes/zdemo_hello".into(),
        "/sap/bc/adt/../../public/ping".into(),
    ];
    for url in spellings {
        let edit = json!({"object_url": url, "old_string": "Hello", "new_string": "Goodbye"});
        let code = vsp.flags(&["--allowed-packages=$TMP"]).call("EditSource", edit).json()["code"].take();
        assert!(["REFUSED", "INVALID_INPUT", "NOT_FOUND"].iter().any(|known| code == *known), "{url}: {code}");
    }
    let requests = proxy.requests().split_off(sent);
    assert!(requests.iter().all(|request| request.method == "GET" && escape_in(request, false).is_none()));
    assert!(elsewhere.requests().is_empty());
}
