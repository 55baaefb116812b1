//! Rewriting a call's arguments from any spelling of an object to the form that the tool's handler takes.

use serde_json::Value;

use super::call::Call;
use super::naming::{Form, ObjectParameter};
use super::output::Output;
use super::schema::Arguments;
use super::tool::Tool;
use crate::abap::spelling::Spelling;
use crate::error::{Code, Error, Result};
use crate::workbench::change::MAX_OBJECTS;
use crate::workbench::{Workbench, locate};

/// An entry of a list in which each is the input of another tool.
struct Entry {
    list: &'static str,
    index: usize,
    tool: &'static Tool,
    arguments: Arguments,
}

impl Entry {
    /// What is too long or does not fit is left for the handler to refuse.
    fn all(tool: &Tool, arguments: &Arguments) -> Vec<Self> {
        let Some((list, tool_of)) = tool.entries else { return Vec::new() };
        let entries = arguments.get(list).and_then(Value::as_array).filter(|entries| entries.len() <= MAX_OBJECTS);
        let fit = |(index, entry): (usize, &Value)| {
            let tool = tool_of(entry.as_object()?);
            Some(Self { list, index, tool, arguments: tool.fit(entry.clone()).ok()? })
        };
        entries.into_iter().flatten().enumerate().filter_map(fit).collect()
    }

    fn put_into(self, arguments: &mut Arguments) {
        arguments[self.list][self.index] = self.arguments.into();
    }
}

pub fn is_needed(tool: &Tool, arguments: &Arguments) -> bool {
    tool.naming().0.iter().any(|parameter| !parameter.unresolved(arguments).is_empty())
        || Entry::all(tool, arguments).iter().any(|entry| is_needed(entry.tool, &entry.arguments))
}

pub async fn objects(bench: &Workbench, tool: &Tool, mut arguments: Arguments) -> Result<Arguments> {
    for mut entry in Entry::all(tool, &arguments) {
        let resolved = own_objects(bench, entry.tool, &mut entry.arguments).await;
        resolved.map_err(|error| error.context(format!("{}[{}]", entry.list, entry.index)))?;
        entry.put_into(&mut arguments);
    }
    own_objects(bench, tool, &mut arguments).await?;
    Ok(arguments)
}

async fn own_objects(bench: &Workbench, tool: &Tool, arguments: &mut Arguments) -> Result<()> {
    for parameter in &tool.naming().0 {
        for (at, text) in parameter.unresolved(arguments) {
            let spelling = parameter.read(&text, arguments)?;
            store(bench, tool, parameter, at, spelling, arguments).await?;
        }
    }
    Ok(())
}

async fn store(
    bench: &Workbench,
    tool: &Tool,
    parameter: &ObjectParameter,
    at: usize,
    spelling: Spelling,
    arguments: &mut Arguments,
) -> Result<()> {
    if let Form::Url = parameter.form {
        parameter.write(tool.name, &spelling, arguments)?;
        let url = locate::document(bench, &spelling).await?.object_url().into();
        match &mut arguments[parameter.name] {
            Value::Array(urls) => urls[at] = url,
            one => *one = url,
        }
        return Ok(());
    }
    let (kind, group) = locate::kind_and_group(bench, &spelling).await?;
    parameter.write(tool.name, &Spelling { kind: Some(kind), group, ..spelling }, arguments)
}

pub fn names_method(tool: &Tool, arguments: &Arguments) -> bool {
    tool.naming().0.iter().filter_map(|parameter| parameter.method).any(|method| arguments.contains_key(method))
        || Entry::all(tool, arguments).iter().any(|entry| names_method(entry.tool, &entry.arguments))
}

/// Runs a change, and runs it again if a method that it names is in an include and not in the main source.
pub async fn change_method(call: Call, tool: &Tool, arguments: Arguments) -> Result<Box<dyn Output>> {
    let failure = match tool.start(Ok(call.clone()), arguments.clone())?.await {
        Err(failure) => failure,
        output => return output,
    };
    let moved = call.job.unless_cancelled(with_includes(&call.bench, tool, arguments, &failure));
    match moved.await {
        Ok(Some(arguments)) => tool.start(Ok(call), arguments)?.await,
        // What the change says of SAP's state counts for more.
        Err(error) if error.code != Code::Cancelled => Err(error),
        _ => Err(failure),
    }
}

/// `None` unless a method is in an include.
async fn with_includes(
    bench: &Workbench,
    tool: &Tool,
    mut arguments: Arguments,
    failure: &Error,
) -> Result<Option<Arguments>> {
    let mut has_moved = own_method(bench, tool, &mut arguments, failure).await?;
    for mut entry in Entry::all(tool, &arguments) {
        has_moved |= own_method(bench, entry.tool, &mut entry.arguments, failure).await?;
        entry.put_into(&mut arguments);
    }
    Ok(has_moved.then_some(arguments))
}

async fn own_method(bench: &Workbench, tool: &Tool, arguments: &mut Arguments, failure: &Error) -> Result<bool> {
    let Some(main) = tool.naming().0.first() else { return Ok(false) };
    let Some(Ok(spelling)) = main.texts(arguments).first().map(|text| main.read(text, arguments)) else {
        return Ok(false);
    };
    let Some(spelling) = locate::method_after_failure(bench, &spelling, failure).await? else { return Ok(false) };
    store(bench, tool, main, 0, spelling, arguments).await.map(|()| true)
}
