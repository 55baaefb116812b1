//! An object's metadata: its package, description, and which of its parts are inactive.

use roxmltree::Node;

use super::connection::Connection;
use super::request::Request;
use super::xml::{self, Lookup};
use crate::abap::name::PackageName;
use crate::abap::object::{ClassInclude, Object};
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Metadata {
    pub name: String,
    pub adt_type: String,
    pub description: String,
    pub package: Option<PackageName>,
    pub responsible: String,
    pub master_language: String,
    pub state: State,
    /// A class's existing parts; `None` is its main source. Empty for other kinds.
    pub includes: Vec<(Option<ClassInclude>, State)>,
    /// The program that a program include was last used in.
    pub main_program: Option<String>,
    /// For a package.
    pub subpackages: Vec<PackageName>,
    /// For a package.
    pub superpackage: Option<PackageName>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub is_inactive: bool,
    pub changed_by: String,
    pub changed_at: String,
}

pub fn request(object: &Object) -> Request {
    Request::get(object.uri())
}

/// The metadata as SAP sends it. For kinds without source, this is the object.
pub async fn read_xml(sap: &Connection, object: &Object) -> Result<String> {
    Ok(sap.send(request(object)).await.map_err(|error| error.context(object))?.body)
}

pub async fn read(sap: &Connection, object: &Object) -> Result<Metadata> {
    parse(&read_xml(sap, object).await?).map_err(|error| error.context(object))
}

pub fn parse(text: &str) -> Result<Metadata> {
    let document = xml::parse(text, &[])?;
    let root = document.root_element();
    if root.core("name").is_empty() {
        return Err(xml::unexpected("it names no object"));
    }
    let package_in = |node: Option<Node>, attribute| PackageName::new(node?.core(attribute)).ok();
    let include = |node: Node| Some((ClassInclude::parse(node.attr("includeType")).ok()?, state(node)));
    let subpackages = root.children_named("subPackages").flat_map(|list| list.children_named("packageRef"));
    Ok(Metadata {
        name: root.core("name").into(),
        adt_type: root.core("type").into(),
        description: root.core("description").into(),
        package: package_in(root.child("packageRef"), "name")
            .or_else(|| package_in(root.child("containerRef"), "packageName")),
        responsible: root.core("responsible").into(),
        master_language: root.core("masterLanguage").into(),
        state: state(root),
        includes: root.children_named("include").filter_map(include).collect(),
        main_program: root.child("contextRef").map(|node| node.core("uri").to_owned()).filter(|uri| !uri.is_empty()),
        subpackages: subpackages.filter_map(|node| package_in(Some(node), "name")).collect(),
        superpackage: package_in(root.child("superPackage"), "name"),
    })
}

