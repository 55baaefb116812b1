//! Locks, and the requests that need one. They own their stateful context, so nothing else can end it.

mod messages;

use std::collections::{BTreeMap, BTreeSet};

use http::Method;

use super::connection::{Connection, Context};
use super::request::{Reply, Request, media_type};
use super::{cloud, metadata};
use crate::abap::document::DocumentKey;
use crate::abap::format::Canonical;
use crate::abap::kind::Kind;
use crate::abap::name::TransportNumber;
use crate::abap::object::Object;
use crate::error::{Code, Error, Result};
use crate::policy::{Operation, Permit};
use crate::xml::{self, Element, Lookup};

const LOCK_RESULT: &str = "application/vnd.sap.as+xml;charset=UTF-8;dataname=com.sap.adt.lock.result;q=0.8, \
                           application/vnd.sap.as+xml;charset=UTF-8;dataname=com.sap.adt.lock.result2;q=0.9";
const WRITING: &[Operation] = &[Operation::Create, Operation::Update];

/// SAP's answer to a LOCK.
#[derive(Clone, Debug)]
pub struct Grant {
    pub handle: String,
    /// The request that already holds the object.
    pub request: Option<TransportNumber>,
    pub request_owner: String,
    pub request_text: String,
    pub is_local: bool,
}

/// One stateful context and the locks in it.
pub struct Locks {
    sap: Connection,
    context: Context,
    is_open: bool,
    held: BTreeMap<Object, (Grant, Permit<Object>)>,
    /// Objects whose LOCK or UNLOCK got no clear answer.
    doubtful: BTreeSet<Object>,
    /// The numbers of the messages that are locked beside their class.
    messages: BTreeMap<Object, Vec<String>>,
}

/// What may be left in SAP because a context could not be closed.
#[derive(Debug)]
pub struct Leftover {
    pub locked: Vec<Object>,
    pub cause: Error,
}

impl Locks {
    pub fn new(sap: &Connection) -> Self {
        let context = sap.open_context();
        let (held, doubtful, messages) = Default::default();
        Self { sap: sap.clone(), context, is_open: false, held, doubtful, messages }
    }

    /// Opens the context with a read that the caller needs anyway. Its reply names the context,
    /// which can then be closed even if the reply to a LOCK is lost.
    pub async fn open_with(&mut self, read: Request) -> Result<Reply> {
        self.is_open = true;
        self.context.send(read).await
    }

    /// Opens the context, unless it is open.
    pub async fn open(&mut self) -> Result<()> {
        if self.is_open {
            return Ok(());
        }
        match self.open_with(Request::get("core/discovery")).await {
            Err(error) if !matches!(error.code, Code::NotFound | Code::NotSupported) => Err(error),
            _ => Ok(()),
        }
    }

    pub fn grant(&self, object: &Object) -> Option<&Grant> {
        self.held.get(object).map(|(grant, _)| grant)
    }

    /// Locks the object, unless this context holds it already.
    pub async fn lock(&mut self, permit: &Permit<Object>) -> Result<Grant> {
        let object = permit.object();
        if let Some(grant) = self.grant(object) {
            return Ok(grant.clone());
        }
        self.open().await?;
        self.ask_for(permit, lock_request(permit, object.uri(), "LOCK")).await
    }

    async fn ask_for(&mut self, permit: &Permit<Object>, request: Request) -> Result<Grant> {
        let object = permit.object();
        let granted = self.context.send(request).await.and_then(|reply| parse(&reply.body));
        match &granted {
            Ok(grant) => drop(self.held.insert(object.clone(), (grant.clone(), permit.clone()))),
            Err(error) if error.may_have_been_done() => drop(self.doubtful.insert(object.clone())),
            Err(_) => {}
        }
        let granted = granted.map_err(|error| error.context(format_args!("cannot lock {object}")));
        cloud::explained(&self.sap, object, granted).await
    }

    /// Saves `text` as the document's draft. `current` is its text before.
    pub async fn write(
        &mut self,
        permit: &Permit<Object>,
        key: DocumentKey,
        text: &Canonical,
        current: &str,
        transport: Option<&TransportNumber>,
    ) -> Result<()> {
        let document = permit.subject_for(WRITING)?.document(key);
        let outcome = match document.spec().filter(|spec| !spec.is_metadata()).map(|spec| spec.media_type) {
            None => self.send_patched(permit, transport, |current| document.format().encode(text, current)).await,
            Some(media_type) => {
                let mut request = self.with_handle(permit, Method::PUT, document.uri(), transport)?;
                // Without it SAP saves text elements, and then answers with an error.
                if media_type.contains("vnd.sap.adt.") {
                    request = request.accept(media_type);
                }
                let body = document.format().encode(text, current)?;
                self.send(request.body(format!("{media_type}; charset=utf-8"), body)).await
            }
        };
        outcome.map_err(|error| error.context(format_args!("cannot save {document}")))
    }

