// A window in which no C or C++ file has been opened: maps, renames, getting a database, and a faster build.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { CodeServer } from "./code_server.ts";
import { writeAtlas, writeFiles, writeKit } from "./projects.ts";
import { code, expectRows, fasterBuild, step, thisFile } from "./steps.ts";
import { eventually } from "./workbench.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "vscode-")));
const atlas = writeAtlas(scratch);
const kit = writeKit(scratch);
const server = new CodeServer(join(scratch, "home"));
const { keyboard } = code.page;
const textOf = (file: string) => readFileSync(join(kit, file), "utf8");
const includersOfLog = [
  "Included by 2 files",
  "main.cpp | from Doxygen",
  "Engine.h | from Doxygen · not on disk",
];

async function expectSaved(file: string, check: (text: string) => boolean): Promise<void> {
  await eventually(async () => {
    await code.command("File: Save All");
    assert.ok(check(textOf(file)));
  });
}

before(async () => {
  writeFiles(scratch, {
    "both.code-workspace": JSON.stringify({ folders: [{ path: atlas }, { path: kit }] }),
  });
  server.setUserSettings({ "files.participants.timeout": 1 });
  await code.load(await server.start("--disable-workspace-trust"), join(scratch, "both.code-workspace"));
});

after(async () => {
  await Promise.all([code.close(), server.stop()]);
});

step("maps in docs/html load by themselves, and a question starts from a picker", async () => {
  await code.status("1 Doxygen map").waitFor();
  await code.notification("results come from 1 Doxygen map").waitFor();
  await code.command("IncludeLens: Who Includes");
  await code.pickerTitled("Who includes");
  await code.pickerRows().first().waitFor();
  await keyboard.insertText("absent");
  await code.pickerRows().filter({ hasText: "No file of that name" }).waitFor();
  await keyboard.press("Enter"); // With nothing to choose, the picker stays.
  await keyboard.press("Control+A");
  await keyboard.press("Backspace");
  await code.search("<util/log.h>", "log.h");
  await expectRows(thisFile, includersOfLog);
});

step("any file can be asked about", async () => {
  await code.command("IncludeLens: Ask About a File");
  await code.pickerTitled("Ask about a file of atlas");
  await code.search("Engine");
  await code.pickerTitled("Engine.h");
  await code.pick("What does this pull in?");
  await expectRows(thisFile, ["Nothing is known to include it.", "Includes 1 file", "log.h | not on disk"]);
});

step("an open map explains its areas", async () => {
  await code.open(join(atlas, "docs/html/log_8h__dep__incl.map"));
  const hover = await code.hover("edge3_Node");
  await hover.getByText("Engine.h includes util/log.h").waitFor();
});

step("a folder without maps is refused, and a map can be chosen", async () => {
  await code.command("IncludeLens: Choose Maps");
  await code.pickerTitled("Choose the Doxygen maps");
  await code.pick("A folder");
  await code.browseTo(join(atlas, "empty"));
  await code.notification("No map was loaded").waitFor();
  await code.command("IncludeLens: Choose Maps");
  await code.pickerTitled("Choose the Doxygen maps");
  await code.pick("Single files");
  await code.browseTo(join(atlas, "docs/html/log_8h__dep__incl.map"));
  await code.notification("Loaded 1 Doxygen map").waitFor();
});

step("a rename that cannot wait for the index offers its edits afterwards", async () => {
  await code.command("View: Show Explorer");
  await code.rename("nut.h", "bolt.h", { hasEdits: false });
  await code.notification("nut.h moved before the index").getByRole("button", { name: "Rewrite" }).click();
  await expectSaved("kit.cpp", (text) => text.startsWith('#include "bolt.h"\n#include "saw.h"'));
  assert.deepEqual(
    ["nut.h", "bolt.h"].map((name) => existsSync(join(kit, name))),
    [false, true],
  );
});

step("includers that only the maps know are listed", async () => {
  await code.open(join(atlas, "app/main.cpp"));
  await code.goToLine(1);
  await code.codeAction("Who pulls this in?");
  await expectRows(thisFile, includersOfLog);
});

