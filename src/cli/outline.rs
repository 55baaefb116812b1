//! `vsp outline`

use super::paths::Paths;
use super::screen::{BOLD, CYAN, DIM, GREEN, MAGENTA, Screen};
use super::table;
use super::target::Target;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::read::outline::{self, Field, Member, Outline, Parts};

/// List the members of a class, program or function group, or the fields of a table
///
/// Each member comes with its line and signature, and each field with its built-in type.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox outline ZCL_DEMO_ORDER")]
pub struct Args {
    #[command(flatten)]
    target: Target,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let (tool, screen) = (terminal.tool(outline::tool())?, &terminal.screen);
    let render = |outline: &Outline| match (&outline.parts, screen.width()) {
        (Parts::Fields(fields), _) => print_fields(screen, fields),
        (Parts::Members(members), _) if members.is_empty() => {
            screen.note(&format!("{} declares no classes, forms, modules or types.", outline.object));
        }
        (Parts::Members(members), Some(width)) => print_members(screen, members, width.into()),
        (Parts::Members(members), None) => {
            members.iter().for_each(|member| screen.text(&format!("{}:{member}", member.file)));
        }
    };
    tool.show(outline::Input { object_url: args.target.url(terminal).await? }, render).await
}

/// Without the columns that are empty.
fn print_fields(screen: &Screen, fields: &[Field]) {
    let is_used = |at: &usize| *at == 0 || fields.iter().any(|field| !field.cells()[*at].is_empty());
    let columns: Vec<_> = (0..Field::TITLES.len()).filter(is_used).collect();
    let titles: Vec<_> = columns.iter().map(|at| Field::TITLES[*at]).collect();
    let row = |field: &Field| columns.iter().map(|at| field.cells()[*at].to_owned()).collect();
    table::print(screen, &titles, &fields.iter().map(row).collect::<Vec<_>>());
}

/// Under each file's name as ripgrep prints it, and under each section's.
fn print_members(screen: &Screen, members: &[Member], width: usize) {
    let paths = Paths::shown_on(screen);
    let digits = members.iter().map(|member| member.line.to_string().len()).max().unwrap_or_default();
    for (index, in_file) in members.chunk_by(|a, b| a.file == b.file).enumerate() {
        screen.line(format!(
            "{}{}",
            if index == 0 { "" } else { "\n" },
            screen.paint(MAGENTA, paths.of(&in_file[0].file))
        ));
        for section in in_file.chunk_by(|a, b| (&a.parent, a.visibility) == (&b.parent, b.visibility)) {
            if let Some(visibility) = section[0].visibility {
                screen.line(format!("{:digits$}    {}", "", screen.paint(CYAN, visibility)));
            }
            for member in section {
                let indent = if member.parent.is_some() { 6 } else { 2 };
                let number = screen.paint(GREEN, &format!("{:>digits$}", member.line));
                screen.line(format!("{number}{:indent$}{}", "", signature(screen, member, digits + indent, width)));
            }
        }
    }
}

/// With the name in bold, and broken between words where the line is full.
fn signature(screen: &Screen, member: &Member, start: usize, width: usize) -> String {
    let body = member.body_line.map(|line| format!("→ {line}"));
    let words: Vec<_> = member.signature.split(' ').collect();
    let name = words.iter().skip(1).position(|word| word.eq_ignore_ascii_case(&member.name)).map_or(0, |at| at + 1);
    let (mut text, mut column) = (String::new(), start);
    for (at, word) in words.iter().copied().chain(body.as_deref()).enumerate() {
        let length = word.chars().count();
        if at > 0 && column + 1 + length > width {
            column = start + 4;
            text += &format!("\n{:column$}", "");
        } else if at > 0 {
            column += 1;
            text.push(' ');
        }
        column += length;
        text += &match at {
            _ if at == name => screen.paint(BOLD, word),
            _ if at < name || at == words.len() => screen.paint(DIM, word),
            _ => screen.plain(word).into_owned(),
        };
    }
    text
}
