//! What another editor sends to move an object.

pub fn package_change(url: &str, package: &str) -> String {
    format!(
        r#"<genericRefactoring xmlns="http://www.sap.com/adt/refactoring/genericrefactoring">
        <adtObjectUri>{url}</adtObjectUri><affectedObjects><affectedObject>
        <changePackageDelta><newPackage>{package}</newPackage></changePackageDelta>
        </affectedObject></affectedObjects></genericRefactoring>"#
    )
}
