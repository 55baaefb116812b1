// The objects that the compiler knows: the user's, and behind them those of the libraries.

/**
 * Names that SAP leaves to its customers, and the usual names of local classes and types.
 * @param {string} name
 */
export function isOwnName(name) {
  return /^(Z|Y|LCL_|LIF_|LCX_|LTC|LTH_|LTD_|TY_)/i.test(name);
}

/**
 * Every word that may name another object, also the type group before a `_`.
 * @param {string} text
 */
export function wordsIn(text) {
  const words = new Set(text.toUpperCase().match(/(?:\/\w+\/)?\w+/g));
  [...words].forEach((word) => words.add(word.split("_")[0]));
  return words;
}

/** The files of one object. It never changes. */
export class SourceObject {
  /** @type {Map<string, Set<string>>} */
  #words = new Map();

  /** @param {string} key @param {Map<string, string>} files @param {boolean} isLibrary */
  constructor(key, files, isLibrary) {
    this.key = key;
    this.type = key.slice(0, key.indexOf(" "));
    this.name = key.slice(key.indexOf(" ") + 1);
    this.files = files;
    this.isLibrary = isLibrary;
    /** What stands here under a name of SAP's is at best a part of the real thing. */
    this.isStandIn = !/^[YZ/]/.test(this.name) && (isLibrary || ["TABL", "DTEL"].includes(this.type));
    const xml = this.textOf(`.${this.type.toLowerCase()}.xml`);
    const modules = [...xml.matchAll(/<FUNCNAME>([^<]+)</g)].map((found) => found[1]);
    this.functions = this.type === "ENQU" ? [`ENQUEUE_${this.name}`, `DEQUEUE_${this.name}`] : modules;
    const ddl = this.textOf(".asddls").matchAll(
      /(?:sqlViewName\s*:\s*'|define\s+(?:root\s+)?view\s+(?:entity\s+)?)([\w/]+)/gi,
    );
    const declaration = this.textOf(".clas.abap")
      .concat(this.textOf(".intf.abap"))
      .split(/^[ \t]*ENDCLASS/im)[0];
    const inherited = declaration
      .replace(/^\*.*|".*/gm, "")
      .matchAll(/\bINHERITING\s+FROM\s+([\w/]+)|\bFOR\s+([\w/]+)~/gi);
    /** Its superclass, and the interfaces whose members it has aliases for. */
    this.parents = [...inherited].map((found) => (found[1] ?? found[2]).toUpperCase());
    /** As in a library that is made for linting. */
    this.hasOnlyEmptyMethods = isLibrary && hasOnlyEmptyMethods(this.textOf(".clas.abap"));
    /** All the names by which code refers to it. */
    this.names = [this.name, ...this.functions, ...[...ddl].map((found) => found[1].toUpperCase())];
  }

  /** @param {string} ending */
  textOf(ending) {
    return [...this.files].find(([name]) => name.endsWith(ending))?.[1] ?? "";
  }

  /**
   * Parsing is the slow part, so abaplint gets no more than it needs.
   * @param {Depth} depth
   */
  filesAt(depth) {
    const files = [...this.files].filter(([name]) => depth === "tests" || !name.endsWith(".testclasses.abap"));
    if (depth !== "declaration") return files;
    if (this.type === "FUGR") return files.filter(([name]) => name.endsWith(".fugr.xml"));
    const needed = files.filter(([name]) => !name.endsWith(".locals_imp.abap"));
    return needed.map(([name, text]) => [
      name,
      name.endsWith(".clas.abap") ? withoutStatements(this.name, text) : text,
    ]);
  }

  /** @param {Depth} depth */
  wordsAt(depth) {
    let words = this.#words.get(depth);
    if (!words) {
      const text = this.filesAt(depth).map(([name, text]) =>
        name.endsWith(".xml") ? text.replace(/<[^>]*>/g, " ") : text,
      );
      words = wordsIn(text.join("\n"));
      this.#words.set(depth, words);
    }
    return words;
  }

  /**
   * Whether the code that uses it cannot tell the two apart.
   * @param {SourceObject | undefined} other
   */
  declaresSameAs(other) {
    const declared = (/** @type {SourceObject} */ object) => JSON.stringify(object.filesAt("declaration").sort());
    return other !== undefined && declared(this) === declared(other);
  }
}

/**
 * A class with empty methods. abaplint asks which of them a superclass implements.
 * @param {string} name @param {string} text
 */
function withoutStatements(name, text) {
  const end = /^[ \t]*ENDCLASS\s*\./im.exec(text);
  if (!end) return text;
  const methods = text
    .slice(end.index)
    .matchAll(/^[ \t]*METHOD\s+([\w/~]+)/gim)
    .map((found) => `METHOD ${found[1]}. ENDMETHOD.`);
  const implementation = `CLASS ${name} IMPLEMENTATION. ${[...methods].sort().join(" ")} ENDCLASS.`;
  return `${text.slice(0, end.index)}ENDCLASS. ${implementation}`;
}

/** @param {string} text of a class */
function hasOnlyEmptyMethods(text) {
  const code = text.replace(/^\*.*|^\s*".*/gm, "");
  const bodies = [...code.matchAll(/^\s*METHOD\s[^.]*\.([^]*?)\bENDMETHOD\b/gim)];
  return /\bMETHODS\b/i.test(code) && bodies.every(([, body]) => !/\w/.test(body.replace(/".*|\bRETURN\b/gi, "")));
}

/** How much of an object is read. @typedef {"declaration" | "code" | "tests"} Depth */

/**
 * `CLAS /NS/CL_A` for `#ns#cl_a.clas.abap`.
 * @param {string} file
 */
export function keyOf(file) {
  const [name, type] = file.toUpperCase().split(".");
  return `${type} ${name.replace(/[#()]|%23/g, "/")}`;
}

/** @param {Record<string, string | null>} files */
function byObject(files) {
  return Map.groupBy(Object.entries(files), ([name]) => keyOf(name));
}

export class Repository {
  /** @type {Map<string, SourceObject>} */
  #libraries = new Map();
  /** @type {Map<string, SourceObject>} */
  #own = new Map();
  /** @type {Map<string, SourceObject[]> | undefined} */
  #byName;

  /**
   * An object of an earlier library hides that of a later one, unless it has no code.
   * @param {Record<string, string>[]} libraries
   */
  constructor(libraries) {
    for (const [key, files] of libraries.toReversed().flatMap((library) => [...byObject(library)])) {
      const object = new SourceObject(key, new Map(files.map(([name, text]) => [name, text ?? ""])), true);
      // open-abap-core's assertions raise an exception, so CATCH cx_root would turn their failure into a pass.
      const isCatchable = key === "CLAS CL_ABAP_UNIT_ASSERT" && object.wordsAt("code").has("KERNEL_CX_ASSERT");
      if (!(object.hasOnlyEmptyMethods || isCatchable) || !this.#libraries.has(key)) this.#libraries.set(key, object);
    }
  }

  /** @param {string} key */
  get(key) {
    const [own, library] = [this.#own.get(key), this.#libraries.get(key)];
    // The sandbox has only a few columns of SAP's tables, and a library's code needs those of its own copy.
    return own?.isStandIn ? (library ?? own) : (own ?? library);
  }

  all() {
    return [...new Set([...this.#libraries.keys(), ...this.#own.keys()])].flatMap((key) => this.get(key) ?? []);
  }

  /** @param {string} name */
  named(name) {
    if (!this.#byName) {
      const pairs = this.all().flatMap((object) => [...new Set(object.names)].map((name) => ({ name, object })));
      const groups = [...Map.groupBy(pairs, (pair) => pair.name)];
      this.#byName = new Map(groups.map(([name, group]) => [name, group.map((pair) => pair.object)]));
    }
    return this.#byName.get(name) ?? [];
  }

  /**
   * Whether SAP's own objects may give it members that are not known here.
   * @param {SourceObject} source
   */
  isPartlyKnown(source) {
    const family = new Set([source]);
    for (const member of family) {
      if (member.isStandIn) return true;
      for (const name of member.parents) {
        const parent = this.get(`CLAS ${name}`) ?? this.get(`INTF ${name}`);
        if (parent) family.add(parent);
        else if (!isOwnName(name)) return true;
      }
    }
    return false;
  }

  /**
   * Takes new texts, and `null` for a file that is gone.
   * @param {Record<string, string | null>} changes
   * @returns {{ keys: string[], names: string[] }} the changed objects, and the names that now mean something else
   */
  update(changes) {
    const [keys, names] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
    for (const [key, changed] of byObject(changes)) {
      const [before, files] = [this.get(key), new Map(this.#own.get(key)?.files)];
      changed.forEach(([name, text]) => (text === null ? files.delete(name) : files.set(name, text)));
      if (files.size > 0) this.#own.set(key, new SourceObject(key, files, false));
      else this.#own.delete(key);
      const after = this.get(key);
      keys.push(key);
      if (!after?.declaresSameAs(before)) names.push(...(before?.names ?? []), ...(after?.names ?? []));
      this.#byName = undefined;
    }
    return { keys, names };
  }
}
