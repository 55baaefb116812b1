//! "How does Z_DEMO_ORDER_TOTAL arrive at a discount?" The path leads through an interface.

use serde_json::json;

use super::agent::{Agent, Job, Outcome};
use crate::support::Sandbox;

/// It changes nothing. Each step checks that its result shows the next.
pub const JOB: Job = Job { name: "trace a call path", by_vsp, by_arc1, check: |_| Ok(()) };

const IN_MODULE: [&str; 2] = ["zcl_demo_order=>load(", "->total("];
const RULE: [&str; 2] = ["quantity >= pallet_quantity", "result = 12."];

fn by_vsp(agent: &mut Agent, _: &Sandbox) -> Outcome {
    let method = |class: &str, method: &str| json!({"object_type": "CLAS", "name": class, "method": method});
    agent.call("GetSource", json!({"object_type": "FUNC", "name": "Z_DEMO_ORDER_TOTAL"}), &IN_MODULE)?;
    agent.call("GetSource", method("ZCL_DEMO_ORDER", "total"), &["pricing->net_price("])?;
    agent.call(
        "FindDefinition",
        json!({"source_url": "ZCL_DEMO_ORDER", "symbol": "net_price"}),
        &["zif_demo_pricing"],
    )?;
    let implementer = ["zcl_demo_pricing", "METHOD zif_demo_pricing~net_price."];
    agent.call("FindReferences", json!({"object_url": "ZIF_DEMO_PRICING", "symbol": "net_price"}), &implementer)?;
    agent.call("GetSource", method("ZCL_DEMO_PRICING", "zif_demo_pricing~net_price"), &["discount_percent("])?;
    agent.call("GetSource", method("ZCL_DEMO_PRICING", "discount_percent"), &RULE).map(drop)
}

/// Its navigation needs a position and shows no lines, so a search of the class is the shorter way.
fn by_arc1(agent: &mut Agent, _: &Sandbox) -> Outcome {
    let class = |name: &str, key: &str, value: &str| json!({"type": "CLAS", "name": name, key: value});
    agent.call("SAPRead", json!({"type": "FUNC", "name": "Z_DEMO_ORDER_TOTAL"}), &IN_MODULE)?;
    agent.call("SAPRead", class("ZCL_DEMO_ORDER", "method", "total"), &["pricing->net_price("])?;
    agent.call(
        "SAPRead",
        class("ZCL_DEMO_ORDER", "grep", "pricing"),
        &["TO zif_demo_pricing", "NEW zcl_demo_pricing("],
    )?;
    agent.call("SAPRead", class("ZCL_DEMO_PRICING", "method", "zif_demo_pricing~net_price"), &["discount_percent("])?;
    agent.call("SAPRead", class("ZCL_DEMO_PRICING", "method", "discount_percent"), &RULE).map(drop)
}
