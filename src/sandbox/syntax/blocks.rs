//! Follows the blocks of an ABAP source, such as IF to ENDIF.

use super::Problem;
use crate::abap::lexer::{Statement, Token};

/// Each opening keyword with its closing one.
const BLOCKS: &[(&str, &str)] = &[
    ("IF", "ENDIF"),
    ("CASE", "ENDCASE"),
    ("DO", "ENDDO"),
    ("WHILE", "ENDWHILE"),
    ("LOOP", "ENDLOOP"),
    ("TRY", "ENDTRY"),
    ("CATCH", "ENDCATCH"),
    ("AT", "ENDAT"),
    ("ON", "ENDON"),
    ("PROVIDE", "ENDPROVIDE"),
    ("SELECT", "ENDSELECT"),
    ("WITH", "ENDWITH"),
    ("EXEC", "ENDEXEC"),
    ("CHAIN", "ENDCHAIN"),
    ("CLASS", "ENDCLASS"),
    ("INTERFACE", "ENDINTERFACE"),
    ("METHOD", "ENDMETHOD"),
    ("FORM", "ENDFORM"),
    ("FUNCTION", "ENDFUNCTION"),
    ("MODULE", "ENDMODULE"),
    ("DEFINE", "END-OF-DEFINITION"),
    ("TEST-SEAM", "END-TEST-SEAM"),
    ("TEST-INJECTION", "END-TEST-INJECTION"),
    ("ENHANCEMENT", "ENDENHANCEMENT"),
    ("ENHANCEMENT-SECTION", "END-ENHANCEMENT-SECTION"),
];

/// Keywords that continue a block, each with that block.
const BRANCHES: &[(&str, &str)] =
    &[("ELSE", "IF"), ("ELSEIF", "IF"), ("WHEN", "CASE"), ("CATCH", "TRY"), ("CLEANUP", "TRY")];

/// These stand at the top level of a source.
const OUTERMOST: [&str; 5] = ["CLASS", "INTERFACE", "FORM", "FUNCTION", "MODULE"];

/// Whether a SELECT loops depends on types, so it may go without its end.
const MAY_STAY_OPEN: [&str; 2] = ["SELECT", "WITH"];

struct Block<'a> {
    opener: &'static str,
    closer: &'static str,
    token: &'a Token<'a>,
}

#[derive(Default)]
pub struct Blocks<'a> {
    open: Vec<Block<'a>>,
}

impl<'a> Blocks<'a> {
    /// A macro's body is checked only where it is used.
    pub fn in_macro(&self) -> bool {
        self.open.last().is_some_and(|block| block.opener == "DEFINE")
    }

    pub fn follow(&mut self, statement: &Statement<'a>) -> Result<(), Problem> {
        let Some(token) = statement.get(0).filter(|first| statement.starts_with(&[first.text])) else { return Ok(()) };
        if self.in_macro() && !token.is("END-OF-DEFINITION") {
            return Ok(());
        }
        if let Some(&(opener, _)) = BLOCKS.iter().find(|(_, closer)| token.is(closer)) {
            self.require(opener, token)?;
            self.open.pop();
            return match statement.get(1) {
                Some(extra) => {
                    Err(Problem::at(extra, format!("\".\" expected after \"{}\".", token.text.to_uppercase())))
                }
                None => Ok(()),
            };
        }
        match BLOCKS.iter().find(|(opener, _)| token.is(opener) && opens(opener, statement)) {
            Some(&(opener, closer)) => self.enter(Block { opener, closer, token }),
            None => BRANCHES.iter().find(|(word, _)| token.is(word)).map_or(Ok(()), |(_, of)| self.require(of, token)),
        }
    }

    pub fn finish(&mut self) -> Result<(), Problem> {
        self.innermost("").map_or(Ok(()), |block| Err(unclosed(block, block.token)))
    }

    fn enter(&mut self, block: Block<'a>) -> Result<(), Problem> {
        if block.opener == "METHOD" {
            self.require("CLASS", block.token)?;
        } else if OUTERMOST.contains(&block.opener)
            && let Some(outer) = self.innermost("").filter(|outer| outer.opener != "ENHANCEMENT")
        {
            return Err(unclosed(outer, block.token));
        }
        self.open.push(block);
        Ok(())
    }

    /// The token needs this block to be the innermost one.
    fn require(&mut self, opener: &str, token: &Token) -> Result<(), Problem> {
        if self.innermost(opener).is_some_and(|block| block.opener == opener) {
            return Ok(());
        }
        Err(match self.open.last() {
            Some(inner) if self.open.iter().any(|block| block.opener == opener) => unclosed(inner, token),
            _ => Problem::at(
                token,
                format!("Incorrect nesting: There is no open \"{opener}\" for \"{}\".", token.text.to_uppercase()),
            ),
        })
    }

    /// Passes over blocks that may stay open, unless they are what is looked for.
    fn innermost(&mut self, wanted: &str) -> Option<&Block<'a>> {
        while self.open.pop_if(|block| block.opener != wanted && MAY_STAY_OPEN.contains(&block.opener)).is_some() {}
        self.open.last()
    }
}

fn unclosed(Block { opener, closer, token }: &Block, at: &Token) -> Problem {
    let text = format!("Incorrect nesting: \"{opener}\" in line {} must be closed by \"{closer}\".", token.line);
    Problem::at(at, text)
}

/// Some of the keywords also start statements that open no block.
fn opens(keyword: &str, statement: &Statement) -> bool {
    let has = |word| statement.tokens().skip(2).any(|token| token.is(word));
    match keyword {
        "CLASS" | "INTERFACE" => !(has("DEFERRED") || has("LOAD") || (has("LOCAL") && has("FRIENDS"))),
        "CATCH" => statement.has(1, "SYSTEM-EXCEPTIONS"),
        "AT" => {
            !["SELECTION-SCREEN", "LINE-SELECTION", "USER-COMMAND"].iter().any(|event| statement.has(1, event))
                && !statement.get(1).is_some_and(|event| event.text.to_uppercase().starts_with("PF"))
        }
        "SELECT" => !statement.has(1, "SINGLE") && (!has("TABLE") || has("PACKAGE")),
        _ => true,
    }
}
