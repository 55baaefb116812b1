//! The probes of what vsp assumes about ADT and no recording confirms. They only read.

use std::collections::BTreeSet;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use serde_json::{Value, json};

use super::reading::{Sample, of_kind};
use super::{SelfTest, expect, expect_missing, list, text};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::{Object, group_program};
use crate::abap::sql::literal;
use crate::adt::{atc, attachments, metadata, versions};
use crate::error::{Code, Error, Optional, Result};
use crate::policy::Operation;
use crate::text::count;
use crate::workbench::user;

const SQL: &str = "RunQuery";
const MAX_LISTED: usize = 2000;
const OBJECTS_TRIED: usize = 5;

/// What SAP does, or `None` if the system has nothing to try it on.
type FactResult = Result<Option<String>>;
type FactCheck = for<'a> fn(&'a SelfTest, &'a [Sample]) -> LocalBoxFuture<'a, FactResult>;

const FACTS: [(&str, &str, FactCheck); 11] = [
    ("negative numbers", SQL, |test, _| test.number("-1234567", "-1234567").boxed_local()),
    ("decimals", SQL, |test, _| test.number("division( -5005, 4, 2 )", "-1251.25").boxed_local()),
    ("source stamps", SQL, |test, samples| test.stamps(samples).boxed_local()),
    ("subquery", SQL, |test, samples| test.subquery(samples).boxed_local()),
    ("package directory", SQL, |test, samples| test.directory(samples).boxed_local()),
    ("others' local objects", SQL, |test, _| test.local_objects().boxed_local()),
    ("others' drafts", SQL, |test, _| test.foreign_draft().boxed_local()),
    ("find group include", "GetSource", |test, samples| test.group_include(samples).boxed_local()),
    ("screens", "DeleteObject", |test, _| test.screens().boxed_local()),
    ("unknown view", "GetCDSDependencies", |test, _| test.unknown_view().boxed_local()),
    ("ATC variants", "RunATCCheck", |test, _| test.variants().boxed_local()),
];

