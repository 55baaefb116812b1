//! One call in a session: decoding it, running the module, and encoding what was asked for.

use std::io;

use serde_json::{Map, Value};

use super::catalogue::{self, Function, Parameter};
use super::image;
use super::message::{CallMessage, ReplyMessage};
use super::modules::{self, ModuleFailure};
use super::session::RfcSession;
use super::xrfc::{self, Element};

/// SAP's own threshold lies between 6,868 and 17,776 bytes.
const MIN_COMPRESSED_BYTES: usize = 8192;

impl RfcSession {
    /// The answer, and whether the session ends with it.
    pub fn answer(&mut self, message: &[u8]) -> io::Result<(Vec<u8>, bool)> {
        let call = CallMessage::read(message)?;
        self.requests_in_call = 1;
        match self.run(&call) {
            Ok((function, variables)) => Ok((self.results(&call, &function, &variables), false)),
            Err(failure) => Ok((failure_message(&failure), !matches!(failure, ModuleFailure::Exception { .. }))),
        }
    }

    fn run(&mut self, call: &CallMessage) -> Result<(Function, Value), ModuleFailure> {
        let name = &call.function;
        let unknown =
            || ModuleFailure::Dump("CALL_FUNCTION_NOT_FOUND", format!("Function module \"{name}\" not found."));
        let function = catalogue::function(&self.system, name)?
            .ok_or_else(|| modules::unavailable(self, name).unwrap_or_else(unknown))?;
        let documents: Option<Vec<_>> = call.documents.iter().map(|document| Element::parse(document)).collect();
        let documents = documents.ok_or_else(|| conflict("An XML parameter"))?;
        let mut variables = Map::new();
        for parameter in &function.parameters {
            variables.insert(parameter.name.clone(), argument(parameter, call, &documents)?);
        }
        let mut variables = Value::Object(variables);
        modules::run(self, name, &mut variables)?;
        Ok((function, variables))
    }

    fn results(&self, call: &CallMessage, function: &Function, variables: &Value) -> Vec<u8> {
        let is_wanted = |parameter: &&Parameter| parameter.class != 'I' && call.wanted.contains(&parameter.name);
        let (tables, values): (Vec<_>, Vec<_>) =
            function.parameters.iter().filter(is_wanted).partition(|p| p.class == 'T');
        let id_of = |table: &Parameter| call.table(&table.name)?.id.as_deref();
        let mut answer = ReplyMessage::default();
        answer.add(0x0500, &[]);
        for id in tables.iter().filter_map(|table| id_of(table)) {
            answer.add(0x0331, id);
        }
        answer.success(&self.id);
        for parameter in &values {
            answer.text(0x0205, &parameter.name);
        }
        for Parameter { name, shape, .. } in values {
            if shape.is_sent_as_xml() {
                answer.document(&xrfc::write(name, shape, &variables[name]));
            } else {
                answer.text(0x0201, name).add(0x0203, &image::write(shape, &variables[name]));
            }
        }
        for (number, table) in tables.into_iter().enumerate() {
            let rows = image::rows(&variables[&table.name]);
            match id_of(table) {
                Some(id) => answer.add(0x0335, &[&[0, 0, 0, 10], id, &(rows.len() as u32).to_be_bytes()].concat()),
                None if self.uses_sdk_dialect => {
                    answer.text(0x0301, &table.name).numbers(0x0330, &[call.tables.len() + number + 1])
                }
                None => answer.text(0x0301, &table.name),
            };
            self.add_rows(&mut answer, table, rows);
            if let Some(id) = id_of(table) {
                answer.add(0x0336, id);
            }
        }
        answer.text(0x0130, &format!("{:40}", function.program)).finish()
    }

    fn add_rows(&self, answer: &mut ReplyMessage, Parameter { shape, .. }: &Parameter, rows: &[Value]) {
        let (width, used) = (shape.size(), shape.used_size());
        answer.numbers(0x0302, &[width, rows.len()]);
        let images = rows.iter().map(|row| image::write(shape, row));
        if self.uses_sdk_dialect && width * rows.len() >= MIN_COMPRESSED_BYTES {
            return answer.compressed_rows(&images.collect::<Vec<_>>().concat());
        }
        for image in images {
            answer.add(if used < width { 0x0303 } else { 0x0304 }, &image[..used]);
        }
    }
}

/// The value with which a parameter's variable starts.
fn argument(
    Parameter { class, name, shape, .. }: &Parameter,
    call: &CallMessage,
    documents: &[Element],
) -> Result<Value, ModuleFailure> {
    let document = documents.iter().find(|document| document.name == *name);
    let value = match (*class, call.values.get(name), call.table(name), document) {
        ('T', None, table, None) => {
            table.iter().flat_map(|table| &table.rows).map(|row| image::read(shape, row)).collect()
        }
        ('E', ..) | (_, None, None, None) => Some(image::assigned(shape, &Value::Null)),
        ('I' | 'C', Some(bytes), None, None) if !shape.is_sent_as_xml() => image::read(shape, bytes),
        ('I' | 'C', None, None, Some(xml)) if shape.is_sent_as_xml() => {
            xml.read(shape).map(|value| image::assigned(shape, &value))
        }
        _ => {
            return Err(ModuleFailure::Dump(
                "CALL_FUNCTION_ILLEGAL_P_TYPE",
                format!("Parameter {name} came in the wrong form."),
            ));
        }
    };
    value.ok_or_else(|| conflict(name))
}

fn conflict(what: &str) -> ModuleFailure {
    ModuleFailure::Dump("CALL_FUNCTION_CONFLICT_TYPE", format!("{what} does not fit its type."))
}

fn failure_message(failure: &ModuleFailure) -> Vec<u8> {
    let mut answer = ReplyMessage::default();
    answer.add(0x0500, &[]);
    match failure {
        ModuleFailure::Exception { name, message: None } => answer.text(0x0417, "000").text(0x0401, name),
        ModuleFailure::Exception { name, message: Some((class, number, variable)) } => {
            answer.text(0x0415, class).text(0x0416, "E").text(0x0417, number).text(0x0411, variable).text(0x0401, name)
        }
        ModuleFailure::Dump(name, text) => answer.text(0x0402, text).text(0x0403, name),
        ModuleFailure::Message(text) => answer.text(0x0402, text),
    };
    answer.finish()
}
