//! BAPIs: they report failure in RETURN, and their changes wait in the session for a commit.

use serde_json::{Value, json};

use super::{ModuleResult, RfcSession, quote, raise_message, returned, select, store, text};
use crate::sandbox::clock;
use crate::sandbox::constants::USERS;
use crate::sandbox::gateway::image::rows;

pub fn commit(session: &mut RfcSession, _: &mut Value) -> ModuleResult {
    let pending = std::mem::take(&mut session.memory.pending);
    Ok(session.system.write(|db| pending.into_iter().try_for_each(|(table, row)| store(db, table, &[row])))?)
}

pub fn rollback(session: &mut RfcSession, _: &mut Value) -> ModuleResult {
    session.memory.pending.clear();
    Ok(())
}

pub fn user_exists(_: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let user = text(&variables["USERNAME"]).to_uppercase();
    let verb = if USERS.contains(&user.as_str()) { "exists" } else { "does not exist" };
    variables["RETURN"] = returned("I", &format!("User {user} {verb}"));
    Ok(())
}

/// Like many a real BAPI, it has already queued the order when it finds fault with an item.
pub fn create_order(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let mut order = variables["ORDER"].clone();
    let exists = |table: &str, field: &str| {
        let condition = format!("{table} WHERE {field} = {}", quote(&order[field]));
        session.system.read(|db| select(db, &condition)).map(|found| !found.is_empty())
    };
    let number = text(&order["ORDER_ID"]);
    if exists("ZDEMO_ORDER", "ORDER_ID")? {
        return Err(raise_message("ORDER_EXISTS", "ZDEMO_RFC", "001", &number));
    }
    let mut messages = Vec::new();
    if !exists("ZDEMO_CUSTOMER", "CUSTOMER_ID")? {
        messages.push(returned("E", &format!("Customer {} does not exist", text(&order["CUSTOMER_ID"]))));
    }
    (order["STATUS"], order["ORDERED_ON"]) = (json!("N"), json!(clock::date(clock::now())));
    session.memory.pending.push(("ZDEMO_ORDER", order));
    for (position, item) in (1..).zip(rows(&variables["ITEMS"])) {
        if item["QUANTITY"].as_i64() < Some(1) {
            messages.push(returned("E", &format!("Item {position} has no quantity")));
        }
        let mut item = item.clone();
        (item["ORDER_ID"], item["ITEM_NO"]) = (json!(number), json!(10 * position));
        session.memory.pending.push(("ZDEMO_ITEM", item));
    }
    if messages.is_empty() {
        messages.push(returned("S", &format!("Order {number} was created")));
    }
    variables["RETURN"] = messages.into();
    Ok(())
}
