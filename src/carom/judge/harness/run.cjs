// Runs a learner's JavaScript file.
// Arguments: a UTF-8 copy of the file, the file's own path, and the statements to leave out.
// judge/program.py describes the replies.
"use strict";
const fs = require("fs");
const { createRequire } = require("module");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");

const [copy, path, ...stuck] = process.argv.slice(2);
const { readSync, writeSync, readFileSync } = fs;
const NAME = "learner.js";
const PARAMETERS = ["require", "module", "exports", "__filename", "__dirname", "$carom"];
const unbound = new Map(); // for each name that a failed statement would have set, why it failed

function reply(kind, text = "") {
  writeSync(1, `\n\x1ecarom ${kind} ${text.replace(/\s+/g, " ").slice(0, 300)}\n`);
}

function* requests() {
  const chunk = Buffer.alloc(1 << 16);
  let pending = "";
  for (let size; (size = readSync(0, chunk)) > 0;) {
    const lines = (pending + chunk.toString("latin1", 0, size)).split("\n");
    pending = lines.pop();
    yield* lines;
  }
}

// The learner's code gets an empty input, and its output goes nowhere.
function muffle() {
  const isInput = (file) => file === 0 || file === "/dev/stdin";
  fs.readFileSync = (file, options) =>
    isInput(file) ? (options ? "" : Buffer.alloc(0)) : readFileSync(file, options);
  fs.readSync = (file, ...rest) => (isInput(file) ? 0 : readSync(file, ...rest));
  Object.defineProperty(process, "stdin", { value: Object.assign(Readable.from([]), { fd: 0 }) });
  // Opening the real streams would also make the pipe of the replies non-blocking.
  const nowhere = Object.assign(new Writable(), { write: () => true, fd: 1 });
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { value: nowhere });
  for (const name of Object.keys(console)) console[name] = () => {};
  process.exit = () => {
    throw new Error("process.exit() was called");
  };
}

function describe(error) {
  const line = String(error?.stack).match(/learner\.js:(\d+)/)?.[1] ?? 0;
  return `${line} ${error instanceof Error ? error : `thrown: ${util.inspect(error)}`}`;
}

const compile = (text) => vm.compileFunction(text, PARAMETERS.slice(-1), { filename: NAME });

function compiles(text) {
  try {
    compile(text);
    return true;
  } catch {
    return false;
  }
}

// Node has no public parser, so a statement is taken to end where both sides compile.
function statementsOf(text) {
  const statements = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/[;}\n]/g)) {
    const [head, rest] = [text.slice(start, index + 1), text.slice(index + 1)];
    const goesOn = !/;\s*$/.test(head) && /^\s*([([`+\-;]|\/[^/*])/.test(rest);
    if (goesOn || !head.trim() || !compiles(head)) continue;
    const inComment = mark !== "\n" && compiles(`${head} @`);
    if (inComment || !compiles(rest)) continue;
    statements.push(head);
    start = index + 1;
  }
  return [...statements, text.slice(start)];
}

const codeOf = (statement) => statement.replace(/\/\/.*|\/\*[^]*?\*\//g, "").trim();
const blank = (text) => text.replace(/[^\n]/g, "");

// The name of the function or class that a statement defines, if it does.
function definedBy(statement) {
  const declared = /^(?:async\s+)?(?:function|class)[\s*]+([\p{L}\w$]+)/u;
  const assigned =
    /^(?:(?:const|let|var)\s+)?([\p{L}\w$.]+)\s*=\s*(?:async\s*)?(?:function\b|class\b|(?:\([^()]*\)|[\w$]+)\s*=>)/u;
  return (codeOf(statement).match(declared) ?? codeOf(statement).match(assigned))?.[1];
}

// Statements that try the solution out could spoil its globals.
function withoutTests(statements) {
  const testers = new Set(["solution"]);
  const tests = (statement) =>
    [...codeOf(statement).matchAll(/([\p{L}\w$]+)\s*\(/gu)].some((call) => testers.has(call[1]));
  for (let known = 0; known < testers.size;) {
    known = testers.size;
    for (const statement of statements.filter(tests)) testers.add(definedBy(statement));
  }
  const defines = (statement) => definedBy(statement) || /\bsolution\s*\(\w*\)\s*{/.test(statement);
  const isTest = (statement) => tests(statement) || /^console\./.test(codeOf(statement));
  return statements.map((s) => (isTest(s) && !defines(s) ? blank(s) : s));
}

// A file may be written as a module. It is run as a script, on the same lines.
function asScript(text) {
  return text
    .replace(/^#!.*/, "")
    .replace(/^export\s*{[^}]*};?/gm, blank)
    .replace(/^export[ \t]+(default[ \t]+)?/gm, "")
    .replace(/^import[ \t]+(?:\* as )?(.+?)[ \t]+from[ \t]+(["'].+["'])/gm, (_, names, from) => {
      return `const ${names.replaceAll(" as ", ": ")} = require(${from})`;
    });
}

// A function that runs the statements afresh, and returns `solution`.
function loader(statements) {
  const ending = `\n;return typeof solution === "function" ? solution : module.exports.solution;`;
  const body = statements.map((statement, number) => `$carom(${number});${statement}`).join("");
  const run = vm.compileFunction(`{${body}${ending}}`, PARAMETERS, { filename: NAME });
  const folder = require("path").dirname(path);
  const theirRequire = createRequire(path);
  return (mark) => {
    const module = { exports: {} };
    return run(theirRequire, module, module.exports, path, folder, mark);
  };
}

function load() {
  const text = asScript(readFileSync(copy, "utf8"));
  compile(text);
  const statements = withoutTests(statementsOf(text));
  const drop = (number, fault) => {
    const declared = codeOf(statements[number]).match(/^(?:const|let|var)\s([^=]*)/)?.[1] ?? "";
    for (const name of declared.match(/[\p{L}\w$]+/gu) ?? []) unbound.set(name, fault);
    statements[number] = blank(statements[number]);
  };
  for (const number of stuck) drop(number, "0 a top-level statement did not end");
  for (;;) {
    const fresh = loader(statements);
    let current = 0;
    try {
      return fresh((number) => reply("running", String((current = number)))) && fresh;
    } catch (error) {
      if (error?.code === "MODULE_NOT_FOUND" || !statements[current].trim()) throw error;
      drop(current, describe(error));
    }
  }
}

function main() {
  muffle();
  let fresh;
  try {
    fresh = load();
  } catch (error) {
    return reply("load-error", describe(error));
  }
  if (!fresh) return reply("no-solution");
  reply("ready");
  for (const request of requests()) {
    const [rules, ...rows] = request.trim().split(" ");
    try {
      const solution = fresh(() => {}); // as on the contest site, no call sees another's leavings
      const value = solution(rules === "slide" ? rows : rows.map((row) => Array.from(row, Number)));
      reply("answer", typeof value === "number" ? String(value) : util.inspect(value));
    } catch (error) {
      const missing = error instanceof ReferenceError && unbound.get(error.message.split(" ")[0]);
      reply(missing ? "load-error" : "crash", missing || describe(error));
    }
  }
}

main();
process.reallyExit(0); // timers that the file set must not keep it alive
