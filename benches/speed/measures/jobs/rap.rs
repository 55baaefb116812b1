//! "Build a RAP application for trips": eight objects, from the domain to the service binding.

use serde_json::{Value, json};

use super::agent::{Agent, Job, Outcome, ensure};
use crate::support::{Home, Sandbox, run};

pub const JOB: Job = Job { name: "build a RAP application", by_vsp, by_arc1, check };

fn application() -> Value {
    serde_json::from_str(include_str!("rap.json")).unwrap()
}

fn by_vsp(agent: &mut Agent, _: &Sandbox) -> Outcome {
    let taken = agent.call("SearchObject", json!({"query": "Z*TRIP*"}), &[])?;
    ensure(!taken.contains("ZTRIP"), "the names are taken")?;
    agent.call("ApplyChanges", application(), &["active"]).map(drop)
}

fn by_arc1(agent: &mut Agent, _: &Sandbox) -> Outcome {
    agent.call("SAPSearch", json!({"query": "Z*TRIP*"}), &["No objects found"])?;
    let values = json!([{"low": "O", "description": "Open"}, {"low": "B", "description": "Booked"}]);
    let mut objects = vec![
        json!({"type": "DOMA", "name": "ZTRIP_STATUS", "dataType": "CHAR", "length": 1, "fixedValues": values}),
        json!({"type": "DTEL", "name": "ZTRIP_STATUS", "typeKind": "domain", "typeName": "ZTRIP_STATUS", "shortLabel": "Status"}),
    ];
    for change in application()["changes"].as_array().unwrap().iter().filter(|change| change["source"].is_string()) {
        objects.push(json!({"type": change["object_type"], "name": change["name"], "source": change["source"]}));
    }
    let batch = json!({"action": "batch_create", "package": "$TMP", "activateAtEnd": true, "objects": objects});
    agent.call("SAPWrite", batch, &[]).map_err(|why| match why.contains("(DOMA) ✗") {
        true => "the sandbox does not take its domain".into(),
        false => why,
    })?;
    // A binding needs an active service definition.
    let binding =
        json!({"type": "SRVB", "name": "ZTRIP_UI_O4", "serviceDefinition": "ZTRIP_UI", "bindingType": "ODataV4-UI"});
    agent.call("SAPWrite", json!({"action": "batch_create", "package": "$TMP", "objects": [binding]}), &[]).map(drop)
}

fn check(sandbox: &Sandbox) -> Outcome {
    let (_, drafts) = run(&mut sandbox.vsp(&Home::new(), &["call", "GetInactiveObjects", "{}"]));
    ensure(drafts.trim() == "[]", format!("objects are inactive: {drafts:?}"))?;
    let marks =
        ["Booked", "\"domain\"", "status : ztrip_status", "root view", "lock master", "FOR BEHAVIOR", "expose", "V4"];
    application()["changes"].as_array().unwrap().iter().zip(marks).try_for_each(|(change, mark)| {
        let object = ["object_type", "name"].map(|key| change[key].as_str().unwrap());
        ensure(sandbox.active_source(&object).contains(mark), format!("{object:?} lacks {mark}"))
    })
}
