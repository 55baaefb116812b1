// The rules for code without an abaplint.json. They find faults, not style, and need none of SAP's objects.

/** @import { IRegistry } from "@abaplint/core" */
/**
 * @typedef {object} Finding
 * @property {string} path
 * @property {number} line
 * @property {number} column
 * @property {number} endLine
 * @property {number} endColumn
 * @property {"error" | "warning" | "note"} severity
 * @property {string} rule
 * @property {string} message
 * @property {boolean} isAboutSyntax
 */

/** SAP refuses the code, or it ends in a runtime error. */
const ERRORS = [
  "parser_error",
  "begin_end_names",
  "check_abstract",
  "global_class",
  "implement_methods",
  "method_implemented_twice",
  "superclass_final",
  "when_others_last",
  "field_symbol_never_assigned",
  "invalid_table_index",
  "changing_sorted_line",
];

/** The code is unlikely to do what its author meant. */
const WARNINGS = [
  "unreachable_code",
  "identical_conditions",
  "constant_condition",
  "identical_form_names",
  "classic_exceptions_overlap",
  "loop_target_misuse",
  "range_row_values",
  "sort_empty_key",
  "try_without_catch",
  // abaplint knows less of CDS than SAP does.
  "cds_parser_error",
];

/** Worth a look, and sometimes meant. */
const NOTES = ["identical_move", "stale_subrc"];

/** @returns {Record<string, object>} */
export function defaultRules() {
  /** @type {(rules: string[], severity: string) => [string, object][]} */
  const all = (rules, severity) => rules.map((rule) => [rule, { severity }]);
  const off = (/** @type {string[]} */ ...settings) => Object.fromEntries(settings.map((name) => [name, false]));
  return {
    ...Object.fromEntries([...all(ERRORS, "Error"), ...all(WARNINGS, "Warning"), ...all(NOTES, "Info")]),
    avoid_use: {
      severity: "Warning",
      ...off("define", "statics", "defaultKey", "testSeams", "describeLines", "exportToMemory", "exportToDatabase"),
    },
    // Generic code needs dynamic SQL, and tools write reports and screens.
    dangerous_statement: {
      severity: "Warning",
      ...off("dynamicSQL", "insertReport", "deleteReport", "insertTextpool", "deleteTextpool"),
      ...off("generateDynpro", "exportDynpro", "deleteDynpro"),
    },
  };
}

/** What these say of an object that is not among the files. */
const ABSENT = /^(Super class|Implemented interface) ".*" not found|^Unknown object type/;
/** A word that is none of ABAP's, with nothing behind it that makes an assignment or a call. */
const MACRO_CALL = /^([\w/]*_[\w/-]*|rp-[\w-]+)(?=[\s.:])(?!\s*\S{0,2}=\s)/i;

/**
 * Takes back what is no fault if the name is SAP's, or lies outside the files.
 * @param {Finding[]} findings
 * @param {IRegistry} registry
 */
export function quieten(findings, registry) {
  /** @type {Set<string> | undefined} */
  let macros;
  return findings.flatMap((finding) => {
    if (ABSENT.test(finding.message)) return [];
    if (finding.rule !== "parser_error") return [finding];
    const line = registry.getFileByName(finding.path)?.getRawRows()[finding.line - 1] ?? "";
    // In a chain, the statement's place is that of its first word too.
    const name = MACRO_CALL.exec(`${line.slice(finding.column - 1)} `)?.[1];
    if (name === undefined) return [finding];
    // abaplint does not look for macros in type groups.
    macros ??= definedMacros(registry);
    const message = `"${name}" is no statement, and no macro that these files define`;
    return macros.has(name.toUpperCase()) ? [] : [{ ...finding, severity: /** @type {const} */ ("note"), message }];
  });
}

/** @param {IRegistry} registry */
function definedMacros(registry) {
  const texts = [...registry.getFiles()].map((file) => file.getRaw());
  const definitions = texts.flatMap((text) => [...text.matchAll(/^ *DEFINE +([\w/-]+)/gim)]);
  return new Set(definitions.map(([, name]) => name.toUpperCase()));
}
