//! MoveObject: an object goes to another package.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WriteOptions;
use crate::abap::name::{ObjectName, PackageName};
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Page, Tool, TypedTool, Window};
use crate::workbench::change::{Report, Step};
use crate::workbench::locate;

const NAME: &str = "MoveObject";

pub fn tool() -> TypedTool<Input, Moved> {
    let description = "Move an object to another package, with all that belongs to it. UndoChange moves it back.";
    Tool::typed(NAME, description, Effect::of(Operation::Update), move_object).alias("package", "new_package").route(
        "edit",
        "MOVE",
        &["object_type", "object_name"],
    )
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Such as CLAS, PROG or FUGR
    pub object_type: String,
    pub object_name: ObjectName,
    pub new_package: PackageName,
    #[serde(flatten)]
    pub write_options: WriteOptions,
}

/// A report whose text is always the lean one.
#[derive(Serialize)]
pub struct Moved(pub Report);

impl Output for Moved {
    fn text(&self) -> String {
        self.0.compact()
    }

    fn notes(&self) -> &[String] {
        &self.0.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        self.0.page(window)
    }
}

async fn move_object(call: Call, input: Input) -> Result<Moved> {
    let object = locate::object(&call.bench, input.object_type.parse()?, input.object_name, None);
    let step = Step::moving(call.job.unless_cancelled(object).await?, input.new_package);
    super::run(&call, NAME, vec![step], input.write_options).await.map(Moved)
}
