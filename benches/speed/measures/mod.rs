//! One file for each measure. Each checks the answers that it times.

mod callers;
mod compact;
mod compare;
mod engine;
mod get;
mod grep;
mod grep_by_peers;
mod http;
mod jobs;
mod large_class;
mod push;
mod query;
mod rfc;
mod scale;
mod startup;

use crate::support::Row;

type Measure = fn() -> Vec<Row>;

pub const ALL: &[(&str, Measure)] = &[
    ("grep", grep::measure),
    ("scale", scale::measure),
    ("compare", compare::measure),
    ("push", push::measure),
    ("startup", startup::measure),
    ("compact", compact::measure),
    ("jobs", jobs::measure),
    ("get", get::measure),
    ("query", query::measure),
    ("rfc", rfc::measure),
    ("large-class", large_class::measure),
    ("callers", callers::measure),
    ("engine", engine::measure),
    ("http", http::measure),
];
