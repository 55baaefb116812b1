//! Finds method implementations in a source.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::lexer::{Statement, lex};
use super::outline::{self, Symbol};
use crate::error::{Code, Error, Result};

/// How many names an error lists.
const MAX_LISTED: usize = 40;
/// How many superclasses are searched for an alias. A broken source may inherit in a circle.
const MAX_ANCESTORS: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Method {
    /// Upper case; empty in a source without `CLASS … IMPLEMENTATION`.
    pub class: String,
    /// Upper case, as in `RUN` or `ZIF_JOB~RUN`.
    pub name: String,
    /// The interface's method if `name` is an alias, else `name`.
    pub full_name: String,
    /// From the indentation of `METHOD` to the period of `ENDMETHOD`.
    pub bytes: Range<usize>,
    /// The same in lines, counted from 1.
    pub lines: RangeInclusive<usize>,
}

/// The aliases that a source declares. All names are upper case.
#[derive(Default)]
struct Aliases {
    /// By class and alias.
    targets: HashMap<(String, String), String>,
    superclasses: HashMap<String, String>,
}

impl Aliases {
    fn full_name(&self, class: &str, name: &str) -> String {
        let classes = std::iter::successors(Some(class), |class| self.superclasses.get(*class).map(String::as_str));
        let target = classes.take(MAX_ANCESTORS).find_map(|class| self.targets.get(&(class.into(), name.into())));
        target.map_or(name, String::as_str).into()
    }
}

/// Every complete implementation, in source order.
pub fn all(source: &str) -> Vec<Method> {
    read(source).0
}

/// The test methods that a source declares, each after its class, in upper case.
pub fn for_testing(source: &str) -> Vec<(String, String)> {
    let mut tests = Vec::new();
    for class in outline::of(source) {
        let is_test = |member: &&Symbol| member.declaration.to_uppercase().contains(" FOR TESTING");
        tests.extend(
            class.children.iter().filter(is_test).map(|it| (class.name.to_uppercase(), it.name.to_uppercase())),
        );
    }
    tests
}

/// Whether `METHOD name.` would implement this method of the source.
pub fn is_name_of(source: &str, method: &Method, name: &str) -> bool {
    read(source).1.full_name(&method.class, &name.to_uppercase()) == method.full_name
}

fn read(source: &str) -> (Vec<Method>, Aliases) {
    let lexed = lex(source);
    let word = |statement: &Statement, index| statement.get(index).map(|name| name.text.to_uppercase());
    let name = |statement: &Statement| word(statement, 1);
    let (mut methods, mut aliases, mut defined) = (Vec::new(), Aliases::default(), String::new());
    let (mut class, mut open, mut in_macro) = (String::new(), None, false);
    for statement in lexed.statements() {
        if in_macro {
            in_macro = !statement.starts_with(&["END-OF-DEFINITION"]);
        } else if statement.starts_with(&["DEFINE"]) {
            in_macro = true;
        } else if statement.starts_with(&["CLASS"]) && statement.has(2, "IMPLEMENTATION") {
            class = name(&statement).unwrap_or_default();
        } else if statement.starts_with(&["CLASS"]) || statement.starts_with(&["INTERFACE"]) {
            // `CLASS … DEFERRED` and `LOAD` may stand inside another's definition.
            if !statement.tokens().skip(2).any(|token| token.is("DEFERRED") || token.is("LOAD")) {
                defined = name(&statement).unwrap_or_default();
            }
            let superclass = statement.tokens().skip_while(|token| !token.is("INHERITING")).nth(2);
            aliases.superclasses.extend(superclass.map(|token| (defined.clone(), token.text.to_uppercase())));
        } else if statement.starts_with(&["ALIASES"])
            && let Some((alias, target)) = name(&statement).zip(word(&statement, 3))
        {
            aliases.targets.insert((defined.clone(), alias), target);
        } else if statement.starts_with(&["METHOD"]) {
            open = name(&statement).zip(statement.get(0));
        } else if statement.starts_with(&["ENDMETHOD"])
            && let Some((name, first)) = open.take()
        {
            methods.push(Method {
                class: class.clone(),
                full_name: aliases.full_name(&class, &name),
                name,
                bytes: with_indentation(source, first.start)..statement.range().end,
                lines: first.line..=statement.end.unwrap_or(statement.anchor).line,
            });
        }
    }
    (methods, aliases)
}

