//! A call tree as a Mermaid flowchart, with one box for each procedure and arrows from caller to callee.

use std::collections::HashMap;

use super::text::{link_marks, own_marks};
use crate::workbench::calls::{Direction, Node, Relation};

pub fn chart(root: &Node, direction: Direction) -> String {
    let (all, mut numbers) = (root.all(), HashMap::new());
    let mut lines = vec!["flowchart LR".to_owned()];
    let originals = all.iter().filter(|node| !node.is_repeated);
    for node in originals {
        let number = numbers.len();
        if *numbers.entry(node.name.as_str()).or_insert(number) == number {
            let label: Vec<_> = [node.name.clone()].iter().chain(&own_marks(node)).map(|it| as_text(it)).collect();
            lines.push(format!("  n{number}[\"{}\"]", label.join("<br>")));
        }
    }
    for (parent, child) in all.iter().flat_map(|parent| parent.children.iter().map(move |child| (parent, child))) {
        let [above, below] = [parent, child].map(|node| numbers.get(node.name.as_str()).copied().unwrap_or_default());
        let (from, to) = if direction == Direction::Callers { (below, above) } else { (above, below) };
        let arrow = match child.relation {
            Some(Relation::Member) => "---",
            Some(_) => "-.->",
            None => "-->",
        };
        let marks = link_marks(child).join(", ");
        let label = if marks.is_empty() { marks } else { format!("|\"{}\"|", as_text(&marks)) };
        lines.push(format!("  n{from} {arrow}{label} n{to}"));
    }
    lines.join("\n")
}

/// Mermaid reads quotes, HTML, Markdown and `%%` in a label, but shows any character that is given by its number.
fn as_text(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " _/=-,".contains(c);
    let text: String =
        text.chars().map(|c| if is_plain(c) { c.into() } else { format!("#{};", u32::from(c)) }).collect();
    let is_inside_word = |at: usize| {
        let is_letter = |at| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
        at > 0 && is_letter(at - 1) && is_letter(at + 1)
    };
    text.char_indices()
        .map(|(at, c)| if c == '_' && !is_inside_word(at) { "#95;".into() } else { c.to_string() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text() {
        assert_eq!(as_text("/A/CL_B=>_C_"), "/A/CL_B=#62;#95;C#95;");
        assert_eq!(as_text("\"]%%<b>`#1;\n"), "#34;#93;#37;#37;#60;b#62;#96;#35;1#59;#10;");
    }
}
