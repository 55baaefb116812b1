//! `vsp transport log` and `status`

use super::{LABELS, failing, may_change, on_release};
use crate::support::Sap;

#[test]
fn both_logs_are_shown_and_a_missing_one_is_named() {
    let sap = Sap::start();
    let log = ["transport", "log", LABELS];
    sap.vsp().run(&log).ok().says("The transport log is empty.");
    may_change(&sap.vsp()).run(&["transport", "release", LABELS]).ok();
    sap.vsp().run(&log).ok().says("DEVELOPER released SBXK900002").says("transport\tinformation\t");
    let (vsp, _proxy) = failing(&sap, |request| request.path().ends_with("/transportlogs"));
    vsp.run(&log).exits(7).says("The transport log could not be read").says("DEVELOPER released");
    vsp.run(&["transport", "log", "SBXK999999"]).fails("NOT_FOUND");

    for release in ["740", "750"] {
        let (_sap, old) = on_release(release);
        old.run(&log).fails("NOT_SUPPORTED");
        old.run(&["transport", "get", LABELS]).ok();
    }
}

#[test]
fn only_the_target_system_knows_of_an_import() {
    for release in ["740", "750", "758"] {
        let (_sap, vsp) = on_release(release);
        vsp.run(&["transport", "status", "DEVK900120"]).ok().says("with warnings: return code 4");
        vsp.run(&["transport", "status", "DEVK900121"]).exits(1).says("has not been imported");
    }
    let sap = Sap::start();
    sap.vsp().run(&["transport", "status", "SBXK900002"]).exits(1).says("SBXK900001 is not released yet");
    sap.vsp().run(&["transport", "status", "SBXK800001"]).exits(7).says("goes to QAS, and SBX has no import");
    let (vsp, _proxy) = failing(&sap, |request| request.path().contains("datapreview"));
    vsp.run(&["transport", "status", "DEVK900120"]).fails("SAP_ERROR").says("needs the data preview");
}

#[test]
fn the_worst_step_decides() {
    let sap = Sap::start();
    for (from, to, said) in [
        (">0004<", ">0008<", "had errors on import into SBX: return code 8"),
        (">0000<", ">0012<", "was aborted on import into SBX: return code 12"),
        (">I<", ">E<", "is waiting"),
    ] {
        let url = sap.url.clone();
        let proxy = sap.proxy(move |request| {
            request.path().contains("datapreview").then(|| {
                let mut rows = request.send(&url);
                rows.body = rows.body.replace(from, to);
                rows
            })
        });
        sap.vsp().at(&proxy.url).run(&["transport", "status", "DEVK900120"]).exits(1).says(said);
    }
}
