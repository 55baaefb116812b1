//! From a flag's value to a field of a tool's input.

use std::convert::Infallible;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::abap::kind::Kind;
use crate::abap::spelling::Spelling;
use crate::error::{Error, Result};
use crate::tools::fit_value;

/// An empty value counts as none, so that a script can pass a variable that is not set.
pub fn text(value: Option<String>) -> Option<String> {
    value.filter(|text| !text.is_empty())
}

pub fn name<T: FromStr<Err = Error>>(flag: &str, value: Option<String>) -> Result<Option<T>> {
    text(value).as_deref().map(str::parse).transpose().map_err(|error: Error| error.context(flag))
}

/// For clap: the name in `DEVC $ZDEMO` or in a package's ADT URL. Any other text is left for the tool to judge.
pub fn package(text: &str) -> Result<String, Infallible> {
    Ok(match (text.trim().split_once(' '), text.parse()) {
        (_, Ok(Spelling { kind: Some(Kind::Package), name, method: None, .. })) => name.to_string(),
        (Some((kind, mask)), _) if is_package_type(kind) => mask.trim().into(),
        _ => text.into(),
    })
}

pub fn is_package_type(word: &str) -> bool {
    word.parse::<Kind>().is_ok_and(Kind::is_package)
}

/// One of a fixed set of words, or a list with commas.
pub fn by_schema<T: DeserializeOwned + JsonSchema>(flag: &str, value: Option<String>) -> Result<Option<T>> {
    text(value).map(|text| fit_value(flag, text.into())).transpose()
}

/// Tools calculate with their numbers, and expect none beyond 32 bits.
pub fn number(value: usize) -> usize {
    value.min(u32::MAX as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abap::name::TransportNumber;
    use crate::error::Code;

    #[test]
    fn an_empty_value_is_none_and_a_wrong_one_is_invalid_input() {
        let request = |text: &str| name::<TransportNumber>("--transport", Some(text.into()));
        assert_eq!(request("").unwrap(), None);
        assert_eq!(request("devk900120").unwrap().unwrap().as_str(), "DEVK900120");
        assert_eq!(request("no number").unwrap_err().code, Code::InvalidInput);
        assert!(request("no number").unwrap_err().message.starts_with("--transport: "));
        assert_eq!(
            by_schema::<Vec<TransportNumber>>("--list", Some("A,b c".into())).unwrap_err().code,
            Code::InvalidInput
        );
    }
}
