//! ABAP reserves no word, so a variable can be named like a keyword. This tells the two apart where it can.

use super::words::{Words, is_in};

/// Those that any expression or call can hold.
const IN_EXPRESSIONS: &str = "
    AND ASSIGNED BASE BETWEEN BOUND CA CHANGING CN CO COMPONENTS CP CS DEEP DEFAULT DIV ELSE EQ EQUIV EXCEPT EXCEPTIONS
    EXPORTING FOR FROM GE GROUP GROUPS GT IMPORTING IN INDEX INIT INITIAL INSTANCE INTO IS KEY LE LET LINES LT MAPPING
    MOD NA NE NEXT NOT NP NS OF OPTIONAL OR OTHERS RECEIVING REQUESTED STEP SUPPLIED THEN TO UNTIL USING WHEN WHERE WHILE";

/// The further ones of the statements that have few.
const ADDITIONS: [(&str, &str); 16] = [
    ("IF ELSEIF CHECK WHILE WHEN RETURN FREE UNASSIGN REFRESH NEW CAST", ""),
    ("CASE", "TYPE"),
    ("ASSERT", "ID SUBKEY FIELDS CONDITION"),
    ("CLEAR", "WITH BYTE CHARACTER MODE"),
    ("DO", "TIMES VARYING RANGE"),
    ("APPEND INSERT COLLECT", "LINE TABLE ASSIGNING REFERENCE CASTING SORTED BY VALUES REPORT TEXTPOOL LANGUAGE STATE"),
    ("LOOP", "AT ASSIGNING REFERENCE CASTING TRANSPORTING NO FIELDS BY SIZE ASCENDING DESCENDING WITHOUT MEMBERS"),
    ("SORT", "BY STABLE ASCENDING DESCENDING AS TEXT"),
    ("CONCATENATE SPLIT", "AT TABLE SEPARATED BY RESPECTING BLANKS BYTE CHARACTER MODE"),
    ("ASSIGN", "COMPONENT STRUCTURE CASTING TYPE LIKE HANDLE DECIMALS RANGE INCREMENT TABLE FIELD LOCAL COPY"),
    (
        "CREATE",
        "OBJECT DATA TYPE LIKE HANDLE AREA TABLE LINE REF STANDARD SORTED HASHED WITH UNIQUE EMPTY LENGTH DECIMALS",
    ),
    ("RAISE", "EXCEPTION RESUMABLE SHORTDUMP EVENT TYPE MESSAGE ID NUMBER WITH"),
    ("MESSAGE", "ID TYPE NUMBER WITH DISPLAY LIKE RAISING"),
    ("PERFORM", "PROGRAM IF FOUND TABLES ON COMMIT ROLLBACK LEVEL"),
    ("MOVE MOVE-CORRESPONDING", "EXACT EXPANDING NESTED TABLES KEEPING TARGET PERCENTAGE"),
    ("ADD SUBTRACT MULTIPLY DIVIDE CONDENSE", "BY GIVING"),
];

/// Those of all other statements.
const OTHERS: &str = "
    ADJACENT ALL APPENDING AS ASCENDING ASSIGNING AT BACKGROUND BADI BEGIN BINARY BIT BLANKS BLOCK BUFFER BY BYTE CASE
    CENTERED CHARACTER CHECKBOX CLIENT CODE COLOR COLUMN COMMENT COMPARING COMPRESSION CONNECTION CORRESPONDING COUNT
    COUNTRY CURRENCY CURRENT CURSOR DATA DATABASE DATASET DATE DAYLIGHT DECIMALS DELETING DESCENDING DESTINATION DIALOG
    DISTINCT DUMMY DUPLICATES EDIT ENCODING END ENTRIES EVENT EXCLUDING FIELD FIELDS FILTER FILTERS FIRST FORMAT FRAME
    FUNCTION HANDLER HEADER HOTSPOT ICON ID IGNORING INCLUDE INPUT INTENSIFIED INTERNAL JOB KIND LANGUAGE LAST LEADING
    LEFT LENGTH LEVEL LEVELS LIKE LINE LIST LOCALE LOWER MARK MASK MATCH MAXIMUM MEMORY MESSAGE METHOD MODE NAME NEW NO
    NUMBER OBJECT OCCURRENCE OCCURRENCES OFF OFFSET ON OPTION OPTIONS OUTPUT PACKAGE PAGE PARAMETER PARAMETERS PATTERN
    PCRE PLACES POSITION PROGRAM PROPERTY REFERENCE REGEX REPORT RESET RESPECTING RESULT RESULTS RETURN RIGHT ROUND ROWS
    RUN SAVING SCREEN SEARCH SECONDS SECTION SEPARATE SET SIGN SIZE SKIP SOURCE STAMP STARTING STATE STATEMENTS STRUCTURES
    SUBMATCHES SUBSTRING SYMBOL TABLE TABLES TASK TEXT TEXTPOOL TIME TITLE TITLEBAR TOKENS TRAILING TRANSACTION
    TRANSFORMATION TRANSPORTING TYPE UNDER UNIT UP UPDATE UPPER USER VALUE VALUES VIA WAIT WITH WORD WORK XML ZONE";

