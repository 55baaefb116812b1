//! Asking SAP's tables about many things at once. An answer is whole or there is none, and then ADT is asked.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join};
use tokio::sync::{Mutex, Semaphore};

use crate::adt::capabilities::Feature;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::workbench::mirror::Mirror;
use crate::workbench::{Workbench, query};

const MAX_ROWS: usize = 10_000;

pub type Row = Vec<String>;

/// The sorted rows of a query, which may hold those of other keys too.
#[derive(Clone)]
pub struct SortedRows(Arc<Vec<Row>>);

impl SortedRows {
    pub fn rows(&self) -> &[Row] {
        &self.0
    }

    /// The rows whose first cell starts like this.
    pub fn starting<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a Row> {
        let first = self.0.partition_point(|row| row[0].as_str() < start);
        self.0[first..].iter().take_while(move |row| row[0].starts_with(start))
    }

    pub fn of<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Row> {
        self.starting(key).take_while(move |row| row[0] == key)
    }
}

pub struct TableQuery<K> {
    pub columns: &'static [&'static str],
    /// The table and the condition.
    pub from: fn(&[K]) -> String,
}

pub struct TableQueries {
    bench: Arc<Workbench>,
    pub mirror: Mirror,
    is_off: AtomicBool,
    /// The first query goes alone, so that a system that refuses them sees only one.
    is_untried: Mutex<bool>,
    /// They take at most half of the slots, so that reading goes on beside them.
    turns: Semaphore,
}

impl TableQueries {
    pub fn new(bench: Arc<Workbench>, mirror: Mirror) -> Self {
        let is_off = [Operation::FreeSql, Operation::Query].iter().any(|asking| bench.policy.allows(*asking).is_err());
        let is_off = is_off || bench.sap.capabilities().lacks(Feature::DirectoryQueries);
        let turns = Semaphore::new(bench.settings.preferences.connection.concurrency.div_ceil(2));
        Self { bench, mirror, is_off: is_off.into(), is_untried: Mutex::new(true), turns }
    }

    /// One answer for each key. A result that hits a cap on rows is asked for again in halves.
    pub fn ask<'a, K: Sync>(
        &'a self,
        query: &'a TableQuery<K>,
        keys: &'a [K],
    ) -> BoxFuture<'a, Vec<Option<SortedRows>>> {
        async move {
            if keys.is_empty() {
                return Vec::new();
            }
            let answer = self.attempt(query.columns, &(query.from)(keys)).await;
            if answer.is_some() || keys.len() == 1 || self.is_off.load(Ordering::Relaxed) {
                return vec![answer; keys.len()];
            }
            let (left, right) = keys.split_at(keys.len() / 2);
            let (left, right) = join(self.ask(query, left), self.ask(query, right)).await;
            [left, right].concat()
        }
        .boxed()
    }

    async fn attempt(&self, columns: &[&str], from: &str) -> Option<SortedRows> {
        let _turn = self.turns.acquire().await.ok()?;
        let mut first = Some(self.is_untried.lock().await).filter(|is_untried| **is_untried);
        if first.as_deref_mut().is_some_and(std::mem::take) && !self.mirror.is_usable().await {
            self.is_off.store(true, Ordering::Relaxed);
        }
        if self.is_off.load(Ordering::Relaxed) {
            return None;
        }
        match self.select(columns, from).await {
            Ok(answer) => answer,
            Err(error) => {
                tracing::debug!("going on without data preview: {error}");
                self.is_off.store(true, Ordering::Relaxed);
                if is_lasting(&error) {
                    self.bench.sap.capabilities().note_lack(Feature::DirectoryQueries);
                }
                None
            }
        }
    }

    /// `None` when rows are missing.
    async fn select(&self, columns: &[&str], from: &str) -> Result<Option<SortedRows>> {
        let statement = format!("SELECT {} FROM {from}", columns.join(", "));
        let query::Selection { mut table, has_more, .. } = query::select(&self.bench, &statement, MAX_ROWS).await?;
        if !table.columns.iter().map(|column| column.name.to_lowercase()).eq(columns.iter().copied()) {
            return Err(Error::sap("other columns came back than were asked for"));
        }
        if has_more {
            return Ok(None);
        }
        // The system may have a lower cap of its own, and some leave out the total that would show it.
        let total = match table.total_rows.filter(|total| *total >= table.rows.len()) {
            Some(total) => Some(total),
            None => self.count(from).await?,
        };
        table.rows.iter_mut().flatten().for_each(|cell| cell.truncate(cell.trim_end().len()));
        table.rows.sort_unstable();
        Ok((total == Some(table.rows.len())).then(|| SortedRows(Arc::new(table.rows))))
    }

    async fn count(&self, from: &str) -> Result<Option<usize>> {
        let table = query::select(&self.bench, &format!("SELECT COUNT(*) AS n FROM {from}"), 1).await?.table;
        Ok(table.rows.concat().first().and_then(|count| count.trim().parse().ok()))
    }
}

/// A refusal, as against a bad moment.
fn is_lasting(error: &Error) -> bool {
    match error.code {
        Code::NotAuthorized | Code::NotSupported => true,
        Code::SapError => error.status().is_none_or(|status| status < 500),
        _ => false,
    }
}

/// An SQL list of checked names, which hold no quote.
pub fn list(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    format!("( {} )", names.into_iter().map(|name| format!("'{name}'")).collect::<Vec<_>>().join(", "))
}
