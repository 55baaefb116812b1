// What the compiler, vsp and the runner send each other. results.rs has the same shapes.

export interface Frame {
  file: string;
  line: number;
}

export interface Finding extends Frame {
  column: number;
  text: string;
  isError: boolean;
  /** abaplint cannot parse it, so it may be valid ABAP that abaplint lacks. */
  isUnparsed: boolean;
  /** If it is about a variable or constant that is not declared. */
  unknownName?: string;
  /** The statement changes it, so it is no constant. */
  isChanged: boolean;
  isRawJavaScript: boolean;
}

export type Cause =
  "assertion" | "tolerableAssertion" | "skipped" | "exception" | "runtimeError" | "syntaxError" | "cannotRun";

export interface Alert {
  cause: Cause;
  title: string;
  details: string[];
  expected?: string;
  actual?: string;
  stack: Frame[];
}

export interface TestClass {
  name: string;
  place: Frame;
  risk: string;
  duration: string;
  methods: { name: string; place: Frame }[];
}

/** One object as JavaScript. */
export interface Unit {
  /** The body of a function. */
  code: string;
  /** The ABAP behind each line of `code`. A library has none. */
  frames: (Frame | null)[];
  /** What creates a table or view. */
  sql?: string;
  /** Why it cannot be loaded. */
  alert?: Alert;
}

export interface Job {
  /** The key of the object to run, such as `CLAS ZCL_A`. */
  key: string;
  /** For each of the runtime's tables, such as `Classes`, the object that defines each name. */
  index: Record<string, Record<string, string>>;
  /** Pairs of class and method. Without them the class's `main` is run. */
  tests: [string, string][] | null;
  seconds: number;
}

export interface Rows {
  columns: string[];
  rows: (string | number | null)[][];
  /** In place of the two. */
  refusal?: string;
}
