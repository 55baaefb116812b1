//! The mirror's file.

use std::path::PathBuf;

use rusqlite::Connection;

use super::{EVERYTHING, everything, fetched, uncached};
use crate::grep::{programs, serving};
use crate::support::{Response, Sap, Vsp, project, wait_until};

fn file(vsp: &Vsp) -> PathBuf {
    vsp.home().join("cache/mirror.db")
}

fn open(vsp: &Vsp) -> Connection {
    std::fs::create_dir_all(vsp.home().join("cache")).unwrap();
    Connection::open(file(vsp)).unwrap()
}

fn copies(vsp: &Vsp) -> u32 {
    open(vsp).query_row("SELECT count(*) FROM copies", [], |row| row.get(0)).unwrap_or(0)
}

/// Moves everything from the write-ahead log into the file.
fn settled(vsp: &Vsp) -> Vec<u8> {
    copies(vsp);
    std::fs::read(file(vsp)).unwrap()
}

#[test]
fn the_sample_of_the_format_is_still_read() {
    let sap = serving(programs(1), &[]);
    let proxy =
        sap.proxy(|request| (request.header("if-none-match") == "202501140930000011").then(|| Response::new(304, "")));
    let vsp = sap.vsp().at(&proxy.url).flags(&["--block-free-sql"]);
    let dump = std::fs::read_to_string(project().join("tests/fixtures/stores/mirror-1.sql")).unwrap();
    open(&vsp).execute_batch(&dump.replace("https://sap.example", &proxy.url)).unwrap();
    let ran = everything(&vsp);
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("zp0000.prog.abap:1:REPORT from_the_sample.\n", ""));
}

#[test]
fn source_stays_off_the_disk_when_that_is_asked_for() {
    let sap = Sap::start();
    let off = sap.vsp().configure("[storage]\nsource_on_disk = false");
    off.run(&["edit", "PROG", "ZDEMO_HELLO", "--old", "REPORT zdemo_hello.", "--new", "REPORT  zdemo_hello."]).ok();
    for vsp in [sap.vsp().flags(&["--no-cache"]), off] {
        everything(&vsp);
        vsp.run(&["cache", "clear"]).ok();
        assert!(!vsp.home().join("cache").exists() && !vsp.home().join("data").exists());
    }
}

#[test]
fn clearing_forgets_copies_and_refusals_even_beside_a_running_server() {
    let sap = Sap::start();
    let (vsp, proxy) =
        (sap.vsp(), sap.proxy(|request| request.path().contains("preview").then(|| Response::new(403, ""))));
    let first = fetched(&vsp, &proxy);
    let other_process = open(&vsp);
    let has_copies = || other_process.prepare("SELECT 1 FROM copies").unwrap().exists([]).unwrap();
    let queries = || proxy.requests().iter().filter(|request| request.path().contains("preview")).count();
    assert_eq!((has_copies(), queries()), (true, 1));
    assert!(vsp.run(&["cache", "clear", "--json"]).ok().json()["freedBytes"].as_u64() > Some(0));
    assert!(!has_copies());
    assert_eq!((fetched(&vsp, &proxy), queries()), (first, 2));
}

#[test]
fn the_file_keeps_to_its_cap_also_when_that_is_lowered() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut noise = || {
        (0..150)
            .map(|_| format!("* {}\n", (0..200).map(|_| rng.alphanumeric()).collect::<String>()))
            .collect::<String>()
    };
    let sap = serving(programs(120).map(|(name, text)| (name, text + &noise())), &[]);
    let vsp = sap.vsp();
    for cap in [2, 1] {
        vsp.configure(&format!("[storage]\nmax_cache_mib = {cap}"));
        assert_eq!(vsp.run(&["grep", "needle", "--package", "$ZDEMO"]).ok().stdout.lines().count(), 120);
        let size = settled(&vsp).len();
        assert!(size <= cap << 20 && size > cap << 19, "{size} bytes under a cap of {cap} MiB");
    }
}

#[test]
fn a_damaged_mirror_is_rebuilt() {
    let sap = Sap::start();
    let (vsp, proxy) = (sap.vsp(), sap.proxy(|_| None));
    let whole = fetched(&vsp, &proxy).0;
    let damages: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes.fill(b'x'), |bytes| bytes.truncate(5000), |bytes| bytes[4096..].fill(0xff)];
    for damage in damages {
        let mut bytes = settled(&vsp);
        damage(&mut bytes);
        std::fs::write(file(&vsp), &bytes).unwrap();
        assert_eq!(everything(&vsp.at(&proxy.url)).says("started anew").stdout, whole);
        assert_eq!(fetched(&vsp, &proxy), (whole.clone(), Vec::new()));
    }

    // SQLite cannot notice a changed byte inside a value.
    let flip = "UPDATE copies SET sources = CAST(substr(sources, 1, 40) || 'x' || substr(sources, 42) AS BLOB)";
    open(&vsp).execute_batch(flip).unwrap();
    assert_eq!(fetched(&vsp, &proxy).0, whole);
    assert_eq!(fetched(&vsp, &proxy).1, Vec::<String>::new());

    std::fs::write(file(&vsp), [b'x'; 4096]).unwrap();
    vsp.run(&["cache", "clear"]).ok();
    assert!(!file(&vsp).exists());
}

#[test]
fn a_mirror_from_a_newer_vsp_is_refused_untouched_and_grep_goes_on() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let whole = everything(&vsp).stdout;
    open(&vsp).pragma_update(None, "user_version", 99).unwrap();
    let before = settled(&vsp);
    assert_eq!(everything(&vsp).says("written by a newer vsp").stdout, whole);
    vsp.run(&["cache", "clear"]).fails("CONFIG").says("written by a newer vsp");
    assert_eq!(settled(&vsp), before);
}

#[test]
fn grep_goes_on_where_the_cache_folder_cannot_be_made() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.write("../home/cache", "a file");
    assert_eq!(everything(&vsp).says("Went on without the mirror").stdout, uncached(&vsp));
}

#[test]
fn several_processes_share_it_from_their_first_run() {
    let sap = serving(programs(150), &[]);
    let vsp = sap.vsp();
    let whole = uncached(&vsp);
    std::thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| {
                let ran = everything(&vsp);
                assert_eq!((&ran.stdout, ran.stderr.as_str()), (&whole, ""));
            });
        }
    });
    assert_eq!(copies(&vsp), 150);
}

#[test]
fn a_kill_while_it_is_written_leaves_it_sound() {
    let sap = serving(programs(400), &[]);
    // The last source never comes, so the process is still at work when it is killed.
    let is_stalling = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true));
    let switch = is_stalling.clone();
    let proxy = sap.proxy(move |request| {
        (request.path().contains("zp0399") && switch.load(std::sync::atomic::Ordering::SeqCst)).then(Response::hang)
    });
    let vsp = sap.vsp().at(&proxy.url);
    for written in [1, 100, 200] {
        let running = vsp.spawn(&EVERYTHING);
        wait_until("copies are being written", || file(&vsp).exists() && copies(&vsp) >= written);
        drop(running);
        let verdict: String = open(&vsp).query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(verdict, "ok");
    }
    is_stalling.store(false, std::sync::atomic::Ordering::SeqCst);
    let (output, paths) = fetched(&vsp, &proxy);
    assert!(paths.len() <= 200, "what was kept is used: {}", paths.len());
    assert_eq!(output, uncached(&vsp));
}
