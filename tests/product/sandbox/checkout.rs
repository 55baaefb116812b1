//! `sandbox serve --dir`.

use super::session::{Reply, Session};
use crate::support::{Sap, Vsp};

#[test]
fn a_checkout_becomes_a_package_tree_whatever_its_encoding() {
    let home = Vsp::new();
    home.write(".abapgit.xml", "<DATA><STARTING_FOLDER>/src/</STARTING_FOLDER></DATA>");
    home.write("zoutside.prog.abap", "REPORT zoutside.");
    home.write("src/ZA.PROG.ABAP", "\u{feff}REPORT za.\r\n* für\r\n");
    let utf16: Vec<_> = "\u{feff}REPORT za.\n* für\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write("src/deep/er/zb.prog.abap", utf16);
    home.write("src/zt.tabl.ddic", "define table zt { key day : abap.dats; }");
    home.write("data/zt.tabu.json", r#"[{"day": "2025-01-14"}]"#);

    let sap = Sap::serve(&["--dir", home.path("").to_str().unwrap(), "--package", "$own"]);
    let mut session = Session::open(&sap);
    let listing = "SELECT devclass FROM tadir WHERE object = 'PROG' AND author = 'DEVELOPER' ORDER BY obj_name";
    assert_eq!(session.cells(listing), ["$OWN", "$OWN_DEEP_ER"]);
    for name in ["za", "zb"] {
        assert_eq!(session.get(&format!("programs/programs/{name}/source/main")).is(200).body, "REPORT za.\r\n* für");
    }
    assert_eq!(session.cells("SELECT day FROM zt"), ["20250114"]);
}

#[test]
fn a_checkout_that_cannot_be_served_names_the_file() {
    for (path, content, reason) in [
        ("b/za.prog.xml", "<a/>", "one object in two packages"),
        ("zb.clas.xml", "<a>", "malformed"),
        ("zt.tabl.ddic", "define table zt {\n a }", "line 2"),
        ("t000.tabu.json", r#"[{"mandt": "0001"}]"#, "row 1"),
    ] {
        let home = Vsp::new();
        home.write("za.prog.abap", "REPORT za.");
        home.write(path, content);
        home.run(&["sandbox", "serve", "--dir", "."]).exits(2).says(path).says(reason);
    }
    Vsp::new().run(&["sandbox", "serve", "--dir", "nowhere"]).says("nowhere");
}

#[test]
fn a_checkout_is_served_without_the_files_that_it_ignores() {
    let home = Vsp::new();
    let ignored = "<IGNORE><item>/src/z+.*</item><item>!*/zb.*</item><item>/data/*</item></IGNORE>";
    home.write(".abapgit.xml", format!("<DATA><STARTING_FOLDER>/src/</STARTING_FOLDER>{ignored}</DATA>"));
    for name in ["za", "zb", "zcc"] {
        home.write(&format!("src/{name}.prog.abap"), format!("REPORT {name}."));
    }
    home.write("data/t000.tabu.json", "not JSON");
    let sap = Sap::serve(&["--dir", home.path("").to_str().unwrap(), "--package", "$own"]);
    let listing = "SELECT obj_name FROM tadir WHERE object = 'PROG' AND devclass = '$OWN' ORDER BY obj_name";
    assert_eq!(Session::open(&sap).cells(listing), ["ZB", "ZCC"]);
}

#[test]
fn a_checkout_is_read_as_abapgit_names_and_describes_things() {
    let home = Vsp::new();
    home.write(".abapgit.xml", "<DATA><MASTER_LANGUAGE>D</MASTER_LANGUAGE></DATA>");
    home.write("zcheck%3d%3dvc.prog.abap", "PROGRAM zcheck==vc.");
    home.write("zcheck%3d%3dvc.prog.xml", "<PROGDIR><SUBC>S</SUBC></PROGDIR>");
    for group in ["za", "zb"] {
        home.write(&format!("{group}.fugr.screen_0100.abap"), "PROCESS BEFORE OUTPUT.");
    }
    let field = |content: &str| format!("<DD03P>{content}</DD03P>");
    let fields = [
        field("<FIELDNAME>.INCLU-_B</FIELDNAME><PRECFIELD>ZI</PRECFIELD><GROUPNAME>%ADMIN</GROUPNAME>"),
        field("<FIELDNAME>R</FIELDNAME><ROLLNAME>DATA</ROLLNAME><COMPTYPE>R</COMPTYPE>"),
        field("<FIELDNAME>M</FIELDNAME><DATATYPE>D16D</DATATYPE><LENG>9</LENG><DECIMALS>2</DECIMALS>"),
        field("<FIELDNAME>.INCLU--AP</FIELDNAME><PRECFIELD>ZAPPEND</PRECFIELD>"),
    ];
    let key =
        "<DD08V_TABLE><DD08V><FIELDNAME>M</FIELDNAME><CHECKTABLE>T</CHECKTABLE><CARD>N</CARD><CARDLEFT>C</CARDLEFT>";
    home.write("zs.tabl.xml", format!("<v><DD02V/>{}{key}</DD08V></DD08V_TABLE></v>", fields.concat()));

    let sap = Sap::serve(&["--dir", home.path("").to_str().unwrap()]);
    let mut session = Session::open(&sap);
    let program = session.get("programs/programs/zcheck%3d%3dvc").is(200);
    let attributes =
        ["programType", "fixPointArithmetic", "masterLanguage"].map(|name| program.values("abapProgram", name));
    assert_eq!(attributes.concat(), ["subroutinePool", "false", "DE"]);
    session.get("functions/groups/za/includes/screen_0100").is(404);
    let body = r#"
  "%admin" : include zi with suffix _b;
  r        : reference to data;
  @AbapCatalog.foreignKey.screenCheck : true
  m        : abap.df16_dec(9,2)
    with foreign key [1..*,0..1] t;

}"#;
    let source = session.get("ddic/structures/zs/source/main").body;
    assert!(source.contains(body), "{source}");
}
