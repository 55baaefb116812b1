// Takes from the runner what Node.js's permission model leaves to it. That is a second line, and no boundary.

import { createRequire, isBuiltin, registerHooks } from "node:module";

/** What the runtime, SQLite and libraries such as open-abap-core compute with. The permission model guards `fs`. */
const ALLOWED_MODULES = ["buffer", "crypto", "fs", "path", "url", "util", "zlib"];

/** @param {string} name */
function isAllowed(name) {
  return ALLOWED_MODULES.includes(name.replace(/^node:/, ""));
}

export function isolate() {
  registerHooks({
    resolve(specifier, context, next) {
      if (isBuiltin(specifier) && !isAllowed(specifier)) throw new Error(`The engine gives no access to ${specifier}`);
      return next(specifier, context);
    },
  });
  ["fetch", "WebSocket", "EventSource"].forEach((name) => Reflect.deleteProperty(globalThis, name));
  ["kill", "_kill", "_debugProcess", "getBuiltinModule"].forEach((name) => Reflect.deleteProperty(process, name));
  // Standard output carries the runner's messages.
  Object.keys(console).forEach((name) => Reflect.set(console, name, () => {}));
}

/**
 * A library's `await import(…)`.
 * @param {string} name
 */
export function importForLibrary(name) {
  if (!isAllowed(name)) throw new Error(`The engine gives no access to ${name}`);
  const module = createRequire(import.meta.url)(name);
  return { ...module, default: module };
}
