// abaplint's rules on a set of files. What has been parsed is kept for the next request with the same configuration.

import abaplint from "@abaplint/core";

import { excludedAmong, readConfig, unknownRules } from "./lint_config.mjs";
import { quieten } from "./lint_defaults.mjs";
import { Refusal } from "./refusal.mjs";
import { wordsIn } from "./repository.mjs";

/** @typedef {Record<string, string>} Texts By path. */
/** @typedef {import("./lint_defaults.mjs").Finding} Finding */
/**
 * @typedef {object} Request
 * @property {object | null} config The content of an abaplint.json; null for the default rules.
 * @property {number | null} maxLineLength
 * @property {Texts} files
 * @property {Texts} dependencies
 * @property {string[]} wanted The files whose findings are asked for.
 */

class Project {
  /** @type {Texts} */
  files = {};

  /**
   * @param {abaplint.Config} config
   * @param {string} identity
   * @param {Texts} dependencies
   */
  constructor(config, identity, dependencies) {
    this.identity = identity;
    this.dependencies = dependencies;
    this.registry = new abaplint.Registry(config);
    this.registry.addDependencies(Object.keys(dependencies).map((path) => fileAt(dependencies, path)));
  }

  /**
   * A file that has gone may have hidden a dependency's, so then the project is read anew.
   * @param {string} identity
   * @param {Request} request
   */
  canBecome(identity, { files, dependencies }) {
    const keepsFiles = Object.keys(this.files).every((path) => path in files);
    const hasDependencies = Object.keys(this.dependencies).length === Object.keys(dependencies).length;
    return this.identity === identity && keepsFiles && hasDependencies && !changes(this.dependencies, dependencies)[0];
  }

  /** @param {Texts} files */
  update(files) {
    const changed = changes(this.files, files).map((path) => fileAt(files, path));
    const isFirst = Object.keys(this.files).length === 0;
    this.registry.addFiles(changed);
    this.files = files;
    if (!isFirst) this.#forgetWhatFollowsFrom(this.#objectsOf(changed));
  }

  /**
   * abaplint parses a changed object again, but keeps what it has concluded about that object's users.
   * @param {Set<abaplint.IObject>} changed
   */
  #forgetWhatFollowsFrom(changed) {
    // Classes and interfaces define no macros, so their users' statements stay as they are.
    const keepsStatements = [...changed].every(isClassOrInterface);
    for (const object of withUsers(changed, [...this.registry.getObjects()])) {
      if (keepsStatements && isClassOrInterface(object)) {
        object.syntaxResult = undefined;
        object.setDefinition(undefined);
      } else {
        object.setDirty();
      }
    }
  }

  /** @param {abaplint.IFile[]} files */
  #objectsOf(files) {
    return new Set(files.flatMap((file) => this.registry.findObjectForFile(file) ?? []));
  }

  /** @param {string[]} paths */
  issuesIn(paths) {
    const all = [...this.registry.parse().getObjects()];
    const holders = this.#objectsOf(paths.map((path) => fileAt(this.files, path)));
    // Whether a dictionary object is used is known only once all code has been checked.
    const needsAll = [...holders].some((object) => !(object instanceof abaplint.ABAPObject));
    // An include is checked as a part of its main programs.
    const includes = [...holders].filter((object) => object instanceof abaplint.Objects.Program && object.isInclude());
    const programs = all.filter((object) => ["PROG", "FUGR"].includes(object.getType()));
    const objects = needsAll ? all : new Set([...holders, ...withUsers(new Set(includes), programs)]);
    const wanted = new Set(paths);
    return new abaplint.RulesRunner(this.registry).runRules(objects).filter((it) => wanted.has(it.getFilename()));
  }
}

/** @type {Project | undefined} */
let kept;

/**
 * @param {Request} request
 * @returns {{ findings: Finding[], excluded: string[], unknownRules: string[] }}
 */
export function lint(request) {
  const config = readConfig(request.config, request.maxLineLength);
  const identity = JSON.stringify(config.get());
  const earlier = kept?.canBecome(identity, request) ? kept : undefined;
  // After a failure it may be half updated.
  kept = undefined;
  const project = earlier ?? new Project(config, identity, request.dependencies);
  let findings;
  try {
    project.update(request.files);
    findings = project.issuesIn(request.wanted).map(findingOf);
  } catch (error) {
    // abaplint checks a rule's settings only as it uses them.
    if (request.config === null) throw error;
    throw new Refusal(`abaplint stopped: ${error instanceof Error ? error.message : error}`);
  }
  kept = project;
  return {
    findings: request.config === null ? quieten(findings, project.registry) : findings,
    excluded: excludedAmong(request.wanted, config),
    unknownRules: unknownRules(config),
  };
}

/** @type {Record<string, Finding["severity"]>} */
const SEVERITIES = { Warning: "warning", Info: "note" };
const SYNTAX_RULES = new Set(
  abaplint.ArtifactsRules.getRules()
    .map((rule) => rule.getMetadata())
    .filter(({ tags }) => tags?.includes(abaplint.RuleTag.Syntax))
    .map(({ key }) => key),
).add("structure");

/**
 * @param {abaplint.Issue} issue
 * @returns {Finding}
 */
function findingOf(issue) {
  const [start, end] = [issue.getStart(), issue.getEnd()];
  return {
    path: issue.getFilename(),
    line: Math.max(start.getRow(), 1),
    column: Math.max(start.getCol(), 1),
    endLine: Math.max(end.getRow(), 1),
    endColumn: Math.max(end.getCol(), 1),
    severity: SEVERITIES[issue.getSeverity()] ?? "error",
    rule: issue.getKey(),
    message: issue.getMessage(),
    isAboutSyntax: SYNTAX_RULES.has(issue.getKey()),
  };
}

/**
 * @param {Texts} texts
 * @param {string} path
 */
function fileAt(texts, path) {
  return new abaplint.MemoryFile(path, texts[path] ?? "");
}

/**
 * @param {Texts} before
 * @param {Texts} after
 */
function changes(before, after) {
  return Object.keys(after).filter((path) => before[path] !== after[path]);
}

/**
 * @param {abaplint.IObject} object
 * @returns {object is abaplint.Objects.Class | abaplint.Objects.Interface}
 */
function isClassOrInterface(object) {
  return object instanceof abaplint.Objects.Class || object instanceof abaplint.Objects.Interface;
}

/** @type {WeakMap<abaplint.IFile, Set<string>>} */
const wordsByFile = new WeakMap();

/** @param {abaplint.IFile} file */
function wordsOf(file) {
  let words = wordsByFile.get(file);
  if (words === undefined) {
    words = wordsIn(file.getRaw());
    wordsByFile.set(file, words);
  }
  return words;
}

/**
 * These objects, and the candidates that name them, directly or through others.
 * @param {Set<abaplint.IObject>} objects
 * @param {abaplint.IObject[]} candidates
 */
function withUsers(objects, candidates) {
  const found = new Set(objects);
  for (const used of found) {
    for (const user of candidates) {
      if (!found.has(user) && user.getFiles().some((file) => wordsOf(file).has(used.getName()))) found.add(user);
    }
  }
  return found;
}