fn with_indentation(source: &str, start: usize) -> usize {
    let before = source[..start].trim_end_matches([' ', '\t']);
    if before.is_empty() || before.ends_with('\n') { before.len() } else { start }
}

/// Finds `m`, `zif~m` or `lcl=>m`. A plain `m` also finds `zif~m` if there is no other.
/// An alias and the method that it stands for find each other.
pub fn find(source: &str, wanted: &str) -> Result<Method> {
    let wanted = wanted.trim().to_uppercase();
    let (class, name) = match wanted.split_once("=>").or_else(|| wanted.split_once("->")) {
        Some((class, name)) => (Some(class.trim()), name.trim()),
        None => (None, wanted.as_str()),
    };
    let (methods, aliases) = read(source);
    let in_class = methods.iter().filter(|m| class.is_none_or(|class| m.class == class));
    let mut found: Vec<_> = in_class.clone().filter(|m| m.name == name).collect();
    if found.is_empty() {
        found.extend(in_class.clone().filter(|m| m.full_name == aliases.full_name(&m.class, name)));
    }
    if found.is_empty() {
        found.extend(in_class.filter(|m| m.full_name.rsplit('~').next() == Some(name)));
    }
    match found[..] {
        [method] => Ok(method.clone()),
        [] if methods.is_empty() => {
            Err(Error::new(Code::NotFound, format!("{}: this source implements no method", not_found(&wanted)))
                .hint("Methods of local and test classes are in the includes implementations and testclasses."))
        }
        [] => Err(Error::new(
            Code::NotFound,
            format!("{}; there are: {}", not_found(&wanted), list(&methods.iter().collect::<Vec<_>>())),
        )
        .hint("Name one of these. Local and test classes are in the includes implementations and testclasses.")),
        _ => Err(Error::new(Code::NotUnique, format!("method {wanted} can mean: {}", list(&found)))
            .hint("Name one of these.")),
    }
}

/// How the error for a missing method starts.
pub fn not_found(wanted: &str) -> String {
    format!("method {} not found", wanted.trim().to_uppercase())
}

/// The error for a method that none of a class's sources implements.
pub fn missing_in_class<'a>(wanted: &str, sources: impl Iterator<Item = &'a str>) -> Error {
    let (methods, start): (Vec<_>, _) = (sources.flat_map(all).collect(), not_found(wanted));
    if methods.is_empty() {
        return Error::not_found(format!("{start}: the class and its includes implement no method"))
            .hint("An inherited method is in the superclass.");
    }
    Error::not_found(format!("{start}; there are: {}", list(&methods.iter().collect::<Vec<_>>())))
        .hint("Name one of these.")
}

