//! Publishing a service binding's OData service, and withdrawing it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::adt::{metadata, publishing};
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Tool};
use crate::workbench::transports::is_unanswered;

const OPERATION: Operation = Operation::Activate;

pub fn tools() -> [Tool; 2] {
    let (publishes, withdraws) =
        ("Publish a service binding's OData service on this system.", "Withdraw a published OData service.");
    [
        Tool::new("PublishServiceBinding", publishes, Effect::of(OPERATION), |call, input| switch(call, input, true))
            .route("edit", "PUBLISH_SERVICE", &["service_name"]),
        Tool::new("UnpublishServiceBinding", withdraws, Effect::destructive(OPERATION), |call, input| {
            switch(call, input, false)
        })
        .route("edit", "UNPUBLISH_SERVICE", &["service_name"]),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Input {
    /// The name of the service binding
    service_name: ObjectName,
    /// Default: the binding's, usually 0001
    service_version: Option<String>,
}

#[derive(Serialize)]
struct Switched {
    success: bool,
    published: bool,
    #[serde(flatten)]
    job: Option<publishing::PublishingJob>,
    message: String,
}

impl Output for Switched {}

async fn switch(call: Call, input: Input, publish: bool) -> Result<Switched> {
    let (sap, policy) = (&call.bench.sap, &call.bench.policy);
    let object = Object::new(Kind::ServiceBinding, input.service_name);
    let xml = call.job.unless_cancelled(metadata::read_xml(sap, &object)).await?;
    let permit = match metadata::parse(&xml)?.package {
        Some(package) => policy.permit(OPERATION, &package)?,
        None => policy.permit_outside_packages(OPERATION)?,
    };
    let mut binding = publishing::parse_binding(&xml)?;
    let state = if publish { "published" } else { "not published" };
    match input.service_version {
        Some(version) => binding.version = format!("{:0>4}", version.trim()),
        None if binding.is_published == publish => {
            let message = format!("{object} is {state}; nothing was done.");
            return Ok(Switched { success: true, published: publish, job: None, message });
        }
        None => {}
    }
    let job =
        publishing::run(sap, &permit, &object.name, &binding, publish).await.map_err(
            |error: Error| match is_unanswered(&error) {
                true => error
                    .with_code(Code::OutcomeUncertain)
                    .hint("SAP may still be at work. GetSource shows whether the binding is published."),
                false => error,
            },
        )?;
    Ok(Switched { success: true, published: publish, job: Some(job), message: format!("{object} is now {state}.") })
}
