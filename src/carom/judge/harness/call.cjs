// Calls a learner's JavaScript function, with fresh globals for each board.
"use strict";
const shared = require("./shared.cjs");

const { blank, compile, describe, reply, wanted } = shared;
const unbound = new Map(); // for each name that a failed statement would have set, why it failed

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

// The name of the function or class that a statement defines, if it does.
function definedBy(statement) {
  const declared = /^(?:async\s+)?(?:function|class)[\s*]+([\p{L}\w$]+)/u;
  const assigned =
    /^(?:(?:const|let|var)\s+)?([\p{L}\w$.]+)\s*=\s*(?:async\s*)?(?:function\b|class\b|(?:\([^()]*\)|[\w$]+)\s*=>)/u;
  return (codeOf(statement).match(declared) ?? codeOf(statement).match(assigned))?.[1];
}

// Statements that try the solution out could spoil its globals.
function testsIn(statements) {
  const attempts = statements.map(definedBy).filter((name) => /^solution_?\d*$/.test(name));
  const testers = new Set([wanted, ...attempts]);
  const tests = (statement) =>
    [...codeOf(statement).matchAll(/([\p{L}\w$]+)\s*\(/gu)].some((call) => testers.has(call[1]));
  for (let known = 0; known < testers.size;) {
    known = testers.size;
    for (const statement of statements.filter(tests)) testers.add(definedBy(statement));
  }
  const defines = (statement) => definedBy(statement) || /\bsolution\w*\s*\(\w*\)\s*{/.test(statement);
  const isTest = (statement) => tests(statement) || /^console\./.test(codeOf(statement));
  return [...statements.keys()].filter((n) => isTest(statements[n]) && !defines(statements[n]));
}

// A function that runs the statements afresh, and returns the wanted one.
function loader(statements, isStrict) {
  const ending = `\n;return typeof ${wanted} === "function" ? ${wanted} : module.exports.${wanted};`;
  const body = statements.map((statement, number) => `$carom(${number});${statement}`).join("");
  return compile(`${isStrict ? '"use strict";' : ""}{${body}${ending}}`);
}

// The line on which a statement's code begins.
function lineOf(statements, number) {
  const lead = statements[number].match(/^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/)[0];
  return blank(statements.slice(0, number).join("") + lead).length + 1;
}

function load() {
  const text = shared.source();
  compile(text);
  const statements = statementsOf(text);
  const isStrict = /^(["'])use strict\1/.test(codeOf(text));
  const drop = (number, fault) => {
    const line = lineOf(statements, number);
    const declared = codeOf(statements[number]).match(/^(?:const|let|var)\s([^=]*)/)?.[1] ?? "";
    const names = fault ? declared.match(/[\p{L}\w$]+/gu) : null;
    for (const name of names ?? []) unbound.set(name, `${line} ${fault}`);
    reply("left-out", `${line} ${fault}`);
    statements[number] = blank(statements[number]);
  };
  for (const number of testsIn(statements)) drop(number, "");
  for (const number of shared.stuck) drop(number, "this statement did not end");
  for (;;) {
    const fresh = loader(statements, isStrict);
    let current = 0;
    try {
      return fresh((number) => reply("running", String((current = number)))) && fresh;
    } catch (error) {
      if (error?.code === "MODULE_NOT_FOUND" || !statements[current].trim()) throw error;
      drop(current, describe(error).replace(/^\d+ /, ""));
    }
  }
}

function argumentOf(kind, text) {
  const rows = text.trimEnd().split("\n");
  if (kind === "strings") return rows;
  const matrix = rows.map((row) => row.split(" ").map(Number));
  return kind === "row" ? matrix[0] : matrix;
}

// Returns the function that serves a request, unless the file does not load.
function start() {
  shared.isolate();
  process.exit = () => {
    throw new Error("process.exit() was called");
  };
  let fresh;
  try {
    fresh = load();
  } catch (error) {
    return reply("load-error", describe(error));
  }
  if (!fresh) return reply("no-solution");
  reply("ready");
  return (kinds) => {
    const texts = shared.board().toString().split("\n\n");
    try {
      const solution = fresh(() => {}); // as on the contest site, no call sees another's leavings
      const value = solution(...kinds.split(",").map((kind, n) => argumentOf(kind, texts[n])));
      reply("answer", typeof value === "number" ? String(value) : shared.inspect(value));
    } catch (error) {
      const missing = error instanceof ReferenceError && unbound.get(error.message.split(" ")[0]);
      reply(missing ? "load-error" : "crash", missing || describe(error));
    }
  };
}

module.exports = { start };
if (require.main === module) {
  const serve = start();
  for (let kinds; serve && (kinds = shared.request()) !== null;) serve(kinds);
  process.reallyExit(0); // timers that the file set must not keep it alive
}
