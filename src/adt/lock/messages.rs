//! Removing a message, which needs a lock on each message that is touched, taken before that of their class.

use http::Method;

use super::{Locks, lock_request, parse};
use crate::abap::object::Object;
use crate::adt::metadata;
use crate::adt::request::Request;
use crate::error::{Code, Error, Result};
use crate::policy::Permit;
use crate::xml::{self, Tree};

impl Locks {
    /// The body to send in place of `current`. If it removes nothing, the class's lock is enough.
    pub(super) async fn with_message_locks(
        &mut self,
        permit: &Permit<Object>,
        current: &str,
        body: String,
    ) -> Result<String> {
        let class = permit.object();
        let tree = |text: &str| xml::parse(text, &[]).map(|document| Tree::of(document.root_element()));
        let (old, mut new) = (tree(current)?, tree(&body)?);
        if new.position("deletedmessages").is_none() {
            return Ok(body);
        }
        self.unlock_one(class).await;
        let handle = format!("{}:lockhandle", new.own_prefix());
        for message in new.children.iter_mut().filter(|child| !old.children.contains(child)) {
            let Some(number) = message.attribute("msgno", false).map(str::to_owned) else { continue };
            let request = lock_request(permit, message_uri(class, &number), "LOCK_MSG").accept("application/*");
            self.messages.entry(class.clone()).or_default().push(number);
            message.set_attribute(&handle, false, &parse(&self.context.send(request).await?.body)?.handle);
        }
        let first = self.messages.get(class).and_then(|numbers| numbers.first());
        let request = lock_request(permit, class.uri(), "LOCK").query_if("msgNo", first).query("onSave", "X");
        self.ask_for(permit, request).await?;
        let format = class.main().format();
        if format.decode(&metadata::read_xml(&self.sap, class).await?)? != format.decode(current)? {
            return Err(Error::new(Code::SourceDrift, "someone else changed it while its messages were locked")
                .hint("Read it again, and base the change on what it holds now."));
        }
        Ok(new.to_request())
    }

    pub(super) async fn unlock_messages(&mut self, permit: &Permit<Object>) -> Result<()> {
        let numbers = self.messages.remove(permit.object()).unwrap_or_default();
        let Some(first) = numbers.first() else { return Ok(()) };
        let request = Request::change(permit, Method::POST, message_uri(permit.object(), first))
            .query("_action", "UNLOCK_ALL")
            .body("text/plain", format!("[{}]", numbers.join(", ")))
            .without_slot();
        self.context.send(request).await.map(drop)
    }
}

fn message_uri(class: &Object, number: &str) -> String {
    format!("{}/messages/{}", class.uri(), crate::abap::name::url_segment(number))
}
