//! The requests that a new sandbox has, and the history of the demo's objects in them.

use crate::abap::kind::Kind;
use crate::sandbox::clock::Stamp;
use crate::sandbox::constants::SYSTEM_ID;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{Db, Entry, MAIN, Request, Source, TARGET, as_stored};

const RELEASED_PARCEL: &str = include_str!("../demo/parcel-released/zcl_parcel.clas.abap");
const DAY: Stamp = 24 * 3600;

pub fn install(db: Db, [developer, colleague]: [&str; 2], now: Stamp, is_demo: bool) -> Outcome<()> {
    let open = |owner, text| db.new_task(&db.new_request("K", TARGET, owner, text, now)?, owner);
    let labels = open(developer, "Shipping labels")?;
    open(developer, "Corrections")?;
    let tracking = open(colleague, "Parcel tracking")?;
    if !is_demo {
        return Ok(());
    }
    db.record(&db.get(Kind::Class, "ZCL_SHIP_LABEL")?, Some(&labels.parent), developer)?;
    release_first_parcel(db, colleague, now - 60 * DAY)?;
    // SAP records a change of an existing class by its parts.
    let method = |name| format!("{:30}{name}", "ZCL_PARCEL");
    for (kind, name) in [("CPUB", "ZCL_PARCEL".into()), ("METH", method("POSTAGE")), ("METH", method("WHEREABOUTS"))] {
        db.entry_for(["LIMU", kind, &name])?.iter().try_for_each(|entry| db.add_entry(&tracking.number, entry))?;
    }
    db.record(&db.get(Kind::Program, "ZPARCEL_TRACK")?, Some(&tracking.parent), colleague).map(drop)
}

/// Releases the class with its earlier text, and then puts today's back.
fn release_first_parcel(db: Db, owner: &str, stamp: Stamp) -> Outcome<()> {
    let request = db.insert_request(Request {
        number: format!("{SYSTEM_ID}K800001"),
        parent: String::new(),
        function: "K".into(),
        status: "D".into(),
        target: TARGET.into(),
        owner: owner.into(),
        text: "Postage for parcels".into(),
        stamp: stamp - DAY,
    })?;
    let class = db.get(Kind::Class, "ZCL_PARCEL")?;
    let today = db.newest(&class, MAIN)?;
    db.save(&class, MAIN, &Source::active(as_stored(Kind::Class, RELEASED_PARCEL), stamp - DAY, owner))?;
    db.add_entry(&request.number, &Entry::whole(&db.get(Kind::Package, &class.package)?))?;
    db.add_entry(&request.number, &Entry::whole(&class))?;
    db.release(&request, owner, stamp)?;
    today.iter().try_for_each(|source| db.save(&class, MAIN, source))
}
