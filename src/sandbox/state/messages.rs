//! Single messages: their rows in T100, and their locks.

use rusqlite::params;

use super::Db;
use crate::sandbox::fault::Outcome;

pub struct MessageLock {
    pub number: String,
    pub handle: String,
    pub user: String,
    pub context: String,
}

impl Db<'_> {
    /// Each message is its number and its text.
    pub fn put_messages(self, class: &str, language: &str, messages: Vec<(&str, &str)>) -> Outcome<()> {
        let sql = "INSERT OR REPLACE INTO main.\"data:T100\" (sprsl, arbgb, msgnr, text) VALUES (?, ?, ?, ?)";
        messages.into_iter().try_for_each(|(number, text)| self.run(sql, [language, class, number, text]))
    }

    /// In all languages. `None` stands for every number.
    pub fn remove_messages(self, class: &str, number: Option<&str>) -> Outcome<()> {
        self.run(
            "DELETE FROM main.\"data:T100\" WHERE arbgb = ? AND msgnr = coalesce(?, msgnr)",
            params![class, number],
        )
    }

    pub fn message_locks(self, class: &str) -> Outcome<Vec<MessageLock>> {
        self.rows("SELECT number, handle, user, context FROM message_locks WHERE class = ?", [class], |row| {
            Ok(MessageLock { number: row.get(0)?, handle: row.get(1)?, user: row.get(2)?, context: row.get(3)? })
        })
    }

    pub fn lock_message(self, class: &str, MessageLock { number, handle, user, context }: &MessageLock) -> Outcome<()> {
        self.run("INSERT INTO message_locks VALUES (?, ?, ?, ?, ?)", params![class, number, handle, user, context])
    }

    pub fn unlock_message(self, class: &str, number: &str, context: &str) -> Outcome<()> {
        self.run("DELETE FROM message_locks WHERE class = ? AND number = ? AND context = ?", [class, number, context])
    }
}