fn state(node: Node) -> State {
    State {
        is_inactive: !matches!(node.core("version"), "active" | ""),
        changed_by: node.core("changedBy").into(),
        changed_at: node.core("changedAt").into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings;

    fn recorded(file: &str) -> Option<Metadata> {
        recordings::load(&format!("adt/core/{file}")).map(|text| parse(&text).unwrap())
    }

    #[test]
    fn recorded_objects_give_their_name_type_and_package() {
        for (file, name, adt_type, package) in [
            ("class-metadata-750.xml", "CL_ABAP_TYPEDESCR", "CLAS/OC", "SABP_RTTI"),
            ("class-metadata-758.xml", "CL_ABAP_TYPEDESCR", "CLAS/OC", "SABP_RTTI"),
            ("class-metadata-816.xml", "CL_ABAP_TYPEDESCR", "CLAS/OC", "SABP_RTTI"),
            ("class-metadata-inactive-behavior-pool.xml", "ZBP_DM_PROJECT", "CLAS/OC", "ZDEMO_MIG_RAP"),
            ("class-metadata-btp.xml", "ZCL_AGE_SAMPLE_CLASS", "CLAS/OC", "$ABAPGIT_EXAMPLES_CLAS"),
            ("class-metadata-752-with-tests.xml", "ZCL_HELLO_WORLD", "CLAS/OC", "$IAMTHEKING"),
            ("function-group-metadata-750.xml", "SUNI", "FUGR/F", "SFUNC"),
            ("function-group-metadata-816.xml", "SUNI", "FUGR/F", "SFUNC"),
            ("function-module-metadata.xml", "Z_FN_HELLO_WORLD", "FUGR/FF", "$TEST"),
            ("data-element-750.xml", "MANDT", "DTEL/DE", "SZS"),
            ("data-element-816.xml", "MANDT", "DTEL/DE", "SZS"),
            ("domain-758.xml", "MANDT", "DOMA/DD", "SABP"),
            ("domain-816.xml", "MANDT", "DOMA/DD", "SABP_LEGACY"),
            ("view-vit-stub-758.xml", "V_USR_NAME", "VIEW/DV", "SUSR"),
            ("table-type-stringtab.xml", "STRINGTAB", "TTYP/DA", "SLDAPSYNC"),
            ("program-metadata.xml", "ZHELLO_WORLD", "PROG/P", "$IAMTHEKING"),
            ("include-metadata-with-context.xml", "ZHELLO_INCLUDE", "PROG/I", "$TEST"),
            ("interface-metadata.xml", "ZIF_HELLO_WORLD", "INTF/OI", "SADT_UTILITIES"),
            ("ddls-metadata.xml", "MyUsers", "DDLS/DF", "UNIVERSE"),
            ("dcls-metadata.xml", "ZMYACL", "DCLS/DL", "UNIVERSE"),
            ("bdef-metadata.xml", "ZMYBDEF", "BDEF/BDO", "UNIVERSE"),
            ("ddlx-metadata.xml", "Z_TEST_MD_EXT_V0", "DDLX/EX", "$TMP"),
            ("srvd-metadata.xml", "EXAMPLE_CONFIG_SRV", "SRVD/SRV", "EXAMPLE_CONFIG"),
            ("srvb-metadata.xml", "/DMO/UI_TRAVEL_D_D_O4", "SRVB/SVB", "/DMO/FLIGHT_DRAFT"),
            ("message-class-empty.xml", "ZST_MY_MESSAGES", "MSAG/N", "$TMP"),
        ] {
            let Some(found) = recorded(file) else { return };
            assert_eq!((found.name.as_str(), found.adt_type.as_str()), (name, adt_type), "{file}");
            assert_eq!(found.package.unwrap().as_str(), package, "{file}");
        }
    }

    #[test]
    fn recorded_classes_list_their_parts_and_drafts() {
        use ClassInclude::*;
        let parts = |file| {
            recorded(file)
                .map(|class| class.includes.iter().map(|(part, state)| (*part, state.is_inactive)).collect::<Vec<_>>())
        };
        let Some(old) = parts("class-metadata-750.xml") else { return };
        assert_eq!(old, [(Some(LocalTypes), false), (None, false)]);
        assert_eq!(
            parts("class-metadata-inactive-behavior-pool.xml").unwrap(),
            [(Some(Definitions), true), (Some(Implementations), true), (Some(Macros), false), (None, false)]
        );
        assert!(parts("class-metadata-752-with-tests.xml").unwrap().iter().any(|(part, _)| *part == Some(TestClasses)));
        assert_eq!(parts("class-metadata-758.xml").unwrap().len(), 4);
    }

    #[test]
    fn recorded_includes_and_packages_name_their_relatives() {
        let Some(include) = recorded("include-metadata-with-context.xml") else { return };
        assert!(include.state.is_inactive);
        assert_eq!(include.main_program.unwrap(), "/sap/bc/adt/programs/programs/zhello_main");
        assert_eq!(recorded("package-namespaced.xml").unwrap().subpackages.len(), 6);
        let local = recorded("package-tmp.xml").unwrap();
        assert_eq!((local.name.as_str(), local.superpackage), ("$TMP", None));
    }

    #[test]
    fn a_module_takes_its_package_from_its_group() {
        let text = format!(
            r#"<m xmlns:c="{}" c:name="Z_FM" c:version="inactive"><c:containerRef c:name="ZFG" c:packageName="zpkg"/></m>"#,
            xml::CORE
        );
        let module = parse(&text).unwrap();
        assert_eq!((module.package.unwrap().as_str(), module.state.is_inactive), ("ZPKG", true));
        assert!(parse("<other/>").is_err());
    }
}
