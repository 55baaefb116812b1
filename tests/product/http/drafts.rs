//! An approval activates the drafts that an object already has, so the approver is shown them.

use serde_json::json;

use crate::support::{Sap, Served};

const ORDER: &str = "/sap/bc/adt/oo/classes/zcl_demo_order";

#[test]
fn a_proposal_shows_the_drafts_that_its_approval_activates() {
    let sap = Sap::start();
    let served = Served::start(&sap.vsp(), &[]);
    let key = served.key("agent", "mcp:propose");
    let shown = |tool, arguments| {
        let proposed = served.call(&key, "propose_ai_tool_action", json!({"tool": tool, "arguments": arguments})).ok();
        served.vsp.run(&["proposals", "show", proposed.json["proposalId"].as_str().unwrap()]).ok().stdout
    };
    let write = json!({"object_type": "CLAS", "name": "ZCL_DEMO_ORDER", "include": "testclasses", "source": "* new"});
    assert!(!shown("WriteSource", write.clone()).contains("as a draft"));

    let draft = json!({"class_name": "ZCL_DEMO_ORDER", "include_type": "macros", "source": "* unseen"});
    served.vsp.run(&["call", "UpdateClassInclude", &draft.to_string()]).ok();
    let activation = shown("Activate", json!({"object_url": ORDER}));
    assert!(activation.contains("as a draft") && activation.contains("\n+* unseen\n"), "{activation}");
    let edit = shown("WriteSource", write);
    let (drafts, own) = edit.split_once("The proposed change").unwrap();
    assert!(drafts.contains("\n+* unseen\n") && own.contains("\n+* new\n"), "{edit}");

    let only_saved = json!({"class_name": "ZCL_DEMO_ORDER", "include_type": "testclasses", "source": "* new"});
    assert!(!shown("UpdateClassInclude", only_saved).contains("unseen"));
}