/// The names as `find` takes them: with their class only where there are several.
fn list(methods: &[&Method]) -> String {
    let several_classes = methods.windows(2).any(|pair| pair[0].class != pair[1].class);
    let spell = |method: &&Method| match several_classes {
        true => format!("{}=>{}", method.class, method.name),
        false => method.name.clone(),
    };
    let mut names: Vec<_> = methods.iter().take(MAX_LISTED).map(spell).collect();
    if methods.len() > MAX_LISTED {
        names.push(format!("and {} more", methods.len() - MAX_LISTED));
    }
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "CLASS lcl_a IMPLEMENTATION.\r
* METHOD run.\r
  method Run. \" first\r
    x = 'ENDMETHOD.'.\r
    method = 1.\r
  endmethod. \" run\r
  METHOD zif_job~run. ENDMETHOD. METHOD zif_job~stop. ENDMETHOD.\r
ENDCLASS.\r
DEFINE m. METHOD &1. ENDMETHOD. END-OF-DEFINITION.\r
CLASS lcl_b IMPLEMENTATION.\r
  METHOD run BY DATABASE PROCEDURE FOR HDB.\r
    r = select t.a || '.' from t; -- it's\r
  ENDMETHOD.\r
ENDCLASS.";

    #[test]
    fn a_method_spans_method_to_endmethod() {
        let method = find(SOURCE, "lcl_a=>run").unwrap();
        assert_eq!(method.lines, 3..=6);
        let text = &SOURCE[method.bytes];
        assert!(text.starts_with("  method Run.") && text.ends_with("  endmethod."));
        assert_eq!(find(SOURCE, "LCL_B->RUN").unwrap().lines, 11..=13);
    }

    #[test]
    fn an_interface_method_is_found_with_or_without_its_interface() {
        assert_eq!(find(SOURCE, "zif_job~run").unwrap().lines, 7..=7);
        let stop = find(SOURCE, "stop").unwrap();
        assert_eq!(&SOURCE[stop.bytes], "METHOD zif_job~stop. ENDMETHOD.");
    }

    #[test]
    fn an_alias_and_its_method_find_each_other() {
        let source = "CLASS a DEFINITION. ALIASES: put FOR zif~add, push FOR zif~add, wipe FOR zif~clear. ENDCLASS.
            CLASS b DEFINITION INHERITING FROM a. ENDCLASS. CLASS c DEFINITION INHERITING FROM c. ENDCLASS.
            CLASS a IMPLEMENTATION. METHOD put. ENDMETHOD. METHOD zif~clear. ENDMETHOD. ENDCLASS.
            CLASS b IMPLEMENTATION. METHOD wipe. ENDMETHOD. ENDCLASS.
            CLASS c IMPLEMENTATION. METHOD put. ENDMETHOD. ENDCLASS.";
        for (wanted, class, name) in [
            ("zif~add", "A", "PUT"),
            ("push", "A", "PUT"),
            ("add", "A", "PUT"),
            ("a=>wipe", "A", "ZIF~CLEAR"),
            ("b=>zif~clear", "B", "WIPE"),
        ] {
            let found = find(source, wanted).unwrap();
            assert_eq!((found.class.as_str(), found.name.as_str()), (class, name), "{wanted}");
        }
        for wanted in ["c=>zif~add", "zif_other~add", "zif~put"] {
            assert_eq!(find(source, wanted).unwrap_err().code, Code::NotFound, "{wanted}");
        }
    }

    #[test]
    fn an_ambiguous_or_missing_name_lists_the_candidates() {
        let ambiguous = find(SOURCE, "run").unwrap_err();
        assert_eq!(ambiguous.code, Code::NotUnique);
        assert!(ambiguous.message.ends_with("LCL_A=>RUN, LCL_B=>RUN"));
        let missing = find(SOURCE, "walk").unwrap_err();
        assert_eq!(missing.code, Code::NotFound);
        assert!(missing.message.contains("LCL_A=>ZIF_JOB~STOP, LCL_B=>RUN"));
        assert!(!missing.message.contains("&1"));
    }

    #[test]
    fn any_body_keeps_its_method_whole() {
        let bodies = ["a = `ENDMETHOD.`.", "\n* ENDMETHOD.\n", "b = |{ 'ü' }. METHOD x.|.", "DATA: c, d.", "\" '\n"];
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..300 {
            let texts: Vec<_> = (0..random.usize(1..6))
                .map(|n| {
                    let body: String = (0..4).map(|_| bodies[random.usize(..bodies.len())]).collect();
                    format!("  METHOD m{n}.\n{body}\n  ENDMETHOD.")
                })
                .collect();
            let source = texts.join("\n");
            let found: Vec<_> = all(&source).into_iter().map(|m| &source[m.bytes]).collect();
            assert_eq!(found, texts);
        }
    }
}
