//! The catalogue of tools, and the one way to run them.

mod arguments;
mod dates;
mod dispatch;
pub mod navigate;
mod output;
pub mod quality;
pub mod read;
pub mod registry;
pub mod rfc;
pub mod roots;
mod schema;
mod subject;
pub mod system;
mod tool;
pub mod transports;
pub mod universal;
pub mod write;

pub use arguments::{fit_object, fit_to};
pub use dispatch::{Call, Caller, Frontend, Prepared, Toolbox};
pub use output::{Items, Outcome, Output, Page, Verdict, Window};
pub use schema::of as schema_of;
pub use subject::changed_objects;
pub use tool::{Arguments, Effect, NoInput, Tool, parse};
