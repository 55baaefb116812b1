//! A small object of each kind that vsp writes. Each text has the word `alpha` once.

use serde_json::{Value, json};

use super::aff;

pub const READ_ONLY: [&str; 4] = ["PLUGIN", "VIEW", "SHLP", "TRAN"];

#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    /// It is created and deleted by itself.
    Own,
    /// It comes and goes with the object that it needs.
    WithOwner,
    /// An object of the demo, which vsp cannot create.
    Given,
}

pub struct Case {
    pub code: &'static str,
    pub name: &'static str,
    pub text: String,
    /// Created before it.
    pub needs: Vec<(&'static str, &'static str, String)>,
    pub group: Option<&'static str>,
    pub life: Life,
    pub is_in_folders: bool,
    pub is_cloud_only: bool,
}

fn case(code: &'static str, name: &'static str, text: impl Into<String>) -> Case {
    let text = text.into().replace("NAME", name);
    Case { code, name, text, needs: vec![], group: None, life: Life::Own, is_in_folders: true, is_cloud_only: false }
}

impl Case {
    fn after(mut self, code: &'static str, name: &'static str, text: &str) -> Self {
        self.needs.push((code, name, text.replace("NAME", name)));
        self
    }

    fn in_group(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self.after("FUGR", group, GROUP) }
    }

    fn owned_by(self, code: &'static str, text: &str) -> Self {
        let name = self.name;
        Self { life: Life::WithOwner, ..self.after(code, name, text) }
    }
}

const CLASS: &str = "CLASS NAME DEFINITION PUBLIC.\nENDCLASS.\nCLASS NAME IMPLEMENTATION.\nENDCLASS.";
const GROUP: &str = "INCLUDE LNAMETOP.\nINCLUDE LNAMEUXX.";
const VIEW: &str = "define root view entity NAME as select from t000 { key mandt as Id }";
const SERVICE: &str = "define service NAME { expose I_Country; }";
const SYMBOLS: &str = "@MaxLength:20\n001=alpha";
pub const TABLE: &str = "@EndUserText.label : 'Table'
@AbapCatalog.enhancement.category : #EXTENSIBLE_ANY
@AbapCatalog.tableCategory : #TRANSPARENT
@AbapCatalog.deliveryClass : #A
define table NAME {
  key client : abap.clnt not null;
  key id : abap.char(4) not null;
  note : abap.char(20);
}";

fn described(code: &'static str, name: &'static str, fields: Value) -> Case {
    case(code, name, aff("alpha", fields))
}

fn sources() -> Vec<Case> {
    let commented = |code, name, text: &str| case(code, name, format!("// alpha\n{text}"));
    vec![
        case("PROG", "ZK_PROG", "REPORT NAME.\nWRITE 'alpha'."),
        case("INCL", "ZK_INCL", "DATA alpha TYPE i."),
        case("CLAS", "ZK_CLAS", format!("* alpha\n{CLASS}")),
        case("INTF", "ZK_INTF", "INTERFACE NAME PUBLIC.\n  METHODS alpha.\nENDINTERFACE."),
        case("FUGR", "ZK_FUGR", format!("{GROUP}\n* alpha")),
        case("FUNC", "ZK_FUNC", "FUNCTION NAME.\n  WRITE 'alpha'.\nENDFUNCTION.").in_group("ZK_GROUP1"),
        case("FINC", "LZK_GROUP2F01", "FORM alpha.\nENDFORM.").in_group("ZK_GROUP2"),
        case("TYPE", "ZKTYP", "TYPE-POOL NAME.\nTYPES NAME_alpha TYPE i."),
        case(
            "XSLT",
            "ZK_XSLT",
            "<?sap.transform simple?>\n<tt:transform xmlns:tt=\"http://www.sap.com/transformation-templates\">\n  \
             <tt:template><alpha/></tt:template>\n</tt:transform>",
        ),
        commented("DDLS", "ZK_DDLS", VIEW),
        commented("DCLS", "ZK_DCLS", "define role NAME { grant select on ZK_DCLS; }").after("DDLS", "ZK_DCLS", VIEW),
        commented("DDLX", "ZK_DDLX", "annotate entity NAME with { Id; }").after("DDLS", "ZK_DDLX", VIEW),
        commented("BDEF", "ZK_BDEF", "managed;\ndefine behavior for NAME { update; }").after("DDLS", "ZK_BDEF", VIEW),
        commented("SRVD", "ZK_SRVD", SERVICE),
        case("PROGTEXT", "ZK_PROGTEXT", SYMBOLS).owned_by("PROG", "REPORT NAME."),
        case("CLASTEXT", "ZK_CLASTEXT", SYMBOLS).owned_by("CLAS", CLASS),
        case("FUGRTEXT", "ZK_FUGRTEXT", SYMBOLS).owned_by("FUGR", GROUP),
    ]
}

