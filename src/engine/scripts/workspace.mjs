// An abaplint registry that holds only the objects that requests have needed, and keeps them until they are outdated.

import abaplint from "@abaplint/core";
// @ts-expect-error This module has no types.
import { ObjectOriented } from "@abaplint/core/build/src/abap/5_syntax/_object_oriented.js";

import { isOwnName } from "./repository.mjs";

/** @import { Depth, Repository, SourceObject } from "./repository.mjs" */

const DEPTHS = ["declaration", "code", "tests"];
const RULES = ["parser_error", "structure", "check_syntax", "unknown_types", "implement_methods", "begin_end_names"];

const EMPTY_CLASS = "cl_vsp_empty";

// abaplint gives up on a class whose superclass it lacks, even one of SAP's. With an empty one, it reads on.
// Lint's registries have none, and stay as abaplint made them.
const { findSuperDefinition } = ObjectOriented.prototype;
/** @this {any} @param {string} name */
ObjectOriented.prototype.findSuperDefinition = function (name) {
  const isAbsent = !this.scope.findClassDefinition(name) && !this.scope.getRegistry().inErrorNamespace(name);
  return findSuperDefinition.call(this, isAbsent && this.scope.findClassDefinition(EMPTY_CLASS) ? EMPTY_CLASS : name);
};

export class Workspace {
  /** @type {Map<string, SourceObject>} */
  #everLoaded = new Map();
  /** @type {Map<string, { source: SourceObject, depth: Depth, files: abaplint.MemoryFile[] }>} */
  #loaded = new Map();

  /**
   * @param {Repository} repository @param {string} syntax
   * @param {(source: SourceObject) => boolean} isHidden abaplint accepts any use of a hidden object
   */
  constructor(repository, syntax, isHidden) {
    this.repository = repository;
    this.isHidden = isHidden;
    const rules = Object.fromEntries(RULES.map((rule) => [rule, true]));
    const config = { global: { files: "/**/*.*" }, syntax: { version: syntax }, rules };
    this.registry = new abaplint.Registry(new abaplint.Config(JSON.stringify(config)));
    this.registry.inErrorNamespace = (name) => isOwnName(name) && !repository.named(name.toUpperCase()).some(isHidden);
    const empty = `CLASS ${EMPTY_CLASS} DEFINITION PUBLIC. ENDCLASS. CLASS ${EMPTY_CLASS} IMPLEMENTATION. ENDCLASS.`;
    this.registry.addFile(new abaplint.MemoryFile(`${EMPTY_CLASS}.clas.abap`, empty)).parse();
  }

  /**
   * Parses these objects, and the declarations of all that they name.
   * @param {SourceObject[]} sources @param {Depth} depth
   */
  load(sources, depth) {
    sources.forEach((source) => this.#add(source, depth));
    const reached = new Set(sources);
    for (const source of reached) {
      if (!this.#loaded.has(source.key)) this.#add(source, "declaration");
      for (const word of source.wordsAt(sources.includes(source) ? depth : "declaration")) {
        this.repository.named(word).forEach((named) => !this.isHidden(named) && reached.add(named));
      }
    }
    this.registry.parse();
  }

  /**
   * abaplint's form of a loaded object. It is another one after each change.
   * @param {SourceObject} source
   */
  parsed(source) {
    const object = this.registry.getObject(source.type, source.name);
    if (!object) throw new Error(`abaplint did not load ${source.key}`);
    return object;
  }

  /**
   * Drops changed objects, and all that was worked out from changed names.
   * @param {ReturnType<Repository["update"]>} update
   */
  forget({ keys, names }) {
    keys.forEach((key) => this.#remove(key));
    const outdated = new Set(names);
    for (const name of outdated) {
      for (const { source, depth } of this.#loaded.values()) {
        if (source.wordsAt(depth).has(name)) this.#remove(source.key);
      }
      // Also through objects that are not loaded now: their users may still be.
      for (const source of this.#everLoaded.values()) {
        if (source.wordsAt("declaration").has(name)) source.names.forEach((own) => outdated.add(own));
      }
    }
  }

  /** @param {SourceObject} source @param {Depth} depth */
  #add(source, depth) {
    const present = this.#loaded.get(source.key);
    if (present && DEPTHS.indexOf(present.depth) >= DEPTHS.indexOf(depth)) return;
    this.#remove(source.key);
    const files = source.filesAt(depth).map(([name, text]) => new abaplint.MemoryFile(name, text));
    this.registry.addFiles(files);
    this.#loaded.set(source.key, { source, depth, files });
    this.#everLoaded.set(source.key, source);
  }

  /** @param {string} key */
  #remove(key) {
    this.#loaded.get(key)?.files.forEach((file) => this.registry.removeFile(file));
    this.#loaded.delete(key);
  }
}
