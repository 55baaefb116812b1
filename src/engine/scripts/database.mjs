// The database of one run: SQLite in memory.
// A table is made and filled with the sandbox's rows when SQL first names it.

import { SQLiteDatabaseClient } from "@abaplint/database-sqlite";

import { Stop, lacks } from "./alerts.mjs";
import { untimed } from "./clock.mjs";
import { receive, send } from "./lines.mjs";

/** @import { Loader } from "./loader.mjs" */
/** @import { Rows } from "./messages.d.ts" */

export const CLIENT = "001";
/** How the runtime asks for the text of a MESSAGE statement. */
const MESSAGE_QUERY = /^SELECT \* FROM t100 WHERE sprsl='E' AND arbgb='(.*)' AND msgnr='(.*)' LIMIT 1$/;
const CLIENT_FIELDS = ["mandt", "client", "clnt", "mandant", "rclnt"];

/** @param {any} abap @param {Loader} loader */
export async function connect(abap, loader) {
  /** @type {any} */
  const client = new SQLiteDatabaseClient();
  abap.context.databaseConnections.DEFAULT = client;
  await client.connect();
  const { sqlite } = client;
  sqlite.exec("PRAGMA case_sensitive_like = ON");
  const [exec, prepare] = [sqlite.exec.bind(sqlite), sqlite.prepare.bind(sqlite)];
  /** A rollback can take a table along, so it may be made more than once. @type {Map<string, Rows | null>} */
  const fetched = new Map();

  /** @param {string} name */
  function create(name) {
    const key = loader.index.DDIC[name];
    const sql = key && loader.load(key).sql;
    if (!key) throw lacks(`the database table or view ${name}`);
    if (!sql) throw new Stop("cannotRun", `The transpiler cannot make a database table or view of ${name}`);
    if (sql.startsWith("CREATE TABLE") && !fetched.has(name)) fetched.set(name, (send({ needsRows: name }), receive()));
    const { columns, rows, refusal } = fetched.get(name) ?? { columns: [], rows: [] };
    if (refusal) throw new Stop("cannotRun", `The engine cannot read ${name}`, [refusal]);
    exec(sql);
    if (rows.length === 0) return;
    const known = exec(`SELECT upper(name) FROM pragma_table_info('${name}')`)[0].values.flat();
    const isKnown = (/** @type {unknown} */ _, /** @type {number} */ at) => known.includes(columns[at].toUpperCase());
    const names = columns.filter(isKnown).map((column) => `"${column}"`);
    const insert = prepare(`INSERT OR IGNORE INTO "${name}" (${names}) VALUES (${names.map(() => "?")})`);
    rows.forEach((row) => insert.run(row.filter(isKnown)));
    insert.free();
  }

  /**
   * The client turns any failure into sy-subrc 4 or an ABAP exception, which is right only for a duplicate key.
   * @type {unknown}
   */
  let failure;
  /** @param {(sql: string) => unknown} run @returns {(sql: string) => unknown} */
  const withTables = (run) => (sql) => {
    for (const made = new Set(); ;) {
      try {
        return run(withStrictNames(sql));
      } catch (error) {
        const message = error instanceof Error ? error.message : String(error);
        const name = /^no such table: (?:main\.)?(.*)/.exec(message)?.[1].toUpperCase();
        if (message.includes("constraint failed")) throw error;
        try {
          if (!name || made.has(name))
            throw new Stop("cannotRun", "The engine's database cannot run this statement", [message]);
          untimed(() => create(name));
          made.add(name);
        } catch (cause) {
          throw (failure = cause);
        }
      }
    }
  };
  Object.assign(sqlite, { exec: withTables(exec), prepare: withTables(prepare) });
  for (const operation of ["select", "openCursor", "insert", "update", "delete"]) {
    const run = client[operation].bind(client);
    client[operation] = async (/** @type {any} */ options) => {
      const message = MESSAGE_QUERY.exec(options.select ?? "");
      if (message) return { rows: messageRows(abap.MSAG[message[1].trim().toUpperCase()]?.[message[2]]) };
      failure = undefined;
      const result = await run(inOwnClient(abap, options)).catch(
        (/** @type {unknown} */ error) => void (failure ??= error),
      );
      if (failure) throw failure;
      // SAP's own table may have had the row.
      const table = result?.rows?.length === 0 && sapTableOf(options.select);
      if (table) loader.doneWithout = `SAP's rows of ${table}`;
      return result;
    };
  }
  return client;
}

/** @param {string} select */
function sapTableOf(select) {
  return /\b(?:FROM|JOIN) "?([A-X]\w*)/.exec(select.replace(/'[^']*'/g, "").toUpperCase())?.[1];
}

/**
 * SAP puts the current client into each row that is written, and the runtime does not.
 * @param {any} abap @param {any} options
 */
function inOwnClient(abap, options) {
  const field = abap.DDIC[String(options.table).replaceAll('"', "").toUpperCase()]?.keyFields?.[0]?.toLowerCase();
  if (!CLIENT_FIELDS.includes(field)) return options;
  const fixed = (/** @type {string} */ text) => text.replace(new RegExp(`^("?${field}"? = )'[^']*'`), `$1'${CLIENT}'`);
  const values = options.values?.map((/** @type {string} */ value, /** @type {number} */ at) =>
    options.columns[at] === field ? `'${CLIENT}'` : value,
  );
  return { ...options, values, set: options.set?.map(fixed), where: options.where && fixed(options.where) };
}

/**
 * The runtime fills only placeholders that have a number.
 * @param {string | undefined} text
 */
function messageRows(text) {
  let count = 0;
  return text === undefined
    ? []
    : [{ text: text.replace(/&&|&(?![1-9])/g, (mark) => (mark === "&&" ? "&" : `&${++count}`)) }];
}

/**
 * SQLite takes an unknown name in double quotes for a text, so a misspelt column would pass.
 * @param {string} sql
 */
function withStrictNames(sql) {
  return sql.replace(/'[^']*'|"([^"]*)"/g, (literal, name) => (name === undefined ? literal : `\`${name}\``));
}
