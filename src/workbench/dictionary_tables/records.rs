//! The records of one object: active rows in their order, with their texts.

use super::rows::{self, equals};
use crate::abap::language;
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::workbench::Workbench;
use crate::xml::Tree;

pub const ACTIVE: &str = "AS4LOCAL = 'A'";
const ENGLISH: (&str, &str) = ("EN", "E");

pub struct Records<'a> {
    pub bench: &'a Workbench,
    pub name: &'a str,
    /// An ISO code.
    pub original_language: &'a str,
    /// The keys of the logon language and of the original one.
    languages: [String; 2],
    /// Picks the object's rows.
    condition: String,
}

impl<'a> Records<'a> {
    /// `condition` picks the object's rows in most of its tables.
    pub async fn of(bench: &'a Workbench, object: &'a Object, condition: String) -> Result<Self> {
        let holder = object.owner_or_self();
        let entry = [("PGMID", "R3TR"), ("OBJECT", &holder.kind.spec().suffix.0.to_uppercase())]
            .into_iter()
            .chain([("OBJ_NAME", holder.name.as_str())])
            .map(|(column, text)| equals(column, text))
            .collect::<Result<Vec<_>>>()?;
        let entries = rows::select(bench, "TADIR", "MASTERLANG", &entry.join(" AND ")).await?;
        let logon = language::key(&bench.system.language).unwrap_or(ENGLISH.1);
        let original = entries.first().map(|entry| entry.value("MASTERLANG")).filter(|key| !key.is_empty());
        let original = original.unwrap_or(logon);
        Ok(Self {
            bench,
            name: object.name.as_str(),
            original_language: language::iso_code(original).unwrap_or(ENGLISH.0),
            languages: [logon.into(), original.into()],
            condition,
        })
    }

    /// Sorted by the first column. Positions have leading zeros, so they sort as texts.
    pub async fn list(&self, table: &str, columns: &str) -> Result<Vec<Tree>> {
        self.list_where(table, columns, &self.condition).await
    }

    pub async fn list_where(&self, table: &str, columns: &str, condition: &str) -> Result<Vec<Tree>> {
        let mut rows = rows::select(self.bench, table, columns, condition).await?;
        let first = columns.split(' ').next().unwrap_or_default();
        rows.sort_by(|a, b| a.value(first).cmp(b.value(first)));
        Ok(rows)
    }

    /// The row without which the object does not exist.
    pub async fn head(&self, table: &str, columns: &str) -> Result<Tree> {
        self.list(table, columns).await?.into_iter().next().ok_or_else(missing)
    }

    /// That row, with its description.
    pub async fn described_head(&self, [table, texts]: [&str; 2], columns: &str) -> Result<Tree> {
        let mut head = self.head(table, columns).await?;
        self.add_texts(std::slice::from_mut(&mut head), texts, "", "DDTEXT").await?;
        Ok(head)
    }

    /// Gives each row the `columns` of the text with the same `key`, in the logon language or else the original one.
    pub async fn add_texts(&self, rows: &mut [Tree], table: &str, key: &str, columns: &str) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let texts = self.texts(table, "DDLANGUAGE", &format!("{key} {columns}")).await?;
        for row in rows {
            let text = texts.iter().find(|text| key.is_empty() || text.value(key) == row.value(key));
            let fields = text.iter().flat_map(|text| columns.split(' ').map(|column| (column, text.value(column))));
            row.set_fields(&fields.collect::<Vec<_>>());
        }
        Ok(())
    }

    /// Those in the logon language come first.
    pub async fn texts(&self, table: &str, language: &str, columns: &str) -> Result<Vec<Tree>> {
        let [logon, original] = &self.languages;
        let either =
            format!("{} AND ( {} OR {} )", self.condition, equals(language, logon)?, equals(language, original)?);
        let mut texts = rows::select(self.bench, table, &format!("{language} {columns}"), &either).await?;
        texts.sort_by_key(|text| text.value(language) != logon);
        Ok(texts)
    }
}

pub fn missing() -> Error {
    Error::not_found("it does not exist, or has never been active").hint("Check the name with `vsp search`.")
}

/// A record under the name that it has in abapGit's XML.
pub fn renamed(name: &str, record: Tree) -> Tree {
    Tree::with_children(name, record.children)
}

/// A table of records, as in abapGit's XML.
pub fn listed(table: &str, row: &str, records: Vec<Tree>) -> Tree {
    Tree::with_children(table, records.into_iter().map(|record| renamed(row, record)).collect())
}
