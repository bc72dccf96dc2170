// A window in which no C or C++ file has been opened: maps, renames, getting a database, and the Advice view.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { CodeServer } from "./code_server.ts";
import { writeAtlas, writeFiles, writeKit } from "./projects.ts";
import { code, expectRows, step } from "./steps.ts";
import { eventually } from "./workbench.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "vscode-")));
const atlas = writeAtlas(scratch);
const kit = writeKit(scratch);
const server = new CodeServer(join(scratch, "home"));
const { keyboard } = code.page;
const includersOfLog = ["main.cpp | from Doxygen", "Engine.h | from Doxygen · not on disk"];

async function expectSaved(file: string, check: (text: string) => boolean): Promise<void> {
  await eventually(async () => {
    await code.command("File: Save All");
    assert.ok(check(readFileSync(join(kit, file), "utf8")));
  });
}

before(async () => {
  writeFiles(scratch, {
    "both.code-workspace": JSON.stringify({ folders: [{ path: atlas }, { path: kit }] }),
  });
  await code.load(await server.start("--disable-workspace-trust"), join(scratch, "both.code-workspace"));
});

after(async () => {
  await Promise.all([code.close(), server.stop()]);
});

step("a folder of maps loads by itself, and a question starts from a picker", async () => {
  await code.status("1 Doxygen map").waitFor();
  await code.notification("results come from 1 Doxygen map").waitFor();
  await code.command("IncludeLens: Who Includes");
  await code.pickerTitled("Who includes");
  await code.pickerRows().first().waitFor();
  await keyboard.insertText("absent");
  await code.pickerRows().first().waitFor({ state: "detached" });
  await keyboard.press("Enter"); // With nothing to choose, the picker stays.
  await keyboard.press("Control+A");
  await keyboard.press("Backspace");
  await code.search("<util/log.h>", "log.h");
  await expectRows("Included by", includersOfLog);
});

step("any file can be asked about", async () => {
  await code.command("IncludeLens: Ask About a File");
  await code.pickerTitled("Ask about a file of atlas");
  await code.search("Engine");
  await code.pickerTitled("Engine.h");
  await code.pick("What does this pull in?");
  await expectRows("Includes", ["log.h | not on disk"]);
});

step("an open map explains its areas", async () => {
  await code.open(join(atlas, "log_8h__dep__incl.map"));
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
  await code.browseTo(join(atlas, "log_8h__dep__incl.map"));
  await code.notification("Loaded 1 Doxygen map").waitFor();
});

step("a rename in a folder whose server has not started rewrites its includes", async () => {
  await code.command("View: Show Explorer");
  await code.rename("nut.h", "bolt.h");
  await expectSaved("kit.cpp", (text) => text.startsWith('#include "bolt.h"\n#include "saw.h"'));
});

step("includers that only the maps know are listed", async () => {
  await code.open(join(atlas, "app/main.cpp"));
  await code.goToLine(1);
  await code.codeAction("Who pulls this in?");
  await expectRows("Included by", includersOfLog);
});

step("a CMake project is configured in a terminal", async () => {
  await code.open(join(kit, "kit.cpp"));
  await code.command("Notifications: Show Notifications");
  await code.notification("kit has no compile database").getByText("Run CMake").click();
  await code.status("1 unit").waitFor();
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
  await code.rows("Most expensive includes", "vice.h").locator(".label-name").click();
  await code.cursorAt(3).waitFor();
  await code.editing("kit.cpp");
  await code.press(code.rows("Most expensive includes", "bolt.h"), "Advice for This Include");
  await code.view("Advice").getByText("bolt.h has to stay: the file uses Nut.").waitFor();
});

step("the project's advice is listed and previewed", async () => {
  await code.command("IncludeLens: Find Advice");
  await expectRows("Advice", ["30.0 kB Remove saw.h | in kit.cpp", "20.0 kB Remove vice.h | in kit.cpp"]);
  await code.rows("Advice", "saw.h").locator(".label-name").click();
  await code.activeTab("Advice: saw.h").waitFor();
  await code.page.locator(".multiDiffEditor .line-delete").first().waitFor({ state: "attached" });
  assert.match(readFileSync(join(kit, "kit.cpp"), "utf8"), /saw/);
});

step("a verdict lasts only until a file changes", async () => {
  await code.command("IncludeLens: Verify Advice");
  await code
    .view("Advice")
    .getByText(/^Verified: 2 pieces, saving 50\.0 kB/)
    .waitFor();
  writeFiles(kit, { "bolt.h": `${readFileSync(join(kit, "bolt.h"), "utf8")}int more();\n` });
  await code.view("Advice").getByText("Files have changed").waitFor();
  await expectRows("Advice", ["30.0 kB Remove saw.h | in kit.cpp", "20.0 kB Remove vice.h | in kit.cpp"]);
});

step("only the checked pieces are applied, and the project still builds", async () => {
  await code.rows("Advice", "vice.h").getByRole("checkbox").click();
  await code.command("IncludeLens: Apply Advice");
  await code.page.locator(".monaco-dialog-box").getByRole("button", { name: "Verify and Apply" }).click();
  await code
    .notification("Applied 1 piece, saving 30.0 kB")
    .filter({ hasText: /\. Verified:/ })
    .waitFor();
  await expectSaved("kit.cpp", (text) => text.startsWith('#include "bolt.h"\n#include "vice.h"\n'));
  execFileSync("cmake", ["--build", "build"], { cwd: kit });
});
