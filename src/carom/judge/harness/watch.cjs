// What a rewritten JavaScript program calls, so that its search can be watched.
// judge/tracing/log.py describes the lines that it writes.
"use strict";
const MOST_EVENTS = 150000;
const MOST_FIELDS = 12;

// The whole numbers in a value, in their order.
function fieldsOf(value, depth = 0) {
  if (typeof value === "string") {
    return value.match(/-?\d{1,15}/g)?.map(Number) ?? [value.charCodeAt(0) || 0];
  }
  if (typeof value !== "object" || value === null || depth === 3) {
    const number = typeof value === "object" ? NaN : Math.trunc(Number(value));
    return [Number.isSafeInteger(number) ? number : -1];
  }
  const parts = value[Symbol.iterator] ? [...value] : Object.values(value);
  const fields = parts.slice(0, MOST_FIELDS).flatMap((part) => fieldsOf(part, depth + 1));
  return fields.slice(0, MOST_FIELDS);
}

// A function's arguments may include the board, which is no part of a position.
function isTable(value) {
  const isCell = value?.length === 2 && typeof value[0] === "number";
  return Boolean(value?.[Symbol.iterator]) && !isCell;
}

// Tests count from 1, so 0 reverses none.
function makeWatch(write, stop, reversedTest) {
  let [events, tests] = [0, 0];
  function log(kind, site, fields) {
    if (++events > MOST_EVENTS) {
      write("cut 0\n");
      stop();
    }
    write(`${kind} ${site} ${fields.join(" ")}\n`);
  }
  const noting = (kind) => (site, value) => {
    if (value !== undefined) log(kind, site, fieldsOf(value));
    return value;
  };
  const [put, take] = [noting("put"), noting("take")];
  return {
    put,
    take,
    put_each: (site, values) => Array.from(values, (value) => put(site, value)),
    *take_each(site, values) {
      for (const value of values) yield take(site, value);
    },
    test(site, value) {
      const outcome = Boolean(value) !== (++tests === reversedTest);
      log("test", site, [Number(outcome)]);
      return outcome;
    },
    enter: (site, ...values) => log("call", site, fieldsOf(values.filter((each) => !isTable(each)))),
    leave: (site) => log("return", site, []),
  };
}

module.exports = { makeWatch };
