//! The ABAP Test Cockpit: a worklist is made, filled by a run, and read.

use roxmltree::Node;
use serde::Serialize;

use super::connection::Connection;
use super::place::Place;
use super::request::{Request, media_type};
use super::unit::object_sets;
use crate::error::Result;
use crate::xml::{self, Element, Lookup};

/// What SAP says about a run, apart from its findings.
#[derive(Debug, Default)]
pub struct AtcRun {
    /// Why checks did not run, each reason once.
    pub failures: Vec<String>,
    /// Nothing in the selection can be checked.
    pub has_no_objects: bool,
    /// `None` when SAP gives no statistics.
    pub finding_count: Option<usize>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Worklist {
    pub id: String,
    pub object_set_is_complete: bool,
    pub objects: Vec<CheckedObject>,
    /// A run on it has ended.
    #[serde(skip)]
    pub has_last_run: bool,
    /// The sandbox names what has checked in place of SAP.
    #[serde(skip)]
    pub engine: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckedObject {
    pub r#type: String,
    pub name: String,
    pub package_name: String,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// 1 is the most severe.
    pub priority: u8,
    pub check_id: String,
    pub check_title: String,
    pub message_id: String,
    pub message_title: String,
    pub location: String,
    #[serde(flatten)]
    pub place: Place,
}

pub async fn default_variant(sap: &Connection) -> Result<Option<String>> {
    let accept = "application/xml, application/vnd.sap.atc.customizing-v1+xml";
    parse_variant(&sap.send(Request::get("atc/customizing").accept(accept)).await?.body)
}

fn parse_variant(text: &str) -> Result<Option<String>> {
    let document = xml::parse(text, &["customizing"])?;
    let property = document.root_element().all_named("property").find(|p| p.attr("name") == "systemCheckVariant");
    Ok(property.map(|property| property.attr("value").to_owned()).filter(|variant| !variant.is_empty()))
}

/// The names of the variants that fit a mask.
pub async fn variants(sap: &Connection, mask: &str) -> Result<Vec<String>> {
    let accept = format!("{}, application/xml;q=0.9", media_type("nameditems.v1"));
    let reply = sap.send(Request::get("atc/variants").query("name", mask).accept(accept)).await?;
    let document = xml::parse(&reply.body, &["namedItemList"])?;
    Ok(document.root_element().all_named("namedItem").map(|item| item.child_text("name").trim().to_owned()).collect())
}

/// Checks the objects and waits for the end. SAP keeps at most `max_findings`, which must not be 0.
pub async fn check(
    sap: &Connection,
    uris: &[String],
    variant: Option<&str>,
    max_findings: usize,
) -> Result<(AtcRun, Worklist)> {
    let reply = sap.send(Request::ask("atc/worklists").query_if("checkVariant", variant).accept("text/plain")).await?;
    let id = reply.body.trim();
    // A run on an id that SAP did not make checks nothing, and looks clean.
    if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(xml::unexpected("it does not name the new ATC worklist"));
    }
    let body = Element::new("atc:run")
        .attr("xmlns:atc", "http://www.sap.com/adt/atc")
        .attr("maximumVerdicts", max_findings)
        .child(object_sets("objectSets", uris));
    let request = Request::ask("atc/runs").query("worklistId", id).query("clientWait", true).slow();
    let run = parse_run(&sap.send(request.accept("application/xml").body("application/xml", body)).await?.body)?;
    let request = Request::get(format!("atc/worklists/{id}")).query("includeExemptedFindings", false).slow();
    Ok((run, parse_worklist(&sap.send(request.accept("application/atc.worklist.v1+xml")).await?.body)?))
}

fn parse_run(text: &str) -> Result<AtcRun> {
    let document = xml::parse(text, &["worklistRun"])?;
    let mut run = AtcRun::default();
    for info in document.root_element().all_named("info") {
        let description = info.child_text("description");
        match info.child_text("type") {
            "NO_OBJS" => run.has_no_objects = true,
            "TOOL_FAILURE" => run.failures.push(description.to_owned()),
            "FINDING_STATS" => {
                let counts = description.split(',').filter_map(|count| count.trim().parse().ok());
                run.finding_count = counts.reduce(usize::saturating_add);
            }
            _ => {}
        }
    }
    run.failures.sort();
    run.failures.dedup();
    Ok(run)
}

fn parse_worklist(text: &str) -> Result<Worklist> {
    let document = xml::parse(text, &["worklist"])?;
    let root = document.root_element();
    let object = |node: Node| CheckedObject {
        r#type: node.core("type").into(),
        name: node.core("name").into(),
        package_name: node.core("packageName").into(),
        findings: node.all_named("finding").map(finding).collect(),
    };
    Ok(Worklist {
        id: root.attr("id").into(),
        object_set_is_complete: root.attr("objectSetIsComplete") != "false",
        engine: root.attribute("engine").map(Into::into),
        has_last_run: root.all_named("objectSet").any(|set| set.attr("kind") == "LAST_RUN"),
        objects: root.children_named("objects").flat_map(|list| list.children_named("object")).map(object).collect(),
    })
}

fn finding(node: Node) -> Finding {
    Finding {
        // A priority that cannot be read must not let a finding through a gate.
        priority: node.attr("priority").trim().parse().unwrap_or(1).max(1),
        check_id: node.attr("checkId").into(),
        check_title: node.attr("checkTitle").into(),
        message_id: node.attr("messageId").into(),
        message_title: node.attr("messageTitle").into(),
        location: node.attr("location").into(),
        place: Place::parse(node.attr("location")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings::load;

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_customizing_names_the_default_variant() {
        let text = load("adt/services/atc-customizing-cloud.xml");
        assert_eq!(parse_variant(&text).unwrap().unwrap(), "ABAP_CLOUD_DEVELOPMENT_DEFAULT");
        let text = load("adt/services/atc-customizing-onprem.xml");
        assert_eq!(parse_variant(&text).unwrap().unwrap(), "STANDARD");
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_runs_say_what_was_not_checked() {
        let text = load("adt/services/atc-run-finding-stats.xml");
        let run = parse_run(&text).unwrap();
        assert!(run.finding_count == Some(1) && run.failures.is_empty() && !run.has_no_objects);
        assert!(parse_run(&load("adt/services/atc-run-no-objects.xml")).unwrap().has_no_objects);
        let run = parse_run(&load("adt/services/atc-run-tool-failure.xml")).unwrap();
        assert_eq!(run.failures, ["ATC check run aborted, due to missing prerequisites"]);
        assert_eq!(run.finding_count, Some(1));
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_worklists_give_findings_with_file_and_line() {
        for (name, id, place) in [
            ("adt/services/atc-worklist-one-finding.xml", "1713", "zcl_cleaner.clas.abap:30"),
            ("adt/services/atc-worklist-older-release.xml", "0028", "zcl_z001_dpc.clas.abap:1"),
        ] {
            let text = load(name);
            let worklist = parse_worklist(&text).unwrap();
            let [finding] = &worklist.objects[0].findings[..] else { panic!("{name}") };
            assert_eq!((finding.priority, &*finding.message_id, &*finding.place.label().unwrap()), (3, id, place));
        }
        let early = parse_worklist(&load("adt/services/atc-worklist-before-run-finished.xml")).unwrap();
        assert!(early.objects.is_empty() && early.object_set_is_complete);
    }
}
