//! "Rename the method total of ZCL_DEMO_ORDER to totals." A test, a function module and a report use it.

use serde_json::json;

use super::agent::{Agent, Job, Outcome};
use super::edits::{self, Edits};
use crate::support::Sandbox;

pub const JOB: Job = Job { name: "rename a method", by_vsp, by_arc1, check: |sandbox| edits::check(sandbox, &EDITS) };

const DECLARATION: &str = "METHODS total";
const CALL: &[(&str, &str)] = &[("->total(", "->totals(")];
const EDITS: [Edits; 4] = [
    Edits {
        kind: "CLAS",
        name: "ZCL_DEMO_ORDER",
        is_in_tests: false,
        passages: &[(DECLARATION, "METHODS totals"), ("METHOD total.", "METHOD totals.")],
    },
    Edits { kind: "CLAS", name: "ZCL_DEMO_ORDER", is_in_tests: true, passages: CALL },
    Edits { kind: "FUNC", name: "Z_DEMO_ORDER_TOTAL", is_in_tests: false, passages: CALL },
    Edits { kind: "PROG", name: "ZDEMO_ORDER_REPORT", is_in_tests: false, passages: CALL },
];
const USERS: [&str; 3] = ["testclasses", "z_demo_order_total", "zdemo_order_report"];

fn by_vsp(agent: &mut Agent, _: &Sandbox) -> Outcome {
    let lines = ["order->total( )", "load( order_id )->total( )", "load( order-order_id )->total( )"];
    agent.call(
        "FindReferences",
        json!({"object_url": "ZCL_DEMO_ORDER", "symbol": "total"}),
        &[USERS, lines].concat(),
    )?;
    // A where-used list leaves out the declaration.
    let search = json!({"object_urls": ["ZCL_DEMO_ORDER"], "pattern": r"\btotal\b", "case_insensitive": true});
    agent.call("GrepObjects", search, &[DECLARATION, "METHOD total."])?;
    edits::send_by_vsp(agent, &EDITS)
}

fn by_arc1(agent: &mut Agent, _: &Sandbox) -> Outcome {
    let mut read = vec![EDITS[0].read_by_arc1(agent)?];
    let (line, text) = (1..).zip(read[0].lines()).find(|(_, text)| text.contains(DECLARATION)).unwrap();
    let uri = format!("/sap/bc/adt/oo/classes/zcl_demo_order/source/main#start={line},{}", text.find("total").unwrap());
    agent.call("SAPNavigate", json!({"action": "references", "uri": uri}), &USERS)?;
    for source in &EDITS[1..] {
        read.push(source.read_by_arc1(agent)?);
    }
    edits::send_by_arc1(agent, &EDITS, &read)
}
