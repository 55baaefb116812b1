//! Reading all sources of one object from SAP.

use futures_util::future::join_all;

use super::Gap;
use crate::abap::kind::Kind;
use crate::abap::object::{ClassInclude, Object, Part};
use crate::adt::source::{self, Source, Version};
use crate::adt::{function_group, metadata};
use crate::error::Code;
use crate::workbench::{Workbench, locate};

pub type Read = Result<(Part, Source), Gap>;

pub struct Reader<'a> {
    pub bench: &'a Workbench,
    pub version: Version,
    /// Sources that SAP need not send again while their ETags hold.
    pub known: &'a [(Part, Source)],
    /// The class is known to have no test include, which saves asking for it.
    pub lacks_tests: bool,
}

impl<'a> Reader<'a> {
    pub fn new(bench: &'a Workbench, version: Version) -> Self {
        Self { bench, version, known: &[], lacks_tests: false }
    }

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
            // Release 7.50 shows a table only as a structure.
            Kind::Table => {
                let read = locate::source(self.bench, &object.main(), self.version).await;
                vec![read.map(|(_, source)| (object.main(), source)).map_err(|error| Gap::new(object, error))]
            }
            _ => self.parts([object.main()]).await,
        }
    }

    /// As a user names it: a class or group stands for all its sources, and a program may be an include.
    pub async fn named(&self, part: Part) -> Vec<Read> {
        if part.include.is_none() && matches!(part.object.kind, Kind::Class | Kind::FunctionGroup) {
            return self.object(&part.object).await;
        }
        vec![locate::source(self.bench, &part, self.version).await.map_err(|error| Gap::new(part, error))]
    }

    async fn class(&self, class: &Object) -> Vec<Read> {
        use ClassInclude::{Definitions, Implementations, Macros, TestClasses};
        let includes =
            [Definitions, Implementations, Macros].into_iter().chain((!self.lacks_tests).then_some(TestClasses));
        let mut reads = self.parts(std::iter::once(None).chain(includes.map(Some)).map(|part| class.part(part))).await;
        let is_missing = |read: &Read| read.as_ref().is_err_and(|gap| gap.error.code == Code::NotFound);
        reads.pop_if(|tests| !self.lacks_tests && is_missing(tests));
        if reads.iter().all(Result::is_err) {
            reads.truncate(1);
        }
        if !reads.iter().skip(1).any(is_missing) {
            return reads;
        }
        // A class from an old release has other includes, which only its metadata names.
        match metadata::read(&self.bench.sap, class).await {
            Ok(found) if !found.includes.is_empty() => {
                let mut includes: Vec<_> = found.includes.into_iter().map(|(include, _)| include).collect();
                includes.sort();
                self.parts(includes.into_iter().map(|include| class.part(include))).await
            }
            _ => reads,
        }
    }

    async fn parts(&self, parts: impl IntoIterator<Item = Part>) -> Vec<Read> {
        let read = |part: Part| async move {
            let known = self.known.iter().find(|(known, _)| *known == part).map(|(_, source)| source);
            match source::reread(&self.bench.sap, &part, self.version, known).await {
                Ok(source) => Ok((part, source)),
                Err(error) => Err(Gap::new(part, error)),
            }
        };
        join_all(parts.into_iter().map(read)).await
    }
}
