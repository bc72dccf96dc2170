// Drives a VS Code window in Chromium through the actions that a user would take.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { chromium, type FrameLocator, type Locator, type Page } from "playwright-core";
import { fromEnvironment } from "./code_server.ts";

/** The timeout in milliseconds. It is generous, for machines that are busy compiling. */
const patience = 90_000;

/** Repeats a check, and the gestures in it, until it passes. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

export async function textsOf(locator: Locator): Promise<string[]> {
  return (await locator.allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
}

/** VS Code hides every toast after the third in 800 ms, and only a test is that quick. This runs in the page. */
function showEveryToast(): void {
  Object.defineProperty(Object.prototype, "addedToastsIntervalCounter", {
    get: () => ({ increment: () => 0 }),
    set: () => undefined,
  });
}

interface Styles {
  getComputedStyle(element: unknown, pseudoElement: string): { content: string };
}

export class Workbench {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  static async launch(): Promise<Workbench> {
    const browser = await chromium.launch({
      executablePath: fromEnvironment("CHROMIUM"),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en-US" });
    page.setDefaultTimeout(patience);
    await page.addInitScript(showEveryToast);
    return new Workbench(page);
  }

  /** `workspace` is a folder or a .code-workspace file. */
  async load(host: string, workspace: string, file?: string): Promise<void> {
    const query = new URLSearchParams({
      [workspace.endsWith(".code-workspace") ? "workspace" : "folder"]: workspace,
      ...(file && { payload: JSON.stringify([["openFile", `vscode-remote://${host}${file}`]]) }),
    });
    await this.page.goto(`http://${host}/?${query.toString().replaceAll("+", "%20")}`, {
      waitUntil: "commit",
    });
    await this.status("").waitFor({ timeout: 3 * patience });
  }

  async close(): Promise<void> {
    await this.page.context().browser()?.close();
  }

  /** Types into the open picker, and takes the row with that text. */
  async pick(typed: string, row = typed): Promise<void> {
    await this.#fillPicker(typed);
    await this.pickerRows().filter({ hasText: row }).first().click();
  }

  /** Like `pick`, for a picker whose rows arrive some time after the typing. */
  async search(typed: string, row = typed): Promise<void> {
    await this.pickerRows().first().waitFor();
    await this.#fillPicker(typed);
    await this.pickerRows().filter({ hasNotText: row }).first().waitFor({ state: "detached" });
    await this.pickerRows().first().click();
  }

  pickerRows(): Locator {
    return this.page.locator(".quick-input-list .monaco-list-row:visible");
  }

  async pickerTitled(title: string): Promise<void> {
    await this.page.locator(".quick-input-title:visible", { hasText: title }).waitFor();
  }

  async command(title: string): Promise<void> {
    await this.#quickOpen(`>${title}`, title);
  }

  /** Takes an absolute path, which needs no search. */
  async open(file: string): Promise<void> {
    const name = file.slice(file.lastIndexOf("/") + 1);
    await this.#quickOpen(file, name);
    await this.editing(name);
  }

  /** Waits until that file's editor has the focus. Its tab shows earlier, and taking the focus closes any picker. */
  async editing(name: string): Promise<void> {
    await this.activeTab(name).waitFor();
    await this.#focusedEditor().waitFor();
  }

  /** Waits until that diff has the focus, which it takes once it is loaded. */
  async showingDiff(title: string): Promise<void> {
    await this.activeTab(title).waitFor();
    await this.page.locator(".multiDiffEditor .monaco-editor.focused").first().waitFor();
  }

  async goToLine(line: number): Promise<void> {
    await this.#quickOpen(`:${line}:3`, `line ${line}`);
    await this.cursorAt(line).waitFor();
    await this.#focusedEditor().waitFor();
  }

  /** Types a path into the open file dialog. */
  async browseTo(path: string): Promise<void> {
    const dialog = this.page.locator(".quick-input-widget:visible");
    await dialog.getByRole("button", { name: "OK" }).waitFor();
    await this.pickerRows().first().waitFor();
    await eventually(async () => {
      if (!(await dialog.isVisible())) return;
      await this.#fillPicker(path, { timeout: 1000 });
      await dialog.getByRole("button", { name: "OK" }).click({ timeout: 1000 });
      await dialog.waitFor({ state: "hidden", timeout: 700 });
    });
  }

  /** Renames a file in the explorer, and accepts the edits that come with it, if any are expected. */
  async rename(name: string, newName: string, { hasEdits = true } = {}): Promise<void> {
    const explorer = this.page.locator(".explorer-folders-view");
    const row = explorer.locator(".monaco-list-row", { hasText: name });
    // A right click selects the file without opening it. If its input box does not appear, the gestures repeat.
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await row.click({ button: "right", timeout: 5000 });
      await this.page.locator(".monaco-menu :focus").waitFor({ timeout: 5000 });
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F2");
      assert.equal(await explorer.locator("input").inputValue({ timeout: 2000 }), name);
      await explorer.locator("input").fill(newName, { timeout: 5000 });
    });
    await this.page.keyboard.press("Enter");
    if (!hasEdits) return;
    await this.answer("OK");
    await explorer.locator(".monaco-list-row.focused", { hasText: newName }).waitFor();
  }

  async answer(button: string): Promise<void> {
    await this.dialog().getByRole("button", { name: button }).click();
  }

  dialog(): Locator {
    return this.page.locator(".monaco-dialog-box");
  }

