//! The calls in one statement.

use crate::abap::lexer::{Statement, Token, TokenKind};
use crate::abap::symbol::Span;
use crate::text::excerpt;

const CONSTRUCTOR_OPERATORS: &str = "CAST COND CONV CORRESPONDING EXACT FILTER NEW REDUCE REF SWITCH THROW VALUE";
/// ABAP's own, and those of its SQL. A method of the same name hides one.
const BUILT_IN_FUNCTIONS: &str = "ABS ACOS ASIN ATAN AVG BIT-SET BOOLC BOOLX CAST CEIL CHARLEN CHAR_OFF CMAX CMIN \
    COALESCE CONCAT CONCAT_LINES_OF CONCAT_WITH_SPACE CONDENSE CONTAINS CONTAINS_ANY_NOT_OF CONTAINS_ANY_OF COS COSH \
    COUNT COUNT_ANY_NOT_OF COUNT_ANY_OF DBMAXLEN DISTANCE DIV DIVISION ESCAPE EXP FIND FIND_ANY_NOT_OF FIND_ANY_OF \
    FIND_END FLOOR FRAC FROM_MIXED INSERT INSTR IPOW LEFT LENGTH LINES LINE_EXISTS LINE_INDEX LOG LOG10 LOWER LPAD \
    LTRIM MATCH MATCHES MAX MIN MOD NMAX NMIN NUMOFCHAR OVER REPEAT REPLACE RESCALE REVERSE RIGHT ROUND ROW_NUMBER \
    RPAD RTRIM SEGMENT SHIFT_LEFT SHIFT_RIGHT SIGN SIN SINH SQRT STRING_AGG STRLEN SUBSTRING SUBSTRING_AFTER \
    SUBSTRING_BEFORE SUBSTRING_FROM SUBSTRING_TO SUM TAN TANH TO_LOWER TO_MIXED TO_UPPER TRANSLATE TRUNC UPPER \
    UTCLONG_ADD UTCLONG_CURRENT UTCLONG_DIFF XSDBOOL XSTRLEN";
const MAX_QUOTE: usize = 70;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub target: Target,
    /// Upper case, such as `RUN` or `ZIF_JOB~RUN`. For a dynamic call, the start of its statement.
    pub name: String,
    /// Of the name, after any `~`.
    pub at: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Method(Receiver),
    /// SET HANDLER, after which an event calls the method.
    Handler(Receiver),
    /// The name is that of the class.
    Constructor,
    /// The name is that of the variable whose type tells the class, or `#` if there is none.
    ConstructorByType,
    Function,
    /// With the program, if that is another.
    Form(Option<String>),
    Program,
    Dynamic,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Receiver {
    /// None is written, so it may be a built-in function too.
    Implicit,
    Me,
    Super,
    Class(String),
    /// A variable with its name, or a longer expression.
    Reference(Option<String>),
}

impl Site {
    fn new(target: Target, name: &Token) -> Self {
        Self { target, name: name.text.trim_matches(['\'', '`', ' ']).to_uppercase(), at: last_name(name) }
    }

    pub fn receiver(&self) -> Option<&Receiver> {
        match &self.target {
            Target::Method(receiver) | Target::Handler(receiver) => Some(receiver),
            _ => None,
        }
    }
}

pub fn is_built_in_function(name: &str) -> bool {
    BUILT_IN_FUNCTIONS.split(' ').any(|known| known == name)
}

pub fn is_constructor_operator(token: &Token) -> bool {
    token.text.len() <= "CORRESPONDING".len() && CONSTRUCTOR_OPERATORS.split(' ').any(|word| token.is(word))
}

/// Of `zif~run` or `row-field`, the last part.
pub fn last_name(token: &Token) -> Span {
    let end = token.column + token.text.chars().count();
    let name = token.text.rsplit(['~', '-']).next().unwrap_or_default();
    Span { line: token.line, start: end - name.chars().count(), end }
}

pub fn of(statement: &Statement) -> Vec<Site> {
    let tokens: Vec<_> = statement.tokens().collect();
    let mut sites = by_keyword(statement, &tokens);
    sites.extend((0..tokens.len()).filter_map(|at| before_bracket(&tokens, at)));
    sites.dedup();
    sites
}

fn touch(first: &Token, second: &Token) -> bool {
    first.range().end == second.start
}

fn is_arrow(token: &Token) -> bool {
    token.is("->") || token.is("=>")
}

/// The index of the last token of the operand that starts here: one without blanks, except inside brackets.
fn operand_end(tokens: &[&Token], start: usize) -> usize {
    let mut depth = 0_usize;
    let ends = |at: &usize| {
        depth += usize::from(tokens[*at].is("(") || tokens[*at].is("["));
        depth = depth.saturating_sub(usize::from(tokens[*at].is(")") || tokens[*at].is("]")));
        depth == 0 && !tokens.get(at + 1).is_some_and(|next| touch(tokens[*at], next))
    };
    (start..tokens.len()).find(ends).unwrap_or(tokens.len() - 1)
}

