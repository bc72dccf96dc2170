// The projects that the tests open. They use no standard header, so their figures are the same everywhere.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

export function database(directory: string, commands: Record<string, string>): string {
  const entries = Object.entries(commands).map(([file, command]) => ({
    directory,
    file,
    command: `${command} -c ${file}`,
  }));
  return JSON.stringify(entries);
}

/** Returns a declaration of exactly that many code bytes. */
function code(name: string, size: number): string {
  return `struct ${name}{int ${"x".repeat(size - `struct${name}{int;};`.length)};};\n`;
}

function header(includes: string[], body: string): string {
  return `#pragma once\n${includes.map((name) => `#include "${name}"\n`).join("")}${body}`;
}

/** A file name that would be markup in Markdown, in HTML and in VS Code's labels. */
export const oddName = "<b>$(zap)[a](b)_&amp;.h";

/** Makes 1,010 headers: ten that include a hundred each. */
function manyHeaders(): Record<string, string> {
  const files: Record<string, string> = {};
  const groups = Array.from({ length: 10 }, (_, group) => `group${group}.h`);
  groups.forEach((name, group) => {
    const leaves = Array.from({ length: 100 }, (_, leaf) => `leaf${group}_${leaf}.h`);
    files[`many/${name}`] = header(leaves, "");
    leaves.forEach(
      (leaf, index) => (files[`many/${leaf}`] = header([], code(`L${group}_${index}`, 30 + group))),
    );
  });
  return { ...files, "many/all.h": header(groups, ""), "many/all.cpp": '#include "all.h"\n' };
}

/** This project has a database, an external system folder, and a unit with an untrusted compiler. */
export function writeShop(scratch: string): string {
  const root = join(scratch, "shop é+1");
  const compiler = "g++ -isystem ../system";
  writeFiles(scratch, {
    "system/library.h": header(["detail.h"], code("Library", 1000)),
    "system/detail.h": header([], code("Detail", 7000)),
    "sdk/sdk-g++": `#!/bin/sh\ntouch '${scratch}/sdk/ran'\nexec g++ "$@"\n`,
  });
  writeFiles(root, {
    "main.cpp":
      '#include "cart.h"\n#include "money.h"\n#include "unused.h"\n\nint main() { return sizeof(Cart) + sizeof(Money); }\n',
    "till.cpp": '#include "cart.h"\n',
    "cart.h": header(["item.h"], `#ifdef TILL\n#include "receipt.h"\n#endif\n${code("Cart", 1000)}`),
    "item.h": header(["money.h", "library.h"], code("Item", 2000)),
    "money.h": header([], code("Money", 20_000)),
    "receipt.h": header([], code("Receipt", 15_000)),
    "unused.h": header([], code("Unused", 12_000)),
    "extra.h": header([oddName], code("Extra", 10_000)),
    [oddName]: header([], code("Odd", 30_000)),
    ...manyHeaders(),
    "compile_commands.json": database(root, {
      "main.cpp": compiler,
      "till.cpp": `${compiler} -DTILL`,
      "many/all.cpp": join(scratch, "sdk/sdk-g++"),
    }),
  });
  return root;
}

/** This project has no database, and its settings name a program of its own as the server. */
export function writeSketch(scratch: string): string {
  const root = join(scratch, "sketch");
  writeFiles(root, {
    "draw.cpp": '#include "pen.h"\n',
    "pen.h": header(["ink.h"], code("Pen", 1000)),
    "ink.h": header([], code("Ink", 11_000)),
    "own-server": `#!/bin/sh\ntouch '${root}/ran'\n`,
    ".vscode/settings.json": JSON.stringify({ "includelens.serverPath": join(root, "own-server") }),
  });
  return root;
}

/** This folder has nothing but one of Doxygen's maps, in its usual place, and one of the files in it. */
export function writeAtlas(scratch: string): string {
  const root = join(scratch, "atlas");
  const box = (number: number, link: string) =>
    `<area shape="rect" id="Node00000${number}" ${link} title=" " alt="" coords="5,${number}00,90,${number}30"/>\n`;
  const arrow = (to: number) =>
    `<area shape="poly" id="edge${to}_Node000001_Node00000${to}" coords="1,2,3,4"/>\n`;
  const boxes = [
    box(1, ""),
    box(2, 'href="$main_8cpp.html"'),
    arrow(2),
    box(3, 'href="$_engine_8h.html"'),
    arrow(3),
  ];
  writeFiles(root, {
    "docs/html/log_8h__dep__incl.map": `<map id="util/log.h" name="util/log.h">\n${boxes.join("")}</map>\n`,
    "app/main.cpp": '#include "util/log.h"\n',
    "empty/notes.md": "",
  });
  return root;
}

/** This CMake project has not been configured. Two includes can go, and its parts read a header for nothing. */
export function writeKit(scratch: string): string {
  const root = join(scratch, "kit");
  const parts = ["a", "b", "c"];
  const functions = Array.from({ length: 3000 }, (_, number) => `int fill${number}(int);\n`);
  writeFiles(root, {
    "CMakeLists.txt":
      "cmake_minimum_required(VERSION 3.22)\nproject(kit CXX)\nadd_executable(kit kit.cpp a.cpp b.cpp c.cpp)\n",
    "kit.cpp":
      '#include "nut.h"\n#include "saw.h"\n#include "vice.h"\n\nint main() { return sizeof(Nut); }\n',
    "nut.h": header([], code("Nut", 9000)),
    "saw.h": header([], code("Saw", 30_000)),
    "vice.h": header([], code("Vice", 20_000)),
    ...Object.fromEntries(
      parts.map((name) => [`${name}.cpp`, `#include "nib.h"\nint ${name}() { return sizeof(Nib); }\n`]),
    ),
    "nib.h": header(["well.h"], "struct Nib {};\nstruct Dip { Well well; };\n"),
    "well.h": header([], `struct Well {};\n${functions.join("")}`),
  });
  return root;
}

/** This project has headers and a database. The test writes the sources, byte by byte. */
export function writeAttic(scratch: string, units: string[]): string {
  const root = join(scratch, "attic");
  writeFiles(root, {
    "big.h": header([], code("Big", 30_000)),
    "huge.h": header([], code("Huge", 40_000)),
    "aged.h": header([], code("Aged", 15_000)),
    "old.h": header([], code("Old", 20_000)),
    "small.h": header([], code("Small", 10_000)),
    "pin.h": header([], code("Pin", 100)),
    "compile_commands.json": database(root, Object.fromEntries(units.map((unit) => [unit, "gcc"]))),
  });
  return root;
}
