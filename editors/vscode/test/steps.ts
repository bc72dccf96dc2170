// The window of one test file, whose tests each continue from the previous one.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { eventually, textsOf, Workbench } from "./workbench.ts";

export const code = await Workbench.launch();

export const thisFile = "This file";
export const fasterBuild = "A faster build";

export async function expectTexts(locator: Locator, expected: string[]): Promise<void> {
  await eventually(async () => {
    assert.deepEqual(await textsOf(locator), expected);
  });
}

/** Each of the view's first rows as "label | description". */
export async function expectRows(view: string, expected: string[]): Promise<void> {
  await eventually(async () => {
    const rows = (await code.rows(view).all()).slice(0, expected.length);
    const parts = await Promise.all(
      rows.map((row) => textsOf(row.locator(".label-name, .label-description"))),
    );
    assert.deepEqual(
      parts.map((part) => part.filter(Boolean).join(" | ")),
      expected,
    );
  });
}

let hasFailed = false;

/** After a failure the window is in no known state, so the rest are skipped. */
export function step(name: string, body: () => Promise<void> | void): void {
  test(name, async (context) => {
    if (hasFailed) {
      context.skip("an earlier step failed");
      return;
    }
    hasFailed = true;
    try {
      await body();
      hasFailed = false;
    } catch (error) {
      throw new Error(`The window showed:\n${await code.describe()}`, { cause: error });
    } finally {
      const folder = process.env.SCREENSHOTS;
      if (folder) await code.page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-")}.png`) });
    }
  });
}
