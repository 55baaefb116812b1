//! The file in which a folder notes its system, its package, and each document's hash when it was last in step.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::storage;
use crate::abap::name::PackageName;
use crate::config::system::System;
use crate::error::{Error, Result};

pub const FILE_NAME: &str = ".vsp-sync.json";
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    format: u64,
    system: String,
    client: String,
    pub package: PackageName,
    /// Otherwise it is a checkout that was only pushed.
    #[serde(rename = "pulled")]
    pub is_pulled: bool,
    pub files: BTreeMap<String, Base>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Base {
    pub file: String,
    /// Only where SAP lays the same source out differently.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sap: Option<String>,
    /// A pull wrote this text, so it is not the folder's own work.
    #[serde(rename = "fetched", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_fetched: bool,
}

impl Base {
    pub fn sap(&self) -> &str {
        self.sap.as_deref().unwrap_or(&self.file)
    }
}

impl Ledger {
    /// The folder's ledger, or a new one for `package`.
    pub fn open(folder: &Path, system: &System, package: Option<PackageName>) -> Result<Self> {
        let (path, known) = (folder.join(FILE_NAME), Self::of(folder)?);
        let fits =
            |known: &Self| known.is_for(system) && package.as_ref().is_none_or(|package| *package == known.package);
        match (known.map(|known| (fits(&known), known)), package) {
            (Some((true, known)), _) => Ok(known),
            (Some((_, known)), package) if known.is_pulled || package.is_none() => {
                Err(Error::refused(format!("{} belongs to {}", folder.display(), known.tie()))
                    .hint(format!("Use that system and package. To cut the tie, delete {}.", path.display())))
            }
            (_, Some(package)) => {
                let (system, client) = (system.origin.clone(), system.client.clone());
                Ok(Self { format: FORMAT, system, client, package, is_pulled: false, files: BTreeMap::new() })
            }
            (_, None) => Err(Error::invalid(format!("{} was not pulled, so its package is unknown", folder.display()))
                .hint("Name the package with --package, or use the folder that `vsp pull` wrote to.")),
        }
    }

    /// `None` for a folder that was neither pulled nor pushed.
    pub fn of(folder: &Path) -> Result<Option<Self>> {
        let remedy = "Restore it, or delete it and pull again: files that differ from SAP are then kept as conflicts.";
        Ok(storage::read_json::<Self>(&folder.join(FILE_NAME), FORMAT, remedy)?.map(|mut ledger| {
            // An older vsp did not escape `=` in file names, as abapGit does.
            ledger.files = ledger.files.into_iter().map(|(name, base)| (name.replace('=', "%3d"), base)).collect();
            ledger
        }))
    }

    pub fn is_for(&self, system: &System) -> bool {
        (&self.system, &self.client) == (&system.origin, &system.client)
    }

    /// What the folder is tied to.
    pub fn tie(&self) -> String {
        format!("{} in {}, client {}", self.package, self.system, self.client)
    }

    pub fn is_local(&self) -> bool {
        self.package.as_str().starts_with('$')
    }

    pub fn note(&mut self, name: &str, file: String, sap: String) -> &mut Base {
        let is_fetched = self.files.get(name).is_some_and(|known| known.is_fetched && known.file == file);
        let base = Base { sap: (sap != file).then_some(sap), file, is_fetched };
        self.files.entry(name.into()).insert_entry(base).into_mut()
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        storage::write_json(&folder.join(FILE_NAME), self)
    }
}
