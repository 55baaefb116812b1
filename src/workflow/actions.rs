//! The Go vsp's actions that reach SAP, made of tool calls.

use std::borrow::Cow;

use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::{Value, json};

use super::builtin::{Objects, Search, Test};
use super::runner::{RunEvent, StepOutput, WorkflowRunner};
use super::scope::VariableScope;
use super::value::{as_text, field_of, list_of};
use crate::abap::kind::Kind;
use crate::abap::name::matches_mask;
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::tools::Prepared;
use crate::workbench::places;

const DEFAULT_RESULTS: usize = 100;
const MAX_PACKAGES: usize = 1000;

#[derive(Serialize)]
struct SearchHit {
    r#type: String,
    name: String,
    package: String,
    url: String,
}

impl SearchHit {
    fn of(hit: &Value, package: &str) -> Self {
        let text = |field| field_of(hit, field).map(as_text).ok();
        Self {
            r#type: text("type").unwrap_or_default(),
            name: text("name").unwrap_or_default(),
            package: text("packageName").unwrap_or_else(|| package.into()),
            url: text("uri").unwrap_or_default(),
        }
    }
}

/// The items of a list that is given, or saved under the given name.
pub fn items(given: &Value, scope: &VariableScope) -> Result<Vec<Value>> {
    let value = given.as_str().map_or_else(|| Ok(Cow::Borrowed(given)), |name| scope.get(name))?;
    list_of(&value).cloned().ok_or_else(|| {
        Error::invalid("a list is needed").hint("Name the `saveAs` of a search, or a list inside a result: NAME.FIELD.")
    })
}

