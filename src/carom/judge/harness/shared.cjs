// What both JavaScript harnesses need.
// Arguments: a UTF-8 copy of the file, the file's own path, the function, and statements to leave out.
// judge/harnessed.py describes the requests and the replies.
"use strict";
const fs = require("fs");
const { createRequire } = require("module");
const { dirname, resolve } = require("path");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");
const { PARAMETERS, asScript, blank, describeWith } = require("./text.cjs");
const { makeWatch } = require("./watch.cjs");

const [copy, path, wanted, ...stuck] = process.argv.slice(2);
const { readSync, writeSync, readFileSync, openSync, closeSync } = fs;
const [INPUT, LOG] = [resolve("carom.in"), resolve("carom.log")];

function reply(kind, text = "") {
  writeSync(1, `\n\x1ecarom ${kind} ${text.replace(/\s+/g, " ").slice(0, 300)}\n`);
}

// The next request, or null. Only one is ever under way.
function request() {
  const chunk = Buffer.alloc(64);
  const size = readSync(0, chunk);
  if (!size) return null;
  const [kinds, wish, reversedTest] = chunk.toString("latin1", 0, size).trim().split(" ");
  if (wish === "watch") beginWatch(Number(reversedTest));
  return kinds;
}

let log = null;
globalThis.$caromWatch = makeWatch(() => {}, () => process.reallyExit(0), 0); // until one is asked for

function beginWatch(reversedTest) {
  if (log !== null) closeSync(log);
  log = openSync(LOG, "w");
  const write = (line) => writeSync(log, line);
  globalThis.$caromWatch = makeWatch(write, () => process.reallyExit(0), reversedTest);
}

const describe = (error) => describeWith(util.inspect, error);

// From now on the learner's code reads `input`, from any file for which `isInput` holds.
function feed(input, isInput) {
  let at = 0;
  fs.readFileSync = (file, options) => {
    if (!isInput(file)) return readFileSync(file, options);
    const encoding = options?.encoding ?? options;
    return typeof encoding === "string" ? input.toString(encoding) : input;
  };
  fs.readSync = (file, buffer, offset = 0, length = buffer.length, ...rest) => {
    if (file !== 0) return readSync(file, buffer, offset, length, ...rest);
    const count = input.copy(buffer, offset, at, Math.min(input.length, at + length));
    at += count;
    return count;
  };
  const stream = () => Object.assign(Readable.from([input], { objectMode: false }), { fd: 0 });
  fs.createReadStream = stream;
  Object.defineProperty(process, "stdin", { value: stream(), configurable: true });
}

// Opening the real streams would make the pipe of the replies non-blocking.
function divert(print) {
  for (const [name, write] of [["stdout", print], ["stderr", () => {}]]) {
    const stream = Object.assign(new Writable(), { write: (text) => write(text) || true, fd: 1 });
    Object.defineProperty(process, name, { value: stream, configurable: true });
  }
  for (const name of Object.keys(console)) console[name] = () => {};
}

// A function gets an empty input, and what it prints is dropped.
function isolate() {
  feed(Buffer.alloc(0), (file) => file === 0 || file === "/dev/stdin");
  divert(() => {});
}

const source = () => asScript(readFileSync(copy, "utf8"));

// A function that runs the body afresh, as a module.
function compile(body) {
  const run = vm.compileFunction(body, PARAMETERS, { filename: "learner.js" });
  const theirRequire = createRequire(path);
  return (mark) => {
    const module = { exports: {} };
    theirRequire.main = module;
    return run(theirRequire, module, module.exports, path, dirname(path), mark);
  };
}

const board = () => readFileSync(INPUT);
module.exports = {
  ...{ blank, board, compile, describe, divert, feed, isolate, reply, request, source, stuck, wanted },
  inspect: util.inspect,
};