fn by_keyword(statement: &Statement, tokens: &[&Token]) -> Vec<Site> {
    let starts_with = |words: &[&str]| statement.starts_with(words) && tokens.len() > words.len();
    let dynamic = || {
        let mut text = String::new();
        for (at, token) in tokens.iter().enumerate().take_while(|(_, token)| !is_parameter_section(token)) {
            text.extend((at > 0 && !touch(tokens[at - 1], token)).then_some(' '));
            text += token.text;
        }
        Site { name: excerpt(&text, MAX_QUOTE), ..Site::new(Target::Dynamic, statement.anchor) }
    };
    let named = |target, at: usize| match tokens.get(at) {
        Some(name) if name.kind == TokenKind::Word => Site::new(target, name),
        _ => dynamic(),
    };
    let site = if starts_with(&["CALL", "METHOD"]) || starts_with(&["CALL", "BADI"]) {
        let end = operand_end(tokens, 2);
        let opens_name = |at: usize| tokens[at].is("(") && (at == 2 || is_arrow(tokens[at - 1]));
        match tokens[end].kind {
            _ if (2..end).any(opens_name) => dynamic(),
            TokenKind::Word if !statement.has(2, "OF") => Site::new(Target::Method(receiver(tokens, end)), tokens[end]),
            _ if statement.has(2, "OF") => dynamic(),
            _ => return Vec::new(),
        }
    } else if starts_with(&["CALL", "FUNCTION"]) {
        if tokens[2].kind == TokenKind::Literal { Site::new(Target::Function, tokens[2]) } else { dynamic() }
    } else if starts_with(&["PERFORM"]) {
        let program = match tokens[2..] {
            [within, program, name, ..] if within.is("IN") && program.is("PROGRAM") => Some(name),
            [bracket, name, ..] if bracket.is("(") && touch(tokens[1], bracket) => Some(name),
            _ => None,
        };
        match program.filter(|name| !is_parameter_section(name) && !name.is("IF")) {
            _ if statement.has(2, "OF") => dynamic(),
            Some(name) if name.kind != TokenKind::Word => dynamic(),
            program => named(Target::Form(program.map(|name| name.text.to_uppercase())), 1),
        }
    } else if starts_with(&["SUBMIT"]) {
        named(Target::Program, 1)
    } else if starts_with(&["CREATE", "OBJECT"]) {
        let end = operand_end(tokens, 2);
        match tokens.get(end + 1) {
            Some(next) if next.is("TYPE") => named(Target::Constructor, end + 2),
            // An OLE object.
            Some(next) if next.kind == TokenKind::Literal => dynamic(),
            _ => named(Target::ConstructorByType, end),
        }
    } else if starts_with(&["RAISE", "EXCEPTION", "TYPE"]) || starts_with(&["RAISE", "RESUMABLE", "EXCEPTION", "TYPE"])
    {
        named(Target::Constructor, if statement.has(1, "RESUMABLE") { 4 } else { 3 })
    } else if starts_with(&["SET", "HANDLER"]) {
        let handlers = (2..tokens.len()).take_while(|at| !tokens[*at].is("FOR") && !tokens[*at].is("ACTIVATION"));
        let is_last = |at: &usize| !tokens.get(at + 1).is_some_and(|next| touch(tokens[*at], next));
        let names = handlers.filter(|at| tokens[*at].kind == TokenKind::Word).filter(is_last);
        return names.map(|at| Site::new(Target::Handler(receiver(tokens, at)), tokens[at])).collect();
    } else {
        return Vec::new();
    };
    vec![site]
}

fn is_parameter_section(token: &Token) -> bool {
    let words = "EXPORTING IMPORTING CHANGING RECEIVING TABLES USING EXCEPTIONS PARAMETER-TABLE WITH";
    words.split(' ').any(|word| token.is(word))
}

/// `name( `. With no blank after it, the bracket holds a length or a declaration.
fn before_bracket(tokens: &[&Token], at: usize) -> Option<Site> {
    let [name, bracket, first, ..] = tokens[at..] else { return None };
    if name.kind != TokenKind::Word || !bracket.is("(") || !touch(name, bracket) {
        return None;
    }
    let receiver = receiver(tokens, at);
    if touch(bracket, first) && (first.kind != TokenKind::Literal || receiver == Receiver::Implicit) {
        return None;
    }
    let start = if matches!(receiver, Receiver::Class(_)) { at.checked_sub(2)? } else { at };
    let Some(operator) = start.checked_sub(1).filter(|before| is_operator(tokens, *before)) else {
        return Some(Site::new(Target::Method(receiver), name));
    };
    if receiver != Receiver::Implicit || !(tokens[operator].is("NEW") || tokens[operator].is("THROW")) {
        return None;
    }
    Some(match tokens[..operator] {
        _ if !name.is("#") => Site::new(Target::Constructor, name),
        [.., variable, equals] if equals.is("=") && operand_end(tokens, 0) + 2 == operator => {
            Site::new(Target::ConstructorByType, if variable.kind == TokenKind::Word { variable } else { name })
        }
        _ => Site::new(Target::ConstructorByType, name),
    })
}

/// And not a component of that name.
fn is_operator(tokens: &[&Token], at: usize) -> bool {
    is_constructor_operator(tokens[at]) && !at.checked_sub(1).is_some_and(|before| is_arrow(tokens[before]))
}

fn receiver(tokens: &[&Token], name: usize) -> Receiver {
    let [.., owner, arrow] = tokens[..name] else { return Receiver::Implicit };
    let is_whole = name < 3 || !touch(tokens[name - 3], owner);
    match owner.text.to_uppercase() {
        class if arrow.is("=>") => Receiver::Class(class),
        _ if !arrow.is("->") => Receiver::Implicit,
        _ if !is_whole || owner.kind != TokenKind::Word => Receiver::Reference(None),
        me if me == "ME" => Receiver::Me,
        parent if parent == "SUPER" => Receiver::Super,
        variable => Receiver::Reference(Some(variable)),
    }
}
