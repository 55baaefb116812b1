//! An object's metadata: its package, description, and which of its documents are inactive.

use roxmltree::Node;

use super::connection::Connection;
use super::request::Request;
use crate::abap::document::DocumentKey;
use crate::abap::kind::Activation;
use crate::abap::name::PackageName;
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::xml::{self, Lookup};

#[derive(Clone, Debug)]
pub struct Metadata {
    pub adt_type: String,
    pub description: String,
    pub description_limit: Option<usize>,
    pub package: Option<PackageName>,
    pub master_language: String,
    pub state: State,
    /// A class's existing documents. Empty for other kinds.
    pub includes: Vec<(DocumentKey, State)>,
    /// The program that a program include was last used in.
    pub main_program: Option<String>,
    /// For a package.
    pub superpackage: Option<PackageName>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub is_inactive: bool,
    pub changed_by: String,
    pub changed_at: String,
}

impl Metadata {
    pub fn has_draft(&self) -> bool {
        self.state.is_inactive || self.includes.iter().any(|(_, state)| state.is_inactive)
    }

    /// An object that lists none has only its main one.
    pub fn documents(&self) -> impl Iterator<Item = (DocumentKey, &State)> {
        let only = self.includes.is_empty().then_some((DocumentKey::Main, &self.state));
        self.includes.iter().map(|(key, state)| (*key, state)).chain(only)
    }

    pub fn lists(&self, key: DocumentKey) -> bool {
        self.documents().any(|(other, _)| other == key)
    }

    /// The package by which the guards judge the object.
    pub fn guarded_package(&self, object: &Object) -> Result<PackageName> {
        if object.kind.is_package() {
            return PackageName::new(object.name.as_str());
        }
        self.package.clone().ok_or_else(|| {
            Error::sap(format!("SAP does not say which package {object} is in, so the guards cannot judge it"))
                .hint("Give it an object directory entry (SE80).")
        })
    }

    /// The state of a class's include, or else of the object, if that is inactive.
    pub fn inactive_document(&self, key: DocumentKey) -> Option<&State> {
        let listed = self.includes.iter().find(|(other, _)| *other == key).map(|(_, state)| state);
        Some(listed.unwrap_or(&self.state)).filter(|state| state.is_inactive)
    }
}

pub fn request(object: &Object) -> Request {
    Request::get(object.uri())
}

/// Another user's draft shows only when the inactive version is asked for.
pub fn request_for_draft(object: &Object) -> Request {
    let has_drafts = object.kind.has_documents() && object.kind.spec().activation == Activation::Needed;
    request(object).query_if("version", has_drafts.then_some("inactive"))
}

/// It shows an inactive document only if that has never been active.
pub fn request_for_active(object: &Object) -> Request {
    request(object).query("version", "active")
}

/// The metadata as SAP sends it. For kinds without source, this is the object.
pub async fn read_xml(sap: &Connection, object: &Object) -> Result<String> {
    Ok(sap.send(request(object)).await.map_err(|error| error.context(object))?.body)
}

pub async fn read(sap: &Connection, object: &Object) -> Result<Metadata> {
    with_package(sap, object, parse(&read_xml(sap, object).await?).map_err(|error| error.context(object))?).await
}

/// A table's settings name no package, and are in that of their owner.
pub async fn with_package(sap: &Connection, object: &Object, mut metadata: Metadata) -> Result<Metadata> {
    if let Some(owner) = object.owner().filter(|_| metadata.package.is_none()) {
        metadata.package = parse(&read_xml(sap, &owner).await?).map_err(|error| error.context(owner))?.package;
    }
    Ok(metadata)
}

pub fn parse(text: &str) -> Result<Metadata> {
    let document = xml::parse(text, &[])?;
    let root = document.root_element();
    if root.core("name").is_empty() {
        return Err(xml::unexpected("it names no object"));
    }
    let package_in = |node: Option<Node>, attribute| PackageName::new(node?.core(attribute)).ok();
    let include = |node: Node| Some((node.attr("includeType").parse().ok()?, state(node)));
    Ok(Metadata {
        adt_type: root.core("type").into(),
        description: root.core("description").into(),
        description_limit: root.core("descriptionTextLimit").parse().ok().filter(|limit| *limit > 0),
        package: package_in(root.child("packageRef"), "name")
            .or_else(|| package_in(root.child("containerRef"), "packageName")),
        master_language: root.core("masterLanguage").into(),
        state: state(root),
        includes: root.children_named("include").filter_map(include).collect(),
        main_program: root.child("contextRef").map(|node| node.core("uri").to_owned()).filter(|uri| !uri.is_empty()),
        superpackage: package_in(root.child("superPackage"), "name"),
    })
}

/// The same metadata with another description. Only the root's is the object's.
pub fn with_description(text: &str, description: &str) -> Result<String> {
    let document = xml::parse(text, &[])?;
    let mut patch = xml::Patch::of(&document);
    patch.set_core_attribute("description", description)?;
    Ok(patch.apply())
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

    fn recorded(file: &str) -> Metadata {
        parse(&recordings::load(&format!("adt/core/{file}"))).unwrap()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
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
            let found = recorded(file);
            assert_eq!(found.adt_type, adt_type, "{file}");
            assert_eq!(found.package.unwrap().as_str(), package, "{file}");
        }
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_classes_list_their_parts_and_drafts() {
        use DocumentKey::*;
        let parts = |file| {
            recorded(file).includes.iter().map(|(document, state)| (*document, state.is_inactive)).collect::<Vec<_>>()
        };
        let old = parts("class-metadata-750.xml");
        assert_eq!(old, [(LocalTypes, false), (Main, false)]);
        assert_eq!(
            parts("class-metadata-inactive-behavior-pool.xml"),
            [(Definitions, true), (Implementations, true), (Macros, false), (Main, false)]
        );
        assert!(parts("class-metadata-752-with-tests.xml").iter().any(|(document, _)| *document == TestClasses));
        assert_eq!(parts("class-metadata-758.xml").len(), 4);
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_includes_and_packages_name_their_relatives() {
        let include = recorded("include-metadata-with-context.xml");
        assert!(include.state.is_inactive);
        assert_eq!(include.main_program.unwrap(), "/sap/bc/adt/programs/programs/zhello_main");
        assert_eq!(recorded("package-namespaced.xml").adt_type, "DEVC/K");
        assert_eq!(recorded("package-tmp.xml").superpackage, None);
    }

    #[test]
    fn a_new_description_stays_text_and_changes_nothing_else() {
        for old in ["", r#" c:description='Old'"#] {
            let package = r#"<c:packageRef c:name="ZP" c:description="Kept"/>"#;
            let text = format!(r#"<m xmlns:c="{}" c:name="Z"{old} odd="1">{package}</m>"#, xml::CORE);
            let patched = with_description(&text, "a \"<b>\" 'c'").unwrap();
            assert_eq!(parse(&patched).unwrap().description, "a \"<b>\" 'c'");
            assert!(patched.ends_with(&format!(r#" odd="1">{package}</m>"#)), "{patched}");
        }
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
