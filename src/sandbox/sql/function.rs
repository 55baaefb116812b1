//! Translates aggregates and built-in functions.

use super::cursor::Cursor;
use super::expression::Term;
use super::{divisor, refusal};
use crate::sandbox::datatype::Datatype;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::tokens::TokenClass;

const AGGREGATES: [&str; 5] = ["COUNT", "SUM", "MIN", "MAX", "AVG"];

impl Cursor<'_> {
    pub fn function(&mut self) -> Outcome<Term> {
        let name = self.take(TokenClass::Word)?;
        self.expect("(")?;
        let term = match name.as_str() {
            "CAST" => return Err(Fault::unavailable("CAST")),
            name if AGGREGATES.contains(&name) => self.aggregate(name)?,
            name => scalar(name, &self.list(Self::value)?)?,
        };
        self.expect(")")?;
        Ok(term)
    }

    fn aggregate(&mut self, name: &str) -> Outcome<Term> {
        self.scope.has_aggregate = true;
        let count = Datatype::new("INT8", 0, 0);
        if name == "COUNT" && self.eat("*") {
            return Ok(Term::computed("COUNT(*)".into(), count));
        }
        let distinct = if self.eat("DISTINCT") { "DISTINCT " } else { "" };
        self.scope.in_aggregate = true;
        let Term { sql, datatype, .. } = self.value()?;
        self.scope.in_aggregate = false;
        let datatype = match name {
            "COUNT" => count,
            "SUM" | "AVG" if !datatype.is_number() => return Err(refusal(format!("{name} needs a numeric column."))),
            "AVG" => Datatype::new("FLTP", 0, 0),
            _ => datatype,
        };
        Ok(Term::computed(format!("{name}({distinct}{sql})"), datatype))
    }
}

fn scalar(name: &str, arguments: &[Term]) -> Outcome<Term> {
    let (text, integer) = (Datatype::new("STRING", 0, 0), Datatype::new("INT4", 0, 0));
    let same = arguments.first().map_or_else(|| text.clone(), |first| first.datatype.clone());
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.sql.as_str()).collect();
    let (sql, datatype) = match (name, arguments.as_slice()) {
        ("UPPER" | "LOWER" | "ABS", [a]) => (format!("{name}({a})"), same),
        ("COALESCE", [_, _, ..]) | ("ROUND", [_, _]) => (format!("{name}({})", arguments.join(",")), same),
        ("LENGTH", [a]) => (format!("length({a})"), integer),
        ("INSTR", [a, b]) => (format!("instr({a}, {b})"), integer),
        ("DIV", [a, b]) => (format!("CAST(({a}) / {} AS INTEGER)", divisor(b)), integer),
        ("MOD", [a, b]) => (format!("(({a}) % {})", divisor(b)), integer),
        ("DIVISION", [a, b, places]) => {
            (format!("round(({a}) * 1.0 / {}, {places})", divisor(b)), Datatype::new("FLTP", 0, 0))
        }
        ("CONCAT", [a, b]) => (format!("({a} || {b})"), text),
        ("CONCAT_WITH_SPACE", [a, b, blanks]) => (format!("({a} || format('%*s', {blanks}, '') || {b})"), text),
        ("SUBSTRING", [a, start, length]) => (format!("substr({a}, {start}, {length})"), text),
        ("LEFT", [a, length]) => (format!("substr({a}, 1, {length})"), text),
        ("RIGHT", [a, length]) => (format!("substr({a}, -({length}), {length})"), text),
        ("REPLACE", [a, old, new]) => (format!("replace({a}, {old}, {new})"), text),
        ("LTRIM" | "RTRIM", [a, what]) => (format!("{name}({a}, {what})"), text),
        _ => return Err(Fault::unavailable(format!("The SQL function {name} with {} arguments", arguments.len()))),
    };
    Ok(Term::computed(sql, datatype))
}
