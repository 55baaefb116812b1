// Turns one object into a function body that the runner can load at once, whenever ABAP names the object.

import { compileFunction } from "node:vm";

import abaplint from "@abaplint/core";
import { CDSDatabaseView } from "@abaplint/transpiler/build/src/db/cds_database_view.js";
import { SQLiteDatabaseSchema } from "@abaplint/transpiler/build/src/db/schema_generation/sqlite_database_schema.js";
import { HandleABAP } from "@abaplint/transpiler/build/src/handlers/handle_abap.js";
import { HandleDataElement } from "@abaplint/transpiler/build/src/handlers/handle_data_element.js";
import { HandleEnqu } from "@abaplint/transpiler/build/src/handlers/handle_enqu.js";
import { HandleFUGR } from "@abaplint/transpiler/build/src/handlers/handle_fugr.js";
import { HandleMSAG } from "@abaplint/transpiler/build/src/handlers/handle_msag.js";
import { HandleTable } from "@abaplint/transpiler/build/src/handlers/handle_table.js";
import { HandleTableType } from "@abaplint/transpiler/build/src/handlers/handle_table_type.js";
import { HandleTypePool } from "@abaplint/transpiler/build/src/handlers/handle_type_pool.js";
import { HandleView } from "@abaplint/transpiler/build/src/handlers/handle_view.js";
import { UnknownTypesEnum } from "@abaplint/transpiler/build/src/types.js";
import { UniqueIdentifier } from "@abaplint/transpiler/build/src/unique_identifier.js";

import { filesWithIncludes } from "./findings.mjs";
import { rewriteLine } from "./rewrite.mjs";
import { addStartValues } from "./start_values.mjs";
import { withStops } from "./statements.mjs";

/** @import { IOutputFile } from "@abaplint/transpiler" */
/** @import { Alert, Finding, Frame, Unit } from "./messages.d.ts" */
/** @import { Repository, SourceObject } from "./repository.mjs" */

addStartValues();

const OPTIONS = { addCommonJS: true, sharedTypeFactories: true, unknownTypes: UnknownTypesEnum.runtimeError };

/**
 * For each type: the transpiler's handler, and the runtime's table that it fills.
 * @type {Record<string, [any, string]>}
 */
const TYPES = {
  CLAS: [HandleABAP, "Classes"],
  INTF: [HandleABAP, "Classes"],
  PROG: [HandleABAP, "Programs"],
  FUGR: [HandleFUGR, "FunctionModules"],
  ENQU: [HandleEnqu, "FunctionModules"],
  TYPE: [HandleTypePool, "TypePools"],
  MSAG: [HandleMSAG, "MSAG"],
  DTEL: [HandleDataElement, "DDIC"],
  TTYP: [HandleTableType, "DDIC"],
  TABL: [HandleTable, "DDIC"],
  VIEW: [HandleView, "DDIC"],
  DDLS: [undefined, "DDIC"],
};

/**
 * Which object defines each name.
 * @param {Repository} repository
 */
export function index(repository) {
  /** @type {Record<string, Record<string, string>>} */
  const tables = Object.fromEntries(Object.values(TYPES).map(([, table]) => [table, {}]));
  for (const source of repository.all().filter((one) => one.type in TYPES)) {
    const table = TYPES[source.type][1];
    (table === "FunctionModules" ? source.functions : source.names).forEach(
      (name) => (tables[table][name] = source.key),
    );
  }
  return tables;
}

/**
 * SAP runs nothing of a program with a syntax error.
 * @param {SourceObject} source @param {Finding[]} findings @returns {Alert | undefined}
 */
export function syntaxError(source, findings) {
  const error = findings.find((one) => one.isError && !one.isUnparsed);
  return error && { cause: "syntaxError", title: source.name, details: [error.text], stack: [frameOf(error)] };
}

/**
 * @param {abaplint.IRegistry} registry
 * @param {abaplint.IObject} object
 * @param {SourceObject} source
 * @param {Finding[]} findings
 * @returns {Unit}
 */
