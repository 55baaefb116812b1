// The classes that every run needs: the files of ../base, and exception classes that differ only in name and text.

import { readFileSync, readdirSync } from "node:fs";

/** Each with its superclass, and then its text. */
const EXCEPTIONS = `
cx_static_check cx_root
cx_dynamic_check cx_root
cx_no_check cx_root
cx_sy_no_handler cx_no_check An exception was neither handled nor declared
cx_sy_arithmetic_error cx_dynamic_check Arithmetic error
cx_sy_arithmetic_overflow cx_sy_arithmetic_error Overflow in an operation
cx_sy_zerodivide cx_sy_arithmetic_error Division by zero
cx_sy_assign_error cx_dynamic_check Error in an assignment to a field symbol
cx_sy_assign_cast_error cx_sy_assign_error Error in a cast to a field symbol
cx_sy_assign_cast_illegal_cast cx_sy_assign_cast_error The cast is not allowed
cx_sy_conversion_error cx_dynamic_check Error in a conversion
cx_sy_conversion_no_date_time cx_sy_conversion_error The argument is no date or time
cx_sy_conversion_no_number cx_sy_conversion_error The argument cannot be interpreted as a number
cx_sy_conversion_overflow cx_sy_conversion_error Overflow in a conversion
cx_sy_create_error cx_dynamic_check Error in creating an object
cx_sy_create_data_error cx_sy_create_error The data object could not be created
cx_sy_create_object_error cx_sy_create_error The object could not be created
cx_sy_data_access_error cx_dynamic_check Error in a data access
cx_sy_range_out_of_bounds cx_sy_data_access_error The offset or length lies outside the field
cx_sy_dyn_call_error cx_dynamic_check Error in a dynamic call
cx_sy_dyn_call_illegal_class cx_sy_dyn_call_error The class does not exist
cx_sy_dyn_call_illegal_form cx_sy_dyn_call_error The subroutine does not exist
cx_sy_dyn_call_illegal_func cx_sy_dyn_call_error The function module does not exist
cx_sy_dyn_call_illegal_method cx_sy_dyn_call_error The method does not exist
cx_sy_itab_error cx_dynamic_check Error in an internal table
cx_sy_itab_duplicate_key cx_sy_itab_error A row with this key exists
cx_sy_itab_line_not_found cx_sy_itab_error The row is not in the table
cx_sy_move_cast_error cx_dynamic_check The reference cannot be cast to this type
cx_sy_program_not_found cx_dynamic_check The program does not exist
cx_sy_ref_is_initial cx_dynamic_check Access through an initial reference
cx_sy_regex cx_dynamic_check Error in a regular expression
cx_sy_sql_error cx_dynamic_check Error in SQL
cx_sy_open_sql_error cx_sy_sql_error Error in ABAP SQL
cx_sy_open_sql_db cx_sy_open_sql_error The database refused the statement
cx_sy_strg_par_val cx_dynamic_check A parameter of a string function has a value that is not allowed`;

/** Data elements that exception classes and simple code use. Each with its type, length and decimals. */
const DATA_ELEMENTS = `
char1 CHAR 1, char2 CHAR 2, char3 CHAR 3, char4 CHAR 4, char10 CHAR 10, char20 CHAR 20, char30 CHAR 30, char32 CHAR 32,
char40 CHAR 40, char50 CHAR 50, char80 CHAR 80, char100 CHAR 100, char255 CHAR 255, abap_boolean CHAR 1, flag CHAR 1,
xfeld CHAR 1, int1 INT1 3, int2 INT2 5, int4 INT4 10, mandt CLNT 3, scx_attrname CHAR 255, sotr_conc CHAR 32,
symsgid CHAR 20, symsgno NUMC 3, symsgty CHAR 1, symsgv CHAR 50, sysubrc INT4 10, sytabix INT4 10, syuname CHAR 12,
datum DATS 8, uzeit TIMS 6, timestamp DEC 15, timestampl DEC 21 7`;

/** The messages that code uses to show any text. */
const MESSAGES = { SY: { "002": "&", 499: "& & & &" }, "00": { "001": "&1&2&3&4", 398: "& & & &" } };

/** @param {string} values */
function abapGitXml(values) {
  return `<abapGit><asx:abap><asx:values>${values}</asx:values></asx:abap></abapGit>`;
}

function dictionary() {
  const elements = DATA_ELEMENTS.trim()
    .split(/,\s+/)
    .map((entry) => {
      const [name, type, length, decimals = 0] = entry.split(" ");
      const values = `<ROLLNAME>${name.toUpperCase()}</ROLLNAME><DATATYPE>${type}</DATATYPE><LENG>${length}</LENG>`;
      return [`${name}.dtel.xml`, abapGitXml(`<DD04V>${values}<DECIMALS>${decimals}</DECIMALS></DD04V>`)];
    });
  const keyFields = Object.entries({ MSGID: "SYMSGID", MSGNO: "SYMSGNO" }).concat(
    [1, 2, 3, 4].map((at) => [`ATTR${at}`, "SCX_ATTRNAME"]),
  );
  const key = keyFields.map(
    ([name, type]) => `<DD03P><FIELDNAME>${name}</FIELDNAME><ROLLNAME>${type}</ROLLNAME><COMPTYPE>E</COMPTYPE></DD03P>`,
  );
  const strings = "<DATATYPE>STRG</DATATYPE><ACCESSMODE>T</ACCESSMODE><KEYDEF>D</KEYDEF><KEYKIND>N</KEYKIND>";
  const messages = Object.entries(MESSAGES).map(([name, texts]) => {
    const rows = Object.entries(texts).map(
      ([number, text]) => `<T100><MSGNR>${number}</MSGNR><TEXT>${text.replaceAll("&", "&amp;")}</TEXT></T100>`,
    );
    return [
      `${name.toLowerCase()}.msag.xml`,
      abapGitXml(`<T100A><ARBGB>${name}</ARBGB></T100A><T100>${rows.join("")}</T100>`),
    ];
  });
  return [
    ...elements,
    ...messages,
    [
      "scx_t100key.tabl.xml",
      abapGitXml(`<DD02V><TABCLASS>INTTAB</TABCLASS></DD02V><DD03P_TABLE>${key.join("")}</DD03P_TABLE>`),
    ],
    ["string_table.ttyp.xml", abapGitXml(`<DD40V>${strings}</DD40V>`)],
  ];
}

/** @returns {Record<string, string>} */
export function baseLibrary() {
  const folder = new URL("../base/", import.meta.url);
  const files = readdirSync(folder).filter((name) => name.endsWith(".abap"));
  const written = files.map((name) => [name, readFileSync(new URL(name, folder), "utf8")]);
  const generated = EXCEPTIONS.trim()
    .split("\n")
    .map((line) => {
      const [name, superclass, ...words] = line.split(" ");
      const text = `CLASS ${name} DEFINITION PUBLIC INHERITING FROM ${superclass} ${words.length > 0 ? "" : "ABSTRACT"}.
      PUBLIC SECTION. ${words.length > 0 ? "METHODS if_message~get_text REDEFINITION." : ""}
      ENDCLASS.
      CLASS ${name} IMPLEMENTATION.
      ${words.length > 0 ? `METHOD if_message~get_text. result = \`${words.join(" ")}\`. ENDMETHOD.` : ""}
      ENDCLASS.`;
      return [`${name}.clas.abap`, text];
    });
  return Object.fromEntries([...written, ...generated, ...dictionary()]);
}
