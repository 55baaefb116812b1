//! Tools that read the repository and tables.

pub mod check;
mod granular;
pub mod grep;
pub mod list;
pub mod listing;
pub mod outline;
pub mod rows;
pub mod search;
pub mod source;
pub mod tree;

use super::Tool;

pub fn tools() -> Vec<Tool> {
    let mut tools = vec![source::tool().into(), search::tool().into(), check::tool().into()];
    tools.extend(grep::tools());
    tools.extend(listing::tools());
    tools.extend([tree::tool().into(), outline::tool().into()]);
    tools.extend(rows::tools());
    tools.extend(granular::tools());
    tools
}
