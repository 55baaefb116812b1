//! Which system this is, and what is installed on it.

use serde::Serialize;

use crate::adt::identity::{self, Component};
use crate::adt::system;
use crate::error::{Code, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Items, NoInput, Output, Tool, TypedTool};

const READ: Effect = Effect::of(Operation::Read);

pub fn tools() -> [Tool; 2] {
    [
        info_tool().into(),
        Tool::new("GetInstalledComponents", "List the software components with their releases.", READ, components)
            .paged()
            .route("system", "COMPONENTS", &[]),
    ]
}

pub fn info_tool() -> TypedTool<NoInput, Info> {
    Tool::typed("GetSystemInfo", "The system's id, client, logon user, release, kernel and database.", READ, info)
        .route("system", "INFO", &[])
        .route("system", "CONNECTION", &[])
}

/// What the system does not tell is `null`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Info {
    pub system_id: Option<String>,
    pub client: String,
    pub user: Option<String>,
    pub language: String,
    pub sap_release: Option<String>,
    pub kernel_release: Option<String>,
    pub database_system: Option<String>,
    pub host_name: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

async fn info(call: Call, _: NoInput) -> Result<Info> {
    let (sap, configured) = (&call.bench.sap, &call.bench.system);
    let (identity, components, properties) =
        tokio::join!(identity::read(sap), identity::components(sap), system::properties(sap));
    let (identity, mut notes) = (identity?, Vec::new());
    let components = unless_withheld(components, "its release", &mut notes)?;
    let mut properties = unless_withheld(properties, "its kernel and database", &mut notes)?;
    Ok(Info {
        system_id: identity.as_ref().map(|identity| identity.system_id.clone()),
        client: identity.as_ref().map_or(&configured.client, |identity| &identity.client).clone(),
        user: identity.map(|identity| identity.user).or_else(|| configured.user.clone()),
        language: configured.language.clone(),
        sap_release: components.into_iter().find(|component| component.name == "SAP_BASIS").map(|basis| basis.release),
        kernel_release: properties.remove("KernelRelease"),
        database_system: properties.remove("DBSystem"),
        host_name: properties.remove("ApplicationServerName"),
        notes,
    })
}

/// Old releases lack these services, and cloud systems refuse them.
fn unless_withheld<T: Default>(answer: Result<T>, what: &str, notes: &mut Vec<String>) -> Result<T> {
    match answer {
        Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported | Code::NotAuthorized) => {
            notes.push(format!("The system does not tell {what}: {}", error.message));
            Ok(T::default())
        }
        answer => answer,
    }
}

impl Output for Info {
    fn notes(&self) -> &[String] {
        &self.notes
    }
}

async fn components(call: Call, _: NoInput) -> Result<Items<Component>> {
    Ok(Items::new(identity::components(&call.bench.sap).await?))
}
