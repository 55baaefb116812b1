//! Asking SAP about the types that a folder's definitions name and do not hold.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;

use crate::abap::files::{Types, Wanted};
use crate::abap::object::Object;
use crate::adt::search;
use crate::adt::source::{self, Version};
use crate::error::{Code, Result};
use crate::workbench::Workbench;

#[derive(Default)]
pub struct TypeLookup {
    pub types: Types,
    asked: BTreeSet<Wanted>,
}

impl TypeLookup {
    /// Looks up what `work` asks the types, until it asks for nothing new.
    pub async fn complete_for(&mut self, bench: &Workbench, work: impl Fn(&Types)) -> Result<()> {
        self.types.take_wanted();
        loop {
            work(&self.types);
            let wanted: Vec<_> =
                self.types.take_wanted().into_iter().filter(|it| self.asked.insert(it.clone())).collect();
            if wanted.is_empty() {
                return Ok(());
            }
            let answers = try_join_all(wanted.iter().map(|wanted| ask(bench, wanted)).collect::<Vec<_>>()).await?;
            answers.into_iter().flatten().for_each(|(object, text)| self.types.learn(&object.main(), &text));
        }
    }
}

/// Each object with its text, where that is wanted. The mappings make do without a type that SAP does not show.
async fn ask(bench: &Workbench, wanted: &Wanted) -> Result<Vec<(Object, String)>> {
    let answer = match wanted {
        Wanted::Kind(name) => {
            search::namesakes(&bench.sap, name).await.map(|all| all.into_iter().map(|it| (it, String::new())).collect())
        }
        Wanted::Definition(object) => {
            source::read(&bench.sap, &object.main(), Version::Active).await.map(|it| vec![(object.clone(), it.text)])
        }
    };
    match answer {
        Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported | Code::NotAuthorized) => Ok(Vec::new()),
        answer => answer,
    }
}
