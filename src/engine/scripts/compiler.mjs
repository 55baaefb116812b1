// The long-lived process that reads ABAP. It runs none.
// The first message has the libraries, and each later one is a request.

import { baseLibrary } from "./base_library.mjs";
import { Checker } from "./checker.mjs";
import { receive, send } from "./lines.mjs";
import { lint } from "./lint.mjs";
import { Refusal } from "./refusal.mjs";
import { Repository } from "./repository.mjs";
import { testClasses } from "./test_classes.mjs";
import { index, syntaxError, transpile } from "./units.mjs";

/** @import { Depth, SourceObject } from "./repository.mjs" */
/** @import { Unit } from "./messages.d.ts" */

/** A subclass of one of SAP's classes has a finding for each member that it inherits. */
const MAX_WARNINGS = 3;

const repository = new Repository([receive(), baseLibrary()]);
/** @type {Checker | undefined} */
let lastChecker;
/** By abaplint's object, which is replaced whenever its result could change. @type {WeakMap<object, Unit>} */
const units = new WeakMap();

/** @param {{ syntax: string, changes: Record<string, string | null> }} request */
function updatedChecker({ syntax, changes }) {
  const update = repository.update(changes);
  if (lastChecker?.syntax !== syntax) lastChecker = new Checker(repository, syntax);
  lastChecker.forget(update);
  return lastChecker;
}

/** @param {string} key */
function sourceOf(key) {
  const source = repository.get(key);
  if (!source) throw new Refusal(`the engine was not given ${key}`);
  return source;
}

/** @param {Checker} checker @param {string} key @param {Depth} depth */
function read(checker, key, depth) {
  const source = sourceOf(key);
  checker.whole.load([source], depth);
  // A library is taken as it is, and may use raw JavaScript.
  const findings = source.isLibrary ? [] : checker.check(source, depth);
  return { source, findings, object: checker.whole.parsed(source), registry: checker.whole.registry };
}

/** @param {ReturnType<typeof read>} parts */
function unitOf({ source, findings, object, registry }) {
  const unit = units.get(object) ?? transpile(registry, object, source, findings);
  units.set(object, unit);
  return unit;
}

/** @type {Record<string, (request: any) => unknown>} */
const OPERATIONS = {
  lint,
  check(request) {
    const checker = updatedChecker(request);
    /** @type {SourceObject[]} */
    const sources = request.keys.map(sourceOf);
    checker.whole.load(sources, "tests");
    return sources.flatMap((source) => {
      const { errors = [], warnings = [] } = Object.groupBy(checker.check(source, "tests"), (one) =>
        one.isError ? "errors" : "warnings",
      );
      const shown = warnings.slice(0, MAX_WARNINGS).map((one) => ({ ...one, text: `${one.text}. SAP may accept it` }));
      return [...errors, ...shown];
    });
  },
  /** What a run needs to start. */
  prepare(request) {
    const parts = read(updatedChecker(request), request.key, "tests");
    const { classes, gaps } = testClasses(parts.registry, parts.object);
    // Otherwise each test reports what keeps it from running. A text that cannot be parsed may hide them all.
    const hasTests = classes.some((one) => one.methods.length > 0);
    const alert = hasTests ? syntaxError(parts.source, parts.findings) : unitOf(parts).alert;
    if (alert) return { classes: [], alerts: [alert], index: {} };
    // It may be a syntax error, with which SAP would run no test, so those that pass must not make a green run.
    const unparsed = parts.findings.find((one) => one.isUnparsed && one.isError);
    const doubts = unparsed ? [{ cause: "cannotRun", title: unparsed.text, details: [], stack: [unparsed] }] : [];
    return { classes, alerts: [...doubts, ...gaps], index: index(repository) };
  },
  unit(request) {
    return unitOf(read(updatedChecker(request), request.key, request.hasTests ? "tests" : "code"));
  },
};

for (;;) {
  const request = receive();
  try {
    send({ done: OPERATIONS[request.op](request) });
  } catch (error) {
    send(error instanceof Refusal ? { refused: error.message } : { failed: String(error) });
  }
}
