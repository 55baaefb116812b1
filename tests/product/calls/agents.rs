use serde_json::json;

use crate::support::Sap;

#[test]
fn what_breaks_if_an_interface_changes_takes_one_listed_call_and_under_10_kb() {
    let sap = Sap::start();
    let mut mcp = sap.vsp().mcp();
    let listed = mcp.request("tools/list", json!({}))["result"]["tools"].take();
    let fits = |description: &str| description.contains("breaks") && description.contains("interface");
    let tool = listed.as_array().unwrap().iter().find(|tool| fits(tool["description"].as_str().unwrap())).unwrap();
    assert!(tool.to_string().len() <= 600, "{tool}");
    let parameter = tool["inputSchema"]["required"][0].as_str().unwrap();

    let result = mcp.call(tool["name"].as_str().unwrap(), json!({parameter: "ZIF_DEMO_PRICING"})).ok();
    assert!(result.raw.to_string().len() <= 10_000, "{}", result.raw);
    let [implementer, method] = &result.json["root"]["children"].as_array().unwrap()[..] else { panic!("{result:?}") };
    assert_eq!([&implementer["name"], &implementer["relation"]], ["CLAS ZCL_DEMO_PRICING", "implements"]);
    assert_eq!(method["name"], "ZIF_DEMO_PRICING=>NET_PRICE");
    let callers: Vec<_> = method["children"].as_array().unwrap().iter().map(|node| &node["name"]).collect();
    assert_eq!(callers, ["ZCL_DEMO_ORDER=>TOTAL", "ZCL_DEMO_PRICING=>LTC_PRICING=>BULK_ORDER_GETS_DISCOUNT"]);
    assert!(result.text.contains("\n  ZCL_DEMO_ORDER=>TOTAL zcl_demo_order.clas.abap:67\n"), "{}", result.text);
    assert_eq!(result.json["complete"], true);
}
