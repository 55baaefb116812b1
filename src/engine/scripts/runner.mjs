// The process that runs ABAP: the tests of one program, or one class. The first message is its job.

import runtime from "@abaplint/runtime";

import { Stop, alertOf, inDoubt, isInitialReference, lacks } from "./alerts.mjs";
import { asserter } from "./assertions.mjs";
import { checkTime, elapsedSeconds, startStep } from "./clock.mjs";
import { checkParameters, correct, messageSent, withDefault, withValue } from "./corrections.mjs";
import { CLIENT, connect } from "./database.mjs";
import { importForLibrary, isolate } from "./isolation.mjs";
import { receive, send } from "./lines.mjs";
import { Loader, unreadable } from "./loader.mjs";
import { consoleLines } from "./values.mjs";

/** @import { Alert, Job } from "./messages.d.ts" */

const MAX_OUTPUT = 1 << 20;
const MAX_ALERTS = 100;

isolate();
Error.stackTraceLimit = 60;
/** @type {any} */
const abap = new runtime.ABAP({ console: new runtime.MemoryConsole() });
Object.assign(globalThis, { abap });
/** @type {Job} */
const job = receive();
const loader = new Loader(abap, job.index);
const database = await connect(abap, loader);
/** Of the step that is running. @type {Alert[]} */
let alerts = [];
let output = "";

const sy = abap.builtin.sy.get();
Object.entries({ mandt: CLIENT, uname: "DEVELOPER" }).forEach(([field, value]) => sy[field].set(value));

correct(abap);

/** What the transpiled code and the base library call. */
const $vsp = {
  checkTime,
  import: importForLibrary,
  assert: asserter(abap, (alert) => alerts.length < MAX_ALERTS && alerts.push(alert)),
  superclass: (/** @type {string} */ name) => loader.superclass(name),
  construct: (/** @type {object[]} */ classes) => loader.construct(classes),
  absent: (/** @type {string} */ type) =>
    unreadable(() => lacks(/^undefined$|todo/.test(type) ? "the type of an inline declaration" : `the type ${type}`)),
  /**
   * Whether class constructors are due.
   * @param {object[]} classes
   */
  enter(classes) {
    checkTime();
    return !loader.areConstructed(classes);
  },
  /** @param {unknown} error */
  unusable(error) {
    const missing = loader.lastMissing;
    return unreadable(() => (error instanceof TypeError && missing ? lacks(missing) : error));
  },
  /** @param {string} reason */
  cannotRun(reason) {
    throw new Stop("cannotRun", "The engine cannot run this statement", [reason]);
  },
  /** @param {unknown} error */
  asException(error) {
    if (!isInitialReference(error)) return error;
    return Object.assign(new abap.Classes.CX_SY_REF_IS_INITIAL(), { stack: /** @type {Error} */ (error).stack });
  },
  checkParameters,
  withValue,
  withDefault: (/** @type {unknown} */ variable, /** @type {string} */ text) => withDefault(abap, variable, text),
  constant: loader.constant.bind(loader),
  messageSent: () => messageSent(sy),
  /** @param {unknown} data @param {string} name */
  write(data, name) {
    output += [...(name ? [`${name}:`] : []), ...consoleLines(data)].map((line) => `${line}\n`).join("");
    if (output.length <= MAX_OUTPUT) return;
    output = output.slice(0, MAX_OUTPUT);
    throw new Stop("runtimeError", "SYSTEM_NO_ROLL", ["It wrote more than the engine's limit of 1 MiB."]);
  },
};
Object.assign(globalThis, { $vsp });

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
  try {
    await work();
  } catch (error) {
    alerts.push(await alertOf($vsp.asException(error), loader.lastMissing));
  }
}

/**
 * Whether it ended with nothing but tolerable alerts.
 * @param {{ class?: string, method?: string }} name @param {() => Promise<unknown>} work
 */
async function step(name, work) {
  send({ began: name });
  alerts = [];
  loader.lastMissing = loader.lastMissingType = loader.doneWithout = undefined;
  startStep(job.seconds);
  await attempt(work);
  const isAboutType = alerts.some(({ title }) => title === "CX_SY_CREATE_DATA_ERROR") && loader.lastMissingType;
  const doneWithout = isAboutType ? `the type ${loader.lastMissingType}` : loader.doneWithout;
  if (doneWithout) alerts = alerts.map((alert) => inDoubt(alert, doneWithout));
  send({ ended: { seconds: elapsedSeconds(), alerts } });
  return alerts.every((alert) => alert.cause === "tolerableAssertion");
}

/**
 * An object and what it inherits from, the most general first.
 * @param {object} object @returns {any[]}
 */
function ancestry(object) {
  return object === null ? [] : [...ancestry(Object.getPrototypeOf(object)), object];
}

/**
 * Each class of a family has its own private fixture methods.
 * @param {any[]} family @param {string} name
 */
async function fixture(family, name) {
  for (const member of family.filter((one) => Object.hasOwn(one, name))) await member[name]();
}

/** @param {any} testClass @param {string} method */
async function runMethod(testClass, method) {
  const test = await new testClass().constructor_();
  const family = ancestry(test.FRIENDS_ACCESS_INSTANCE);
  const name = method.toLowerCase().replace(/[~/]/g, "$");
  await attempt(async () => {
    await fixture(family, "setup");
    await (test.FRIENDS_ACCESS_INSTANCE[name] ?? test[name]).call(test);
  });
  // A runtime error ends the session in SAP, and with it the test.
  if (!alerts.some(({ cause }) => cause === "runtimeError" || cause === "cannotRun"))
    await fixture(family.toReversed(), "teardown");
}

/** @param {[string, string][]} tests */
async function runTests(tests) {
  const [type, program] = job.key.split(" ");
  if (!(await step({}, async () => loader.load(job.key)))) return;
  for (const [name, pairs] of Map.groupBy(tests, ([name]) => name)) {
    const testClass = abap.Classes[name === program ? name : `${type}-${program}-${name}`];
    const isReady = await step({ class: name }, async () => {
      await loader.construct([testClass]);
      await fixture(ancestry(testClass), "class_setup");
    });
    for (const [, method] of isReady ? pairs : []) {
      await step({ class: name, method }, () => runMethod(testClass, method));
      await database.rollback();
    }
    if (isReady) await step({ class: name }, () => fixture(ancestry(testClass).toReversed(), "class_teardown"));
    await database.rollback();
  }
}

async function runClass() {
  await step({}, async () => {
    const [object, out] = [new abap.Classes[job.key.split(" ")[1]](), new abap.Classes.CL_VSP_CONSOLE()];
    await (await object.constructor_()).if_oo_adt_classrun$main({ out: (await out.constructor_()).me });
  });
  send({ output });
}

await (job.tests ? runTests(job.tests) : runClass());
send("finished");
process.exit(0);
