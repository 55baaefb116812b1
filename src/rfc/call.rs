//! A call between JSON and the wire: which parameter travels in which form. Nothing here does I/O.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::{Map, Value};

use super::error::{Result, RfcError};
use super::metadata::{Direction, Interface, Parameter};
use super::value::{Flaws, Type, flat, members, xml};
use super::wire::reply::Reply;
use super::wire::request::Request;
use super::wire::table::Table;

/// Checks and encodes the arguments, an object keyed by parameter name.
pub fn request(interface: &Interface, arguments: &Value) -> Result<Request> {
    let mut request = Request::new(&interface.name);
    let is_wanted = |parameter: &&Parameter| parameter.is_output() && is_supported(parameter);
    request.wanted = interface.parameters.iter().filter(is_wanted).map(|parameter| parameter.name.clone()).collect();
    let inputs: Vec<&Parameter> = interface.parameters.iter().filter(|parameter| parameter.is_input()).collect();
    let names: Vec<&str> = inputs.iter().map(|parameter| parameter.name.as_str()).collect();
    for (parameter, value) in inputs.into_iter().zip(members(arguments, &names)?) {
        add(&mut request, parameter, value).map_err(|error| error.within(&parameter.name))?;
    }
    Ok(request)
}

fn is_supported(parameter: &Parameter) -> bool {
    !matches!(parameter.value, Type::Unsupported { .. })
}

/// The row type, if the parameter travels as binary rows.
fn flat_row(parameter: &Parameter) -> Option<&Type> {
    match &parameter.value {
        Type::Table(row) if parameter.direction == Direction::Tables && row.width().is_some() => Some(row),
        _ => None,
    }
}

/// An optional parameter that is left out gets its ABAP default; a mandatory one is sent initial.
fn add(request: &mut Request, parameter: &Parameter, value: &Value) -> Result<()> {
    let name = parameter.name.clone();
    if value.is_null() && (parameter.is_optional || parameter.direction == Direction::Tables) {
        return Ok(());
    }
    match (&parameter.value, flat_row(parameter)) {
        (Type::Unsupported { reason, .. }, _) => {
            return Err(RfcError::Unsupported(format!("{name} cannot be passed: {reason}")));
        }
        (_, Some(row)) => {
            let table = flat::encode_table(row, value)?;
            request.tables.extend((table.row_count() > 0).then_some((name, table)));
        }
        (deep, _) if deep.is_deep() => request.documents.push(xml::encode(&name, deep, value)?),
        (plain, _) => request.values.push((name, flat::encode(plain, value)?)),
    }
    Ok(())
}

/// What a call returned. Values are decoded when they are asked for.
pub struct Outputs {
    interface: Arc<Interface>,
    reply: Reply,
}

impl Outputs {
    pub(super) fn new(interface: Arc<Interface>, reply: Reply) -> Self {
        Self { interface, reply }
    }

    /// One output that vsp itself goes by; null if the interface has none of that name.
    pub fn get(&self, name: &str) -> Result<Value> {
        self.get_noting(name, &mut Flaws::default())
    }

    /// The rows of a table that vsp itself goes by; none if the interface has no such table.
    pub fn rows(&self, name: &str) -> Result<Vec<Value>> {
        self.rows_noting(name, &mut Flaws::default())
    }

    /// Like [`Outputs::get`], for data that the user is shown.
    pub fn get_noting(&self, name: &str, flaws: &mut Flaws) -> Result<Value> {
        self.interface.parameter(name).map_or(Ok(Value::Null), |parameter| self.decode(parameter, flaws))
    }

    /// Like [`Outputs::rows`], for data that the user is shown.
    pub fn rows_noting(&self, name: &str, flaws: &mut Flaws) -> Result<Vec<Value>> {
        match self.get_noting(name, flaws)? {
            Value::Array(rows) => Ok(rows),
            _ => Ok(Vec::new()),
        }
    }

    /// A table's rows as they travelled, for a reader that cuts them itself.
    pub(super) fn raw_table(&self, name: &str) -> Option<&Table> {
        self.reply.table(name)
    }

    pub fn all(&self, flaws: &mut Flaws) -> Result<Map<String, Value>> {
        self.parameters().map(|parameter| Ok((parameter.name.clone(), self.decode(parameter, flaws)?))).collect()
    }

    /// The outputs that read as null because of their type, each with the reason.
    pub fn unsupported(&self) -> Vec<String> {
        self.parameters().filter_map(|parameter| parameter.value.first_unsupported(&parameter.name)).collect()
    }

    fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.interface.parameters.iter().filter(|parameter| parameter.is_output())
    }

    fn decode(&self, Parameter { name, value: of, .. }: &Parameter, flaws: &mut Flaws) -> Result<Value> {
        let document = || self.reply.documents.iter().find(|document| xml::is_named(document, name));
        flaws.in_field(name, |flaws| match (of, self.reply.table(name), self.reply.value(name)) {
            (Type::Table(row), Some(table), _) => flat::decode_table(row, table, flaws),
            (_, _, Some(bytes)) => flat::decode(of, bytes, flaws),
            _ => document().map_or_else(|| Ok(xml::initial(of)), |document| xml::decode(of, document, flaws)),
        })
    }
}
