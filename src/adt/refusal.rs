//! What one of SAP's exceptions means, whatever its status.
//!
//! A message key holds in every language. Old releases send none, which leaves the English and German texts.

use super::fault::{Exception, IN_USE};
use crate::abap::name::TransportNumber;
use crate::error::{Code, Error};

/// `None` when only the status can tell.
pub(super) fn classify(exception: &Exception, message: &str) -> Option<Error> {
    let (key, sap_type) = (exception.key.as_deref().unwrap_or_default(), exception.sap_type.as_str());
    let text = message.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    // An object's name can look like a request's number, and comes before it.
    let request = message.split(|c: char| !c.is_ascii_alphanumeric()).rfind(|word| is_request(word));
    let error = |code, hint: &str| Error::new(code, message).hint(hint);
    Some(if key == "EU/510" {
        locked(message.into()).detail("lockedBy", &exception.first_variable)
    } else if key == "CTS_WBO_API/019" || (request.is_some() && says(&["locked in request", "gesperrt"])) {
        let hint =
            format!("Name {} as `transport` (--transport), or have it released.", request.unwrap_or("that request"));
        error(Code::Locked, &hint).detail("transport", request)
    } else if says(&["currently editing", "currently being edited", "bearbeitet bereits", "bearbeitet gerade"]) {
        locked(message.into())
    } else if sap_type == "ExceptionResourceAlreadyExists" {
        error(Code::AlreadyExists, "Choose another name, or update the existing object.")
    } else if key == "PAK/149" || says(&["structure packages cannot", "strukturpaket"]) {
        error(Code::InvalidInput, "Create a package below it, and name that one.")
    } else if sap_type == "ExceptionResourceLockConflict" && says(&["locked", "gesperrt"]) {
        locked(message.into())
    } else if key == "ADT_DATAPREVIEW_MSG/023" {
        error(Code::NotAuthorized, "Ask for access to it. The cloud shows only your own tables and released views.")
    } else if says(&["s_abplngvs"]) {
        let hint = "Check that the package exists and that its ABAP language version is open to you. In the cloud, \
                    use a package below ZLOCAL.";
        error(Code::NotAuthorized, hint)
    } else if says(&["referenced in other programs"]) {
        error(Code::SapError, IN_USE)
    } else if sap_type == "ExceptionMethodNotSupported" {
        Error::not_supported(format!("this system cannot do that through ADT: {message}")).hint("Use SAP GUI.")
    } else if sap_type == "ADT_TM_COMMON_EXCEPTION" && says(&["not supported", "nicht unterstützt"]) {
        Error::not_supported(format!("this system cannot do that to a request through ADT: {message}"))
            .hint("Use transaction SE09.")
    } else if sap_type == "ExceptionResourceNoAccess" && request.is_some() && !says(&["authori", "berechtig"]) {
        error(Code::SapError, "ListTransports (`vsp transport list`) shows your open requests.")
    } else {
        return None;
    })
}

fn is_request(word: &str) -> bool {
    matches!(word.as_bytes(), [_, _, _, b'K', b'0'..=b'9', ..]) && TransportNumber::new(word).is_ok()
}

pub(super) fn locked(message: String) -> Error {
    Error::new(Code::Locked, message).hint("Wait until they close it, or ask them. SM12 shows the lock.")
}
