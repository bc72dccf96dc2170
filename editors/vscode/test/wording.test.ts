import assert from "node:assert/strict";
import { test } from "node:test";
import { briefName, bytes, unlinked } from "../src/wording.ts";

test("sizes round as the server's do", () => {
  assert.deepEqual([999, 1000, 999_949, 999_950, 2.5e12].map(bytes), [
    "999 B",
    "1.0 kB",
    "999.9 kB",
    "1.0 MB",
    "2.5 TB",
  ]);
});

test("headers outside the project are named as they are spelled", () => {
  const cases = {
    "/usr/include/boost/format.hpp": "boost/format.hpp",
    "/usr/include/c++/12/vector": "vector",
    "/usr/include/x86_64-linux-gnu/c++/12/bits/c++config.h": "bits/c++config.h",
    "/opt/sdk/api.h": "api.h",
    "lib/include/shop/cart.h": "cart.h",
  };
  assert.deepEqual(Object.keys(cases).map(briefName), Object.values(cases));
});

test("a file's name makes no link in a notification", () => {
  assert.doesNotMatch(unlinked("[a](command:b).h and [c](command:d).h"), /\]\(/);
});
