//! Reading all sources of one object.

use std::sync::Arc;

use futures_util::future::join_all;

use super::Gap;
use crate::abap::kind::Kind;
use crate::abap::object::{ClassInclude, Object, Part};
use crate::adt::source::{self, Source, Version};
use crate::adt::{function_group, metadata};
use crate::error::Code;
use crate::workbench::{Workbench, locate};

pub type Read = Result<(Part, Source), Gap>;

pub struct Reader {
    pub bench: Arc<Workbench>,
    pub version: Version,
}

impl Reader {
    pub async fn object(&self, object: &Object) -> Vec<Read> {
        match object.kind {
            Kind::Class => self.class(object).await,
            Kind::FunctionGroup => match function_group::members(&self.bench.sap, &object.name).await {
                Ok(mut members) => {
                    members.sort();
                    self.parts(std::iter::once(object).chain(&members).map(Object::main)).await
                }
                Err(error) => vec![Err(Gap::new(object, error))],
            },
            _ => self.parts([object.main()]).await,
        }
    }

    /// As a user names it: a class or group stands for all its sources, and a program may be an include.
    pub async fn named(&self, part: Part) -> Vec<Read> {
        if part.include.is_none() && matches!(part.object.kind, Kind::Class | Kind::FunctionGroup) {
            return self.object(&part.object).await;
        }
        vec![locate::source(&self.bench, &part, self.version).await.map_err(|error| Gap::new(part, error))]
    }

    async fn class(&self, class: &Object) -> Vec<Read> {
        let includes = ClassInclude::ALL.into_iter().filter(|include| *include != ClassInclude::LocalTypes);
        let mut reads = self.parts(std::iter::once(None).chain(includes.map(Some)).map(|part| class.part(part))).await;
        reads.pop_if(|tests| tests.as_ref().is_err_and(|gap| gap.error.code == Code::NotFound));
        if reads.iter().skip(1).all(Result::is_ok) {
            return reads;
        }
        // A class from an old release has other includes, which only its metadata names.
        match metadata::read(&self.bench.sap, class).await {
            Ok(found) => self.parts(found.includes.iter().map(|(include, _)| class.part(*include))).await,
            Err(error) => vec![Err(Gap::new(class, error))],
        }
    }

    async fn parts(&self, parts: impl IntoIterator<Item = Part>) -> Vec<Read> {
        let read = |part: Part| async move {
            match source::read(&self.bench.sap, &part, self.version).await {
                Ok(source) => Ok((part, source)),
                Err(error) => Err(Gap::new(part, error)),
            }
        };
        join_all(parts.into_iter().map(read)).await
    }
}
