// From an abaplint.json, or the lack of one, to abaplint's configuration.

import abaplint from "@abaplint/core";

import { defaultRules } from "./lint_defaults.mjs";
import { Refusal } from "./refusal.mjs";

/**
 * @param {object | null} own
 * @param {number | null} maxLineLength
 */
export function readConfig(own, maxLineLength) {
  const config = own === null ? defaultConfig() : checked(own);
  if (maxLineLength !== null) {
    config.rules = { ...config.rules, line_length: { ...config.rules.line_length, length: maxLineLength } };
  }
  return new abaplint.Config(JSON.stringify(config));
}

/**
 * The files about which abaplint says nothing.
 * @param {string[]} paths
 * @param {abaplint.Config} config
 */
export function excludedAmong(paths, config) {
  const { exclude, noIssues } = config.getGlobal();
  const patterns = [exclude ?? [], noIssues ?? []].flat().map((pattern) => new RegExp(pattern, "i"));
  return paths.filter((path) => patterns.some((pattern) => pattern.test(path)));
}

/**
 * abaplint passes over them. One that is switched off loses nothing by that.
 * @param {abaplint.Config} config
 */
export function unknownRules(config) {
  const known = new Set(abaplint.ArtifactsRules.getRules().map((rule) => rule.getMetadata().key));
  return Object.entries(config.get().rules).flatMap(([key, value]) => (known.has(key) || value === false ? [] : key));
}

function defaultConfig() {
  const { global, syntax } = abaplint.Config.getDefault().get();
  const known = new Map(abaplint.ArtifactsRules.getRules().map((rule) => [rule.getMetadata().key, rule.getConfig()]));
  const rules = Object.entries(defaultRules()).map(([key, own]) => [key, { ...Object(known.get(key)), ...own }]);
  return {
    global: { ...global, skipGeneratedFunctionGroups: true },
    // No name has to be known.
    syntax: { ...syntax, errorNamespace: "^$" },
    rules: Object.fromEntries(rules),
  };
}

/**
 * abaplint itself would pass over these mistakes, and find nothing or the wrong things.
 * @param {any} config
 */
function checked(config) {
  if (!isObject(config.rules)) throw new Refusal('it has no "rules"');
  if (![config.global ?? {}, config.syntax ?? {}].every(isObject) || [config.global, config.syntax].includes(null)) {
    throw new Refusal('"global" and "syntax" must be objects');
  }
  const version = config.syntax?.version;
  const names = Object.values(abaplint.Version);
  const isKnown = isObject(version) ? version.release in abaplint.Release : names.includes(version);
  if (version !== undefined && !isKnown) throw new Refusal(`abaplint knows no version ${JSON.stringify(version)}`);
  const patterns = [config.syntax?.errorNamespace, config.global?.exclude, config.global?.noIssues].flat();
  for (const pattern of patterns.filter((it) => it !== undefined)) {
    try {
      RegExp(pattern);
    } catch {
      throw new Refusal(`${JSON.stringify(pattern)} is no regular expression`);
    }
  }
  return config;
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
