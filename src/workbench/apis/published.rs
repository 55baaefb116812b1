//! The lists that SAP publishes in the repository SAP/abap-atc-cr-cv-s4hc.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use super::api::{Api, State};
use crate::error::{Error, Result};
use crate::text::excerpt;

const MAX_FILE_BYTES: u64 = 64 << 20;
const WHERE_FROM: &str = "Download the raw file of an objectReleaseInfo or objectClassifications list from the folder \
    src of github.com/SAP/abap-atc-cr-cv-s4hc.";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct List {
    object_release_info: Option<Vec<Row>>,
    object_classifications: Option<Vec<Row>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    object_type: String,
    object_key: String,
    state: String,
    successors: Option<Vec<Successor>>,
    successor_concept_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Successor {
    object_type: String,
    object_key: String,
}

/// Rows by their `objectKey`, in the order of the files.
#[derive(Default)]
pub struct Published {
    releases: HashMap<String, Vec<Row>>,
    classifications: HashMap<String, Vec<Row>>,
}

impl Published {
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| Error::file("read", path, cause))? as u64 > MAX_FILE_BYTES {
            let message = format!("{} is larger than {} MiB", path.display(), MAX_FILE_BYTES >> 20);
            return Err(Error::limit(message).hint(WHERE_FROM));
        }
        // A BOM selects UTF-16, as PowerShell writes it.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        self.add(&text).map_err(|flaw| Error::invalid(format!("{} {flaw}", path.display())).hint(WHERE_FROM))
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        if text.trim_start().starts_with('<') {
            return Err("is a web page, not JSON".into());
        }
        let list: List = serde_json::from_str(text)
            .map_err(|flaw| format!("is not one of SAP's lists: {}", excerpt(&flaw.to_string(), 160)))?;
        if list.object_release_info.is_none() && list.object_classifications.is_none() {
            return Err("has neither objectReleaseInfo nor objectClassifications".into());
        }
        for (rows, known) in
            [(list.object_release_info, &mut self.releases), (list.object_classifications, &mut self.classifications)]
        {
            rows.into_iter()
                .flatten()
                .for_each(|row| known.entry(row.object_key.to_uppercase()).or_default().push(row));
        }
        Ok(())
    }

    pub fn has_release_states(&self) -> bool {
        !self.releases.is_empty()
    }

    /// The first file that lists the object counts.
    pub fn judge(&self, api: &mut Api) {
        let rows = |name: &str, types: &[&str]| {
            [&self.releases, &self.classifications]
                .map(|rows| rows.get(name)?.iter().find(|row| types.contains(&row.object_type.as_str())))
        };
        let mut found = rows(&api.name, api.role.object_types());
        if let ([None, None], Some(group)) = (found, api.type_group()) {
            found = rows(group, &["TYPE"]);
        }
        let [release, classification] = found;
        api.state = release.map_or(State::NotListed, |row| State::named(&row.state).unwrap_or(State::Unknown));
        api.reason = release.filter(|_| api.state == State::Unknown).map(|row| format!("its state is {}", row.state));
        api.classification = classification.map(|row| row.state.clone());
        for row in found.into_iter().flatten() {
            (api.r#type, api.name) = (usual_type(&row.object_type).into(), row.object_key.to_uppercase());
            let objects = row.successors.iter().flatten();
            let objects = objects.map(|next| format!("{} {}", usual_type(&next.object_type), next.object_key));
            for successor in objects.chain(row.successor_concept_name.clone()) {
                api.successors
                    .extend((!successor.is_empty() && !api.successors.contains(&successor)).then_some(successor));
            }
        }
    }
}

fn usual_type(listed: &str) -> &str {
    if listed == "CDS_STOB" { "DDLS" } else { listed }
}