/// What a string template's options can be set to.
pub const FORMATS: &str = "
    LEFT RIGHT CENTER RAW UPPER LOWER LEFTPLUS LEFTSPACE RIGHTPLUS RIGHTSPACE YES NO ISO USER ENVIRONMENT SPACE IN OUT
    SIMPLE SCIENTIFIC MONETARY ENGINEERING";

/// No keyword follows one of these.
const BEFORE_OPERANDS: &str = "= < > + - * / && & ! @ EQ NE LT GT LE GE CO CN CA NA CS NS CP NP DIV MOD BETWEEN";
/// No keyword comes before one of these.
const AFTER_OPERANDS: &str = "= ? < > + / && -> EQ NE LT GT LE GE CO CN CA NA CS NS CP NP DIV MOD BETWEEN";

#[derive(PartialEq)]
pub enum Reading {
    Keyword,
    Operand,
    Either,
}

pub fn reading(words: Words, at: usize) -> Reading {
    let (word, previous, next) = (words.text(at), words.before(at, 1), words.text(at + 1));
    let additions = match words.head() {
        "" => "",
        head => ADDITIONS.iter().find(|(heads, _)| is_in(head, heads)).map_or(OTHERS, |(_, additions)| additions),
    };
    let is_alone = at > 0 && words.opening(at) == Some(at - 1) && words.closing(at - 1) <= at + 1;
    let is_operand = !(is_in(word, IN_EXPRESSIONS) || is_in(word, additions))
        || at == 0
        || is_alone
        || words.operand_end(at) > at
        || is_in(previous, BEFORE_OPERANDS)
        || (word != "NOT" && is_in(next, AFTER_OPERANDS))
        || (next == "IS" && word != "NOT")
        || words.is_template(at.wrapping_sub(1));
    let is_phrase =
        matches!(
            (previous, word, next),
            ("IS" | "NOT", "INITIAL" | "BOUND" | "ASSIGNED" | "SUPPLIED", _)
                | (_, "LINES" | "INSTANCE" | "REFERENCE" | "TYPE", "OF")
                | ("INITIAL", "LINE", _)
                | ("WITH" | "USING" | "TABLE", "KEY", _)
                | ("READ", "TABLE", _)
                | ("CREATE", "OBJECT" | "DATA", _)
                | ("CALL", "METHOD" | "FUNCTION", _)
        ) || (matches!(previous, "INTO" | "WITH") && word == "TABLE" && !next.is_empty() && !is_in(next, "INDEX WITH"));
    match () {
        () if is_operand => Reading::Operand,
        () if is_phrase => Reading::Keyword,
        // These end no statement.
        () if next.is_empty() && is_in(word, "INDEX KEY LINES TABLE TYPE ID NUMBER LENGTH OFFSET") => Reading::Operand,
        () => Reading::Either,
    }
}

/// Such as `NO-GAPS`, which would else pass for a component of `NO`.
pub fn is_hyphenated(word: &str) -> bool {
    let is_text_symbol = word.len() == 8 && word.starts_with("TEXT-") && word.contains(|c: char| c.is_ascii_digit());
    let list = "
        BIT-AND BIT-NOT BIT-OR BIT-XOR BYTE-CA BYTE-CN BYTE-CO BYTE-CS BYTE-NA BYTE-NS EXCEPTION-TABLE FIELD-SYMBOL
        LEFT-JUSTIFIED LINE-COUNT LINE-SIZE LIST-PROCESSING MESSAGE-ID NO-GAP NO-GAPS NO-GROUPING NO-SIGN NO-ZERO
        NON-UNIQUE OUTPUT-LENGTH PARAMETER-TABLE RIGHT-JUSTIFIED SELECTION-SCREEN SELECTION-SET SELECTION-TABLE
        USER-COMMAND";
    word.contains('-') && (is_text_symbol || is_in(word, list))
}
