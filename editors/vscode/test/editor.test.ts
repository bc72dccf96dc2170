// End-to-end tests of the packaged extension. They share one window, and each continues from the previous one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { CodeServer } from "./code_server.ts";
import { database, oddName, writeFiles, writeShop, writeSketch } from "./projects.ts";
import { code, expectRows, expectTexts, fasterBuild, step, thisFile } from "./steps.ts";
import { eventually } from "./workbench.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "vscode-")));
const shop = writeShop(scratch);
const sketch = writeSketch(scratch);
const server = new CodeServer(join(scratch, "home"));
const { keyboard } = code.page;
const pageErrors: string[] = [];

const graphNames = () => code.webview().locator(".file .name");
const graphFile = (name: string) =>
  code
    .webview()
    .locator(".file")
    .filter({ has: code.webview().getByText(name, { exact: true }) });

async function expectStandingOut(line: string, hint: string): Promise<void> {
  await eventually(async () => {
    assert.equal(await code.decorationOf(line), `"${hint}"`);
  });
}

before(async () => {
  const workspace = { folders: [{ path: shop }, { path: sketch }] };
  writeFiles(scratch, { "both.code-workspace": JSON.stringify(workspace) });
  server.setMachineSettings({ "includelens.queryDrivers": [join(scratch, "sdk/*")] });
  code.page.on("console", (message) => {
    if (/Content Security Policy|Trusted ?(Type|HTML)/.test(message.text())) pageErrors.push(message.text());
  });
  await code.load(await server.start(), join(scratch, "both.code-workspace"), join(shop, "main.cpp"));
});

after(async () => {
  await Promise.all([code.close(), server.stop()]);
});

step("the package carries a server that needs no library", () => {
  const installed = readdirSync(server.extensions).find((name) => name.startsWith("includelens.")) ?? "";
  const program = join(server.extensions, installed, "server/bin/includelens");
  assert.match(execFileSync("readelf", ["--dynamic", program]).toString(), /no dynamic section/);
});

step("Restricted Mode answers, but runs no further compiler", async () => {
  await code.lens("43.0 kB of code").waitFor();
  await code.status("3 units").click();
  await code.pick("problem");
  await code.pickerRows().filter({ hasText: "sdk-g++" }).waitFor();
  await keyboard.press("Escape");
  assert.ok(!existsSync(join(scratch, "sdk/ran")));
});

step("trust allows that compiler, and starts clangd", async () => {
  await code.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).click();
  await code.page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: "Trust", exact: true })
    .click();
  await eventually(() => {
    assert.ok(existsSync(join(scratch, "sdk/ran")));
  });
  await keyboard.press("Escape");
  await code.open(join(shop, "main.cpp"));
  await code.page.locator(".squiggly-warning").first().waitFor({ state: "attached" });
  await expectTexts(code.status(""), ["Includes: 3 units"]);
});