    pub async fn describe(
        &mut self,
        permit: &Permit<Object>,
        description: &str,
        transport: Option<&TransportNumber>,
    ) -> Result<()> {
        let object = permit.subject_for(WRITING)?;
        let outcome =
            self.send_patched(permit, transport, |current| metadata::with_description(current, description)).await;
        outcome.map_err(|error| error.context(format_args!("cannot save the description of {object}")))
    }

    /// A PUT of metadata resets whatever it leaves out, so its body is SAP's own, in SAP's own media type.
    async fn send_patched(
        &mut self,
        permit: &Permit<Object>,
        transport: Option<&TransportNumber>,
        patch: impl Fn(&str) -> Result<String>,
    ) -> Result<()> {
        let object = permit.object();
        let current = self.sap.send(metadata::request_for_draft(object)).await.map_err(Error::not_sent)?;
        let own_type = media_type(object.kind.spec().media_type);
        let content_type =
            current.header("content-type").filter(|named| named.contains("vnd.sap.adt.")).unwrap_or(&own_type);
        let mut body = patch(&current.body).map_err(Error::not_sent)?;
        if object.kind == Kind::MessageClass {
            body = self.with_message_locks(permit, &current.body, body).await.map_err(Error::not_sent)?;
        }
        let request = self.with_handle(permit, Method::PUT, object.uri(), transport)?;
        self.send(request.body(content_type, body)).await
    }

    /// For a class include that must exist before it can be written.
    pub async fn create_document(
        &mut self,
        permit: &Permit<Object>,
        key: DocumentKey,
        transport: Option<&TransportNumber>,
    ) -> Result<()> {
        let class = permit.subject_for(WRITING)?;
        let body = Element::new("class:abapClassInclude")
            .attr("xmlns:class", "http://www.sap.com/adt/oo/classes")
            .with_core()
            .attr("adtcore:name", "dummy")
            .attr("class:includeType", key);
        let request = self.with_handle(permit, Method::POST, format!("{}/includes", class.uri()), transport)?;
        self.send(request.body(media_type("oo.classincludes"), body))
            .await
            .map_err(|error| error.context(format_args!("cannot create the test include of {class}")))
    }

    pub async fn delete(&mut self, permit: &Permit<Object>, transport: Option<&TransportNumber>) -> Result<()> {
        let object = permit.subject_for(&[Operation::Delete])?;
        let request = self.with_handle(permit, Method::DELETE, object.uri(), transport)?;
        self.send(request.slow()).await.map_err(|error| error.context(format_args!("cannot delete {object}")))
    }

    /// Leaves an object's lock to the end of the context. A deleted object has no URL to unlock at.
    pub fn abandon(&mut self, object: &Object) {
        if self.held.remove(object).is_some() {
            self.doubtful.insert(object.clone());
        }
    }

    pub async fn unlock_one(&mut self, object: &Object) {
        let Some((grant, permit)) = self.held.remove(object) else { return };
        let request = Request::change(&permit, Method::POST, object.uri())
            .query("_action", "UNLOCK")
            .query("lockHandle", grant.handle)
            .without_slot();
        if self.context.send(request).await.is_err() || self.unlock_messages(&permit).await.is_err() {
            self.doubtful.insert(object.clone());
        }
    }

    /// Unlocks everything, and says whether that is sure. If not, only closing frees the locks.
    pub async fn unlock(&mut self) -> bool {
        // After one failure the context is suspect, and waiting for it again would only take time.
        while self.doubtful.is_empty()
            && let Some(object) = self.held.keys().next().cloned()
        {
            self.unlock_one(&object).await;
        }
        self.doubtful.is_empty()
    }

    /// Unlocks, and closes the context whether or not that worked. A later lock gets a new context.
    pub async fn release(&mut self) -> Result<(), Leftover> {
        if !self.is_open {
            return Ok(());
        }
        self.unlock().await;
        let fresh = Self::new(&self.sap);
        let Self { mut context, held, doubtful, .. } = std::mem::replace(self, fresh);
        if context.close().await.is_ok() {
            return Ok(());
        }
        let locked = held.into_keys().chain(doubtful).collect();
        context.close().await.map_err(|cause| Leftover { locked, cause })
    }

