//! What SAP holds of a package tree.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::documents::LOCAL_OBJECTS;
use super::skipped::Skipped;
use crate::abap::name::PackageName;
use crate::adt::source::Version;
use crate::error::Result;
use crate::workbench::Workbench;
use crate::workbench::job::Job;
use crate::workbench::tree::{Found, Package, Scope, Sources, Text};

#[derive(Default)]
pub struct SapSide {
    pub packages: Vec<Package>,
    /// By file name.
    pub texts: BTreeMap<String, Text>,
    pub gaps: Vec<String>,
    pub notes: Vec<String>,
}

impl SapSide {
    pub async fn read(
        &mut self,
        bench: &Arc<Workbench>,
        job: &Job,
        top: &PackageName,
        skipped: &mut Skipped,
    ) -> Result<()> {
        let mut sources = Sources::of(bench, Scope::whole(top), Version::Latest, job);
        while let Some(found) = sources.next().await? {
            match found {
                Found::Package(package) => {
                    package
                        .others
                        .iter()
                        .for_each(|other| skipped.in_sap(other.clone(), "vsp does not carry their kinds"));
                    self.packages.push(package);
                }
                Found::Text(Text { document, .. })
                    if document.object.is_generated() || document.object.name.as_str() == LOCAL_OBJECTS => {}
                Found::Text(text) => drop(self.texts.insert(text.document.file_name(), text)),
                Found::Screens(object) => {
                    skipped.in_sap(object.to_string(), "ADT does not show their screens or GUI status")
                }
                Found::Gap(gap) if gap.is_unserved() => skipped.in_sap(gap.subject, &gap.error.message),
                Found::Gap(gap) => self.gaps.push(gap.into_error().message),
            }
        }
        self.notes = sources.notes();
        Ok(())
    }

    /// Whether it holds nothing but packages.
    pub fn is_empty(&self) -> bool {
        self.gaps.is_empty() && self.texts.values().all(|text| text.document.object.kind.is_package())
    }
}
