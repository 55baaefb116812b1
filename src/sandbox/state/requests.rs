//! Transport requests, their tasks, and the objects recorded in them.

use rusqlite::{Row, params};

use super::{Db, Object};
use crate::sandbox::clock::Stamp;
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
    /// E070's TRFUNCTION: K, W or T for a request; S or X for a task.
    pub function: String,
    /// D modifiable, R released.
    pub status: String,
    pub target: String,
    pub owner: String,
    pub text: String,
    pub stamp: Stamp,
}

pub struct Entry {
    pub position: u32,
    pub adt_type: String,
    pub name: String,
    pub locked: bool,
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

    pub fn entries(self, request: &Request) -> Outcome<Vec<Entry>> {
        let sql = "SELECT position, type, name, locked FROM entries WHERE request = ? ORDER BY position";
        self.rows(sql, [&request.number], |row| {
            Ok(Entry { position: row.get(0)?, adt_type: row.get(1)?, name: row.get(2)?, locked: row.get(3)? })
        })
    }

    /// The open request that holds an object of TADIR.
    pub fn holder(self, adt_type: &str, name: &str) -> Outcome<Option<Request>> {
        let sql = "SELECT request.* FROM entries
                   JOIN requests AS task ON task.number = entries.request
                   JOIN requests AS request ON request.number IN (task.parent, task.number) AND request.parent = ''
                   WHERE name = ? AND type = ? AND locked";
        self.row(sql, [name, adt_type], Request::read)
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
        let Request { parent, function, status, target, owner, text, stamp, .. } = &request;
        self.run(
            "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![number, parent, function, status, target, owner, text, stamp],
        )?;
        Ok(Request { number, ..request })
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
        self.run("UPDATE requests SET function = 'S' WHERE number = ?", [&task.number])?;
        self.add_entry(&task.number, main.adt_type(), &main.name)?;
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

    fn add_entry(self, request: &str, adt_type: &str, name: &str) -> Outcome<()> {
        let sql = "INSERT OR IGNORE INTO entries SELECT ?1, count(*) + 1, ?2, ?3, 1 FROM entries WHERE request = ?1";
        self.run(sql, [request, adt_type, name])
    }

    /// A task hands its objects to its request. A request frees them, and loses its unused tasks.
    pub fn release(self, request: &Request, stamp: Stamp) -> Outcome<()> {
        for entry in self.entries(request)? {
            if request.is_task() {
                self.add_entry(&request.parent, &entry.adt_type, &entry.name)?;
            } else {
                self.drop_directory_entry(&entry.adt_type, &entry.name)?;
            }
        }
        self.run("DELETE FROM requests WHERE parent = ? AND function = ?", [&request.number, UNCLASSIFIED])?;
        self.run("UPDATE entries SET locked = 0 WHERE request = ?", [&request.number])?;
        self.run("UPDATE requests SET status = 'R', stamp = ? WHERE number = ?", params![stamp, request.number])
    }
}
