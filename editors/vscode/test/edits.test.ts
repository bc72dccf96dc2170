// What reaches the disk when advice is applied or a header is renamed: the chosen edits, and no other byte.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { CodeServer } from "./code_server.ts";
import { writeAttic } from "./projects.ts";
import { code, fasterBuild, step, thisFile } from "./steps.ts";
import { eventually } from "./workbench.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "vscode-")));
const server = new CodeServer(join(scratch, "home"));

// In these texts, each character stands for one byte.
const sources = {
  "tidy.cpp": '#include "big.h"\n#include "small.h"\nint  tidy ;  \nint last;',
  "marked.cpp": '\xEF\xBB\xBF#include "huge.h"\r\nconst char* marked = "\xC3\xA9";\r\n',
  "latin.cpp": '#include "old.h"\n#include "pin.h"\nconst char* latin = "caf\xE9";\nPin one;\n',
  "western.c": '#include "aged.h"\n#include "pin.h"\nconst char* western = "caf\xE9";\nstruct Pin two;  ',
  "mixed.cpp": '#include "pin.h"\r\nPin three;\nint mixed;\n',
  "return.cpp": '#include "pin.h"\nPin four;\rint lone;\n',
  "wide.cpp": `\xFF\xFE${Buffer.from('#include "pin.h"\r\n// é\r\n', "utf16le").toString("latin1")}`,
};
type Source = keyof typeof sources;

const attic = writeAttic(scratch, ["tidy.cpp", "marked.cpp", "latin.cpp", "western.c"]);
const bytesOf = (file: Source) => readFileSync(join(attic, file), "latin1");
const without = (header: string, file: Source) =>
  sources[file].replace(RegExp(`#include "${header}"\r?\n`), "");
const piece = (header: string) => code.rows(fasterBuild, `Remove ${header}`);

async function expectBytes(file: Source, expected: string): Promise<void> {
  await eventually(() => {
    assert.equal(bytesOf(file), expected);
  });
}

before(async () => {
  for (const [file, bytes] of Object.entries(sources)) writeFileSync(join(attic, file), bytes, "latin1");
  server.setUserSettings({
    "[c]": { "files.encoding": "windows1252" },
    "files.insertFinalNewline": true,
    "files.trimTrailingWhitespace": true,
  });
  await code.load(await server.start("--disable-workspace-trust"), attic, join(attic, "big.h"));
  await code.command("View: Show IncludeLens");
  await code.view(thisFile).locator(".pane-header").click();
  await code.unfold(code.rows(fasterBuild, "Tidy the includes"), piece("old.h"));
});

after(async () => {
  await Promise.all([code.close(), server.stop()]);
});

step("advice is refused for a file that VS Code would save with other bytes", async () => {
  await code.press(piece("old.h"), "Apply", code.dialog());
  await code.answer("Verify and Apply");
  await code.notification("latin.cpp").filter({ hasText: "Nothing was changed" }).waitFor();
  assert.equal(await code.page.locator(".tab.dirty", { hasText: "latin.cpp" }).count(), 0);
  assert.equal(bytesOf("latin.cpp"), sources["latin.cpp"]);
});

step("it is applied to a file whose encoding VS Code knows", async () => {
  await code.press(piece("aged.h"), "Apply", code.dialog());
  await code.answer("Apply Unverified");
  await code.notification("Applied “Remove aged.h”").waitFor();
  await code.showingDiff("Applied: Remove aged.h");
  await expectBytes("western.c", without("aged.h", "western.c"));
});

step("only the checked pieces are verified and applied", async () => {
  // A click is lost while the tree is being redrawn.
  await eventually(async () => {
    for (const header of ["old.h", "small.h"]) {
      const box = piece(header).getByRole("checkbox");
      if (await box.isChecked()) await box.click();
    }
    await code.rows(fasterBuild, "Tidy 2 of 4 pieces").waitFor({ timeout: 2000 });
  });
  const verdict = code.notification("is verified, and saves 70.0 kB");
  await code.press(code.rows(fasterBuild, "Tidy 2 of 4 pieces"), "Verify", verdict);
  await verdict.getByRole("button", { name: "Apply" }).click();
  await code.notification("Applied “Tidy 2 of 4 pieces” to 2 files").waitFor();
  await code.showingDiff("Applied: Tidy");
});

step("saving them keeps byte-order marks, line endings and untidy lines", async () => {
  await expectBytes("tidy.cpp", without("big.h", "tidy.cpp"));
  await expectBytes("marked.cpp", without("huge.h", "marked.cpp"));
});

step("what the user has typed is not saved along with advice", async () => {
  await code.open(join(attic, "tidy.cpp"));
  await code.goToLine(3);
  await code.page.keyboard.press("End");
  await code.page.keyboard.insertText(" // typed");
  await code.line("typed").waitFor();
  await code.command("Notifications: Clear All Notifications");
  await code.press(piece("small.h"), "Apply", code.dialog());
  await code.answer("Apply Unverified");
  await code.notification("Save the 1 file with changes of yours").waitFor();
  await code.showingDiff("Applied: Remove small.h");
  assert.equal(bytesOf("tidy.cpp"), without("big.h", "tidy.cpp"));
});

step("undoing loses no later work, and restores every byte", async () => {
  const undo = (name: string, message: string) =>
    code.press(
      code.rows(fasterBuild, name).filter({ hasText: "applied" }),
      "Undo",
      code.notification(message),
    );
  await undo("Tidy 2 of 4", "would lose a later change of tidy.cpp");
  assert.equal(bytesOf("marked.cpp"), without("huge.h", "marked.cpp"));
  await undo("Remove aged.h", "Undid “Remove aged.h”");
  await expectBytes("western.c", sources["western.c"]);
});

step("a code action is refused in a buffer that has lost bytes", async () => {
  await code.command("Notifications: Clear All Notifications");
  await code.open(join(attic, "latin.cpp"));
  await code.goToLine(1);
  await code.codeAction("(unverified)");
  await code.notification("latin.cpp").filter({ hasText: "Nothing was changed" }).waitFor();
  assert.equal(await code.page.locator(".tab.dirty", { hasText: "latin.cpp" }).count(), 0);
});

step("a rename edits the files that it can, and leaves a patch for the others", async () => {
  await code.command("View: Show Explorer");
  await code.rename("pin.h", "peg.h");
  await code.command("Notifications: Show Notifications");
  const message = await code.notification("git apply").textContent();
  await code.saveAll("western.c", "wide.cpp");
  // This save is the user's own, so the user's settings tidy the last line.
  await expectBytes("western.c", sources["western.c"].replace("pin.h", "peg.h").replace(/ +$/, "\n"));
  await code.line(/not\sfound\s*$/).waitFor();
  await expectBytes("wide.cpp", sources["wide.cpp"].replace("p\0i\0n", "p\0e\0g"));
  execFileSync("git", ["apply", /git apply (\S+\.patch)/.exec(message ?? "")?.[1] ?? ""], { cwd: attic });
  for (const file of ["latin.cpp", "mixed.cpp", "return.cpp"] as const)
    assert.equal(bytesOf(file), sources[file].replace("pin.h", "peg.h"));
});