impl SelfTest<'_> {
    pub(super) async fn check_facts(&mut self, samples: &[Sample]) {
        for (step, tool, probe) in FACTS {
            if self.has_ended {
                return;
            }
            match probe(self, samples).await.transpose() {
                Some(outcome) => self.note(step, tool, outcome),
                None => self.skip(step, "the system has no object to try it on"),
            }
        }
    }

    /// A statement that SAP refuses is one that this release lacks.
    async fn rows(&self, statement: String, max_rows: usize) -> Result<Vec<Value>> {
        match self.call(SQL, json!({"sql_query": statement, "max_rows": max_rows})).await {
            Err(error) if error.code == Code::SapError && error.status() == Some(400) => {
                Err(error.with_code(Code::NotSupported))
            }
            result => Ok(list(&result?, "Rows")?.to_vec()),
        }
    }

    async fn number(&self, expression: &str, expected: &str) -> FactResult {
        let rows = self.rows(format!("SELECT {expression} AS n FROM t000"), 1).await?;
        let found = rows.first().map_or("", |row| text(row, "N"));
        expect(found == expected, &format!("{expected} came as {found:?}"))?;
        Ok(Some(format!("{expected} came right")))
    }

    async fn stamps(&self, samples: &[Sample]) -> FactResult {
        let Some(class) = of_kind(samples, Kind::Class) else { return Ok(None) };
        let mask = literal(&format!("{:=<30}%", class.name).replace('_', "#_"))?;
        let rows = self.rows(format!("SELECT progname FROM reposrc WHERE progname LIKE {mask} ESCAPE '#'"), 1).await?;
        expect(!rows.is_empty(), &format!("LIKE with ESCAPE finds no part of {}", class.name))?;
        Ok(Some("LIKE with ESCAPE finds the parts of a class".into()))
    }

    async fn subquery(&self, samples: &[Sample]) -> FactResult {
        let Some(program) = of_kind(samples, Kind::Program) else { return Ok(None) };
        let inner =
            format!("SELECT obj_name FROM tadir WHERE object = 'PROG' AND obj_name = {}", literal(&program.name)?);
        let rows = self.rows(format!("SELECT progname FROM reposrc WHERE progname IN ( {inner} )"), 1).await?;
        expect(!rows.is_empty(), &format!("it does not find {}", program.name))?;
        Ok(Some("it finds a program".into()))
    }

    /// Grep and pull list a package from TADIR where they can, so that must hold all that ADT lists.
    async fn directory(&self, samples: &[Sample]) -> FactResult {
        let Some(Sample { package, .. }) = of_kind(samples, Kind::Class) else { return Ok(None) };
        let condition = format!("object = 'CLAS' AND delflag <> 'X' AND devclass = {}", literal(package)?);
        let rows = self.rows(format!("SELECT obj_name, genflag FROM tadir WHERE {condition}"), MAX_LISTED).await?;
        if rows.len() >= MAX_LISTED {
            return Ok(None);
        }
        let listed = self.classes_in(package).await?;
        let is_in_directory = |name: &String| rows.iter().any(|row| text(row, "OBJ_NAME") == name);
        expect(listed.iter().all(is_in_directory), &format!("TADIR lacks a class that ADT lists in {package}"))?;
        let hidden: Vec<_> = rows.iter().filter(|row| !listed.contains(text(row, "OBJ_NAME"))).collect();
        let generated = hidden.iter().filter(|row| !text(row, "GENFLAG").trim().is_empty()).count();
        let (all, hidden) = (rows.len(), hidden.len());
        Ok(Some(format!("of {all} in TADIR, ADT leaves out {hidden}, {generated} of them generated")))
    }

    async fn local_objects(&self) -> FactResult {
        let condition = "object = 'CLAS' AND devclass = '$TMP' AND delflag <> 'X' AND genflag = ' '";
        let statement = format!("SELECT obj_name FROM tadir WHERE {condition} AND author <> {}", self.user().await?);
        let rows = self.rows(statement, OBJECTS_TRIED).await?;
        if rows.is_empty() {
            return Ok(None);
        }
        let listed = self.classes_in("$TMP").await?;
        let is_shown = rows.iter().any(|row| listed.contains(text(row, "OBJ_NAME")));
        Ok(Some(format!("$TMP {} them", if is_shown { "lists" } else { "does not list" })))
    }

    async fn classes_in(&self, package: &str) -> Result<BTreeSet<String>> {
        let listing = self.call("GetPackage", json!({"package_name": package})).await?;
        let classes = list(&listing, "objects")?.iter().filter(|entry| entry["type"] == Kind::Class.spec().adt_type);
        Ok(classes.map(|entry| text(entry, "name").to_owned()).collect())
    }

    /// A change finds such a draft by asking for the inactive version, and its author among the versions.
    async fn foreign_draft(&self) -> FactResult {
        let condition = format!("r3state = 'I' AND subc = '1' AND unam <> {}", self.user().await?);
        for row in self.rows(format!("SELECT progname, unam FROM reposrc WHERE {condition}"), OBJECTS_TRIED).await? {
            let name = text(&row, "PROGNAME");
            let read = async |version| {
                let read = self.call("GetSource", json!({"object_type": "PROG", "name": name, "version": version}));
                read.await.optional().map(|found| found.map(|mut found| found["source"].take()))
            };
            let (Some(draft), Some(active)) = (read("inactive").await?, read("active").await?) else { continue };
            if draft == active {
                continue;
            }
            let plain = if read("latest").await? == Some(draft) { "shows" } else { "hides" };
            let revisions = self.call("GetRevisions", json!({"type": "PROG", "name": name})).await?;
            let is_it = |entry: &Value| entry["version"] == versions::DRAFT && entry["author"] == row["UNAM"];
            let author = if list(&revisions, "items")?.iter().any(is_it) { "name" } else { "do not name" };
            return Ok(Some(format!("{name} has one: a plain read {plain} it, and the versions {author} its author")));
        }
        Ok(None)
    }

    /// The logon user as an SQL literal.
    async fn user(&self) -> Result<String> {
        let user = user::name(&*self.bench()?).await?;
        let user = user.ok_or_else(|| Error::not_supported("the system does not tell who is logged on"))?;
        literal(&user.to_uppercase())
    }

    async fn group_include(&self, samples: &[Sample]) -> FactResult {
        let Some(group) = of_kind(samples, Kind::FunctionGroup) else { return Ok(None) };
        let name = format!("{}TOP", group_program(&ObjectName::new(&group.name)?, "L"));
        self.call("GetSource", json!({"object_type": Kind::GroupInclude, "name": name})).await?;
        Ok(Some(format!("{name} is found without its group")))
    }

    /// A delete warns of screens. These two have some in every system that has them at all.
    async fn screens(&self) -> FactResult {
        let (bench, mut seen) = (self.bench()?, Vec::new());
        for (kind, name) in [(Kind::Program, "SAPMSYST"), (Kind::FunctionGroup, "SPO1")] {
            let object = Object::new(kind, ObjectName::new(name)?);
            if metadata::read(&bench.sap, &object).await.optional()?.is_some() {
                let is_seen = attachments::has_screens(&bench.sap, &object).await?;
                expect(is_seen, &format!("vsp does not see those of {object}, so a delete would not warn of any"))?;
                seen.push(object.to_string());
            }
        }
        Ok((!seen.is_empty()).then(|| format!("vsp sees those of {}", seen.join(" and "))))
    }

    async fn unknown_view(&self) -> FactResult {
        let outcome = self.call("GetCDSDependencies", json!({"ddls_name": "ZVSP_SELFTEST_NO_SUCH_VIEW"})).await;
        expect_missing(outcome, "view").map(Some)
    }

    async fn variants(&self) -> FactResult {
        let bench = self.bench()?;
        bench.policy.allows(Operation::Test)?;
        let unlisted = || Error::not_supported("the system does not list them");
        let names = atc::variants(&bench.sap, "*").await.optional()?.ok_or_else(unlisted)?;
        expect(!names.is_empty(), "SAP lists none, so `--variant` would refuse every name")?;
        Ok(Some(count(names.len(), "variant")))
    }
}