fn dictionary() -> Vec<Case> {
    let append = "@EndUserText.label : 'alpha'\n@AbapCatalog.enhancement.category : #NOT_EXTENSIBLE\n\
                  extend type zk_base with NAME {\n  zzmore : abap.char(4);\n}";
    let values = json!([{"fixedValue": "A", "description": "alpha"}]);
    let text_type = json!({"category": "predefinedType", "predefinedType": {"dataType": "CHAR", "length": 10}});
    let versions = json!([{"serviceVersion": "0001", "serviceDefinition": "ZK_SRVB"}]);
    let services = json!([{"name": "ZK_SRVB", "versions": versions}]);
    vec![
        case("DOMA", "ZK_DOMA", aff("A", json!({"format": {"dataType": "CHAR", "length": 1}, "fixedValues": values}))),
        case("DTEL", "ZK_DTEL", aff("A", json!({"dataTypeInformation": text_type, "fieldLabels": {"short": "alpha"}}))),
        described("TTYP", "ZK_TTYP", json!({"rowType": {"category": "dictionaryType", "typeName": "T000"}})),
        case("TABL", "ZK_TABL", TABLE.replace("'Table'", "'alpha'")),
        case("STRUCT", "ZK_STRUCT", "@EndUserText.label : 'A'\ndefine structure NAME {\n  alpha : abap.char(4);\n}"),
        case("STRUCT", "ZK_APPEND", append).after("TABL", "ZK_BASE", TABLE),
        described("INDX", "ZK_INDX~Z01", json!({"indexFields": [{"fieldName": "NOTE"}]}))
            .after("TABL", "ZK_INDX", TABLE),
        case("TABT", "ZK_TABT", r#"{"formatVersion": "1", "generalInformation": {"dataClassCategory": "APPL1"}}"#)
            .owned_by("TABL", TABLE),
        described("ENQU", "EZK_ENQU", json!({"primaryTable": {"name": "ZK_ENQU"}})).after("TABL", "ZK_ENQU", TABLE),
        case("MSAG", "ZK_MSAG", aff("A", json!({"messages": [{"number": "001", "text": "alpha"}]}))),
        described(
            "SRVB",
            "ZK_SRVB",
            json!({"bindingType": "ODATA V4", "bindingTypeCategory": "ui", "services": services}),
        )
        .after("SRVD", "ZK_SRVB", SERVICE),
        described("DEVC", "$ZK_DEVC_SUB", json!({})),
        Case { life: Life::Given, ..case("ENHO", "ZMORE_BADI", "") },
    ]
}

fn json_kinds() -> Vec<Case> {
    let kinds = [
        ("DESD", "ZK_DESD"),
        ("CSNM", "ZK_CSNM"),
        ("COTA", "ZK_COTA"),
        ("EVTB", "ZK_EVTB"),
        ("EVTO", "ZK_EVTO"),
        ("APLO", "ZK_APLO"),
        ("NONT", "ZK_NONT"),
        ("RONT", "ZK_RONT"),
        ("SAJC", "ZK_SAJC"),
        ("SAJT", "ZK_SAJT"),
        ("NROB", "ZK_NROB"),
        ("CHDO", "ZK_CHDO"),
    ];
    let of = |(code, name)| Case {
        is_in_folders: !["CSNM", "EVTO", "NROB", "CHDO"].contains(&code),
        is_cloud_only: ["DESD", "CSNM", "COTA", "EVTO"].contains(&code),
        ..described(code, name, json!({}))
    };
    kinds.map(of).into()
}

pub fn all() -> Vec<Case> {
    [sources(), dictionary(), json_kinds()].into_iter().flatten().collect()
}
