use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::ContextRegistry;
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::Object;
use crate::adt::capabilities::Capabilities;
use crate::adt::connection::Connection;
use crate::adt::lock::Locks;
use crate::adt::request::{Reply, Request};
use crate::adt::transport::{Channel, Transport};
use crate::error::{Code, Error, Result};
use crate::policy::{Operation, Permit, Policy};
use crate::sync::lock;

const GRANTED: &str = "<abap><values><DATA><LOCK_HANDLE>H</LOCK_HANDLE></DATA></values></abap>";

/// Never answers a stateless request, and notes what its contexts are asked.
#[derive(Clone, Default)]
struct FakeSystem {
    events: Arc<Mutex<Vec<String>>>,
    failing_closes: usize,
}

impl FakeSystem {
    fn count(&self, word: &str) -> usize {
        lock(&self.events).iter().filter(|event| event.contains(word)).count()
    }

    fn connection(&self) -> Connection {
        Connection::new(Arc::new(self.clone()), 1, Capabilities::default())
    }

    fn registry(&self) -> ContextRegistry {
        let events = self.events.clone();
        ContextRegistry::new(move |warning| lock(&events).push(format!("warning: {warning}")))
    }
}

impl Transport for FakeSystem {
    fn send<'a>(&'a self, _: &'a Request) -> BoxFuture<'a, Result<Reply>> {
        std::future::pending().boxed()
    }

    fn open(self: Arc<Self>) -> Box<dyn Channel> {
        Box::new((*self).clone())
    }
}

impl Channel for FakeSystem {
    fn send<'a>(&'a mut self, request: &'a Request) -> BoxFuture<'a, Result<Reply>> {
        lock(&self.events).push(request.target().into());
        async { Ok(Reply { status: 200, body: GRANTED.into(), ..Reply::default() }) }.boxed()
    }

    fn close(&mut self) -> BoxFuture<'_, Result<()>> {
        lock(&self.events).push("CLOSE".into());
        let fails = self.count("CLOSE") <= self.failing_closes;
        async move { if fails { Err(Error::network("no route")) } else { Ok(()) } }.boxed()
    }
}

fn permit() -> Permit<Object> {
    let object = Object::new(Kind::Program, ObjectName::new("ZA").unwrap());
    Policy::new(Vec::new()).permit_object(Operation::Lock, &object, &PackageName::new("$TMP").unwrap()).unwrap()
}

fn change() -> Request {
    Request::change(&permit(), http::Method::POST, "programs/programs/za")
}

#[tokio::test]
async fn a_panic_under_a_lock_closes_the_context_while_the_process_goes_on() {
    let system = FakeSystem::default();
    let mut locks = Locks::new(&system.connection());
    let change = tokio::spawn(async move {
        locks.lock(&permit()).await.unwrap();
        panic!("a bug in a change");
    });
    assert!(change.await.unwrap_err().is_panic());
    tokio::task::yield_now().await;
    assert_eq!((system.count("=LOCK"), system.count("CLOSE")), (1, 1));
}

#[tokio::test]
async fn shutdown_closes_the_contexts_in_use_and_lets_nothing_reopen_them() {
    let system = FakeSystem::default();
    let sap = system.connection();
    let (mut used, mut unused) = (sap.open_context(), sap.open_context());
    used.send(change()).await.unwrap();
    sap.shut_down().await;
    assert_eq!(system.count("CLOSE"), 1);
    for context in [&mut used, &mut unused] {
        let error = context.send(change()).await.unwrap_err();
        assert!(error.code == Code::Cancelled && !error.may_have_been_done());
    }
    assert_eq!(system.count("/za"), 1);
}

#[tokio::test]
async fn a_dropped_context_gets_two_tries_and_then_a_warning_that_names_its_object() {
    for (failing_closes, warnings) in [(1, 0), (2, 1)] {
        let system = FakeSystem { failing_closes, ..FakeSystem::default() };
        let registry = system.registry();
        registry.register(Box::new(system.clone())).send(&change()).await.unwrap();
        registry.close_all().await;
        assert_eq!((system.count("CLOSE"), system.count("warning: /sap/bc/adt/programs/programs/za")), (2, warnings));
    }
}

#[tokio::test]
async fn a_failure_that_the_owner_has_seen_is_not_reported_again() {
    let system = FakeSystem { failing_closes: usize::MAX, ..FakeSystem::default() };
    let registry = system.registry();
    let mut channel = registry.register(Box::new(system.clone()));
    channel.send(&change()).await.unwrap();
    channel.close().await.unwrap_err();
    registry.close_all().await;
    assert_eq!((system.count("CLOSE"), system.count("warning")), (1, 0));
}

#[tokio::test]
async fn unlocking_and_closing_do_not_wait_behind_a_read_that_has_the_only_slot() {
    let system = FakeSystem::default();
    let sap = system.connection();
    let mut locks = Locks::new(&sap);
    locks.lock(&permit()).await.unwrap();
    let mut read = Box::pin(sap.send(Request::get("slow")));
    assert!((&mut read).now_or_never().is_none());
    assert!(sap.open_context().send(change()).now_or_never().is_none(), "other requests do wait");
    locks.release().now_or_never().expect("it waits for the slot").unwrap();
    assert_eq!((system.count("=UNLOCK"), system.count("CLOSE")), (1, 1));
}