    fn with_handle(
        &self,
        permit: &Permit<Object>,
        method: Method,
        uri: String,
        transport: Option<&TransportNumber>,
    ) -> Result<Request> {
        let object = permit.object();
        let grant = self.grant(object).ok_or_else(|| Error::internal(format!("{object} is not locked")))?;
        Ok(Request::change(permit, method, uri).query("lockHandle", &grant.handle).query_if("corrNr", transport))
    }

    async fn send(&mut self, request: Request) -> Result<()> {
        self.context.send(request).await.map(drop).map_err(|error| match error.status() {
            Some(423) => error.hint(
                "SAP dropped the session that held the lock. Below release 7.51 (SAP_BASIS) it does so after every \
                 HTTP request: use --adt-via rfc there. Otherwise check that no proxy strips cookies.",
            ),
            _ => error,
        })
    }
}

fn lock_request(permit: &Permit<Object>, uri: String, action: &str) -> Request {
    Request::change(permit, Method::POST, uri)
        .query("_action", action)
        .query("accessMode", "MODIFY")
        .accept(LOCK_RESULT)
}

/// Whether the error shows that the context is gone, and its locks with it.
pub fn has_ended(error: &Error) -> bool {
    error.code == Code::LogonFailed || error.status() == Some(423)
}

impl Leftover {
    /// A sentence for the user.
    pub fn warning(&self) -> String {
        let cause = &self.cause.message;
        if self.locked.is_empty() {
            return format!("An SAP session that holds no lock may stay open until it times out ({cause}).");
        }
        let names: Vec<_> = self.locked.iter().map(Object::to_string).collect();
        format!(
            "{} may still be locked, because the SAP session could not be closed ({cause}). Remove the lock in SM12.",
            names.join(", ")
        )
    }
}

/// `MODIFICATION_SUPPORT` is ignored: `NoModification` comes with working handles.
fn parse(text: &str) -> Result<Grant> {
    let document = xml::parse(text, &["abap"])?;
    let data = document.root_element().all_named("DATA").next();
    let field = |name| data.map_or("", |data| data.child_text(name)).trim();
    if field("LOCK_HANDLE").is_empty() {
        return Err(Error::new(Code::NotAuthorized, "SAP gave no lock handle, so the object cannot be changed")
            .hint("Check whether the system and the object's namespace are open for changes (SE06)."));
    }
    Ok(Grant {
        handle: field("LOCK_HANDLE").into(),
        request: TransportNumber::new(field("CORRNR")).ok(),
        request_owner: field("CORRUSER").into(),
        request_text: field("CORRTEXT").into(),
        is_local: field("IS_LOCAL") == "X",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(file: &str) -> Grant {
        parse(&crate::recordings::load(&format!("adt/core/{file}"))).unwrap()
    }

    fn reply(fields: &str) -> Result<Grant> {
        parse(&format!(r#"<a:abap xmlns:a="urn:a"><a:values><DATA>{fields}</DATA></a:values></a:abap>"#))
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_locks_give_their_handle_and_request() {
        let local = recorded("lock-class-local.xml");
        assert_eq!(local.handle, "30EABBBEED748D6C7C013C8A35BBB7FF1902066B");
        assert_eq!((local.is_local, local.request), (true, None));

        let held = recorded("lock-program-in-transport.xml");
        assert_eq!(held.handle, "1ABC88D95C820D74388AECF6E4016E7D478CFEB0");
        assert_eq!((held.is_local, held.request.unwrap().as_str()), (false, "A4HK900117"));
        assert_eq!(held.request_owner, "DEVELOPER");

        let neither = recorded("lock-message-class.xml");
        assert_eq!((neither.handle.as_str(), neither.is_local, neither.request), ("LOCK_HANDLE_123", false, None));
    }

    #[test]
    fn only_a_missing_handle_is_a_refusal() {
        let support = "<MODIFICATION_SUPPORT>NoModification</MODIFICATION_SUPPORT>";
        assert_eq!(reply(&format!("<LOCK_HANDLE>H</LOCK_HANDLE>{support}")).unwrap().handle, "H");
        assert_eq!(reply(&format!("<LOCK_HANDLE/>{support}")).unwrap_err().code, Code::NotAuthorized);
    }
}
