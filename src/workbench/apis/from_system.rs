//! Release states from the system itself: a search for each name, and then its contracts.

use futures_util::{StreamExt, stream};

use super::api::{Api, State};
use crate::abap::kind::Kind;
use crate::adt::search::{self, Reference};
use crate::adt::{api_release, fault};
use crate::error::{Code, Error, Result};
use crate::workbench::Workbench;
use crate::workbench::job::Job;

/// False if the system has no service for release states.
pub async fn ask_system(bench: &Workbench, job: &Job, apis: &mut [Api]) -> Result<bool> {
    let (bench, total) = (&bench.batched(), apis.len());
    let jobs: Vec<_> = apis.iter_mut().map(|api| judge_or_explain(bench, api)).collect();
    let (mut answers, mut done) = (stream::iter(jobs).buffered(bench.sap.reads_at_once()).boxed(), 0);
    while let Some(answer) = job.unless_cancelled(async { Ok(answers.next().await) }).await? {
        match answer {
            Err(error) if fault::is_missing_service(&error) => return Ok(false),
            other => other?,
        }
        done += 1;
        job.report(done, Some(total), "release states");
    }
    Ok(true)
}

async fn judge_or_explain(bench: &Workbench, api: &mut Api) -> Result<()> {
    match judge(bench, api).await {
        Err(error) if fault::is_missing_service(&error) || error.code == Code::LogonFailed => return Err(error),
        Err(error) => api.reason = Some(error.message),
        Ok(()) => {}
    }
    Ok(())
}

async fn judge(bench: &Workbench, api: &mut Api) -> Result<()> {
    let mut found = find(bench, &api.name, api.role.object_types()).await?;
    if let (None, Some(group)) = (&found, api.type_group()) {
        found = find(bench, group, &["TYPE"]).await?;
    }
    let object = found.ok_or_else(|| Error::not_found("this system's search finds no such object"))?;
    (api.r#type, api.name) = (listed_type(&object).replace("CDS_STOB", "DDLS"), object.name.to_uppercase());
    let release = api_release::read(&bench.sap, object.uri.split('#').next().unwrap_or_default()).await?;
    let Some(contract) = release.for_internal_use() else {
        api.state = State::NotReleased;
        return Ok(());
    };
    api.successors.clone_from(&contract.successors);
    api.state = match State::named(&contract.state) {
        Some(State::Released) if !release.is_released_for_cloud() => State::NotForCloud,
        Some(state) => state,
        None => return Err(Error::sap(format!("its state is {:?}", contract.state))),
    };
    Ok(())
}

async fn find(bench: &Workbench, name: &str, types: &[&str]) -> Result<Option<Reference>> {
    let hits = search::all_named(&bench.sap, &name.parse()?).await?;
    Ok(hits.into_iter().find(|hit| types.contains(&listed_type(hit).as_str())))
}

/// As SAP's published lists name it. A table's settings and a program's texts have the type of their owner too.
fn listed_type(hit: &Reference) -> String {
    match Kind::from_adt_type(&hit.adt_type) {
        Some(Kind::FunctionModule) => "FUNC".into(),
        Some(Kind::DataDefinition) => "CDS_STOB".into(),
        Some(Kind::GroupInclude) => "PROG".into(),
        Some(kind) if kind.spec().owner.is_some() => String::new(),
        _ => format!("{:.4}", hit.adt_type),
    }
}
