//! The probes that only read. They work on objects that a search finds in the system.

use serde_json::{Value, json};

use super::{SelfTest, any_number, at_least_one, expect, list, probe, text};
use crate::abap::kind::{Content, KINDS, Kind};
use crate::error::Result;
use crate::text::count;

/// The customer's own objects come first: SAP's can have thousands of users and versions.
const MASKS: [&str; 3] = ["Z*", "Y*", "*"];

pub(super) struct Sample {
    pub kind: Kind,
    pub name: String,
    pub url: String,
    pub package: String,
}

pub(super) fn of_kind(samples: &[Sample], kind: Kind) -> Option<&Sample> {
    samples.iter().find(|sample| sample.kind == kind)
}

impl SelfTest<'_> {
    pub async fn read(&mut self) {
        let search = probe("search", "SearchObject", json!({"query": "*", "maxResults": 3}));
        let samples = match self.run(search, at_least_one("items", "object")).await {
            Some(_) => self.read_each_kind().await,
            None => Vec::new(),
        };
        let of_kind = |kind| of_kind(&samples, kind);
        match of_kind(Kind::Class) {
            Some(class) => self.analyse(class).await,
            None => self.skip("code analysis", "no class could be read"),
        }
        if let Some((program, class)) = of_kind(Kind::Program).zip(of_kind(Kind::Class)) {
            self.navigate(program, class).await;
        }
        if let Some(view) = of_kind(Kind::DataDefinition) {
            let tree = probe("CDS dependencies", "GetCDSDependencies", json!({"ddls_name": view.name}));
            self.run(tree, any_number("children", "data source")).await;
        }
        self.compare_batch(&samples).await;
        self.query().await;
        self.list_system_state().await;
        self.check_facts(&samples).await;
    }

    async fn read_each_kind(&mut self) -> Vec<Sample> {
        let mut samples = Vec::new();
        // A search by type finds no group include, and nothing that belongs to another object.
        for spec in KINDS.iter().filter(|spec| spec.kind != Kind::GroupInclude && spec.owner.is_none()) {
            let step = format!("read {}", spec.code);
            match self.find(spec.kind).await {
                Ok(Some(sample)) => {
                    let read = probe(step, "GetSource", json!({"object_type": spec.code, "name": sample.name}));
                    let passed = self.run(read, |result| describe(&sample, result)).await;
                    samples.extend(passed.map(|_| sample));
                }
                // There are many such kinds, and most systems have objects of few.
                Ok(None) if spec.content == Content::Json => {}
                Ok(None) => self.skip(step, "the search finds no such object"),
                Err(error) => self.note(step, "SearchObject", Err(error)),
            }
            if self.has_ended {
                break;
            }
        }
        samples
    }

    async fn find(&self, kind: Kind) -> Result<Option<Sample>> {
        for mask in MASKS {
            let found = self.call("SearchObject", json!({"query": mask, "object_type": kind})).await?;
            if let Some(hit) = list(&found, "items")?.first() {
                let [name, url, package] = ["Name", "URI", "PackageName"].map(|field| text(hit, field).to_owned());
                return Ok(Some(Sample { kind, name, url, package }));
            }
        }
        Ok(None)
    }

    async fn analyse(&mut self, class: &Sample) {
        let Sample { name, url, package, .. } = class;
        let listing = probe("list package", "GetPackage", json!({"package_name": package}));
        self.run(listing, at_least_one("objects", "object")).await;
        let wanted = json!({
            "packages": [package], "pattern": "ENDCLASS", "case_insensitive": true,
            "object_types": ["CLAS/OC"], "max_results": 1,
        });
        self.run(probe("grep", "GrepPackages", wanted), at_least_one("objects", "matching object")).await;
        let broken = json!({"object_url": url, "content": format!("CLASS {name} DEFINITION PUBLIC.\nIF.")});
        self.run(probe("syntax check", "SyntaxCheck", broken), |result| {
            let found = at_least_one("items", "finding")(result)?;
            Ok(format!("{found} in a broken text, which is not saved"))
        })
        .await;
        let references = probe("references", "FindReferences", json!({"object_url": url}));
        self.run(references, any_number("items", "reference")).await;
        let hierarchy = probe("type hierarchy", "GetTypeHierarchy", json!({"source_url": url, "symbol": name}));
        self.run(hierarchy, any_number("items", "type")).await;
        let versions = probe("versions", "GetRevisions", json!({"type": "CLAS", "name": name}));
        self.run(versions, any_number("items", "version")).await;
    }

    /// On a text of our own, so that the right answers are known. It stands in for the program's and is not saved.
    async fn navigate(&mut self, program: &Sample, class: &Sample) {
        let source = format!("REPORT {}.\nDATA probe TYPE REF TO {}.\nCLEAR pro", program.name, class.name);
        let cursor =
            json!({"source_url": program.url, "source": format!("{source}be."), "symbol": class.name, "line": 2});
        self.run(probe("definition", "FindDefinition", cursor), |result| {
            let is_right = text(result, "url").to_lowercase().starts_with(&class.url.to_lowercase());
            expect(is_right, &format!("it does not lead to {}", class.name)).map(|()| format!("found {}", class.name))
        })
        .await;
        let cursor = json!({"source_url": program.url, "source": source, "line": 3, "column": "CLEAR pro".len() + 1});
        self.run(probe("completion", "CodeCompletion", cursor), at_least_one("items", "proposal")).await;
        self.run(probe("formatter", "PrettyPrint", json!({"source": "DO.\nEXIT.\nENDDO."})), |result| {
            expect(text(result, "source").lines().count() == 3, "lines were lost").map(|()| "3 lines".into())
        })
        .await;
    }

    async fn query(&mut self) {
        let table = json!({"table_name": "T000", "fields": ["MANDT"], "max_rows": 3});
        self.run(probe("table rows", "GetTableContents", table), at_least_one("Rows", "row")).await;
        let sql = json!({"sql_query": "SELECT mandt FROM t000 ORDER BY mandt DESC LIMIT 1"});
        self.run(probe("SQL", "RunQuery", sql), at_least_one("Rows", "row")).await;
    }

    async fn list_system_state(&mut self) {
        for (step, tool, field, noun) in [
            ("components", "GetInstalledComponents", "items", "component"),
            ("transports", "ListTransports", "transports", "request"),
            ("inactive objects", "GetInactiveObjects", "items", "object"),
            ("dumps", "ListDumps", "items", "dump"),
        ] {
            self.run(probe(step, tool, json!({})), any_number(field, noun)).await;
        }
    }
}

fn describe(sample: &Sample, result: &Value) -> Result<String> {
    let Sample { kind, name, .. } = sample;
    if (kind.spec().content == Content::Xml && result["source"].is_null()) || *kind == Kind::FunctionGroup {
        return expect(result.to_string().contains(name), &format!("the answer does not name {name}"))
            .map(|()| name.clone());
    }
    let lines = text(result, "source").lines().count();
    // An include may well be empty.
    expect(lines > 0 || *kind == Kind::Include, &format!("{name} has no source"))?;
    Ok(format!("{name}, {}", count(lines, "line")))
}