impl WorkflowRunner<'_> {
    /// The objects of a list of hits or spellings. Kinds that vsp does not know have nothing to check or test.
    async fn objects(&self, given: &Value, scope: &VariableScope) -> Result<Vec<Object>> {
        let mut objects = Vec::new();
        for item in items(given, scope)? {
            let object = match ["url", "uri", "objectUrl"].iter().find_map(|field| field_of(&item, field).ok()) {
                Some(url) => Object::from_url(&as_text(url)).ok(),
                None => {
                    let bench = self.toolbox.bench(self.caller.system.as_deref())?;
                    Some(self.caller.job.unless_cancelled(places::named(&bench, &as_text(&item))).await?.object)
                }
            };
            objects.extend(object.filter(|object| !objects.contains(object)));
        }
        Ok(objects)
    }

    async fn objects_with_source(&self, input: &Objects, scope: &VariableScope) -> Result<Vec<Object>> {
        Ok(self.objects(&input.objects, scope).await?.into_iter().filter(|object| object.kind.has_syntax()).collect())
    }

    async fn list(&self, tool: &str, arguments: Value) -> Result<Vec<Value>> {
        Ok(list_of(&self.call(tool, arguments).await?.value).cloned().unwrap_or_default())
    }

    /// Shows the diff of a step that a dry run leaves out. It may fail for want of an earlier such step.
    pub(super) async fn preview(&self, call: &Prepared) {
        if call.tool.schema()["properties"].get("dry_run").is_none() {
            return;
        }
        let mut arguments = call.arguments.clone();
        arguments.insert("dry_run".into(), true.into());
        match self.call(call.tool.name, arguments.into()).await {
            Ok(answer) => {
                (self.on_event)(RunEvent::Print(&as_text(&answer.value["diff"])));
                (self.on_event)(RunEvent::Note(&answer.summary));
            }
            Err(error) => (self.on_event)(RunEvent::Note(&format!("Run now, it would fail: {}", error.message))),
        }
    }

    async fn packages(&self, mask: &str) -> Result<Vec<String>> {
        if !mask.contains('*') {
            return Ok(vec![mask.trim().to_uppercase()]);
        }
        let hits = self.list("SearchObject", json!({"query": mask, "object_type": "DEVC", "maxResults": MAX_PACKAGES}));
        Ok(hits.await?.iter().map(|hit| SearchHit::of(hit, "").name).collect())
    }

    pub(super) async fn search(&self, input: Search) -> Result<StepOutput> {
        let query = input.query.unwrap_or_else(|| "*".into());
        let max = input.max_results.filter(|max| *max > 0).unwrap_or(DEFAULT_RESULTS);
        let adt_type =
            |word: &String| word.parse::<Kind>().map_or(word.to_uppercase(), |kind| kind.spec().adt_type.into());
        let types: Vec<_> = input.types.iter().map(adt_type).collect();
        let masks: Vec<_> = input.package.into_iter().chain(input.packages).collect();
        let mut found = Vec::new();
        if masks.is_empty() {
            for object_type in if types.is_empty() { vec![String::new()] } else { types.clone() } {
                let hits =
                    self.list("SearchObject", json!({"query": query, "object_type": object_type, "maxResults": max}));
                found.extend(hits.await?.iter().map(|hit| SearchHit::of(hit, "")));
            }
        }
        // Filtering a capped search by package would miss objects, so packages are listed instead.
        for mask in &masks {
            for package in self.packages(mask).await? {
                let listed = self.list("GetPackage", json!({"package_name": package})).await?;
                found.extend(listed.iter().map(|hit| SearchHit::of(hit, &package)).filter(|hit| {
                    matches_mask(&query, &hit.name)
                        && (types.is_empty() || types.iter().any(|t| hit.r#type.starts_with(t)))
                }));
            }
        }
        if found.len() > max {
            (self.on_event)(RunEvent::Note(&format!("Only {max} of {} hits are kept: raise maxResults.", found.len())));
            found.truncate(max);
        }
        Ok(StepOutput::list("object", json!(found), Vec::new()))
    }

    /// With `must_run`, finding no test at all is a no: nothing later looks at the result.
    pub(super) async fn test(&self, input: Test, scope: &VariableScope, must_run: bool) -> Result<StepOutput> {
        let mut targets = match &input.objects {
            Some(given) => self.objects(given, scope).await?,
            None => Vec::new(),
        };
        targets
            .retain(|object| matches!(object.kind, Kind::Class | Kind::Program | Kind::FunctionGroup | Kind::Package));
        targets.extend(input.class.map(|name| Object::new(Kind::Class, name)));
        if let Some(mask) = input.package {
            for package in self.packages(&mask).await? {
                targets.push(Object::new(Kind::Package, package.parse()?));
            }
        }
        let options = json!({"include_dangerous": input.dangerous, "include_long": input.long});
        let answer =
            self.for_each("RunUnitTests", targets, options, input.parallel, input.stop_on_first_failure).await?;
        let none_ran = list_of(&answer.value).into_iter().flatten().all(|result| result["outcome"] == "noTests");
        Ok(if none_ran {
            StepOutput { is_negative: must_run, summary: "no tests were found".into(), ..answer }
        } else {
            answer
        })
    }

    pub(super) async fn syntax_check(&self, input: Objects, scope: &VariableScope) -> Result<StepOutput> {
        self.for_each("SyntaxCheck", self.objects_with_source(&input, scope).await?, json!({}), 1, false).await
    }

    pub(super) async fn activate(&self, input: Objects, scope: &VariableScope) -> Result<StepOutput> {
        let urls: Vec<_> = self.objects_with_source(&input, scope).await?.iter().map(Object::uri).collect();
        if urls.is_empty() {
            return Ok(StepOutput::list("object", json!([]), Vec::new()));
        }
        self.call("Activate", json!({"object_urls": urls})).await
    }

    /// Calls a tool on each object. Each item is the tool's result with `object` and `success`.
    async fn for_each(
        &self,
        tool: &str,
        objects: Vec<Object>,
        options: Value,
        at_once: usize,
        stops_at_no: bool,
    ) -> Result<StepOutput> {
        let calls = stream::iter(objects).map(|object| {
            let mut arguments = options.clone();
            arguments["object_url"] = object.uri().into();
            async move { (self.call(tool, arguments).await, object) }
        });
        let mut answers = calls.buffered(at_once.max(1));
        let (mut results, mut failed) = (Vec::new(), Vec::new());
        while let Some((answer, object)) = answers.next().await {
            let StepOutput { mut value, is_negative, text, .. } = answer.map_err(|error| error.context(&object))?;
            // An object without tests is also answered with "no", but nothing in it has failed.
            let has_failed = is_negative && value["outcome"] != "noTests";
            value["object"] = json!(object.name);
            value["success"] = (!has_failed).into();
            results.push(value);
            if has_failed {
                (self.on_event)(RunEvent::Print(&format!("{object}: {text}")));
                failed.push(object.to_string());
            }
            if has_failed && stops_at_no {
                break;
            }
        }
        Ok(StepOutput::list("object", results.into(), failed))
    }
}