step("a line that has to stay gets only its cost, and one that can go stands out", async () => {
  await code.line(/cart\.h"\s*31\.0\skB\s*$/).waitFor();
  await expectStandingOut("unused.h", "▲ unused? saves 12.0 kB");
  assert.doesNotMatch((await code.line("unused.h").textContent()) ?? "", /saves/);
});

step("the hover stands beside clangd's, and links each step of a chain", async () => {
  const hover = await code.hover("money.h");
  await hover.getByText("Also included through").waitFor();
  await hover.getByText("provides").waitFor();
  await hover.locator("a", { hasText: "item.h:2" }).first().click();
  await code.editing("item.h");
  await code.cursorAt(2).waitFor();
});

step("the top lens opens a peek list of includers", async () => {
  await code.open(join(shop, "cart.h"));
  await code.lens("included by 2 files · a change rebuilds 2 units").click();
  await code.peekRows().filter({ hasText: "main.cpp" }).waitFor();
  await code.peekRows().filter({ hasText: "till.cpp" }).waitFor();
  await keyboard.press("Escape");
});

step("the trees follow the active file and show costs", async () => {
  await code.command("IncludeLens: Show This File's Includes");
  await expectRows(thisFile, [
    "Included by 2 files | each costs",
    "46.0 kB till.cpp",
    "11.0 kB main.cpp",
    "Includes 2 files | each pulls in",
    "30.0 kB item.h",
    "receipt.h | inactive: #ifdef TILL",
  ]);
  await code.rows(fasterBuild, "46.0 kB cart.h").filter({ hasText: "in till.cpp" }).waitFor();
  await expectTexts(code.page.locator(".sidebar .pane h3.title"), [thisFile, fasterBuild]);
});

step("choosing a header's unit changes its figures", async () => {
  await code.lens("as compiled in main.cpp").click();
  await code.pickerTitled("cart.h");
  await code.pick("till.cpp");
  await code.lens("as compiled in till.cpp").waitFor();
  await code.rows(thisFile, "15.0 kB receipt.h").waitFor();
});

step("a row jumps to its line, and the tree stays", async () => {
  await code.unfold(code.rows(thisFile, "item.h"), code.rows(thisFile, "library.h"));
  await code.rows(thisFile, "library.h").locator(".label-name").click();
  await code.activeTab("item.h").waitFor();
  await code.cursorAt(3).waitFor();
  await code.rows(thisFile, "receipt.h").waitFor();
  await code.line("pragma").click();
  await expectRows(thisFile, ["Included by 1 file | each costs", "40.0 kB cart.h"]);
});

step("a system header is answered by the folder that led to it", async () => {
  await code.press(code.rows(thisFile, "library.h"), "Open the Header", code.activeTab("library.h"));
  await code.editing("library.h");
  await expectRows(thisFile, ["Included by 1 file | each costs", "16.0 kB item.h"]);
});

step("a code action shows why a header is here", async () => {
  await code.open(join(shop, "main.cpp"));
  await code.goToLine(2);
  await code.codeAction("Why is this here?");
  await expectRows("Why", [
    "Directly | 1 step",
    "main.cpp:2 | includes money.h",
    "Through item.h | 3 steps",
    "main.cpp:1 | includes cart.h",
    "cart.h:2 | includes item.h",
    "item.h:2 | includes money.h",
  ]);
  await code.view("Why").getByText("2 routes: the shortest through each").waitFor();
});

step("the header picker asks why, and the graph draws the routes", async () => {
  await code.command("IncludeLens: Why Is");
  await code.pickerTitled("included in main.cpp");
  await keyboard.insertText("receipt");
  await code.pickerRows().filter({ hasText: "main.cpp reaches no header of that name." }).waitFor();
  await code.search("<detail.h>", "detail.h");
  await code.rows("Why", "Through library.h").waitFor();
  await code.command("IncludeLens: Show These Routes");
  await expectTexts(graphNames(), ["main.cpp", "cart.h", "item.h", "library.h", "detail.h"]);
  await code.command("IncludeLens: Close the Why View");
});

step("the graph folds system headers, and a click opens a file", async () => {
  await code.command("IncludeLens: Show Include Graph");
  await expectTexts(graphNames(), [
    "main.cpp",
    "unused.h",
    "cart.h",
    "item.h",
    "library.h",
    "money.h",
    "stdc-predef.h",
  ]);
  await code.webview().getByLabel("System headers").check();
  await graphFile("detail.h").waitFor();
  await graphFile("main.cpp").locator(".body").click();
  await code.editing("main.cpp");
});

step("an unsaved edit changes the figures everywhere, and odd names stay text", async () => {
  await code.goToLine(4);
  await keyboard.insertText('#include "extra.h"');
  await code.lens("83.0 kB of code").waitFor();
  await expectStandingOut("extra.h", "▲ unused? saves 40.0 kB");
  await graphFile(oddName).waitFor();
  await code.unfold(code.rows(thisFile, "extra.h"), code.rows(thisFile, oddName));
});

step("clangd's fix still applies, and the figures follow it", async () => {
  await code.goToLine(3);
  await code.codeAction("remove #include directive");
  await code.lens("71.0 kB of code").waitFor();
  await graphFile("unused.h").waitFor({ state: "detached" });
});

step("a setting turns hints into lenses that peek", async () => {
  writeFiles(shop, { ".vscode/settings.json": '{"includelens.lineFigures": "lenses"}' });
  await code.lens("needed for Money").waitFor();
  await code.goToLine(3);
  await keyboard.press("Home");
  await keyboard.insertText("#include <library.h>\n");
  await code.lens("also included through cart.h").click();
  await code.peekRows().filter({ hasText: "item.h" }).waitFor();
  await keyboard.press("Escape");
  await code.lens("pulls 5 files").click();
  await code.peekRows().filter({ hasText: "library.h" }).first().waitFor();
  await keyboard.press("Escape");
});

step("a file that reaches 1,000 headers is drawn legibly, and can be searched", async () => {
  await code.open(join(shop, "many/all.h"));
  await code.command("IncludeLens: Show Include Graph");
  await expectTexts(code.webview().locator("#caption"), ["30 of 1,011 files · as compiled in all.cpp"]);
  const name = await graphFile("group9.h").locator(".name").boundingBox();
  assert.ok(name && name.height >= 10, JSON.stringify(name));
  await graphFile("group0.h").locator(".toggle").click();
  await expectTexts(graphFile("group0.h").locator(".toggle text"), ["+88"]);
  await code.webview().getByLabel("Find a header").fill("leaf0_77");
  await keyboard.press("Enter");
  await graphFile("leaf0_77.h").locator(".body").click();
  await code.editing("leaf0_77.h");
  assert.deepEqual(pageErrors, []);
  await code.page.locator(".tab", { hasText: "Includes of all.h" }).click({ button: "middle" });
});

step("a second folder without a database gets its own server, and help", async () => {
  await code.open(join(sketch, "pen.h"));
  await code.status("approximate").waitFor();
  await code.command("IncludeLens: Show This File's Includes");
  await expectRows(thisFile, ["Included by 1 file", "draw.cpp | approximate", "Includes 1 file", "ink.h"]);
  await code.view(fasterBuild).getByText("Costs need a compile database").waitFor();
  await code.command("Notifications: Show Notifications"); // Its toast may have faded by now.
  await code.notification("sketch has no compile database").getByText("How to Get One").click();
  await code.webview().getByText("bear -- make").waitFor();
  assert.ok(!existsSync(join(sketch, "ran")), "the workspace's own serverPath was run");
});

step("a database that appears is picked up", async () => {
  writeFiles(sketch, { "build/compile_commands.json": database(sketch, { "draw.cpp": "g++" }) });
  await code.status("1 unit").waitFor();
  await expectRows(fasterBuild, [
    "Find the best steps",
    "Tidy the includes",
    "Most expensive includes",
    "12.0 kB pen.h | in draw.cpp",
    "11.0 kB ink.h | in pen.h",
  ]);
});

step("advice is applied by that folder's own server", async () => {
  await code.open(join(sketch, "pen.h"));
  await code.goToLine(2);
  await code.codeAction("(compile first, then apply)");
  await code.rows(fasterBuild, "1.0 kB pen.h").waitFor();
});

step("renaming a header in the explorer rewrites its includes", async () => {
  await code.command("File: Reveal Active File in Explorer View");
  await code.page.locator(".explorer-folders-view .monaco-list-row.focused", { hasText: "pen.h" }).waitFor();
  await code.rename("pen.h", "quill.h");
  await code.activeTab("quill.h").waitFor();
  await code.open(join(sketch, "draw.cpp"));
  await code.line("quill.h").waitFor();
});

step("one command measures, and the figures gain seconds", async () => {
  // The compiler reads the disk, which does not have the last two edits yet.
  await code.saveAll("quill.h", "draw.cpp");
  await eventually(() => {
    assert.doesNotMatch(readFileSync(join(sketch, "quill.h"), "utf8"), /ink\.h/);
    assert.match(readFileSync(join(sketch, "draw.cpp"), "utf8"), /quill/);
  });
  await code.command("View: Show IncludeLens");
  await code.unfold(code.rows(fasterBuild, "Tidy"), code.rows(fasterBuild, "1.0 kB Remove quill.h"));
  await code.command("IncludeLens: Measure Compile Times");
  await code.notification("Timed 1 translation unit").waitFor();
  await code.rows(thisFile, /≈\d+ ms\s+quill\.h/).waitFor();
  await code.rows(fasterBuild, /≈\d+ ms\s+Remove quill\.h/).waitFor();
  await code.rows(fasterBuild, /≈\d+ ms\s+quill\.h/).waitFor();
});

step("a split from a code action is saved, with its new header", async () => {
  writeFiles(sketch, {
    "nib.h": '#pragma once\n#include "well.h"\nstruct Nib {};\nstruct Dip { Well well; };\n',
    "well.h": `#pragma once\nstruct Well {};\n${"int fill(int);\n".repeat(1000)}`,
    "draw.cpp": '#include "nib.h"\nNib nib;\n',
  });
  await code.open(join(sketch, "nib.h"));
  await code.goToLine(2);
  await code.codeAction("Split this header (compile first");
  await code.notification("Verified").first().waitFor();
  await code.showingDiff("Applied: Move");
  assert.match(readFileSync(join(sketch, "nib_dip.h"), "utf8"), /well\.h[^]*struct Dip/);
  assert.equal(readFileSync(join(sketch, "nib.h"), "utf8"), "#pragma once\nstruct Nib {};\n");
});

step("the includers can have a pane of their own", async () => {
  await code.command("Focus on Included by View");
  await code.rows("Included by", "draw.cpp").waitFor();
});

step("a server that cannot start is reported, and a corrected setting recovers", async () => {
  server.setMachineSettings({ "includelens.serverPath": join(scratch, "absent") });
  await code.notification("Could not start").first().waitFor();
  await code.status("stopped").waitFor();
  server.setMachineSettings({});
  await code.status("1 unit").waitFor();
});
