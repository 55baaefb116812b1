//! Readers for one kind each. They only fill GetSource's input.

use schemars::JsonSchema;
use serde::Deserialize;

use super::source::{Content, Input, get_source};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::sql;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Arguments, Call, Effect, Tool};
use crate::workbench::query;

const READ: Effect = Effect::of(Operation::Read);

macro_rules! reader {
    ($tool:literal, $description:literal, $kind:ident, $parameter:ident) => {{
        #[derive(Deserialize, JsonSchema)]
        struct Named {
            $parameter: String,
        }
        Tool::new($tool, $description, READ, |call, input: Named| {
            get_source(call, named(Kind::$kind, input.$parameter))
        })
        .paged()
    }};
}

pub fn tools() -> Vec<Tool> {
    vec![
        reader!("GetTable", "Read a table's or structure's definition.", Table, table_name).focused().route(
            "read",
            "TABL",
            &["table_name"],
        ),
        reader!("GetProgram", "Read a program's source.", Program, program_name),
        reader!("GetClass", "Read a class's main source.", Class, class_name),
        reader!("GetInterface", "Read an interface's source.", Interface, interface_name),
        reader!("GetInclude", "Read an include's source.", Include, include_name),
        reader!("GetStructure", "Read a structure's definition.", Structure, structure_name),
        reader!("GetTypeInfo", "Read a data element: its type, length and labels.", DataElement, type_name).route(
            "read",
            "TYPE_INFO",
            &["type_name"],
        ),
        Tool::new("GetFunction", "Read a function module's source.", READ, get_function).paged(),
        Tool::new("GetClassInclude", "Read one include of a class.", READ, get_class_include).paged().route(
            "read",
            "CLAS_INCLUDE",
            &["class_name"],
        ),
        Tool::new("GetTransaction", "Look up a transaction code: its text and program.", READ, get_transaction).route(
            "read",
            "TRAN",
            &["transaction_name"],
        ),
    ]
}

fn named(kind: Kind, name: String) -> Input {
    Input { object_type: kind.to_string(), name, ..Input::default() }
}

#[derive(Deserialize, JsonSchema)]
struct Function {
    function_name: String,
    /// Looked up if left out
    function_group: Option<ObjectName>,
}

async fn get_function(call: Call, input: Function) -> Result<Content> {
    get_source(call, Input { parent: input.function_group, ..named(Kind::FunctionModule, input.function_name) }).await
}

#[derive(Deserialize, JsonSchema)]
struct ClassInclude {
    class_name: String,
    /// main, definitions, implementations, macros or testclasses
    include_type: String,
}

async fn get_class_include(call: Call, input: ClassInclude) -> Result<Content> {
    get_source(call, Input { include: Some(input.include_type), ..named(Kind::Class, input.class_name) }).await
}

#[derive(Deserialize, JsonSchema)]
struct Transaction {
    transaction_name: String,
}

/// ADT's own resource for transactions names no program, so this reads TSTC and TSTCT.
async fn get_transaction(call: Call, input: Transaction) -> Result<Content> {
    let name = input.transaction_name.trim().to_uppercase();
    let statement = format!(
        "SELECT c~pgmna, t~sprsl, t~ttext FROM tstc AS c LEFT OUTER JOIN tstct AS t ON t~tcode = c~tcode WHERE c~tcode = {}",
        sql::literal(&name)?
    );
    let rows = query::select(&call.bench, &statement, 100).await?.table.rows;
    let cell = |row: &Vec<String>, index: usize| row.get(index).cloned().unwrap_or_default();
    let row = rows.iter().find(|row| cell(row, 1) == "E").or(rows.first());
    let row = row.ok_or_else(|| Error::not_found(format!("there is no transaction {name}")).hint("Check the code."))?;
    let fields = [("Name", name.clone()), ("Description", cell(row, 2)), ("Program", cell(row, 0))];
    Ok(Content::Properties(
        fields.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect::<Arguments>(),
    ))
}