  /** VS Code saves only files that have a tab, and gives an edited file one after a delay. */
  async saveAll(...edited: string[]): Promise<void> {
    for (const name of edited) await this.page.locator(".tab.dirty", { hasText: name }).waitFor();
    await this.command("File: Save All");
  }

  /** Presses a row's button until `outcome` shows, since a press is lost while the tree is being redrawn. */
  async press(row: Locator, name: string, outcome: Locator): Promise<void> {
    const loss = this.notification("The list was just being updated");
    for (;;) {
      // The button shows only under the pointer, from which a redrawn row can move away.
      await eventually(async () => {
        await row.hover();
        await row.getByRole("button", { name }).first().click({ timeout: 5000 });
      });
      await outcome.or(loss).first().waitFor();
      if ((await outcome.count()) > 0) return;
      await this.command("Notifications: Clear All Notifications");
    }
  }

  async hover(text: string): Promise<Locator> {
    await this.page.mouse.move(0, 0);
    await this.page.locator(".view-line span span", { hasText: text }).first().hover();
    return this.page.locator(".monaco-hover:visible");
  }

  async codeAction(title: string): Promise<void> {
    const rows = this.page.locator(".action-widget .monaco-list-row");
    const row = rows.filter({ hasText: title });
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await rows.first().waitFor({ timeout: 5000 });
      await row.waitFor({ timeout: 500 }); // An open menu gains no rows.
    });
    // The menu ignores clicks until the mouse has moved over it.
    const { x, y } = (await row.boundingBox()) ?? { x: 0, y: 0 };
    await this.page.mouse.move(x + 30, y + 10, { steps: 2 });
    await row.click();
  }

  activeTab(name: string): Locator {
    return this.page.locator(".editor-group-container.active .tab.active", { hasText: name });
  }

  cursorAt(line: number): Locator {
    return this.page.locator(".statusbar-item", { hasText: `Ln ${line},` });
  }

  lens(text: string | RegExp): Locator {
    return this.page.locator(".codelens-decoration a:visible", { hasText: text });
  }

  /** Finds an editor line by its text, which includes its inlay hints. */
  line(text: string | RegExp): Locator {
    return this.page.locator(".view-line", { hasText: text });
  }

  /** A hint that stands out is a decoration, whose text is in its style and not in the line. */
  async decorationOf(line: string): Promise<string> {
    return this.line(line)
      .locator('[class*="TextEditorDecorationType"]')
      .last()
      .evaluate((span: { ownerDocument: { defaultView: Styles } }) => {
        return span.ownerDocument.defaultView.getComputedStyle(span, "::after").content;
      });
  }

  peekRows(): Locator {
    return this.page.locator(".peekview-widget .ref-tree .monaco-list-row");
  }

  view(title: string): Locator {
    return this.page.locator(".sidebar .pane", { has: this.page.locator(`h3.title:text-is("${title}")`) });
  }

  rows(view: string, text: string | RegExp = ""): Locator {
    return this.view(view).locator(".monaco-list-row", { hasText: text });
  }

  /** A row that is unfolded while the tree is being redrawn can fold again. */
  async unfold(row: Locator, child: Locator): Promise<void> {
    await eventually(async () => {
      if ((await row.getAttribute("aria-expanded")) !== "true")
        await row.locator(".monaco-tl-twistie").click();
      await child.waitFor({ timeout: 2000 });
    });
  }

  /** Goes by id, since text matches in any case and the progress item says "Indexing includes: ". */
  status(text: string): Locator {
    return this.page.locator('.statusbar-item[id$="includelens.status"]', { hasText: `Includes: ${text}` });
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-list-item:visible", { hasText: text });
  }

  webview(): FrameLocator {
    return this.page.frameLocator("iframe.webview.ready:visible").frameLocator("#active-frame");
  }

  /** What the window shows, for the log of a failed test. */
  async describe(): Promise<string> {
    const parts = {
      tabs: ".tab.active",
      lenses: ".codelens-decoration a",
      lines: ".view-line",
      picker: ".quick-input-list .monaco-list-row",
      rows: ".sidebar .monaco-list-row",
      notifications: ".notification-list-item",
      status: ".statusbar-item",
    };
    const shown = Object.entries(parts).map(async ([part, selector]) => {
      const texts = await textsOf(this.page.locator(`${selector}:visible`));
      return `${part}: ${JSON.stringify(texts.map((text) => text.slice(0, 120)))}`;
    });
    return (await Promise.all(shown)).join("\n");
  }

  #focusedEditor(): Locator {
    return this.page.locator(".editor-group-container.active .editor-instance .monaco-editor.focused");
  }

  /** Playwright's `fill` types at the focus, so an editor that took it at that moment would get the text. */
  async #fillPicker(text: string, options: { timeout?: number } = {}): Promise<void> {
    await this.page.locator(".quick-input-box input:visible").evaluate(
      (box: EventTarget & { value: string }, value) => {
        box.value = value;
        box.dispatchEvent(new Event("input"));
      },
      text,
      options,
    );
  }

  /** An editor that is still opening takes the focus and so closes the box; then it is opened again. */
  async #quickOpen(typed: string, row: string): Promise<void> {
    const briefly = { timeout: patience / 9 };
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await this.#fillPicker(typed, briefly);
      await this.pickerRows().filter({ hasText: row }).first().click(briefly);
    });
  }
}
