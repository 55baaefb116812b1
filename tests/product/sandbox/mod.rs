//! The sandbox, spoken to over plain HTTP, so that vsp's own client cannot hide a shared mistake.

mod checkout;
mod kinds;
mod logon;
mod navigation;
mod reading;
mod recordings;
pub mod session;
mod store;
mod syntax;
mod transports;
mod writing;

const HELLO: &str = "programs/programs/zdemo_hello";
const PRICING: &str = "oo/classes/zcl_demo_pricing";
