// abaplint's findings for one object.

import abaplint from "@abaplint/core";

import { keyOf } from "./repository.mjs";

/** @import { Finding } from "./messages.d.ts" */

export const RAW_JAVASCRIPT = "WRITE '@KERNEL …' is raw JavaScript to the engine, which refuses it";

/**
 * The transpiler copies such a statement's text into its output.
 * @param {abaplint.Nodes.StatementNode} statement
 */
export function isRawJavaScript(statement) {
  const source =
    statement.get() instanceof abaplint.Statements.Write && statement.findDirectExpression(abaplint.Expressions.Source);
  return source ? source.concatTokens().toUpperCase().startsWith("'@KERNEL") : false;
}

/**
 * @param {number} line
 * @returns {(node: abaplint.Nodes.StructureNode | abaplint.Nodes.StatementNode) => boolean}
 */
export function holdsLine(line) {
  return (node) => node.getFirstToken().getRow() <= line && line <= node.getLastToken().getRow();
}

/**
 * An object's files, and those of the includes that it names.
 * @param {abaplint.IRegistry} registry @param {abaplint.IObject} object
 */
export function filesWithIncludes(registry, object) {
  const files = new Set(object instanceof abaplint.ABAPObject ? object.getABAPFiles() : []);
  for (const file of files) {
    for (const statement of file.getStatements().filter((one) => one.get() instanceof abaplint.Statements.Include)) {
      const include = registry.getObject(
        "PROG",
        statement.findDirectExpression(abaplint.Expressions.IncludeName)?.concatTokens(),
      );
      if (include instanceof abaplint.ABAPObject) include.getABAPFiles().forEach((included) => files.add(included));
    }
  }
  return [...files];
}

/**
 * One finding a line, in the order of the source.
 * @param {abaplint.IRegistry} registry @param {abaplint.IObject} object
 */
export function findingsOf(registry, object) {
  const files = filesWithIncludes(registry, object);
  const keys = new Set(files.map((file) => keyOf(file.getFilename())));
  const includes = [...keys].flatMap(
    (key) => (key.startsWith("PROG ") && registry.getObject("PROG", key.slice(5))) || [],
  );
  const issues = [...new Set([object, ...includes])].flatMap((one) => registry.findIssuesObject(one));
  // abaplint also finds the faults of declarations that the object only uses.
  const own = issues.filter((issue) => keys.has(keyOf(issue.getFilename())));
  const unparsed = new Set(
    own.filter((issue) => issue.getKey() === "parser_error").map((issue) => issue.getFilename()),
  );
  const found = own.map((issue) => {
    const isUnparsed =
      issue.getKey() === "parser_error" || (issue.getKey() === "structure" && unparsed.has(issue.getFilename()));
    return finding(issue.getFilename(), issue.getStart(), issue.getMessage(), isUnparsed);
  });
  const raw = files.flatMap((file) =>
    file
      .getStatements()
      .filter(isRawJavaScript)
      .map((one) => finding(file.getFilename(), one.getStart(), RAW_JAVASCRIPT, false)),
  );
  const firsts = Map.groupBy([...raw, ...found], ({ file, line }) => `${file}:${line}`)
    .values()
    .map((group) => group[0]);
  return [...firsts].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}

/**
 * @param {string} file
 * @param {abaplint.Position} start
 * @param {string} text
 * @param {boolean} isUnparsed
 * @returns {Finding}
 */
function finding(file, start, text, isUnparsed) {
  const unknownName = /^"(.*)" not found, (?:findTop|Target)$/.exec(text)?.[1];
  const place = { file, line: start.getRow(), column: Math.max(start.getCol() - 1, 0) };
  return {
    ...place,
    text: inPlainWords(text),
    isError: true,
    isUnparsed,
    isRawJavaScript: text === RAW_JAVASCRIPT,
    unknownName,
    isChanged: text.endsWith(", Target"),
  };
}

/**
 * Some of abaplint's messages end with the name of the function that made them.
 * @param {string} message
 */
function inPlainWords(message) {
  return message
    .replace(
      /^Statement does not exist in the configured ABAP version\(or a parser error\), (".*")/,
      "The statement $1 is wrong, or unknown in this release",
    )
    .replace(/^(".*") not found, (findTop|Target)$/, "The field $1 is unknown")
    .replace(/, (lookup\w*|methodCallChain|FieldChain|resolveTypeChain)$/, "");
}
