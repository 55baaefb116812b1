//! ZDEMO_ORDER_LIST, the one report that the sandbox can run, because it is written in Rust.
//!
//! It lists orders by P_STATUS and S_CUST, and takes P_WAIT seconds. Its variant DEFAULT selects new orders.

use serde_json::{Value, json};

use super::{quote, select, text};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::Db;

pub const NAME: &str = "ZDEMO_ORDER_LIST";

/// The variant's values and then the given ones, of which the last for a parameter counts.
pub fn selections(variant: &str, given: &[Value]) -> Outcome<Vec<Value>> {
    let saved = match variant {
        "" => None,
        "DEFAULT" => Some(json!({"SELNAME": "P_STATUS", "LOW": "N"})),
        _ => return Err(Fault::invalid(format!("Variant {variant} of program {NAME} does not exist"))),
    };
    Ok(saved.into_iter().chain(given.iter().cloned()).collect())
}

fn parameter(selections: &[Value], name: &str) -> Value {
    selections.iter().rfind(|row| row["SELNAME"] == name).map_or(json!(""), |row| row["LOW"].clone())
}

pub fn seconds(selections: &[Value]) -> i64 {
    text(&parameter(selections, "P_WAIT")).parse::<u16>().unwrap_or_default().into()
}

/// The lines of its list; none if no order matches.
pub fn run(db: Db, selections: &[Value]) -> Outcome<Vec<String>> {
    let status = parameter(selections, "P_STATUS");
    let mut conditions = vec!["ORDER_ID IS NOT NULL".to_owned()];
    match text(&status).as_str() {
        "" => {}
        "N" | "R" | "S" => conditions.push(format!("STATUS = {}", quote(&status))),
        other => return Err(Fault::invalid(format!("Status {other} is none of N, R and S"))),
    }
    for (sign, prefix) in [("I", ""), ("E", "NOT ")] {
        let rows = selections.iter().filter(|row| row["SELNAME"] == "S_CUST" && row["SIGN"] == sign);
        let ranges = rows.map(customer_range).collect::<Outcome<Vec<_>>>()?;
        conditions.extend((!ranges.is_empty()).then(|| format!("{prefix}( {} )", ranges.join(" OR "))));
    }
    let orders = select(db, &format!("ZDEMO_ORDER WHERE {} ORDER BY ORDER_ID", conditions.join(" AND ")))?;
    let lines = orders.iter().map(|order| {
        let [number, customer, status, date] =
            ["ORDER_ID", "CUSTOMER_ID", "STATUS", "ORDERED_ON"].map(|name| text(&order[name]));
        format!("{number:10}{customer:10}{status:8}{date}")
    });
    let heading = (!orders.is_empty()).then(|| "Order     Customer  Status  Date".to_owned());
    Ok(heading.into_iter().chain(lines).collect())
}

fn customer_range(row: &Value) -> Outcome<String> {
    let [low, high] = ["LOW", "HIGH"].map(|bound| quote(&format!("{:0>6}", text(&row[bound])).into()));
    match text(&row["OPTION"]).as_str() {
        "BT" => Ok(format!("CUSTOMER_ID BETWEEN {low} AND {high}")),
        option @ ("EQ" | "NE" | "LT" | "LE" | "GT" | "GE") => Ok(format!("CUSTOMER_ID {option} {low}")),
        other => Err(Fault::unavailable(format!("The selection option {other}"))),
    }
}
