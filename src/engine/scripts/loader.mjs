// Fills the runtime's tables of classes, types and function modules when ABAP first looks a name up.

import { compileFunction } from "node:vm";

import { Stop, lacks, units } from "./alerts.mjs";
import { untimed } from "./clock.mjs";
import { receive, send } from "./lines.mjs";

/** @import { Job, Unit } from "./messages.d.ts" */

export class Loader {
  /** Why an object did not load. @type {Map<string, unknown>} */
  #failures = new Map();
  /** The class constructors that have started, each with its failure. @type {Map<object, unknown>} */
  #started = new Map();
  /** @type {WeakSet<object>} */
  #constructed = new WeakSet();
  /** The class that was last looked up in vain. @type {string | undefined} */
  lastMissing;
  /** What the code went on without, though SAP has it. A failure after that says little. @type {string | undefined} */
  doneWithout;
  /** One of SAP's types that was last looked up in vain. @type {string | undefined} */
  lastMissingType;

  /** @param {any} abap @param {Job["index"]} index */
  constructor(abap, index) {
    this.abap = abap;
    this.index = index;
    for (const table of ["Classes", "DDIC", "Forms", "FunctionModules", "MSAG", "TypePools"]) {
      // Only a lookup that the table itself cannot answer reaches its prototype.
      const get = (/** @type {object} */ _, /** @type {string | symbol} */ name) =>
        typeof name === "string" ? this.#find(table, name) : undefined;
      abap[table] = Object.create(new Proxy({}, { get }));
    }
  }

  /** @param {string} table @param {string} name */
  #find(table, name) {
    // A local class or a subroutine is named after its program, as in PROG-ZA-LCL_B.
    const [, type, program] = /^(CLAS|PROG)-([^-]+)-/.exec(name) ?? [];
    const names = this.index[type === "PROG" ? "Programs" : table] ?? {};
    if (Object.hasOwn(names, program ?? name)) this.load(names[program ?? name]);
    if (table === "MSAG" && !/^[YZ]/.test(name)) return this.#sapMessages(name);
    if (Object.hasOwn(this.abap[table], name)) return this.abap[table][name];
    if (table === "Classes" && name.startsWith("CL_")) this.doneWithout = name;
    if (table === "DDIC" && /^[A-X]\w*$/.test(name)) this.lastMissingType = name;
    if (table === "Classes" && !program) this.lastMissing = name;
    // On SAP it most likely exists, so the code must not take the path for a missing one.
    if (table === "FunctionModules" && !/^[YZ]/.test(name)) throw lacks(`the function module ${name}`);
    return undefined;
  }

  /** @param {string} name */
  #sapMessages(name) {
    const get = (/** @type {object} */ _, /** @type {string | symbol} */ number) => {
      this.doneWithout = `the text of message ${String(number)} of ${name}`;
    };
    const messages = Object.hasOwn(this.abap.MSAG, name) ? this.abap.MSAG[name] : {};
    return Object.setPrototypeOf(messages, new Proxy({}, { get }));
  }

  /** @param {string} key */
  load(key) {
    if (!units.has(key)) {
      /** @type {Unit} */
      const unit = untimed(() => (send({ needs: key }), receive()));
      units.set(key, unit);
      try {
        if (unit.alert)
          throw new Stop(unit.alert.cause, unit.alert.title, unit.alert.details, { stack: unit.alert.stack });
        compileFunction(`"use strict"; ${unit.code}`, [], { filename: `abap:${key}` })();
        if (key === "CLAS CL_ABAP_CHAR_UTILITIES") this.#constructAtOnce(this.abap.Classes.CL_ABAP_CHAR_UTILITIES);
      } catch (error) {
        this.#failures.set(key, error);
        // Its classes are half made.
        const [type, name] = key.split(" ");
        const own = Object.keys(this.abap.Classes).filter(
          (known) => known === name || known.startsWith(`${type}-${name}-`),
        );
        own.forEach((known) => delete this.abap.Classes[known]);
      }
    }
    if (this.#failures.has(key)) throw this.#failures.get(key);
    return /** @type {Unit} */ (units.get(key));
  }

  /**
   * Other classes need its constants while they load. Its constructor awaits nothing.
   * @param {any} one
   */
  #constructAtOnce(one) {
    this.#constructed.add(one);
    one.class_constructor?.();
  }

  /**
   * The value of a constant such as `ZIF_A=>C-PART`, if the engine has it.
   * @param {string} name @param {string} program where a local class would be @param {any} own the class that names it
   */
  constant(name, program, own) {
    const [, owner, attribute, parts] = /^(?:([\w/]+)=>)?([\w/~]+)(.*)/.exec(name) ?? [];
    const holder = owner ? (this.abap.Classes[`${program}-${owner}`] ?? this.abap.Classes[owner]) : own;
    if (!holder) return undefined;
    const prefix = holder.INTERNAL_TYPE === "INTF" ? `${holder.name}~` : "";
    const member = `${prefix}${attribute}`.replace(/[~/]/g, "$");
    const path = parts.toLowerCase().split("-").slice(1);
    return path.reduce((value, part) => value?.get()[part], holder[member.toLowerCase()]);
  }

  /**
   * A class that inherits from a missing one can be loaded, but not created.
   * @param {string} name
   */
  superclass(name) {
    const missing = function () {
      throw lacks(name);
    };
    return this.abap.Classes[name] ?? missing;
  }

  /** @param {(object | undefined)[]} classes */
  areConstructed(classes) {
    return classes.every((one) => one === undefined || this.#constructed.has(one));
  }

  /**
   * Runs each class constructor once, a superclass's first.
   * @param {any[]} classes
   */
  async construct(classes) {
    for (const one of classes.filter((one) => one?.INTERNAL_NAME && !this.#constructed.has(one))) {
      await this.construct([Object.getPrototypeOf(one)]);
      if (!this.#started.has(one) && Object.hasOwn(one, "class_constructor")) {
        this.#started.set(one, undefined);
        await one.class_constructor().catch((/** @type {unknown} */ error) => this.#started.set(one, error));
        this.#constructed.delete(one);
      }
      if (this.#started.get(one)) throw this.#started.get(one);
      this.#constructed.add(one);
    }
  }
}

/**
 * Stands for a value that the engine cannot have. It can be cleared, copied and set, but not read.
 * @param {() => unknown} failure
 */
export function unreadable(failure) {
  /** @type {object} */
  const value = new Proxy(
    {},
    {
      get(_, member) {
        if (member === "then") return undefined;
        if (member === "clear" || member === "clone" || member === "set") return () => value;
        throw failure();
      },
    },
  );
  return value;
}