step("a CMake project is configured in a terminal", async () => {
  await code.open(join(kit, "kit.cpp"));
  await code.command("Notifications: Show Notifications");
  await code.notification("kit has no compile database").getByText("Run CMake").click();
  await code.status("4 units").waitFor();
  await code.command("View: Toggle Panel Visibility");
});

step("the database chooser refuses CMakeLists.txt, and leads back to the search", async () => {
  const chooseRow = async (row: string) => {
    await code.command("IncludeLens: Choose a Compile Database");
    await code.pickerTitled("Choose the compile database of kit");
    await code.pick(row);
  };
  await chooseRow("Browse");
  await code.browseTo(join(kit, "CMakeLists.txt"));
  await code.notification("CMakeLists.txt is not a compile database").waitFor();
  await chooseRow("build/compile_commands.json");
  await expectSaved(".vscode/settings.json", (text) => text.includes("build/compile_commands.json"));
  await chooseRow("Search the usual folders");
  await expectSaved(".vscode/settings.json", (text) => !text.includes("compileCommands"));
  await code.command("Notifications: Clear All Notifications");
});

step("an expensive include leads to its line and to its advice", async () => {
  await code.rows(fasterBuild, "vice.h").locator(".label-name").click();
  await code.cursorAt(3).waitFor();
  await code.editing("kit.cpp");
  await code.press(
    code.rows(fasterBuild, "bolt.h"),
    "Advice for This Include",
    code.notification("bolt.h has to stay: the file uses Nut."),
  );
});

step("a verdict lasts only until a file changes, and the advice then refreshes itself", async () => {
  await code.view(thisFile).locator(".pane-header").click();
  await code.unfold(code.rows(fasterBuild, "Tidy"), code.rows(fasterBuild, "Remove saw.h"));
  await code.press(
    code.rows(fasterBuild, "30.0 kB Remove saw.h"),
    "Verify",
    code.rows(fasterBuild, "verified"),
  );
  // Neither of the two includes that bring vice.h now saves it alone, so one piece removes both.
  writeFiles(kit, { "saw.h": `${textOf("saw.h")}#include "vice.h"\n` });
  await code.rows(fasterBuild, "50.0 kB Remove 2 includes").waitFor();
  assert.equal(await code.rows(fasterBuild, "verified").count(), 0);
});

step("a split is ranked by what it saves, and is previewed, applied and undone", async () => {
  const header = textOf("nib.h");
  await code.rows(fasterBuild, "Find the best steps").click();
  await code.view(fasterBuild).getByText("of parsing, each saves").waitFor();
  await code
    .rows(fasterBuild, /≈\d+ ms\s+Split nib\.h/)
    .locator(".label-name")
    .click();
  await code.activeTab("Preview: Split nib.h").waitFor();
  await code.page.locator(".multiDiffEditor", { hasText: "nib_dip.h" }).waitFor();
  assert.ok(!existsSync(join(kit, "nib_dip.h")));
  await code.press(code.rows(fasterBuild, "Split nib.h"), "Apply", code.dialog());
  await code.answer("Apply Unverified");
  await code.showingDiff("Applied: Split nib.h");
  assert.match(textOf("nib_dip.h"), /well\.h[^]*struct Dip/);
  await code.notification("Unverified: build before you commit").waitFor();
  await keyboard.press("Control+Z");
  await code.notification("Undid “Split nib.h”").waitFor();
  assert.deepEqual([textOf("nib.h"), existsSync(join(kit, "nib_dip.h"))], [header, false]);
});

step("the plan is applied only once verified, and the project builds with it", async () => {
  await code.view(fasterBuild).getByText("of parsing, each saves").waitFor();
  await code.press(code.rows(fasterBuild, /≈\d+ ms\s+Group/), "Apply", code.dialog());
  await code.dialog().getByText("only once it is verified").waitFor();
  assert.equal(await code.dialog().getByText("Unverified").count(), 0);
  await code.answer("Verify and Apply");
  await code.activeTab("Applied: Group").waitFor();
  assert.match(execFileSync("cmake", ["--build", "build"], { cwd: kit }).toString(), /unity/i);
});
