// Reads and writes a file that VS Code does not hold, wherever that gives the same text as opening it would.
// Opening a file makes clangd parse it, and VS Code keeps only some dozens open for an extension.
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import * as vscode from "vscode";

const byteOrderMark = "\uFEFF";

/** VS Code unifies line endings, and takes a NUL for a sign of UTF-16. */
function isOdd(text: string): boolean {
  return /\0|\r(?!\n)/.test(text) || (text.includes("\r\n") && /(?<!\r)\n/.test(text));
}

function isOnlyUtf8(uri: vscode.Uri): boolean {
  const files = vscode.workspace.getConfiguration("files", uri);
  const isOverridden = ["encoding", "autoGuessEncoding"].some(
    (key) => files.inspect(key)?.languageIds?.length,
  );
  return files.get("encoding") === "utf8" && !files.get("autoGuessEncoding") && !isOverridden;
}

/** Whether VS Code would read the text back from its UTF-8. */
export function isPlain(uri: vscode.Uri, text: string): boolean {
  return !isOdd(text) && (/^\p{ASCII}*$/u.test(text) || text.startsWith(byteOrderMark) || isOnlyUtf8(uri));
}

export function readPlain(uri: vscode.Uri): string | undefined {
  const bytes = readFileSync(uri.fsPath);
  const text = bytes.toString();
  return isUtf8(bytes) && isPlain(uri, text) ? text.replace(/^\uFEFF/, "") : undefined;
}

export async function writePlain(uri: vscode.Uri, text: string): Promise<void> {
  const isMarked = existsSync(uri.fsPath) && readFileSync(uri.fsPath, "utf8").startsWith(byteOrderMark);
  await vscode.workspace.fs.writeFile(uri, Buffer.from(isMarked ? byteOrderMark + text : text));
}
