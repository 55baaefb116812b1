//! SAP's refactoring "Change Package": a preview, which changes nothing, and its execution.

use http::Method;

use super::connection::Connection;
use super::fault;
use super::request::Request;
use crate::abap::name::TransportNumber;
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::policy::{PackageChange, Permit};
use crate::text::excerpt;
use crate::xml::{self, Element, Lookup};

const PATH: &str = "refactorings";
const ANY_TYPE: &str = "application/*";
const RELATION: &str = "http://www.sap.com/adt/relations/refactoring/changepackage";
const GENERIC: &str = "http://www.sap.com/adt/refactoring/genericrefactoring";
const OWN: &str = "http://www.sap.com/adt/refactoring/changepackagerefactoring";

#[derive(Debug, Default, PartialEq)]
pub struct Preview {
    /// The request that SAP would record the move in.
    pub transport: Option<TransportNumber>,
    /// SAP's own state, which goes back to it unchanged.
    user_content: String,
}

pub async fn preview(sap: &Connection, change: &PackageChange, transport: Option<&TransportNumber>) -> Result<Preview> {
    let body = Element::new("changepackage:changePackageRefactoring")
        .attr("xmlns:changepackage", OWN)
        .child(Element::new("changepackage:oldPackage").text(&change.from))
        .child(Element::new("changepackage:newPackage").text(&change.to))
        .child(generic(change, transport, ""))
        .child(Element::new("changepackage:userContent"));
    let request = Request::ask(PATH).query("step", "preview").query("rel", RELATION);
    match sap.send(request.accept(ANY_TYPE).body(ANY_TYPE, body)).await {
        Ok(reply) => parse(&reply.body, &change.object),
        Err(error) if fault::is_missing_service(&error) => {
            Err(Error::not_supported("this system has no ADT service for moving objects")
                .hint("Change the object's directory entry in SE80 or SE03."))
        }
        Err(error) => Err(error),
    }
}

/// SAP locks the object by itself, so the caller must hold no lock on it.
pub async fn execute(
    sap: &Connection,
    permit: &Permit<PackageChange>,
    preview: &Preview,
    transport: Option<&TransportNumber>,
) -> Result<()> {
    let body = generic(permit.subject(), transport, &preview.user_content);
    let request = Request::change(permit, Method::POST, PATH).query("step", "execute");
    sap.send(request.accept(ANY_TYPE).body(ANY_TYPE, body)).await.map(drop)
}

fn generic(change: &PackageChange, transport: Option<&TransportNumber>, user_content: &str) -> Element {
    let PackageChange { object, from, to } = change;
    let element = |name: &str| Element::new(format!("generic:{name}"));
    let affected = element("affectedObject")
        .attr("adtcore:uri", object.uri())
        .attr("adtcore:type", object.kind.spec().adt_type)
        .attr("adtcore:name", &object.name)
        .attr("adtcore:packageName", from)
        .child(element("userContent"))
        .child(element("changePackageDelta").child(element("newPackage").text(to)));
    element("genericRefactoring").attr("xmlns:generic", GENERIC).with_core().children([
        element("title").text("Change Package"),
        element("adtObjectUri").text(object.uri()),
        element("affectedObjects").child(affected),
        element("transport").text(transport.map_or("", TransportNumber::as_str)),
        element("ignoreSyntaxErrorsAllowed").text("false"),
        element("ignoreSyntaxErrors").text("false"),
        element("userContent").text(user_content),
    ])
}

/// The common part may come bare or wrapped. It must name nothing that the guards have not judged.
fn parse(text: &str, object: &Object) -> Result<Preview> {
    let document = xml::parse(text, &["genericRefactoring", "changePackageRefactoring"])?;
    let root = document.root_element();
    let generic = root.child("genericRefactoring").unwrap_or(root);
    let is_own = |other: Object| other == *object || other.holder().as_ref() == Some(object);
    if let Some(other) =
        generic.all_named("affectedObject").find(|it| !Object::from_url(it.core("uri")).is_ok_and(is_own))
    {
        return Err(Error::not_supported(format!("SAP would also move {:?}", excerpt(other.core("name"), 70)))
            .hint("Move them in Eclipse, which shows them all."));
    }
    let transport = Some(generic.child_text("transport").trim()).filter(|number| !number.is_empty());
    Ok(Preview {
        transport: transport.map(TransportNumber::new).transpose().map_err(|error| xml::unexpected(error.message))?,
        user_content: generic.child_text("userContent").into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preview_may_name_a_request_and_members_but_no_other_object() {
        let group = Object::from_url("/sap/bc/adt/functions/groups/zfg").unwrap();
        let bare = |path: &str| {
            format!(
                r#"<genericRefactoring xmlns:c="http://www.sap.com/adt/core"><affectedObjects>
                <affectedObject c:name="ZX" c:uri="/sap/bc/adt/functions/groups/{path}"/></affectedObjects>
                <transport>DEVK900001</transport><userContent>state</userContent></genericRefactoring>"#
            )
        };
        let expected = Preview { transport: TransportNumber::new("DEVK900001").ok(), user_content: "state".into() };
        assert_eq!(parse(&bare("zfg/fmodules/z_a"), &group).unwrap(), expected);
        let wrapped = format!("<changePackageRefactoring>{}</changePackageRefactoring>", bare("zfg"));
        assert_eq!(parse(&wrapped, &group).unwrap(), expected);
        assert_eq!(parse(&bare("zother"), &group).unwrap_err().message, "SAP would also move \"ZX\"");
        assert!(parse("<html/>", &group).is_err());
    }
}
