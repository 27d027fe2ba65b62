// Takes the place of Node and of shared.cjs in a browser's sandbox.
// `host` has the program, the input of the present request, and functions that write.
"use strict";
const { PARAMETERS, asScript, blank, describeWith } = require("./text.cjs");
const { makeWatch } = require("./watch.cjs");

const host = require("host");
const EXIT = Symbol("exit");
const inspect = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));
const describe = (error) => describeWith(inspect, error);
const reply = (kind, text = "") => host.reply(`${kind} ${text.replace(/\s+/g, " ").slice(0, 300)}`);

// Node's streams send their events once the program's top level has run.
let pending = [];
function emitter(events) {
  const listeners = [];
  const self = {
    on: (name, listener) => (listeners.push([name, listener]), self),
    close: () => void (events = events.filter(([name]) => name !== "line")),
    setEncoding: () => self,
    resume: () => self,
    async *[Symbol.asyncIterator]() {
      for (const [name, value] of events) if (name === "line" || name === "data") yield value;
    },
  };
  self.once = self.on;
  pending.push(() => {
    while (events.length) {
      const [name, value] = events.shift();
      for (const [own, listener] of listeners) if (own === name) listener(value);
    }
  });
  return self;
}

const lines = () => host.input.trimEnd().split("\n").map((line) => ["line", line]);
const MODULES = {
  fs: {
    readFileSync: () => host.input,
    writeFileSync: (file, text) => host.print(text),
    writeSync: (file, text) => host.print(text),
  },
  readline: { createInterface: () => emitter([...lines(), ["close"]]) },
  path: { join: (...parts) => parts.join("/"), resolve: (...parts) => parts.join("/") },
};

function theirRequire(name) {
  const found = MODULES[name.replace(/^node:/, "")];
  const missing = new Error(`the module ${name} is not available in the browser`);
  if (!found) throw Object.assign(missing, { code: "MODULE_NOT_FOUND" });
  return found;
}

for (const name of Object.keys(console)) console[name] = () => {};
console.log = console.info = (...values) => host.print(`${values.map(inspect).join(" ")}\n`);
globalThis.process = {
  platform: "linux",
  env: {},
  argv: [],
  stdout: { write: host.print },
  stderr: { write() {} },
  on() {},
  get stdin() {
    return emitter([["data", host.input], ["end"], ["close"]]);
  },
  exit(code = 0) {
    process.exitCode = code;
    throw EXIT;
  },
};

function compile(body) {
  new Function(body); // Only this refuses a body that closes the function around it.
  const run = (0, eval)(`(function (${PARAMETERS}) {${body}\n})\n//# sourceURL=learner.js`);
  return (mark) => {
    const module = { exports: {} };
    theirRequire.main = module;
    return run(theirRequire, module, module.exports, "solution.js", ".", mark);
  };
}

function beginWatch(request) {
  const [, wish, reversedTest] = request.split(" ");
  const write = wish === "watch" ? host.log : () => {};
  globalThis.$caromWatch = makeWatch(write, () => process.exit(), Number(reversedTest ?? 0));
}

const source = () => asScript(host.program.text);

function startWhole() {
  let run;
  try {
    run = compile(`return (async () => {${source()}\n})()`);
  } catch (error) {
    return reply("load-error", describe(error));
  }
  reply("ready");
  return async () => {
    [pending, process.exitCode] = [[], 0];
    try {
      const running = run();
      await Promise.race([running, null]);
      for (const send of pending) send();
      await running;
      for (let turn = 0; turn < 20; turn++) await null; // for what the last event has resolved
    } catch (error) {
      if (error !== EXIT) return reply("crash", describe(error));
    }
    reply("ended", String(process.exitCode));
  };
}

// Returns the function that serves a request, unless the file does not load.
function start() {
  beginWatch("");
  const serve = host.program.function ? require("./call.cjs").start() : startWhole();
  return (request) => (beginWatch(request), serve(request.split(" ")[0]));
}

module.exports = {
  ...{ blank, compile, describe, inspect, reply, source, start },
  board: () => host.input,
  isolate() {},
  stuck: host.program.stuck,
  wanted: host.program.function,
};
