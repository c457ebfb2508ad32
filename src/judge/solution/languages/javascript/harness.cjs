// Runs a solution, given its own folder, its copy and its method. The files are described in ../../mod.rs.
"use strict";

const fs = require("fs");
const vm = require("vm");
const { Worker, isMainThread, workerData } = require("worker_threads");
const { resolveFrom } = require("./packages.cjs");

const [FOLDER, SOLUTION, METHOD] = workerData ?? process.argv.slice(2);
const ownRequire = (name) => require(resolveFrom(FOLDER, name));

/** The names that LeetCode supplies, each with its package. */
const SUPPLIED = {
  _: "lodash",
  Queue: "@datastructures-js/queue",
  Deque: "@datastructures-js/deque",
  PriorityQueue: "@datastructures-js/priority-queue",
  MinPriorityQueue: "@datastructures-js/priority-queue",
  MaxPriorityQueue: "@datastructures-js/priority-queue",
};

/** Loads those that the file uses and does not define. */
function supply(source) {
  const code = source.replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  for (const [name, from] of Object.entries(SUPPLIED)) {
    const use = name === "_" ? /(?<![\w$.])_(\.\w+)?\(/ : new RegExp(`new ${name}\\b|\\b${name}\\.from`);
    const definition = new RegExp(`(class|function|const|let|var) +(\\{[^}]*)?\\b${name}\\b|\\b${name} *=>`);
    if (!use.test(code)) continue;
    try {
      globalThis[name] = name === "_" ? ownRequire(from) : ownRequire(from)[name];
    } catch (error) {
      if (!definition.test(code)) throw error;
    }
  }
}

/** Turns a module into a script with the same line numbers. */
function asScript(source) {
  const breaks = (text) => text.replace(/[^\n]/g, "");
  return source
    .replace(/^#!.*/, "")
    .replace(/^[ \t]*export\s*\{[^}]*\}/gm, breaks)
    .replace(/^[ \t]*export +(default +)?(?=(function|class|const|let|var) +\w)/gm, "")
    .replace(/^[ \t]*export +default\b/gm, "module.exports =")
    .replace(
      /^[ \t]*import +(?:\* +as +)?(\w+|\{[^}]*\}) *from *(['"].*?['"])/gm,
      (_, names, from) => `const ${names.replace(/\bas\b/g, ":")} = require(${from})`,
    );
}

/** Gives a function that reads the file's top-level names. */
function load(method) {
  const source = asScript(fs.readFileSync(SOLUTION, "utf8"));
  supply(source);
  const own = { exports: {} };
  const { exit } = process;
  const exited = new Error("process.exit was called");
  let read, driverError;
  const script = `(function (require, module, exports, flipzumaShare) { flipzumaShare((it) => eval(it));\n${source}\n})`;
  const run = vm.runInThisContext(script, { filename: SOLUTION, lineOffset: -1 });
  process.exit = () => {
    throw exited;
  };
  try {
    run(ownRequire, own, own.exports, (reader) => (read = reader));
  } catch (error) {
    // The file's own driver finds no input, and its own tests may fail: neither ends the judging.
    const isTolerable = error === exited || error?.name === "AssertionError";
    if (!isTolerable && !/stdin|readFileSync\(\s*0/.test(source)) throw error;
    driverError = error;
  } finally {
    process.exit = exit;
  }
  const value = (name) => read(`typeof ${name} === "undefined" ? undefined : ${name}`) ?? own.exports?.[name];
  if (driverError && !value(method) && !value("Solution")) {
    throw new Error(`the file ends before it defines ${method}, since it gets no input: ${driverError}`);
  }
  return value;
}

function find(read, method) {
  for (const Owner of [read("Solution"), read("module").exports]) {
    if (Owner?.prototype?.[method]) return (...words) => new Owner()[method](...words);
    if (Owner?.[method]) return (...words) => Owner[method](...words);
  }
  const solve = read(method);
  if (typeof solve !== "function") throw new Error(`${method} is not a top-level function`);
  return solve;
}

function serve(method) {
  const questions = fs.readFileSync("questions", "utf8").split("\n").slice(0, -1);
  const answers = fs.openSync("answers", "a");
  const solve = find(load(method), method);
  fs.writeFileSync(answers, "ready\n");
  for (const question of questions) {
    const started = process.hrtime.bigint();
    let answer = solve(...question.split(" "));
    const nanoseconds = process.hrtime.bigint() - started;
    if (method === "canWin" && (answer === 0 || answer === 1)) answer = Boolean(answer);
    const text = typeof answer === "number" ? answer : JSON.stringify(answer);
    fs.writeFileSync(answers, `${nanoseconds} ${text}\n`);
  }
}

if (isMainThread) {
  // Only a worker's stack can be made larger than the system's.
  const resourceLimits = { stackSizeMb: 256 };
  const worker = new Worker(__filename, { workerData: [FOLDER, SOLUTION, METHOD], resourceLimits });
  worker.on("exit", (status) => process.exit(status));
} else {
  // A busy worker would keep all that it prints in memory.
  process.stdout.write = process.stderr.write = () => true;
  try {
    serve(METHOD);
    process.exit(0);
  } catch (error) {
    const lines = String(error?.stack ?? error).split("\n");
    const own = lines.filter((line) => !/^\s+at /.test(line) || line.includes(SOLUTION));
    fs.writeSync(2, own.slice(0, 10).join("\n"));
    process.exit(1);
  }
}
