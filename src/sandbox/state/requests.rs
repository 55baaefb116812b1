//! Transport requests, their tasks, and the objects recorded in them.

use rusqlite::{Row, params};

use super::{Db, Entry, Object};
use crate::sandbox::clock::{self, Stamp};
use crate::sandbox::constants::SYSTEM_ID;
use crate::sandbox::fault::{Fault, Outcome};

/// The one system that requests can be sent to.
pub const TARGET: &str = "QAS";
const UNCLASSIFIED: &str = "X";

/// A request or, with a parent, a task.
#[derive(Clone, Debug)]
pub struct Request {
    pub number: String,
    pub parent: String,
    /// E070's TRFUNCTION: K, W or T for a request; S, R or X for a task.
    pub function: String,
    /// D modifiable, R released.
    pub status: String,
    pub target: String,
    pub owner: String,
    pub text: String,
    pub stamp: Stamp,
}

impl Request {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            number: row.get("number")?,
            parent: row.get("parent")?,
            function: row.get("function")?,
            status: row.get("status")?,
            target: row.get("target")?,
            owner: row.get("owner")?,
            text: row.get("text")?,
            stamp: row.get("stamp")?,
        })
    }

    pub fn is_task(&self) -> bool {
        !self.parent.is_empty()
    }

    pub fn is_open(&self) -> bool {
        self.status == "D"
    }

    pub fn is_unclassified(&self) -> bool {
        self.function == UNCLASSIFIED
    }
}