export function transpile(registry, object, source, findings) {
  /** @param {string} reason @param {Frame[]} stack @returns {Unit} */
  const impossible = (reason, stack) => {
    return {
      code: "",
      frames: [],
      alert: { cause: "cannotRun", title: `${source.key} cannot be translated`, details: [reason], stack },
    };
  };
  const alert = syntaxError(source, findings);
  if (alert) return { code: "", frames: [], alert };
  UniqueIdentifier.reset();
  UniqueIdentifier.resetIndexBackup();
  try {
    const [Handler] = TYPES[source.type];
    /** @returns {IOutputFile[]} */
    const run = () => (Handler ? new Handler(OPTIONS).runObject(object, registry) : []);
    const { result, outside } = withStops(findings, source, run);
    const files = filesWithIncludes(registry, object);
    // A declaration that is wrong only for a stand-in's sake fails where it is used.
    const dropped = outside.find((one) => one.isUnparsed);
    if (dropped) return impossible(dropped.text, [frameOf(dropped)]);
    const unit = joined(result, source, files);
    const fault = faultIn(unit);
    if (!fault) return { ...unit, sql: sqlOf(registry, object) };
    const { text, frame } = fault;
    if (!frame || findings.some((one) => one.file === frame.file && one.line === frame.line))
      return impossible(text, frame ? [frame] : []);
    // As a finding, it stops only the tests that get to its statement.
    const flags = { isError: false, isUnparsed: false, isChanged: false, isRawJavaScript: false };
    return transpile(registry, object, source, [...findings, { ...frame, column: 0, text, ...flags }]);
  } catch (error) {
    return impossible(findings[0]?.text ?? String(error), findings.slice(0, 1).map(frameOf));
  }
}

/**
 * The first syntax error in the JavaScript, which is only compiled here.
 * @param {Pick<Unit, "code" | "frames">} unit
 */
function faultIn({ code, frames }) {
  try {
    compileFunction(`"use strict"; ${code}`, [], { filename: "unit" });
    return undefined;
  } catch (error) {
    const line = /^unit:(\d+)/.exec(String(/** @type {Error} */ (error).stack))?.[1];
    return { text: "The transpiler makes faulty JavaScript of it", frame: frames[Number(line) - 1] };
  }
}

/** @param {Frame} place */
function frameOf({ file, line }) {
  return { file, line };
}

/**
 * The modules of one object in one scope, which takes the place of their imports.
 * @param {IOutputFile[]} modules @param {SourceObject} source @param {abaplint.ABAPFile[]} files
 */
function joined(modules, source, files) {
  const classes = files.flatMap((file) => file.getInfo().listClassDefinitions());
  const starts = new Map(files.map((file) => [file.getFilename(), statementStarts(file)]));
  const superclasses = new Set(classes.flatMap((one) => one.superClassName?.toLowerCase() ?? []));
  // Local classes come before the global one, unless they inherit from it.
  const isInherited = classes.some((one) => !one.isForTesting && one.superClassName?.toUpperCase() === source.name);
  const order = isInherited ? ["clas", "locals", "testclasses"] : ["locals", "clas", "testclasses"];
  const rank = (/** @type {IOutputFile} */ module) => order.indexOf(module.filename.split(".").at(-2) ?? "");
  const imports = [...superclasses.difference(new Set(classes.map((one) => one.name.toLowerCase())))].map(
    (name) => `const ${name.replaceAll("/", "$")} = $vsp.superclass(${JSON.stringify(name.toUpperCase())});`,
  );
  const lines = [imports.join(" ")];
  /** @type {(Frame | null)[]} */
  const frames = [null];
  for (const { chunk } of modules.toSorted((a, b) => rank(a) - rank(b))) {
    const mappings = Map.groupBy(source.isLibrary ? [] : chunk.mappings, (mapping) => mapping.generated.line);
    let frame = null;
    for (const [at, line] of chunk.getCode().split("\n").entries()) {
      const mapping = mappings.get(at + 1)?.[0];
      const row = mapping?.original.line ?? 0;
      frame = mapping ? { file: mapping.source, line: starts.get(mapping.source)?.get(row) ?? row } : frame;
      lines.push(rewriteLine(line, source));
      frames.push(frame);
    }
  }
  return { code: lines.join("\n"), frames };
}

/**
 * SAP names a statement by its first line.
 * @param {abaplint.ABAPFile} file
 */
function statementStarts(file) {
  const plain = file.getStatements().filter((statement) => statement.getColon() === undefined);
  return new Map(plain.flatMap((one) => one.getTokens().map((token) => [token.getRow(), one.getStart().getRow()])));
}

/** @param {abaplint.IRegistry} registry @param {abaplint.IObject} object */
function sqlOf(registry, object) {
  const schema = new SQLiteDatabaseSchema(registry);
  // A field of a type that only SAP has is kept as text, so the other fields can be used.
  const { toType } = /** @type {any} */ (schema);
  Object.assign(schema, {
    toType: (/** @type {unknown} */ type, /** @type {string[]} */ ...names) =>
      type instanceof abaplint.BasicTypes.VoidType ? "TEXT" : toType.call(schema, type, ...names),
  });
  try {
    if (object instanceof abaplint.Objects.DataDefinition) return new CDSDatabaseView(registry).build(object);
    if (object instanceof abaplint.Objects.View) return schema.buildVIEW(object);
    const isTable =
      object instanceof abaplint.Objects.Table &&
      object.getTableCategory() === abaplint.Objects.TableCategory.Transparent;
    return isTable ? schema.buildTABL(object) : undefined;
  } catch {
    // Its type is still of use, and a statement that reads it says that there is no such table.
    return undefined;
  }
}
