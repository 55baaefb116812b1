//! Proof that the policy allowed one operation on one subject.

use super::operation::Operation;
use super::subject::{RequestEdit, RequestRelease, RiskyTests, SingleOperation};
use crate::abap::name::TransportNumber;
use crate::abap::object::Object;
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub struct Permit<S> {
    pub(super) operation: Operation,
    pub(super) subject: S,
}

impl<S> Permit<S> {
    /// What a request may act on, if it is one of these operations. Requests take their subject from here.
    pub fn subject_for(&self, operations: &[Operation]) -> Result<&S> {
        if operations.contains(&self.operation) {
            return Ok(&self.subject);
        }
        Err(Error::internal(format!("a permit for {} was used for something else", self.operation.describe())))
    }
}

impl<S: SingleOperation> Permit<S> {
    pub fn subject(&self) -> &S {
        &self.subject
    }
}

impl Permit<RequestRelease> {
    /// A request is released after its tasks. `task` must be one that SAP lists in it.
    pub fn for_task(&self, task: TransportNumber) -> Self {
        Self { operation: self.operation, subject: RequestRelease(task) }
    }
}

impl Permit<RequestEdit> {
    /// A request's entries are in its tasks. `task` must be one that SAP lists in it.
    pub fn for_task(&self, task: TransportNumber) -> Self {
        Self { operation: self.operation, subject: RequestEdit(task) }
    }
}

impl Permit<RiskyTests> {
    pub fn require_covers(&self, objects: &[Object]) -> Result<()> {
        match objects.iter().find(|object| !self.subject.0.contains(object)) {
            Some(object) => Err(Error::internal(format!("the permit for tests does not cover {object}"))),
            None => Ok(()),
        }
    }
}

impl Permit<Object> {
    /// Whatever is done to an object, it may be locked for that.
    pub fn object(&self) -> &Object {
        &self.subject
    }

    /// What was allowed may be taken back.
    pub fn for_rollback(&self) -> Self {
        let operation = match self.operation {
            Operation::Create => Operation::Delete,
            Operation::Delete => Operation::Create,
            _ => Operation::Update,
        };
        Self { operation, subject: self.subject.clone() }
    }

    /// An object is created and deleted with its members, and with what it owns.
    pub fn for_member(&self, member: &Object) -> Result<Self> {
        let group = self.subject_for(&[Operation::Create, Operation::Delete])?;
        if member.holder().as_ref() != Some(group) {
            return Err(Error::internal(format!("the permit for {group} does not cover {member}")));
        }
        Ok(Self { operation: self.operation, subject: member.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_permit_covers_only_its_operation_and_its_own_members() {
        let object = |path: &str| Object::from_url(&format!("/sap/bc/adt/functions/groups/{path}")).unwrap();
        let permit = |operation| Permit { operation, subject: object("zfg") };
        assert!(permit(Operation::Update).subject_for(&[Operation::Delete]).is_err());
        assert!(permit(Operation::Create).for_rollback().subject_for(&[Operation::Delete]).is_ok());
        assert!(permit(Operation::Delete).for_member(&object("zfg/fmodules/z_a")).is_ok());
        assert!(permit(Operation::Delete).for_member(&object("zother/fmodules/z_a")).is_err());
        assert!(permit(Operation::Update).for_member(&object("zfg/fmodules/z_a")).is_err());
    }
}
