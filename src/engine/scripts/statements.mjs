// Changes how the transpiler treats statements and procedures.
//
// It goes on past what it cannot translate, so that only code which gets there is stopped. And a class constructor
// runs before the first procedure that uses its class, as in SAP, and not when the class is loaded.

import abaplint from "@abaplint/core";
import { Chunk } from "@abaplint/transpiler/build/src/chunk.js";
import { DEFAULT_KEYWORDS } from "@abaplint/transpiler/build/src/keywords.js";
import { Traversal } from "@abaplint/transpiler/build/src/traversal.js";

import { RAW_JAVASCRIPT, filesWithIncludes, isRawJavaScript } from "./findings.mjs";
import { corrected, ignoredAddition } from "./mistranslations.mjs";

/** @import { Finding } from "./messages.d.ts" */
/** @import { SourceObject } from "./repository.mjs" */
/** @typedef {abaplint.Nodes.StructureNode} Structure */

const { Expressions, Statements, Structures } = abaplint;
/** Marks where a procedure's statements start, until the whole procedure is known. */
const ENTRY = "/* entry */";

/** Of the object that is being transpiled. `findings` are those that no statement stands for yet. */
let current = { findings: /** @type {Finding[]} */ ([]), isLibrary: false, hasOnlyEmptyMethods: false, ownClass: "" };

// The transpiler's own `catch (e)` would hide an ABAP variable of that name.
DEFAULT_KEYWORDS.add("e");

/**
 * Each finding's statement becomes one that stops the test.
 * @template T @param {Finding[]} findings @param {SourceObject} source @param {() => T} transpile
 * @returns {{ result: T, outside: Finding[] }} with the findings that lie outside all procedures
 */
export function withStops(findings, { isLibrary, hasOnlyEmptyMethods }, transpile) {
  current = { findings, isLibrary, hasOnlyEmptyMethods, ownClass: "" };
  return { result: transpile(), outside: current.findings };
}

const prototype = /** @type {any} */ (Traversal.prototype);
const { traverseStructure, traverseStatement } = prototype;

/** @this {Traversal} @param {Structure} node */
prototype.traverseStructure = function (node) {
  const kind = node.get();
  if (
    kind instanceof Structures.Method ||
    kind instanceof Structures.Form ||
    kind instanceof Structures.FunctionModule
  ) {
    return procedure(this, node);
  }
  if (kind instanceof Structures.ClassImplementation) {
    const name = node.findFirstExpression(Expressions.ClassName)?.getFirstToken();
    current.ownClass = this.lookupClassOrInterface(name?.getStr(), name);
  }
  return kind instanceof Structures.Normal ? statement(this, node) : traverseStructure.call(this, node);
};

/** @this {Traversal} @param {abaplint.Nodes.StatementNode} node */
prototype.traverseStatement = function (node) {
  if (!current.isLibrary && isRawJavaScript(node)) throw new Error(RAW_JAVASCRIPT);
  const chunk = corrected(this, node, traverseStatement.call(this, node));
  const kind = node.get();
  const isHead = kind instanceof Statements.MethodImplementation || kind instanceof Statements.Form;
  return isHead ? chunk.appendString(`${ENTRY}\n`) : chunk;
};

/**
 * One statement, or one block of them.
 * @param {Traversal} traversal @param {Structure} node
 */
function statement(traversal, node) {
  const start = node.getFirstToken();
  // Includes, classes and interfaces declare what other code needs, so they cannot be left out.
  const isDeclaration = [
    Statements.Include,
    Statements.ClassDefinition,
    Statements.Interface,
    Statements.ClassImplementation,
  ];
  if (isDeclaration.some((type) => node.getFirstStatement()?.get() instanceof type))
    return traverseStructure.call(traversal, node);
  let chunk, reason;
  try {
    chunk = traverseStructure.call(traversal, node);
  } catch (error) {
    reason = `The transpiler cannot translate this statement: ${error instanceof Error ? error.message : error}`;
  }
  const first = node.getFirstStatement();
  const ignored = first && !current.isLibrary && ignoredAddition(first);
  reason = takeFinding(traversal, node) ?? reason ?? (ignored ? `The transpiler would ignore ${ignored}.` : undefined);
  return reason === undefined ? chunk : new Chunk().append(`${stop(reason)}\n`, start, traversal);
}

