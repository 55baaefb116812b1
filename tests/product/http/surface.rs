//! What each scope is offered, and that listing and calling agree.

use serde_json::{Value, json};

use super::{CONTRACTS, greet, has, hello, ping, source, with_systems};
use crate::support::{Response, Sap, Served, Server};

#[test]
fn without_a_valid_key_only_the_contracts_are_offered_and_sap_is_not_asked() {
    let sap = Server::start(|_| Response::dropped());
    let served = Served::start(&sap.vsp(), &[]);
    let real = served.key("anna", "mcp:read");
    let forged = format!("{}{}", &real[..real.len() - 1], if real.ends_with('0') { 1 } else { 0 });
    for key in ["", "  ", "unknown", "vsp_", &forged] {
        assert_eq!(served.names(key, "tools"), [CONTRACTS]);
        for list in ["prompts", "resources", "resources/templates"] {
            assert_eq!(served.names(key, list), [""; 0], "{list}");
        }
        for tool in ["GetSource", "SAP", "propose_edit_source", "propose_ai_tool_action", "get_proposal"] {
            served.call(key, tool, hello()).fails("REFUSED");
        }
        let read = served.request(key, "resources/read", json!({"uri": "vsp://source/PROG/ZDEMO_HELLO"}));
        assert_eq!(read["error"]["data"]["code"], "REFUSED");
    }
    assert!(sap.requests().is_empty());
}

#[test]
fn the_contracts_say_what_is_proposed_and_confirmed_and_nothing_of_the_system() {
    let sap = Server::start(|_| Response::dropped());
    let served = Served::start(&sap.vsp(), &[]);
    let contracts = served.call("", CONTRACTS, json!({})).ok();
    let facts = |name: &str| {
        let tool = contracts.json["tools"].as_array().unwrap().iter().find(|tool| tool["name"] == name).unwrap();
        json!([tool["scopes"], tool["proposalTool"], tool["requiresConfirmation"], tool["destructive"]])
    };
    for tool in ["RunQuery", "GetTableContents", "ListDumps", "GetDump", "GetIDoc"] {
        assert_eq!(facts(tool), json!([["mcp:read", "sap:data"], null, false, false]), "{tool}");
    }
    assert_eq!(facts("RFC"), json!([["mcp:read", "sap:data"], "propose_rfc", true, true]));
    assert_eq!(facts("EditSource"), json!([["mcp:write"], "propose_edit_source", true, false]));
    assert_eq!(facts("DeleteObject"), json!([["mcp:write"], "propose_delete_object", true, true]));
    assert!(contracts.json["truncated"].is_null());
    assert!(["127.0.0.1", "ANNA", "s3cret"].iter().all(|text| !contracts.raw.to_string().contains(text)));
}

#[test]
fn each_scope_opens_its_tools_templates_and_prompts() {
    let sap = Sap::start();
    let served = Served::start(&sap.vsp(), &[]);
    for (scopes, opened) in [
        ("mcp:read", [true, false, false]),
        ("mcp:read,sap:data", [true, true, false]),
        ("mcp:propose", [false, false, true]),
    ] {
        let key = served.key(&scopes.replace([':', ','], "-"), scopes);
        let greeting =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}});
        let instructions = served.request(&key, "initialize", greeting)["result"]["instructions"].to_string();
        let listed = |list, names: [&str; 3]| names.map(|name| has(&served.names(&key, list), name));
        let tools = ["GetSource", "RunQuery", "propose_edit_source"];
        assert_eq!(
            (listed("tools", tools), tools.map(|tool| instructions.contains(tool))),
            (opened, opened),
            "{scopes}"
        );
        assert_eq!(listed("resources/templates", ["source", "table_rows", "proposal"]), opened, "{scopes}");
        let prompts = listed("prompts", ["explain_message", "", "change_with_confirmation"]);
        assert_eq!(prompts, [opened[0], false, opened[2]], "{scopes}");
        let rows = served.request(&key, "resources/read", json!({"uri": "vsp://rows/T000"}));
        assert_eq!(rows["result"].is_object(), opened[1], "{rows}");
    }
}

#[test]
fn a_tool_is_listed_exactly_when_it_can_be_called() {
    let sap = Server::start(|_| Response::dropped());
    let vsp = sap.vsp().configure("[http]\nkey_requests_per_minute = 100000");
    let served = Served::start(&vsp, &["--mode", "expert", "--allow-direct-writes"]);
    let all = vsp.run(&["tools", "--json"]).ok().json();
    for (index, scopes) in
        ["mcp:read", "mcp:read,sap:data", "mcp:write", "mcp:write,sap:data", "mcp:propose"].iter().enumerate()
    {
        let key = served.key(&index.to_string(), scopes);
        let listed = served.names(&key, "tools");
        for name in all["items"].as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap()) {
            // An admitted call gets as far as its arguments.
            let code = served.call(&key, name, json!({"no_such_parameter": 1})).json["code"].take();
            assert_eq!(code, if has(&listed, name) { "INVALID_INPUT" } else { "REFUSED" }, "{name} with {scopes}");
        }
        for local in ["ImportFromFile", "ExportToFile", "DeployFromFile", "SaveToFile", "LockObject", "UnlockObject"] {
            assert!(!has(&listed, local), "{local}");
        }
    }
}

