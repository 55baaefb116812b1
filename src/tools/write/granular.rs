//! The Go vsp's tools that write one kind of object. They are WriteSource under other names.

use schemars::JsonSchema;
use serde::Deserialize;

use super::WriteOptions;
use super::source::{with_test_results, writing};
use crate::abap::document::DocumentKey;
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::Object;
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::{Call, Effect, Tool};
use crate::workbench::change::{Report, Verb};

pub fn tools() -> Vec<Tool> {
    let effect = Effect::of(Operation::Workflow);
    vec![
        Tool::new("WriteProgram", "Replace a program's source and activate it.", effect, write_program),
        Tool::new("WriteClass", "Replace a class's source and activate it.", effect, write_class),
        Tool::new("CreateAndActivateProgram", "Create a program and activate it.", effect, create_program).route(
            "create",
            "PROGRAM",
            &["program_name"],
        ),
        Tool::new("CreateClassWithTests", "Create a class with tests, activate it and run them.", effect, create_class)
            .route("create", "CLASS_WITH_TESTS", &["class_name"]),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Program {
    program_name: ObjectName,
    source: String,
    #[serde(flatten)]
    write_options: WriteOptions,
}

#[derive(Deserialize, JsonSchema)]
struct Class {
    class_name: ObjectName,
    source: String,
    #[serde(flatten)]
    write_options: WriteOptions,
}

#[derive(Deserialize, JsonSchema)]
struct NewProgram {
    description: Option<String>,
    package_name: PackageName,
    #[serde(flatten)]
    program: Program,
}

#[derive(Deserialize, JsonSchema)]
struct NewClass {
    class_name: ObjectName,
    description: Option<String>,
    package_name: PackageName,
    class_source: String,
    test_source: String,
    #[serde(flatten)]
    write_options: WriteOptions,
}

async fn write_program(call: Call, input: Program) -> Result<Report> {
    let step = writing(Verb::Update, Object::new(Kind::Program, input.program_name).main(), input.source)?;
    super::run(&call, "WriteProgram", vec![step], input.write_options).await
}

async fn write_class(call: Call, input: Class) -> Result<Report> {
    let step = writing(Verb::Update, Object::new(Kind::Class, input.class_name).main(), input.source)?;
    super::run(&call, "WriteClass", vec![step], input.write_options).await
}

async fn create_program(call: Call, NewProgram { description, package_name, program }: NewProgram) -> Result<Report> {
    let step = writing(Verb::Create, Object::new(Kind::Program, program.program_name).main(), program.source)?;
    super::run(
        &call,
        "CreateAndActivateProgram",
        vec![step.placed(Some(package_name), description)],
        program.write_options,
    )
    .await
}

async fn create_class(call: Call, input: NewClass) -> Result<Report> {
    let class = Object::new(Kind::Class, input.class_name);
    let step = writing(Verb::Create, class.main(), input.class_source)?
        .write(DocumentKey::TestClasses, input.test_source)
        .placed(Some(input.package_name), input.description);
    let report = super::run(&call, "CreateClassWithTests", vec![step], input.write_options).await?;
    Ok(with_test_results(&call, &class, report).await)
}
