//! Source that looks like one of SAP's failures.

use super::*;

over_each_transport![source_that_looks_like_a_logon_page_or_an_exception_is_source];

fn source_that_looks_like_a_logon_page_or_an_exception_is_source(sap: &Sap, vsp: &Vsp) {
    let (mut mcp, url) = (vsp.flags(&["--mode", "expert"]).mcp(), "/sap/bc/adt/programs/includes/zpage");
    let (first, include) = ("<html> = 'Please log on'.", json!({"object_type": "INCL", "name": "ZPAGE"}));
    mcp.call("WriteSource", writing("INCL", "ZPAGE", first)).ok();
    assert_eq!(mcp.call("GetSource", include.clone()).ok().text.trim_end(), first);
    for draft in [
        "<!DOCTYPE html><html><form>Password</form></html>",
        r#"<exception><type id="ExceptionResourceNotFound"/><message>gone</message></exception>"#,
    ] {
        mcp.call("UpdateSource", json!({"object_url": url, "source": draft})).ok();
        assert_eq!(mcp.call("GetSource", include.clone()).ok().text.trim_end(), draft);
        assert_eq!(latest(sap, url), draft);
    }
    mcp.finish().ok();
}
