//! Runs a class with `if_oo_adt_classrun` on the engine.

use std::collections::HashSet;

use bytes::Bytes;
use http::Request;

use super::call::{Reply, negotiate};
use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::engine::{Alert, Cause, Program};
use crate::sandbox::export::{Export, Overlay};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::system::System;
use crate::sandbox::xml::Xml;

const INTERFACE: &str = "IF_OO_ADT_CLASSRUN";
const NOT_IMPLEMENTED: &str = "Error: Class does not implement if_oo_adt_classrun~main method!";

pub fn run(system: &System, request: &Request<Bytes>, name: &str) -> Outcome<Reply> {
    let engine = system.engine_for("Running a class")?;
    negotiate(request, &["text/plain"])?;
    let name = name.to_uppercase();
    let export = system.read(|db| system.export(db, &Overlay::default()))?;
    if export.main_source(Kind::Class, &name).is_none() || !may_implement(&export, &name) {
        return Ok(Reply::text(NOT_IMPLEMENTED));
    }
    let class = Program { file_type: "CLAS", name };
    let run = engine.run_class(export.code(), &class, &|table| system.rows_for_run(table))?;
    match run.alerts.iter().find(|alert| alert.cause != Cause::TolerableAssertion) {
        None => Ok(Reply::text(run.output)),
        Some(alert) if alert.cause == Cause::CannotRun => {
            let text = format!("The sandbox's engine cannot run {}: {}", class.name, describe(&export, alert));
            Err(Fault::not_implemented(text))
        }
        Some(alert) => Ok(dump_page(&describe(&export, alert))),
    }
}

/// A superclass that the sandbox lacks may be a library's, which only the engine can see.
fn may_implement(export: &Export, class: &str) -> bool {
    let (mut waiting, mut seen) = (vec![(Kind::Class, class.to_owned())], HashSet::new());
    while let Some((kind, name)) = waiting.pop() {
        let source = export.main_source(kind, &name);
        if name == INTERFACE || (kind == Kind::Class && source.is_none()) {
            return true;
        }
        let lexed = lex(source.filter(|_| seen.insert(name)).unwrap_or_default());
        for statement in lexed.statements() {
            let named = if statement.has(0, "INTERFACES") {
                statement.get(1).map(|name| (Kind::Interface, name))
            } else {
                statement.tokens().skip_while(|word| !word.is("INHERITING")).nth(2).map(|name| (Kind::Class, name))
            };
            waiting.extend(named.map(|(kind, name)| (kind, name.text.to_uppercase())));
        }
    }
    false
}

fn describe(export: &Export, alert: &Alert) -> String {
    let start = match alert.cause {
        Cause::Exception => "Uncaught exception ",
        Cause::RuntimeError => "Runtime error ",
        Cause::SyntaxError => "Syntax error: ",
        Cause::Assertion | Cause::TolerableAssertion | Cause::Skipped => "Failed assertion: ",
        Cause::CannotRun => "",
    };
    let place = alert.stack.iter().find_map(|frame| {
        let origin = export.origin(&frame.file)?;
        Some(format!(" in line {} of {}", frame.line, origin.object.include_name(origin.include)))
    });
    let heading = format!("{start}{}{}", alert.title.trim_end_matches('.'), place.unwrap_or_default());
    [&[heading][..], &alert.details].concat().join(". ")
}

/// SAP's page is in windows-1252, which agrees with UTF-8 only on ASCII.
fn dump_page(text: &str) -> Reply {
    let heading = Xml::new("span").attr("class", "errorTextHeader").text("500 Internal Server Error");
    let body = heading.within("body").child(Xml::new("span").attr("id", "msgText").text(text));
    let mut page = String::from("<!DOCTYPE html>");
    Xml::new("html").child(Xml::new("head").leaf("title", "Application Server Error")).child(body).write(&mut page);
    let ascii = page.chars().map(|c| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) });
    Reply::new("text/html; charset=windows-1252", ascii.collect()).status(500)
}