/** @param {Traversal} traversal @param {Structure} node */
function procedure(traversal, node) {
  /** @type {Chunk} */
  const chunk = traverseStructure.call(traversal, node);
  const own = node.get() instanceof Structures.Method ? [current.ownClass] : [];
  const classes = `[${[...own, ...classesToConstruct(traversal, chunk.getCode())]}]`;
  // The parser has dropped a statement that it does not know, and the rest would run without it.
  const reason = takeFinding(traversal, node) ?? emptyMethod(traversal, node);
  const entry = reason === undefined ? `if ($vsp.enter(${classes})) await $vsp.construct(${classes});` : stop(reason);
  if (!(node.get() instanceof Structures.FunctionModule)) return chunk.replaceAll(ENTRY, entry);
  return chunk.replaceMatches(
    /^async function .*\{$/gm,
    ([head]) => `${head} ${entry} ${parameterDefaults(traversal, node)}`,
  );
}

/**
 * A library that is made for linting would let any test pass.
 * @param {Traversal} traversal @param {Structure} node
 */
function emptyMethod(traversal, node) {
  const method = node.findFirstExpression(Expressions.MethodName)?.concatTokens().toUpperCase() ?? "";
  if (!current.hasOnlyEmptyMethods || /^(CLASS_)?CONSTRUCTOR$/.test(method)) return undefined;
  return `The library has no code for ${traversal.getCurrentObject().getName()}=>${method}.`;
}

/**
 * The transpiler neither checks a function module's parameters nor gives them their default values.
 * @param {Traversal} traversal @param {Structure} node
 */
function parameterDefaults(traversal, node) {
  const group = /** @type {abaplint.Objects.FunctionGroup} */ (traversal.getCurrentObject());
  const name = node.findFirstExpression(Expressions.Field)?.concatTokens() ?? "";
  const scope = traversal.findCurrentScopeByToken(node.getLastToken());
  const passedAs = { importing: "exporting", exporting: "importing", changing: "changing", tables: "tables" };
  const parameters = group.getModule(name)?.getParameters() ?? [];
  const declared = parameters.map(({ name, direction, optional }) => [
    passedAs[direction],
    name.toLowerCase(),
    optional || direction === "exporting",
  ]);
  const defaults = parameters.map((parameter) => {
    const type = scope?.findVariable(parameter.name)?.getType();
    if (!type) return "";
    const passed = `(INPUT.${passedAs[parameter.direction]} ??= {})[${JSON.stringify(parameter.name.toLowerCase())}]`;
    const variable = traversal.toType(type).replaceAll("\n", " ");
    return `${passed} ??= $vsp.withDefault(${variable}, ${JSON.stringify(parameter.defaultValue ?? "")});`;
  });
  return `INPUT ??= {}; $vsp.checkParameters(INPUT, ${JSON.stringify(declared)}); ${defaults.join(" ")}`;
}

/**
 * Those with a class constructor that the code reads from or creates. A call needs no such care.
 * @param {Traversal} traversal @param {string} code
 */
function classesToConstruct(traversal, code) {
  const uses = code.matchAll(/new abap\.Classes\['([\w/]+)'\]|abap\.Classes\['([\w/]+)'\]\.[\w$]+(?![\w$(])/g);
  const globals = [...new Set(uses.map((use) => use[1] ?? use[2]))].filter((name) =>
    hasClassConstructor(traversal.reg, name),
  );
  const object = traversal.getCurrentObject();
  const definitions = filesWithIncludes(traversal.reg, object).flatMap((file) => file.getInfo().listClassDefinitions());
  const own = definitions.filter(
    ({ name, methods }) => methods.some(isClassConstructor) && code.toLowerCase().includes(name.toLowerCase()),
  );
  const locals = own.map(({ name, isGlobal }) =>
    (isGlobal ? name : `${object.getType()}-${object.getName()}-${name}`).toUpperCase(),
  );
  return [...globals, ...locals].map((name) => `abap.Classes[${JSON.stringify(name)}]`);
}

/** @param {{ name: string }} method */
function isClassConstructor(method) {
  return method.name.toUpperCase() === "CLASS_CONSTRUCTOR";
}

/** @param {abaplint.IRegistry} registry @param {string} name */
function hasClassConstructor(registry, name) {
  const family = new Set([name]);
  for (const member of family) {
    const object = registry.getObject("CLAS", member);
    const definition = object instanceof abaplint.Objects.Class ? object.getClassDefinition() : undefined;
    if (definition?.methods.some(isClassConstructor)) return true;
    if (definition?.superClassName) family.add(definition.superClassName);
  }
  return false;
}

/**
 * The text of the first finding in a node's lines. All of them are settled by it.
 * @param {Traversal} traversal @param {Structure} node
 */
function takeFinding(traversal, node) {
  if (current.findings.length === 0) return undefined;
  const [first, last] = [node.getFirstToken().getRow(), node.getLastToken().getRow()];
  const isInside = (/** @type {Finding} */ one) =>
    one.file === traversal.getFilename() && one.line >= first && one.line <= last;
  const found = current.findings.find(isInside);
  current.findings = current.findings.filter((one) => !isInside(one));
  return found && `Line ${found.line}: ${found.text}`;
}

/** @param {string} reason */
function stop(reason) {
  return `$vsp.cannotRun(${JSON.stringify(reason)});`;
}
