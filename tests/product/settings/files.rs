//! Files as people save and type them, and the formats that must stay readable.

use serde_json::json;

use super::{GET, last_logon, one_entry, system, with_home_file};
use crate::support::{Vsp, project};

const CONFIG: &str = "../home/config/config.toml";

/// The same text as editors on Windows and PowerShell write it.
pub fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.replace('\n', "\r\n").into(),
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

fn preferences(vsp: &Vsp) -> serde_json::Value {
    vsp.run(&["config", "show", "--json"]).ok().json()["preferences"].take()
}

#[test]
fn every_encoding_gives_the_same_logon() {
    let sap = system();
    for (name, text) in [
        (".vsp.json", one_entry(json!({"url": sap.url, "user": "anna", "password": "Grüße€"}))),
        (".env", format!("SAP_PASSWORD=Grüße€\nSAP_URL={}\nSAP_USER=anna\n", sap.url)),
    ] {
        for bytes in as_saved(&text) {
            let vsp = Vsp::new();
            vsp.write(name, bytes);
            vsp.run(GET).ok();
            assert_eq!(last_logon(&sap), "ANNA:Grüße€@001");
        }
    }
}

#[test]
fn cookie_files_and_preferences_read_in_every_encoding_from_any_path() {
    let sap = system();
    let cookies = as_saved("#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tMYSAPSSO2\tAj==\n");
    for (cookies, toml) in cookies.into_iter().zip(as_saved("[Connection]\nRequest-Timeout-Seconds = 7 # kürzer\n")) {
        let vsp = Vsp::new().at(&sap.url).flags(&["--cookie-file", "für SAP/c.txt", "--config", "für SAP/c.toml"]);
        vsp.write("für SAP/c.txt", cookies);
        vsp.write("für SAP/c.toml", toml);
        vsp.run(GET).ok();
        assert_eq!(sap.requests().pop().unwrap().header("cookie"), "MYSAPSSO2=Aj==");
        assert_eq!(preferences(&vsp)["connection"]["request_timeout_seconds"], 7);
    }
}

#[test]
fn json_as_people_type_it_gives_the_clean_result() {
    let sap = system();
    for entry in [
        r#""url": "@", "client": 100, "user": "anna", "password": "p""#,
        r#""URL": " @/ ", "Client": "100", "UserName": " Anna ", "Password": "p", "description": "mine""#,
        r#""url": "@/sap/bc/adt?sap-client=100", /* ask Bert */ "user": "anna", "password": "p","#,
    ] {
        let entry = entry.replace('@', &sap.url);
        let vsp = with_home_file(format!("// mine\n{{\"Default\": \"DEV\", \"Systems\": {{\"dev\": {{{entry}}},}},}}"));
        assert_eq!(vsp.run(GET).ok().stderr, "");
        assert_eq!(last_logon(&sap), "ANNA:p@100");
        assert!(sap.requests().pop().unwrap().path().starts_with("/sap/bc/adt/programs/"));
    }
}

#[test]
fn a_password_is_never_altered() {
    let sap = system();
    for password in ["pa$$w0rd$HOME", " blanks ", "a #b", "-p", "a\\nb\\", "007", "\"q\"", "ä:€=%41", "true"] {
        let without = Vsp::new().at(&sap.url).env("SAP_USER", "a");
        let in_dotenv = Vsp::new();
        in_dotenv.write(".env", format!("SAP_URL={}\nSAP_USER=a\nSAP_PASSWORD='{password}'\n", sap.url));
        let in_file = with_home_file(one_entry(json!({"url": sap.url, "user": "a", "password": password})));
        for vsp in [without.env("SAP_PASSWORD", password), without.flags(&["-p", password]), in_dotenv, in_file] {
            vsp.run(GET).ok();
            assert_eq!(last_logon(&sap), format!("A:{password}@001"));
        }
    }
    let as_number = one_entry(json!({"url": sap.url, "user": "a", "password": "@"})).replace("\"@\"", "1.50e3");
    with_home_file(as_number).run(GET).ok();
    assert_eq!(last_logon(&sap), "A:1.50e3@001");
}

#[test]
fn what_reads_two_ways_is_refused_with_file_line_and_cause() {
    let sap = system();
    let entry = |rest: &str| format!(r#"{{"default": "d", "systems": {{"d": {{"url": "{}",{}}}}}}}"#, sap.url, rest);
    for (name, content, cause) in [
        (".vsp.json", entry("\n\"client\": 10").into_bytes(), "write \"010\""),
        (".vsp.json", entry("\n\"password\": \"marker\\s\"").into(), "backslash"),
        (".vsp.json", entry("\n\"cookie_file\": \"C:\\temp\"").into(), "backslash"),
        (".vsp.json", entry("\n\"password\": “marker”").into(), "straight quotes"),
        (".env", b"\nSAP_PASSWORD=marker #1".into(), "single quotes"),
        (".env", b"\nSAP_PASSWORD=${marker}".into(), "does not expand"),
        (".env", b"\nSAP_USER=ANNA SAP_PASSWORD=marker".into(), "a further setting"),
        (".env", b"\nSAP_READ_ONLY='1' SAP_PASSWORD='marker'".into(), "a further setting"),
        (".vsp.json", entry("\n\"user\": \"ANNA:marker\"").into(), "a setting of its own"),
        (".env", b"\nSAP_PASSWORD=marker\xe4".into(), "UTF-8"),
        (CONFIG, b"[connection]\nconcurency = 4".into(), "concurrency"),
        (CONFIG, b"[connection]\nconcurrency = 0".into(), "from 1 to 100"),
    ] {
        let vsp = Vsp::new();
        vsp.write(name, content);
        let place = format!("{}, line 2", name.rsplit('/').next().unwrap());
        let ran = vsp.run(GET).fails("CONFIG").says(&place).says(cause);
        assert!(!ran.stderr.contains("marker"), "{ran:#?}");
    }
    assert!(sap.requests().is_empty());
}

#[test]
fn the_stored_formats_stay_readable() {
    let fixture = |name| std::fs::read(project().join("tests/fixtures/stores").join(name)).unwrap();
    let vsp = with_home_file(fixture("vsp.json"));
    vsp.write(CONFIG, fixture("config.toml"));
    let (read, stored) = (preferences(&vsp), toml::from_slice::<serde_json::Value>(&fixture("config.toml")).unwrap());
    assert_eq!(
        read["connection"],
        json!({"concurrency": 4, "request_timeout_seconds": 300, "call_timeout_seconds": 120, "idle_lock_seconds": 240,
            "batch_reads": true})
    );
    for (section, keys) in stored.as_object().unwrap() {
        keys.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(read[section][key], *value, "{key}"));
    }
    let listed = vsp.run(&["systems", "--json"]).ok();
    assert_eq!(listed.stderr, "");
    let row = |system: &serde_json::Value| json!(["name", "url", "client", "user", "readOnly"].map(|key| &system[key]));
    assert_eq!(
        listed.json()["items"].as_array().unwrap().iter().map(row).collect::<Vec<_>>(),
        [
            json!(["dev", "https://dev.example.com:44300", "100", "ANNA", false]),
            json!(["prod", "https://prod.example.com", "010", "", true]),
        ]
    );
    let shown = vsp.run(&["config", "show", "--json"]).ok().json();
    let file: serde_json::Value = serde_json::from_slice(&fixture("vsp.json")).unwrap();
    for key in file["systems"]["dev"].as_object().unwrap().keys() {
        assert!(shown["settings"].as_array().unwrap().iter().any(|setting| setting["name"] == *key), "{key}");
    }
}
