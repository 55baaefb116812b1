//! Narrowing a where-used list.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::abap::kind::Kind;
use crate::abap::name::matches_mask;
use crate::abap::spelling;
use crate::adt::usages::{Usage, UsingObject};
use crate::error::Result;
use crate::text::count;

#[derive(Default, Deserialize, JsonSchema)]
pub struct Filter {
    /// Only users in these; or masks
    #[serde(default)]
    pub packages: Vec<String>,
    #[serde(default)]
    pub object_types: Vec<String>,
    #[serde(default)]
    pub exclude_tests: bool,
}

/// The code by which the summary counts an object, and the filter picks it.
pub fn type_of(user: &UsingObject) -> String {
    Kind::from_adt_type(&user.r#type).map_or_else(|| format!("{:.4}", user.r#type), |kind| kind.to_string())
}

impl Filter {
    /// Takes a list that has no lines yet, and says what it left out.
    pub fn apply(&self, users: &mut Vec<UsingObject>) -> Result<Option<String>> {
        let types = self.object_types.iter().map(|text| code(text, users)).collect::<Result<Vec<_>>>()?;
        let packages: Vec<_> = self.packages.iter().map(|text| spelling::package_or_mask(text)).collect();
        let parts = |users: &[UsingObject]| users.iter().map(|user| user.usages.len()).sum::<usize>();
        let before = (users.len(), parts(users));
        users.retain_mut(|user| {
            let has_type = types.is_empty() || types.contains(&type_of(user));
            // A function module is listed as a part of its group.
            let part_has_type = |part: &Usage| {
                part.place.document.as_ref().is_some_and(|it| types.contains(&it.object.kind.to_string()))
            };
            user.usages.retain(|part| (has_type || part_has_type(part)) && !(self.exclude_tests && part.is_test));
            let is_in = |mask: &String| matches_mask(mask, &user.package_name);
            !user.usages.is_empty() && (packages.is_empty() || packages.iter().any(is_in))
        });
        let left_out = match before.0 - users.len() {
            0 if parts(users) == before.1 => return Ok(None),
            0 => "parts of these objects".into(),
            objects => format!("{objects} of {}", count(before.0, "object")),
        };
        Ok(Some(format!("The filters leave out {left_out}.")))
    }
}

/// The list may hold types that vsp does not know.
fn code(text: &str, users: &[UsingObject]) -> Result<String> {
    text.parse::<Kind>().map(|kind| kind.to_string()).or_else(|error| {
        let code = format!("{:.4}", text.trim().to_ascii_uppercase());
        if users.iter().any(|user| type_of(user) == code) { Ok(code) } else { Err(error) }
    })
}
