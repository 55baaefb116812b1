// The syntax check: abaplint's findings, told apart into errors and warnings.
//
// SAP's own objects are absent here, or stand-ins that have a part of them. So a finding is an error only if it stays
// when all that is partly known is hidden, and nothing that SAP declares could explain it.
// It must also be of a kind that abaplint is right about.

import { filesWithIncludes, findingsOf } from "./findings.mjs";
import { maySapExplain } from "./sap_names.mjs";
import { trustedFindings } from "./trusted_findings.mjs";
import { Workspace } from "./workspace.mjs";

/** @import { Finding } from "./messages.d.ts" */
/** @import { Depth, Repository, SourceObject } from "./repository.mjs" */

export class Checker {
  /** By abaplint's object, which is replaced whenever they could change. @type {WeakMap<object, Finding[]>} */
  #found = new WeakMap();
  #withoutPartlyKnown;

  /** @param {Repository} repository @param {string} syntax */
  constructor(repository, syntax) {
    this.syntax = syntax;
    this.whole = new Workspace(repository, syntax, () => false);
    this.#withoutPartlyKnown = new Workspace(repository, syntax, (source) => repository.isPartlyKnown(source));
  }

  /** @param {ReturnType<Repository["update"]>} update */
  forget(update) {
    this.whole.forget(update);
    this.#withoutPartlyKnown.forget(update);
  }

  /**
   * The findings of an object that is loaded.
   * @param {SourceObject} source @param {Depth} depth
   */
  check(source, depth) {
    const object = this.whole.parsed(source);
    const found = this.#found.get(object) ?? this.#judged(source, depth, findingsOf(this.whole.registry, object));
    this.#found.set(object, found);
    return found;
  }

  /** @param {SourceObject} source @param {Depth} depth @param {Finding[]} findings */
  #judged(source, depth, findings) {
    if (findings.length === 0) return findings;
    const workspace = this.#withoutPartlyKnown;
    workspace.load([source], depth);
    const object = workspace.parsed(source);
    const again = findingsOf(workspace.registry, object);
    // The parameters of a hidden interface's methods are unknown there, which confirms no other fault.
    const stays = (/** @type {Finding} */ one) =>
      again.some(
        (other) => other.file === one.file && other.line === one.line && (one.unknownName || !other.unknownName),
      );
    const isExplained = maySapExplain(this.whole.registry, workspace.registry, object);
    const trusted = trustedFindings(filesWithIncludes(workspace.registry, object), findings);
    const judged = findings.map((one) => ({ ...one, isError: trusted.has(one) && stays(one) && !isExplained(one) }));
    if (workspace.isHidden(source)) workspace.forget({ keys: [source.key], names: source.names });
    return judged;
  }
}
