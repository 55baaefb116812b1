//! Publishing a service binding's OData service, and withdrawing it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::adt::metadata;
use crate::adt::publishing::{self, Binding};
use crate::error::{Code, Error, Result};
use crate::policy::{Operation, Permit, Publication};
use crate::tools::{Call, Effect, Output, Tool, compact};
use crate::workbench::transports::is_unanswered;

const OPERATION: Operation = Operation::Activate;

pub fn tools() -> [Tool; 2] {
    let (publishes, withdraws) =
        ("Publish a service binding's OData service on this system.", "Withdraw a published OData service.");
    [
        Tool::typed("PublishServiceBinding", publishes, Effect::of(OPERATION), |call, input| {
            set_published(call, input, true)
        })
        .guard(|call, input| async move { permit(&call, &input, true).await })
        .route("edit", "PUBLISH_SERVICE", &["service_name"])
        .into(),
        Tool::typed("UnpublishServiceBinding", withdraws, Effect::destructive(OPERATION), |call, input| {
            set_published(call, input, false)
        })
        .guard(|call, input| async move { permit(&call, &input, false).await })
        .route("edit", "UNPUBLISH_SERVICE", &["service_name"])
        .into(),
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
struct PublishResult {
    success: bool,
    published: bool,
    #[serde(flatten)]
    job: Option<publishing::PublishingJob>,
    message: String,
}

impl Output for PublishResult {
    fn compact(&self) -> String {
        compact::joined([self.message.clone(), compact::of(serde_json::json!(self.job))])
    }
}

fn object(input: &Input) -> Object {
    Object::new(Kind::ServiceBinding, input.service_name.clone())
}

/// The binding's metadata names its package, and also holds its state.
async fn permit(call: &Call, input: &Input, publish: bool) -> Result<(Permit<Publication>, Binding)> {
    let xml = metadata::read_xml(&call.bench.sap, &object(input)).await?;
    let publication = Publication { binding: input.service_name.clone(), publish };
    let permit = call.bench.policy.permit_publication(publication, metadata::parse(&xml)?.package.as_ref())?;
    Ok((permit, publishing::parse_binding(&xml)?))
}

async fn set_published(call: Call, input: Input, publish: bool) -> Result<PublishResult> {
    let (permit, mut binding) = call.job.unless_cancelled(permit(&call, &input, publish)).await?;
    let object = object(&input);
    let state = if publish { "published" } else { "not published" };
    match input.service_version {
        Some(version) => binding.version = format!("{:0>4}", version.trim()),
        None if binding.is_published == publish => {
            let message = format!("{object} is {state}; nothing was done.");
            return Ok(PublishResult { success: true, published: publish, job: None, message });
        }
        None => {}
    }
    let job =
        publishing::run(&call.bench.sap, &permit, &binding).await.map_err(|error: Error| {
            match is_unanswered(&error) {
                true => error
                    .with_code(Code::OutcomeUncertain)
                    .hint("SAP may still be at work. GetSource shows whether the binding is published."),
                false => error,
            }
        })?;
    Ok(PublishResult {
        success: true,
        published: publish,
        job: Some(job),
        message: format!("{object} is now {state}."),
    })
}
