//! The active sources that one call tree needs, each read once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use futures_util::{StreamExt, stream};
use tokio::sync::OnceCell;

use super::procedure::{Part, Procedure};
use crate::abap::calls::{Code, Routine, RoutineKind};
use crate::abap::document::DocumentKey;
use crate::abap::kind::{Content, Kind};
use crate::abap::object::{Document, Object};
use crate::abap::symbol::Span;
use crate::adt::navigation::Cursor;
use crate::adt::place::Place;
use crate::adt::source::{self, Version};
use crate::adt::usages::{self, WhereUsed};
use crate::adt::{check, metadata};
use crate::error::{Error, Result};
use crate::sync::lock;
use crate::workbench::{Workbench, program_sources};

pub struct Parsed {
    pub document: Document,
    /// What it is compiled in.
    pub program: Object,
    pub text: String,
    pub code: Code,
}

impl Parsed {
    /// Without the text, which only find-definition needs.
    pub fn cursor(&self, span: Span) -> Cursor {
        let is_include = self.document.object.kind == Kind::Include && self.program != self.document.object;
        let main_program = is_include.then(|| self.program.clone());
        Cursor { document: self.document.clone(), source: String::new(), span, main_program }
    }

    pub fn is_test(&self, class: &str) -> bool {
        self.document.key == DocumentKey::TestClasses || self.code.class(class).is_some_and(|class| class.is_test)
    }

    /// The global class's method that a link of SAP's names.
    pub fn method_at(&self, place: &Place) -> Option<&Routine> {
        let (name, class) = (place.method.as_deref()?, self.code.class(self.program.name.as_str()));
        let is_named =
            |it: &&Routine| it.name == name || class.and_then(|class| class.alias_target(&it.name)) == Some(name);
        self.code.routines.iter().filter(|routine| routine.kind == RoutineKind::Method).find(is_named)
    }

    /// Counted from the start of the text.
    pub fn line_of(&self, place: &Place) -> Option<usize> {
        match place.line_in_method {
            Some(line) => Some(self.method_at(place)?.lines.start() + line as usize - 1),
            None => place.line.map(|line| line as usize),
        }
    }

    pub fn routine(&self, procedure: &Procedure) -> Option<&Routine> {
        let Part::Routine { kind, class, name } = &procedure.part else { return None };
        self.code.routines.iter().find(|it| (it.kind, &it.class, &it.name) == (*kind, class, name))
    }
}

/// Results by key. Callers that ask at the same time share one request.
pub struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceCell<Result<V>>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    /// The search is boxed, since it is large and thousands of callers wait at once.
    pub async fn get<F: Future<Output = Result<V>>>(&self, key: &K, find: impl FnOnce() -> F) -> Result<V> {
        let cell = lock(&self.0).entry(key.clone()).or_default().clone();
        cell.get_or_init(|| Box::pin(find())).await.clone()
    }
}

pub struct Sources {
    pub bench: Workbench,
    /// The most parts of one where-used list that are read.
    pub max_users: usize,
    documents: Memo<Document, Arc<Parsed>>,
    /// Those of `documents` that have arrived, by their program.
    read: Mutex<HashMap<Object, Vec<Arc<Parsed>>>>,
    programs: Memo<Object, Vec<Arc<Parsed>>>,
    lists: Memo<String, Arc<WhereUsed>>,
}

impl Sources {
    pub fn new(bench: &Workbench, max_users: usize) -> Self {
        let bench = bench.batched();
        Self {
            bench,
            max_users,
            documents: Memo::default(),
            read: Mutex::default(),
            programs: Memo::default(),
            lists: Memo::default(),
        }
    }

    /// Runs as many at once as the connection takes, and keeps their order.
    pub async fn all<T: Send>(&self, jobs: Vec<impl Future<Output = T> + Send>) -> Vec<T> {
        stream::iter(jobs).buffered(self.bench.sap.reads_at_once()).boxed().collect().await
    }

    /// For a list that several nodes need.
    pub async fn where_used(&self, uri: &String) -> Result<Arc<WhereUsed>> {
        self.lists.get(uri, || async { usages::find(&self.bench.sap, uri).await.map(Arc::new) }).await
    }

    pub async fn document(&self, document: &Document) -> Result<Arc<Parsed>> {
        let read = || async {
            if document.object.kind.spec().content != Content::Abap {
                return Err(Error::not_supported(format!("{document} holds no ABAP that vsp can follow")));
            }
            let text = source::read(&self.bench.sap, document, Version::Active).await?.text;
            let program = match check::main_program(&self.bench.sap, &document.object).await? {
                Some(uri) => Object::from_url(&uri)?,
                None => document.object.clone(),
            };
            let parsed = parse(document.clone(), program.container().unwrap_or(program), text);
            lock(&self.read).entry(parsed.program.clone()).or_default().push(parsed.clone());
            Ok(parsed)
        };
        self.documents.get(document, read).await
    }

    /// With all its includes and modules.
    pub async fn program(&self, program: &Object) -> Result<Vec<Arc<Parsed>>> {
        let read = || async {
            if program.kind.has_includes() {
                return self.class_sources(program).await;
            }
            let mut all = program_sources::read(&self.bench, &program.main(), Version::Active).await?;
            match all.gaps.pop() {
                Some(gap) => Err(Error::sap(gap).context(program)),
                None => Ok(all.texts.into_iter().map(|(it, text)| parse(it, program.clone(), text)).collect()),
            }
        };
        self.programs.get(program, read).await
    }

    async fn class_sources(&self, class: &Object) -> Result<Vec<Arc<Parsed>>> {
        let metadata = metadata::read(&self.bench.sap, class).await?;
        let includes = metadata.documents().map(|(key, _)| key).filter(|key| !key.is_main());
        let keys = [DocumentKey::Main].into_iter().chain(includes.filter(|key| *key < DocumentKey::Attributes));
        let documents: Vec<_> = keys.map(|key| class.document(key)).collect();
        self.all(documents.iter().map(|document| self.document(document)).collect()).await.into_iter().collect()
    }

    /// The source of a program that has what is wanted. Those that were read already are tried first.
    pub async fn find(&self, program: &Object, has: impl Fn(&Parsed) -> bool) -> Result<Option<Arc<Parsed>>> {
        let known = lock(&self.read).get(program).and_then(|all| all.iter().find(|source| has(source)).cloned());
        if known.is_some() {
            return Ok(known);
        }
        let main = self.document(&program.main()).await?;
        if has(&main) {
            return Ok(Some(main));
        }
        Ok(self.program(program).await?.into_iter().find(|source| has(source)))
    }

    /// The source that implements a routine. `None` for a method without a body.
    pub async fn implementation(&self, procedure: &Procedure) -> Result<Option<Arc<Parsed>>> {
        let (program, has) = (&procedure.program, |source: &Parsed| source.routine(procedure).is_some());
        if let Some(module) = function_module(procedure) {
            return self.document(&module.main()).await.map(Some);
        }
        if program.kind != Kind::Program && program.name.as_str() == procedure.class() {
            return Ok(Some(self.document(&program.main()).await?).filter(|main| has(main)));
        }
        self.find(program, has).await
    }
}

pub fn function_module(procedure: &Procedure) -> Option<Object> {
    let Part::Routine { kind: RoutineKind::Function, name, .. } = &procedure.part else {
        return None;
    };
    Some(Object::in_group(Kind::FunctionModule, procedure.program.name.clone(), name.parse().ok()?))
}

fn parse(document: Document, program: Object, mut text: String) -> Arc<Parsed> {
    text.shrink_to_fit();
    Arc::new(Parsed { document, program, code: Code::of(&text), text })
}
