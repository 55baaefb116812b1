// Tells which of abaplint's findings can be trusted. It rejects some valid ABAP, mostly RAP, SQL and dynamic access.

import abaplint from "@abaplint/core";

import { holdsLine } from "./findings.mjs";
import { isOwnName } from "./repository.mjs";

/** @import { Finding } from "./messages.d.ts" */

const { Structures } = abaplint;
/** The kinds that gave no false error in the projects that the manual lists. */
const TRUSTED_TEXTS = [
  /^The field .* is unknown$/,
  /^"<.*>" not found/,
  /^Method ".*" not found/,
  /^Method definition "[^~]*" not found/,
  /^Implement (abstract )?method "[^"]*"$/,
  /^(Attribute or constant|Component) ".*" not found/,
  /^Method (importing|exporting|changing) parameter .* does not exist/,
  /^Method ".*" has no (default )?importing parameter|must be supplied/i,
  /^Incompatible types|^Method parameter type not compatible/,
  /is (private|protected) and cannot be accessed/,
];
const MISSING_OBJECT = /([\w/]+) (?:not found|unknown)$|(?:unable to resolve|unknown class|resolve top) ([\w/]+)/i;
/** Dynamic access, RAP's components, and a function that has more parameters than abaplint knows. */
const UNUSUAL = /(?:-|[-=]>) ?\(|->\*|%|\bdistance\(/i;
/** Declarations, conditions, assignments and calls, whose grammar abaplint has whole. */
const PLAIN_STATEMENT = /^(?:(?:DATA|CONSTANTS|IF|ELSEIF|WHILE|CASE|WHEN|CHECK|ASSERT|CLEAR|APPEND)\b|\S+ = |\S+\( )/i;
/** Constructor expressions and formatting options. */
const RICH_EXPRESSION =
  /\b(?:CORRESPONDING|FILTER|REDUCE|REF|VALUE|COND|SWITCH|NEW|CONV|EXACT|CAST) \S+\(|\bFOR\b|\{[^}]* = /i;

/**
 * @param {abaplint.ABAPFile[]} files of one program @param {Finding[]} findings all of them, in the order of the source
 * @returns {Set<Finding>}
 */
export function trustedFindings(files, findings) {
  const trusted = new Set();
  /** After a statement that abaplint misreads, it lacks what that declares. @type {Set<unknown>} */
  const misread = new Set();
  for (const finding of findings) {
    const file = files.find((one) => one.getFilename() === finding.file);
    const holds = holdsLine(finding.line);
    const kinds = [Structures.Method, Structures.Form, Structures.FunctionModule];
    const procedure = kinds.flatMap((kind) => file?.getStructure()?.findAllStructures(kind) ?? []).find(holds);
    const statements =
      file?.getStatements().filter((one) => holds(one) && !(one.get() instanceof abaplint.Comment)) ?? [];
    const before = file
      ?.getRawRows()
      .slice((procedure?.getFirstToken().getRow() ?? 1) - 1, finding.line)
      .join("\n");
    const isTrusted = finding.isUnparsed
      ? statements.some(isSurelyWrong)
      : isTrustedKind(finding, statements, before ?? "", file?.getRaw() ?? "");
    if (finding.isRawJavaScript || (isTrusted && !misread.has(procedure) && !misread.has(undefined)))
      trusted.add(finding);
    // SAP only warns of an interface's method that is not implemented.
    // The other text means that abaplint lost its place.
    if (!isTrusted && !finding.isRawJavaScript && !finding.text.startsWith("Implement method")) {
      misread.add(finding.text.startsWith("Class definition for") ? undefined : procedure);
    }
  }
  return trusted;
}

/**
 * @param {Finding} finding
 * @param {abaplint.Nodes.StatementNode[]} statements in its line
 * @param {string} before in its procedure
 * @param {string} source of its file
 */
function isTrustedKind({ text, unknownName }, statements, before, source) {
  // Some statements take an inline declaration that abaplint passes over.
  const name = unknownName ?? /^"(<.*>)"/.exec(text)?.[1];
  if (name)
    return !["DATA", "FINAL", "FIELD-SYMBOL"].some((word) =>
      before.toUpperCase().includes(`${word}(${name.toUpperCase()})`),
    );
  if (statements.some((one) => UNUSUAL.test(one.concatTokens()))) return false;
  const missing = MISSING_OBJECT.exec(text)?.findLast(Boolean);
  // It does not find a type by its alias everywhere.
  if (missing && new RegExp(`${missing}\\s+FOR\\s`, "i").test(source)) return false;
  return TRUSTED_TEXTS.some((pattern) => pattern.test(text)) || (isOwnName(missing ?? "") && !text.includes("CDS"));
}

/**
 * Whether an unparsed statement is a plain one, or one of a later release.
 * @param {abaplint.Nodes.StatementNode} statement
 */
function isSurelyWrong(statement) {
  if (!(statement.get() instanceof abaplint.Unknown)) return false;
  const text = statement.concatTokens();
  if (PLAIN_STATEMENT.test(text) && !RICH_EXPRESSION.test(text) && !UNUSUAL.test(text)) return true;
  const config = new abaplint.Config(
    JSON.stringify({ global: { files: "/*" }, syntax: { version: "v758" }, rules: {} }),
  );
  const program = new abaplint.Registry(config)
    .addFile(new abaplint.MemoryFile("z.prog.abap", text))
    .parse()
    .getFirstObject();
  const parsed = program instanceof abaplint.ABAPObject ? program.getABAPFiles()[0].getStatements() : [];
  return parsed.length === 1 && !(parsed[0].get() instanceof abaplint.Unknown);
}
