//! One file for each measure. Each checks the answers that it times.

mod get;
mod grep;
mod http;
mod large_class;
mod query;
mod rfc;
mod scale;
mod startup;

use crate::support::Row;

type Measure = fn() -> Vec<Row>;

pub const ALL: &[(&str, Measure)] = &[
    ("grep", grep::measure),
    ("scale", scale::measure),
    ("startup", startup::measure),
    ("get", get::measure),
    ("query", query::measure),
    ("rfc", rfc::measure),
    ("large-class", large_class::measure),
    ("http", http::measure),
];