impl Db<'_> {
    pub fn request(self, number: &str) -> Outcome<Option<Request>> {
        self.row("SELECT * FROM requests WHERE number = ?", [number], Request::read)
    }

    pub fn requests(self) -> Outcome<Vec<Request>> {
        self.tasks("")
    }

    pub fn tasks(self, request: &str) -> Outcome<Vec<Request>> {
        self.rows("SELECT * FROM requests WHERE parent = ? ORDER BY number", [request], Request::read)
    }

    /// Whether the user owns the request or one of its tasks.
    pub fn involves(self, request: &Request, user: &str) -> Outcome<bool> {
        Ok(request.owner == user || self.tasks(&request.number)?.iter().any(|task| task.owner == user))
    }

    /// The open request that holds an object of TADIR.
    pub fn holder(self, adt_type: &str, name: &str) -> Outcome<Option<Request>> {
        let sql = "SELECT request.* FROM entries
                   JOIN requests AS task ON task.number = entries.request
                   JOIN requests AS request ON request.number IN (task.parent, task.number) AND request.parent = ''
                   WHERE name = ? AND type = ? AND locked";
        self.row(sql, [name, adt_type], Request::read)
    }

    /// The open request whose entries lock this include.
    pub fn holder_of_include(self, object: &Object, include: &str) -> Outcome<Option<Request>> {
        let main = self.main_object(object)?;
        let Some(request) = self.holder(main.adt_type(), &main.name)? else { return Ok(None) };
        for part in self.tasks(&request.number)?.iter().chain([&request]) {
            for entry in self.entries(&part.number)?.iter().filter(|entry| entry.locked && entry.name == main.name) {
                let is_it =
                    |(it, only): &(Object, Option<&str>)| it.id == object.id && only.is_none_or(|it| it == include);
                if self.covered(entry)?.iter().any(is_it) {
                    return Ok(Some(request.clone()));
                }
            }
        }
        Ok(None)
    }

    pub fn new_request(self, function: &str, target: &str, owner: &str, text: &str, stamp: Stamp) -> Outcome<Request> {
        self.add_request(Request {
            number: String::new(),
            parent: String::new(),
            function: function.into(),
            status: "D".into(),
            target: target.into(),
            owner: owner.into(),
            text: text.chars().take(60).collect(),
            stamp,
        })
    }

    pub fn new_task(self, request: &Request, owner: &str) -> Outcome<Request> {
        self.add_request(Request {
            parent: request.number.clone(),
            function: UNCLASSIFIED.into(),
            target: String::new(),
            owner: owner.into(),
            ..request.clone()
        })
    }

    fn add_request(self, request: Request) -> Outcome<Request> {
        let last =
            self.row("SELECT max(substr(number, 5) + 0) FROM requests", [], |row| row.get::<_, Option<u32>>(0))?;
        let number = format!("{SYSTEM_ID}K{}", last.flatten().unwrap_or(900_000) + 1);
        self.insert_request(Request { number, ..request })
    }

    pub fn insert_request(self, request: Request) -> Outcome<Request> {
        let Request { number, parent, function, status, target, owner, text, stamp } = &request;
        self.run(
            "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![number, parent, function, status, target, owner, text, stamp],
        )?;
        self.log_action(&request, *stamp, &format!("{number} was created for {owner}"))?;
        Ok(request)
    }

    /// Stores a changed type, target, owner or text.
    pub fn update_request(self, request: &Request) -> Outcome<()> {
        let sql = "UPDATE requests SET function = ?, target = ?, owner = ?, text = ? WHERE number = ?";
        self.run(sql, [&request.function, &request.target, &request.owner, &request.text, &request.number])
    }

    pub fn log_action(self, request: &Request, stamp: Stamp, text: &str) -> Outcome<()> {
        self.run("INSERT INTO actions VALUES (?, ?, ?)", params![request.number, stamp, text])
    }

    /// Those of a request include its tasks'.
    pub fn actions(self, request: &Request) -> Outcome<Vec<(Stamp, String)>> {
        let sql = "SELECT actions.stamp, actions.text FROM actions JOIN requests ON number = request
                   WHERE ? IN (number, parent) ORDER BY actions.rowid";
        self.rows(sql, [&request.number], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn remove_request(self, request: &Request) -> Outcome<()> {
        self.run("DELETE FROM requests WHERE number = ?", [&request.number])
    }

    /// Records a change in the user's task of the named request, and returns that request's number.
    pub fn record(self, object: &Object, named: Option<&str>, user: &str) -> Outcome<String> {
        let main = self.main_object(object)?;
        if self.is_local(&main.package)? {
            return Ok(String::new());
        }
        let request = self.workbench_request(named.ok_or_else(|| Fault::missing_parameter("corrNr"))?)?;
        if let Some(holder) = self.holder(main.adt_type(), &main.name)?.filter(|held| held.number != request.number) {
            let (Request { number, owner, .. }, entry) = (&holder, main.adt_type().get(..4).unwrap_or_default());
            let text =
                format!("Object R3TR {entry} {} is already locked in request {number} of user {owner}", main.name);
            return Err(Fault::no_access(text).key(&[
                "CTS_WBO_API",
                "019",
                &format!("R3TR {entry} {}", main.name),
                number,
                owner,
            ]));
        }
        let own = self.tasks(&request.number)?.into_iter().find(|task| task.owner == user && task.is_open());
        let task = own.map_or_else(|| self.new_task(&request, user), Ok)?;
        self.run("UPDATE requests SET function = 'S' WHERE number = ? AND function = 'X'", [&task.number])?;
        self.add_entry(&task.number, &Entry::whole(&main))?;
        Ok(request.number)
    }

    fn workbench_request(self, number: &str) -> Outcome<Request> {
        let refused = |reason| Fault::no_access(format!("Request {number} {reason}"));
        let request = self.request(number)?.ok_or_else(|| refused("does not exist"))?;
        match request {
            _ if !request.is_open() => Err(refused("is already released")),
            _ if request.is_task() => Err(refused("is a task, not a request")),
            _ if request.function != "K" => Err(refused("is not a workbench request")),
            _ => Ok(request),
        }
    }

    /// A task hands its objects to its request. A request writes their versions, frees them, and loses its unused tasks.
    pub fn release(self, request: &Request, user: &str, stamp: Stamp) -> Outcome<()> {
        let entries = self.entries(&request.number)?;
        if request.is_task() {
            entries.iter().try_for_each(|entry| self.add_entry(&request.parent, entry))?;
        } else {
            self.write_versions(&entries, &request.number, stamp)?;
            entries.iter().try_for_each(|entry| self.drop_directory_entry(&entry.adt_type, &entry.name))?;
            self.log_export(request, stamp)?;
        }
        self.log_action(request, stamp, &format!("{user} released {}", request.number))?;
        self.run("DELETE FROM requests WHERE parent = ? AND function = ?", [&request.number, UNCLASSIFIED])?;
        self.run("UPDATE entries SET locked = 0 WHERE request = ?", [&request.number])?;
        self.run("UPDATE requests SET status = 'R', stamp = ? WHERE number = ?", params![stamp, request.number])
    }

    /// A store of an earlier vsp has no TPALOG.
    fn log_export(self, request: &Request, stamp: Stamp) -> Outcome<()> {
        if request.target.is_empty() || self.table("TPALOG")?.is_none() {
            return Ok(());
        }
        let row = serde_json::json!({
            "TRTIME": clock::digits(stamp), "TRKORR": request.number, "TARSYSTEM": request.target, "TRCLI": "ALL",
            "TRSTEP": "E", "RETCODE": "0000",
        });
        self.put_rows("TPALOG", &Vec::from_iter(row.as_object().cloned()))
    }
}
