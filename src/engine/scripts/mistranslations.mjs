// Statements that the transpiler accepts, and then translates without a part of their meaning.

import abaplint from "@abaplint/core";
import { Chunk } from "@abaplint/transpiler/build/src/chunk.js";

import { filesWithIncludes } from "./findings.mjs";

/** @import { Traversal } from "@abaplint/transpiler/build/src/traversal.js" */
/** @typedef {abaplint.Nodes.StatementNode} Statement */

const { Expressions, Statements } = abaplint;

/**
 * The addition that it would ignore, so that the statement must not run.
 * @param {Statement} node
 */
export function ignoredAddition(node) {
  const kind = node.get();
  if (kind instanceof Statements.Loop && node.findDirectTokenByText("STEP")) return "STEP";
  if (kind instanceof Statements.CallFunction) {
    return /\bIN (UPDATE|BACKGROUND) (TASK|UNIT)\b/i.exec(node.concatTokensWithoutStringsAndComments())?.[0];
  }
  const isExact = (/** @type {abaplint.Nodes.ExpressionNode} */ source) =>
    source.findDirectExpression(Expressions.TypeNameOrInfer) &&
    source.getFirstToken().getStr().toUpperCase() === "EXACT";
  return node.findAllExpressionsRecursive(Expressions.Source).some(isExact) ? "EXACT" : undefined;
}

/** @param {Traversal} traversal @param {Statement} node @param {Chunk} chunk what the transpiler made of it */
export function corrected(traversal, node, chunk) {
  const kind = node.get();
  if (kind instanceof Statements.Message) return message(traversal, node, chunk);
  const isDelete = kind instanceof Statements.DeleteDatabase || kind instanceof Statements.DeleteInternal;
  return (isDelete && deleteRow(traversal, node)) || chunk;
}

/**
 * It leaves out the program's MESSAGE-ID, RAISING, and that some messages end the program.
 * @param {Traversal} traversal @param {Statement} node @param {Chunk} chunk
 */
function message(traversal, node, chunk) {
  const source = node.findDirectExpression(Expressions.MessageSource);
  if (
    source?.findDirectExpression(Expressions.MessageTypeAndNumber) &&
    !source.findDirectExpression(Expressions.MessageClass)
  ) {
    const statements = filesWithIncludes(traversal.reg, traversal.getCurrentObject()).flatMap((file) =>
      file.getStatements(),
    );
    const head = statements.find(
      (one) => one.findDirectTokenByText("MESSAGE") && /\bMESSAGE-ID\b/i.test(one.concatTokens()),
    );
    const id = /\bMESSAGE-ID ([\w/]+)/i.exec(head?.concatTokens() ?? "")?.[1] ?? "";
    chunk.replaceAll("abap.statements.message({", `abap.statements.message({id: ${JSON.stringify(id)}, `);
  }
  const exception = node.findExpressionAfterToken("RAISING")?.concatTokens().toLowerCase();
  if (exception) return chunk.appendString(`throw new abap.ClassicError({classic: ${JSON.stringify(exception)}});\n`);
  return node.findDirectTokenByText("INTO") ? chunk : chunk.appendString("$vsp.messageSent();\n");
}

/**
 * It takes `DELETE dbtab FROM row` for an internal table's, and deletes all rows for `@row`.
 * @param {Traversal} traversal @param {Statement} node
 */
function deleteRow(traversal, node) {
  const [, name] = /^DELETE ([\w/]+) FROM (?!TABLE )/i.exec(node.concatTokens()) ?? [];
  if (!name || traversal.findCurrentScopeByToken(node.getFirstToken())?.findVariable(name)) return undefined;
  const after = node.findExpressionAfterToken("FROM");
  const row =
    after?.get() instanceof Expressions.Source
      ? after
      : (after?.findFirstExpression(Expressions.Source) ?? after?.findFirstExpression(Expressions.FieldChain));
  const options = `{from: ${traversal.traverse(row).getCode()}}`;
  const code = `await abap.statements.deleteDatabase(${JSON.stringify(name)}, ${options});\n`;
  return new Chunk().append(code, node, traversal);
}
