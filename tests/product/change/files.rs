//! Import and export, and the folders that they may use.

use super::*;

fn export_to(folder: impl AsRef<std::path::Path>) -> Value {
    json!({"object_type": "PROG", "object_name": "ZDEMO_HELLO", "output_dir": folder.as_ref()})
}

#[test]
fn a_file_as_windows_saves_it_is_deployed_clean() {
    let sap = Sap::start();
    let (vsp, text) = (sap.vsp(), "\u{feff}REPORT zsales.\r\nWRITE 'Köln'.\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, says) in [(text.as_bytes(), "ZSALES created"), (&utf16, "Nothing to change")] {
        let path = vsp.write("My Work/ZSALES.PROG.ABAP", bytes);
        vsp.run(&["deploy", path.to_str().unwrap(), "$TMP"]).ok().says(says);
        assert_eq!(active(&sap, &program_url("zsales")), "REPORT zsales.\nWRITE 'Köln'.");
    }
    vsp.write("zsales.prog.abap", b"REPORT zsales.\nWRITE 'K\xf6ln'.");
    vsp.run(&["deploy", "zsales.prog.abap"]).fails("INVALID_INPUT").says("line 2: this is not UTF-8");
}

#[test]
fn a_files_name_or_content_tells_its_object() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    for (file, text, object) in [
        ("#demo#cl_new.clas.abap", class_source("/demo/cl_new").as_str(), "CLAS /DEMO/CL_NEW created"),
        ("#demo#cl_new.clas.locals_imp.abap", "\" local", "CLAS /DEMO/CL_NEW updated"),
        ("za_top.prog.abap", "DATA a TYPE i.", "INCL ZA_TOP created"),
        ("zs.tabl.ddic", "@EndUserText.label : 'S'\ndefine structure zs {\n  a : abap.int4;\n}", "STRUCT ZS created"),
        ("draft.abap", "\" A note\nINTERFACE zif_a PUBLIC.\nENDINTERFACE.", "INTF ZIF_A created"),
        ("zdemo_orders.fugr.z_new.abap", "FUNCTION z_new.\n  EXIT.\nENDFUNCTION.", "FUNC Z_NEW created"),
        ("z_new.func.abap", "FUNCTION z_new.\n  RETURN.\nENDFUNCTION.", "FUNC Z_NEW updated"),
    ] {
        vsp.write(file, text);
        vsp.run(&["deploy", file, "$TMP"]).ok().says(object);
    }
    vsp.write("notes.txt", "REPORT zdemo_hello.");
    vsp.run(&["deploy", "notes.txt"]).fails("INVALID_INPUT").says("zcl_order.clas.abap");
}

#[test]
fn an_export_is_whole_or_leaves_the_old_file() {
    let sap = Sap::start();
    let (vsp, broken) = (sap.vsp(), sap.proxy(|_| Some(Response::dropped())));
    let path = vsp.write("out/zdemo_hello.prog.abap", "old");
    vsp.at(&broken.url).call("ExportToFile", export_to("out")).fails("NETWORK");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(vsp.call("ExportToFile", export_to("out")).ok().json()["lineCount"], 4);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), active(&sap, HELLO) + "\n");
    assert_eq!(std::fs::read_dir(vsp.path("out")).unwrap().count(), 1);
}

#[test]
fn under_mcp_files_stay_inside_the_roots() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let outside = vsp.write("outside/zout.prog.abap", "REPORT zout.");
    vsp.write("inside/zin.prog.abap", "REPORT zin.");
    #[cfg(unix)]
    std::os::unix::fs::symlink(vsp.path("outside"), vsp.path("inside/link")).unwrap();
    let ways_out = [
        vsp.path("outside"),
        "../outside".into(),
        "new/../../outside".into(),
        "../inside2".into(),
        #[cfg(unix)]
        "link".into(),
    ];
    let import = |path: &std::path::Path| json!({"file_path": path, "package_name": "$TMP"});
    let mut mcp = vsp.flags(&["--root", "inside"]).mcp();
    for folder in ways_out {
        mcp.call("ImportFromFile", import(&folder.join("zout.prog.abap"))).fails("REFUSED");
        mcp.call("ExportToFile", export_to(&folder)).fails("REFUSED");
    }
    assert_eq!(std::fs::read_dir(vsp.path("outside")).unwrap().count(), 1);
    mcp.call("ImportFromFile", import("zin.prog.abap".as_ref())).ok();
    mcp.call("ExportToFile", export_to("new/deep")).ok();
    assert!(vsp.path("inside/new/deep/zdemo_hello.prog.abap").exists());

    let mut in_working_folder = vsp.mcp();
    in_working_folder.call("ImportFromFile", import(&outside)).ok();
    in_working_folder.call("ExportToFile", export_to(vsp.home())).fails("REFUSED");
}
