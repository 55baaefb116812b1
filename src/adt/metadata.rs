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
    pub adt_type: String,
    pub description: String,
    pub package: Option<PackageName>,
    pub master_language: String,
    pub state: State,
    /// A class's existing parts; `None` is its main source. Empty for other kinds.
    pub includes: Vec<(Option<ClassInclude>, State)>,
    /// The program that a program include was last used in.
    pub main_program: Option<String>,
    /// For a package.
    pub superpackage: Option<PackageName>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub is_inactive: bool,
    pub changed_by: String,
}

impl Metadata {
    pub fn has_draft(&self) -> bool {
        self.state.is_inactive || self.includes.iter().any(|(_, state)| state.is_inactive)
    }

    /// The state of a class's include, or else of the object, if that is inactive.
    pub fn inactive_part(&self, include: Option<ClassInclude>) -> Option<&State> {
        let listed = self.includes.iter().find(|(other, _)| *other == include).map(|(_, state)| state);
        Some(listed.unwrap_or(&self.state)).filter(|state| state.is_inactive)
    }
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
    Ok(Metadata {
        adt_type: root.core("type").into(),
        description: root.core("description").into(),
        package: package_in(root.child("packageRef"), "name")
            .or_else(|| package_in(root.child("containerRef"), "packageName")),
        master_language: root.core("masterLanguage").into(),
        state: state(root),
        includes: root.children_named("include").filter_map(include).collect(),
        main_program: root.child("contextRef").map(|node| node.core("uri").to_owned()).filter(|uri| !uri.is_empty()),
        superpackage: package_in(root.child("superPackage"), "name"),
    })
}

fn state(node: Node) -> State {
    State { is_inactive: !matches!(node.core("version"), "active" | ""), changed_by: node.core("changedBy").into() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings;

    fn recorded(file: &str) -> Option<Metadata> {
        recordings::load(&format!("adt/core/{file}")).map(|text| parse(&text).unwrap())
    }

    #[test]
    fn recorded_objects_give_their_type_and_package() {
        for (file, adt_type, package) in [
            ("class-metadata-750.xml", "CLAS/OC", "SABP_RTTI"),
            ("class-metadata-758.xml", "CLAS/OC", "SABP_RTTI"),
            ("class-metadata-816.xml", "CLAS/OC", "SABP_RTTI"),
            ("class-metadata-inactive-behavior-pool.xml", "CLAS/OC", "ZDEMO_MIG_RAP"),
            ("class-metadata-btp.xml", "CLAS/OC", "$ABAPGIT_EXAMPLES_CLAS"),
            ("class-metadata-752-with-tests.xml", "CLAS/OC", "$IAMTHEKING"),
            ("function-group-metadata-750.xml", "FUGR/F", "SFUNC"),
            ("function-group-metadata-816.xml", "FUGR/F", "SFUNC"),
            ("function-module-metadata.xml", "FUGR/FF", "$TEST"),
            ("data-element-750.xml", "DTEL/DE", "SZS"),
            ("data-element-816.xml", "DTEL/DE", "SZS"),
            ("domain-758.xml", "DOMA/DD", "SABP"),
            ("domain-816.xml", "DOMA/DD", "SABP_LEGACY"),
            ("view-vit-stub-758.xml", "VIEW/DV", "SUSR"),
            ("table-type-stringtab.xml", "TTYP/DA", "SLDAPSYNC"),
            ("program-metadata.xml", "PROG/P", "$IAMTHEKING"),
            ("include-metadata-with-context.xml", "PROG/I", "$TEST"),
            ("interface-metadata.xml", "INTF/OI", "SADT_UTILITIES"),
            ("ddls-metadata.xml", "DDLS/DF", "UNIVERSE"),
            ("dcls-metadata.xml", "DCLS/DL", "UNIVERSE"),
            ("bdef-metadata.xml", "BDEF/BDO", "UNIVERSE"),
            ("ddlx-metadata.xml", "DDLX/EX", "$TMP"),
            ("srvd-metadata.xml", "SRVD/SRV", "EXAMPLE_CONFIG"),
            ("srvb-metadata.xml", "SRVB/SVB", "/DMO/FLIGHT_DRAFT"),
            ("message-class-empty.xml", "MSAG/N", "$TMP"),
        ] {
            let Some(found) = recorded(file) else { return };
            assert_eq!(found.adt_type, adt_type, "{file}");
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
        assert_eq!(recorded("package-namespaced.xml").unwrap().adt_type, "DEVC/K");
        assert_eq!(recorded("package-tmp.xml").unwrap().superpackage, None);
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
