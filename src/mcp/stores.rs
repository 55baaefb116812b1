//! The stores that a server and the commands beside it share.

use super::audit::AuditLog;
use super::keys::Keys;
use crate::proposals::Proposals;

#[derive(Clone)]
pub struct ServerStores {
    pub keys: Keys,
    pub proposals: Proposals,
    pub audit_log: AuditLog,
}
