//! What the cloud rules out, and does not say plainly.

use super::connection::Connection;
use super::{fault, identity};
use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::error::{Code, Error, Result};

/// How the cloud refuses a package without one above it.
const WRONG_COMPONENT: &str = "TR/458";

/// Passes the outcome of a change through. Only a refused program costs a request.
pub async fn explained<T>(sap: &Connection, object: &Object, outcome: Result<T>) -> Result<T> {
    let is_program = matches!(object.kind, Kind::Program | Kind::Include);
    match outcome {
        Err(error) if is_program && error.code == Code::NotAuthorized && is_cloud(sap).await => {
            Err(Error::not_supported(format!("{object}: this system is in the cloud, where programs can only be read"))
                .hint("Write a class. One that implements IF_OO_ADT_CLASSRUN can be run.")
                .detail("sap", error.message)
                .detail("sent", false))
        }
        Err(error) if fault::message_key(&error) == WRONG_COMPONENT => Err(error.hint(
            "Create it below another package, with CreateObject. In the cloud, local packages lie below ZLOCAL.",
        )),
        outcome => outcome,
    }
}

async fn is_cloud(sap: &Connection) -> bool {
    identity::components(sap).await.is_ok_and(|all| all.iter().any(|component| component.name == "SAP_CLOUD"))
}