#[test]
fn the_sap_tool_is_no_way_around_a_scope_or_to_the_servers_files() {
    let sap = Sap::start();
    let served = Served::start(&sap.vsp(), &["--mode", "hyperfocused", "--allow-direct-writes"]);
    let (reader, all) = (served.key("anna", "mcp:read"), served.key("bert", "mcp:read,sap:data,mcp:write,mcp:propose"));
    served.call(&reader, "SAP", json!({"action": "read", "target": "PROG ZDEMO_HELLO"})).ok();
    served
        .call(&reader, "SAP", json!({"action": "query", "params": {"sql_query": "SELECT * FROM t000"}}))
        .fails("REFUSED");
    served
        .call(&reader, "SAP", json!({"action": "edit", "target": "EDITSOURCE", "params": greet("Hi")}))
        .fails("REFUSED");
    let export = json!({"object_type": "PROG", "object_name": "ZDEMO_HELLO", "output_dir": served.vsp.path("")});
    served.call(&all, "SAP", json!({"action": "call", "target": "ExportToFile", "params": export})).fails("REFUSED");
    let import = json!({"tool": "ImportFromFile", "arguments": {"file_path": "za.prog.abap"}});
    served.call(&all, "propose_ai_tool_action", import).fails("REFUSED");
}

#[test]
fn reads_match_the_terminals_and_a_hidden_field_is_refused() {
    let sap = Sap::start();
    let served = Served::start(&sap.vsp(), &[]);
    let key = served.key("anna", "mcp:read,sap:data");
    for (tool, arguments) in [
        ("GetSource", hello()),
        ("GetPackage", json!({"package_name": "$ZDEMO"})),
        ("RunQuery", json!({"sql_query": "SELECT * FROM zdemo_customer"})),
    ] {
        assert_eq!(served.call(&key, tool, arguments.clone()).ok().json, served.vsp.call(tool, arguments).ok().json());
    }
    for field in ["user", "client", "url", "scopes"] {
        let mut arguments = hello();
        arguments[field] = "COLLEAGUE".into();
        served.call(&key, "GetSource", arguments).fails("INVALID_INPUT");
    }
}

#[test]
fn a_direct_write_needs_the_scope_the_flag_and_the_systems_guards() {
    let sap = Sap::start();
    for (scopes, options) in [
        ("mcp:write", &[][..]),
        ("mcp:read,mcp:propose", &["--allow-direct-writes"]),
        ("mcp:write", &["--allow-direct-writes", "--read-only"]),
        ("mcp:write", &["--allow-direct-writes", "--allowed-packages", "ZOTHER"]),
    ] {
        let served = Served::start(&sap.vsp(), options);
        served.call(&served.key("anna", scopes), "EditSource", greet("Hi")).fails("REFUSED");
    }
    assert!(source(&sap.vsp()).contains("|Hello,"));
    let served = Served::start(&sap.vsp(), &["--allow-direct-writes"]);
    served.call(&served.key("anna", "mcp:write"), "EditSource", greet("Hi")).ok();
    assert!(source(&sap.vsp()).contains("|Hi,"));
}

#[test]
fn the_tenant_header_names_a_system_and_a_bound_key_reaches_no_other() {
    let (dev, qas) = (Sap::start(), Sap::start());
    qas.vsp().call("EditSource", greet("Quality")).ok();
    let vsp = with_systems(&[("dev", &dev), ("qas", &qas)]);
    let served = Served::start(&vsp, &[]);
    let free = served.key("anna", "mcp:read");
    let bound = vsp.run(&["keys", "create", "bert", "--scopes", "mcp:read", "-s", "QAS"]).ok().stdout;
    let read = |key: &str, tenant: &str| {
        let reply =
            Served::post_call(key.trim(), "GetSource", hello()).with_header("x-tenant-slug", tenant).send(&served.url);
        (reply.status, reply.body.contains("|Quality,"))
    };
    assert_eq!([read(&free, ""), read(&free, "qas"), read(&free, "prod")], [(200, false), (200, true), (404, false)]);
    assert_eq!([read(&bound, ""), read(&bound, "qas"), read(&bound, "dev")], [(200, true), (200, true), (403, false)]);
    let mut elsewhere: Value = hello();
    elsewhere["system"] = "dev".into();
    served.call(bound.trim(), "GetSource", elsewhere).fails("INVALID_INPUT");

    vsp.configure("[mcp.systems]\ndev = false");
    assert_eq!([read(&free, ""), read(&free, "dev"), read(&free, "qas")], [(404, false), (404, false), (200, true)]);
    vsp.configure("[mcp]\nenabled = false\nsystems.qas = true");
    assert_eq!(read(&bound, "qas").0, 404);

    let only_dev = Served::start(&vsp.configure(""), &["-s", "dev"]);
    assert_eq!(ping().with_header("x-api-key", bound.trim()).send(&only_dev.url).status, 403);
    assert_eq!(
        ping().with_header("x-api-key", &free).with_header("x-tenant-slug", "qas").send(&only_dev.url).status,
        404
    );
}
