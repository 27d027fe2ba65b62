// Runs a learner's whole JavaScript program afresh for each board, until nothing is left to do.
"use strict";
const fs = require("fs");
const { resolve } = require("path");
const util = require("util");
const { board, compile, describe, divert, feed, reply, request, source } = require("./shared.cjs");

const OUTPUT = resolve("carom.out");
const MOST_OUTPUT = 1 << 16;
const { openSync, closeSync, writeSync } = fs;
const EXIT = Symbol("exit");
let printed = null; // between a board's start and its reply

const isInput = (file) => file === 0 || /\.(txt|in)$|stdin$/.test(file);
const print = (text) => void (printed?.length < MOST_OUTPUT && (printed += text));

function end(code) {
  if (printed === null) return;
  process.emit("exit", code);
  const file = openSync(OUTPUT, "w");
  writeSync(file, printed ?? "");
  closeSync(file);
  printed = null;
  reply("ended", String(code));
}

function fail(error) {
  if (error === EXIT || printed === null) return;
  printed = null;
  reply("crash", describe(error));
}

function next(run) {
  end(process.exitCode ?? 0);
  if (request() === null) process.reallyExit(0);
  process.removeAllListeners("exit");
  [printed, process.exitCode] = ["", undefined];
  feed(board(), isInput);
  setImmediate(() => run().catch(fail));
}

function main() {
  divert(print);
  console.log = console.info = (...values) => print(`${util.format(...values)}\n`);
  fs.writeFileSync = fs.appendFileSync = (file, text) => print(text);
  fs.writeSync = (file, text) => print(file === 1 ? text : "") ?? text.length;
  process.exit = (code = 0) => {
    end(code);
    throw EXIT;
  };
  let run;
  try {
    run = compile(`return (async () => {${source()}\n})()`);
  } catch (error) {
    return reply("load-error", describe(error));
  }
  process.on("uncaughtException", fail).on("unhandledRejection", fail);
  process.on("beforeExit", () => next(run));
  reply("ready");
}

main();
