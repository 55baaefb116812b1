//! Requests from the tables E070, E07T and E071: the only source for all users.

use std::collections::HashMap;

use futures_util::future::try_join_all;

use super::entry::RequestEntry;
use super::organizer::{RequestFilter, sap_date};
use super::{RequestStatus, TransportRequest};
use crate::abap::sql::{self, literal};
use crate::adt::connection::Connection;
use crate::adt::preview;
use crate::error::Result;
use crate::xml;

pub const MAX_REQUESTS: usize = 2000;
const NUMBERS_PER_QUERY: usize = 100;
const MAX_ROWS_PER_QUERY: usize = 20_000;
const HEADER: &str = "trkorr, trfunction, trstatus, tarsystem, as4user, as4date, as4time, strkorr";

/// Reads the tables, and remembers whether a row limit cut anything.
pub struct RequestTables<'a> {
    pub sap: &'a Connection,
    pub is_cut: bool,
}

impl RequestTables<'_> {
    /// The newest requests first, with their texts. `language` is SAP's one-character key.
    pub async fn requests(
        &mut self,
        filter: &RequestFilter,
        language: &str,
        contents: bool,
    ) -> Result<Vec<TransportRequest>> {
        let statement = format!("SELECT {HEADER} FROM e070 WHERE {} ORDER BY trkorr DESCENDING", condition(filter)?);
        let (mut rows, is_cut): (Vec<[String; 8]>, _) = select(self.sap, statement, MAX_REQUESTS + 1).await?;
        self.is_cut |= is_cut;
        rows.truncate(MAX_REQUESTS);
        let mut numbers: Vec<_> = rows.iter().map(|[number, ..]| number.clone()).collect();
        let mut task_rows: Vec<[String; 8]> = Vec::new();
        let mut objects = HashMap::new();
        if contents {
            task_rows = self.rows_for(&format!("{HEADER} FROM e070 WHERE strkorr"), &numbers).await?;
            task_rows.sort();
            numbers.extend(task_rows.iter().map(|[number, ..]| number.clone()));
            objects = self.objects(&numbers).await?;
        }
        let mut texts = self.texts(&numbers, language).await?;

        let mut build = |[number, kind, status, target, owner, date, time, _]: [String; 8]| TransportRequest {
            description: texts.remove(&number).unwrap_or_default(),
            objects: objects.remove(&number).unwrap_or_default(),
            bucket: RequestStatus::of(&status),
            changed_at: date + &time,
            project: String::new(),
            tasks: Vec::new(),
            r#type: kind,
            number,
            owner,
            status,
            target,
        };
        let mut tasks: HashMap<_, Vec<_>> = HashMap::new();
        for row in task_rows {
            tasks.entry(row[7].clone()).or_default().push(build(row));
        }
        let with_tasks = |request: TransportRequest| TransportRequest {
            tasks: tasks.remove(&request.number).unwrap_or_default(),
            ..request
        };
        Ok(rows.into_iter().map(build).map(with_tasks).collect())
    }

    async fn texts(&mut self, numbers: &[String], language: &str) -> Result<HashMap<String, String>> {
        let mut rows: Vec<[String; 3]> =
            self.rows_for("trkorr, langu, as4text FROM e07t WHERE trkorr", numbers).await?;
        // The last text of a number wins.
        rows.sort_by_key(|[_, key, _]| key == language);
        Ok(rows.into_iter().map(|[number, _, text]| (number, text)).collect())
    }

    async fn objects(&mut self, numbers: &[String]) -> Result<HashMap<String, Vec<RequestEntry>>> {
        let columns = "trkorr, as4pos, pgmid, object, obj_name, lockflag FROM e071 WHERE trkorr";
        let mut rows: Vec<[String; 6]> = self.rows_for(columns, numbers).await?;
        rows.sort();
        let mut objects: HashMap<_, Vec<_>> = HashMap::new();
        for [number, _, pgmid, kind, name, lock] in rows {
            objects.entry(number).or_default().extend(RequestEntry::new(&pgmid, &kind, &name, &lock));
        }
        Ok(objects)
    }

    /// Runs `SELECT {start} IN ( numbers )`, in portions.
    async fn rows_for<const N: usize>(&mut self, start: &str, numbers: &[String]) -> Result<Vec<[String; N]>> {
        let sap = self.sap;
        let portions = try_join_all(numbers.chunks(NUMBERS_PER_QUERY).map(|numbers| async move {
            let list = numbers.iter().map(|number| literal(number)).collect::<Result<Vec<_>>>()?;
            select(sap, format!("SELECT {start} IN ( {} )", list.join(", ")), MAX_ROWS_PER_QUERY).await
        }))
        .await?;
        self.is_cut |= portions.iter().any(|(_, is_cut)| *is_cut);
        Ok(portions.into_iter().flat_map(|(rows, _)| rows).collect())
    }
}

/// The rows, and whether they reach a limit.
async fn select<const N: usize>(
    sap: &Connection,
    statement: String,
    max_rows: usize,
) -> Result<(Vec<[String; N]>, bool)> {
    let table = preview::select(sap, &sql::prepare(&statement)?.text, max_rows).await?;
    let fixed =
        |row: Vec<String>| row.try_into().map_err(|_| xml::unexpected("it has other columns than were asked for"));
    let is_cut = table.is_cut || table.rows.len() >= max_rows;
    Ok((table.rows.into_iter().map(fixed).collect::<Result<_>>()?, is_cut))
}

pub(super) fn condition(filter: &RequestFilter) -> Result<String> {
    let types = filter.request_type.chars().map(|letter| literal(&letter.to_string())).collect::<Result<Vec<_>>>()?;
    let (from, to) = (sap_date(filter.released_from), sap_date(filter.released_to));
    let statuses = [
        (RequestStatus::Modifiable, "trstatus IN ( 'D', 'L' )".to_owned()),
        (RequestStatus::Released, format!("( trstatus IN ( 'O', 'R', 'N' ) AND as4date BETWEEN '{from}' AND '{to}' )")),
    ];
    let statuses: Vec<_> =
        statuses.into_iter().filter_map(|(bucket, sql)| filter.wants(bucket).then_some(sql)).collect();
    let mut condition = format!("trfunction IN ( {} ) AND ( {} )", types.join(", "), statuses.join(" OR "));
    if filter.user != "*" {
        // As in the organizer, a task makes someone else's request the user's too.
        let user = literal(&filter.user)?;
        condition += &format!(
            " AND ( as4user = {user} OR trkorr IN ( SELECT t~strkorr FROM e070 AS t WHERE t~as4user = {user} ) )"
        );
    }
    Ok(condition)
}
