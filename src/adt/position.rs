//! Positions in source, which ADT writes as URI fragments.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    /// Without the fragment.
    pub uri: String,
    /// From 1; 0 when there is none.
    pub line: u32,
    /// From 0.
    pub column: u32,
}

impl Position {
    /// Reads `uri#start=15,24;end=15,50`, and the forms without a column or an end.
    pub fn parse(link: &str) -> Self {
        let (uri, fragment) = link.split_once('#').unwrap_or((link, ""));
        let start = fragment.split(';').find_map(|field| field.strip_prefix("start=")).unwrap_or_default();
        let (line, column) = start.split_once(',').unwrap_or((start, ""));
        Self { uri: uri.into(), line: line.parse().unwrap_or_default(), column: column.parse().unwrap_or_default() }
    }
}
