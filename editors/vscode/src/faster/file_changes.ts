// Turns edits into whole texts, and makes such changes so that nothing else is saved with them.
import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { loadedDocument } from "../documents.ts";
import { isPlain, readPlain, writePlain } from "../plain_files.ts";
import type { Project } from "../project.ts";
import type { LineEdit } from "../protocol.ts";

/** A text is undefined where the file does not exist. */
export interface FileChange {
  uri: vscode.Uri;
  before: string | undefined;
  after: string | undefined;
}

/** The edits of one file are sorted, and do not overlap. */
export type FileEdits = [vscode.Uri, vscode.TextEdit[]];

function linesOf(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

function textOnDisk(uri: vscode.Uri): string | undefined {
  return loadedDocument(uri) ? undefined : readPlain(uri);
}

/** One file is opened at a time, since VS Code closes the oldest when it has many. */
export async function textsOf(files: { uri: vscode.Uri }[]): Promise<(string | undefined)[]> {
  const texts = [];
  for (const { uri } of files) {
    if (!existsSync(uri.fsPath)) texts.push(undefined);
    else texts.push(textOnDisk(uri) ?? (await vscode.workspace.openTextDocument(uri)).getText());
  }
  return texts;
}

function textAfter(text: string, edits: vscode.TextEdit[]): string {
  const lines = linesOf(text);
  const offsetOf = ({ line, character }: vscode.Position) => lines.slice(0, line).join("").length + character;
  return edits.reduceRight(
    (edited, { range, newText }) =>
      edited.slice(0, offsetOf(range.start)) + newText + edited.slice(offsetOf(range.end)),
    text,
  );
}

export function editsByFile(project: Project, edits: LineEdit[]): FileEdits[] {
  const textEditOf = ({ line, remove, insert }: LineEdit) =>
    vscode.TextEdit.replace(new vscode.Range(line - 1, 0, line - 1 + remove, 0), insert);
  return [...new Set(edits.map(({ file }) => file))].map((name) => [
    project.uriOf(name),
    edits.filter(({ file }) => file === name).map(textEditOf),
  ]);
}

export async function changesOf(files: FileEdits[]): Promise<FileChange[]> {
  const texts = await textsOf(files.map(([uri]) => ({ uri })));
  return files.map(([uri, edits], at) => ({
    uri,
    before: texts[at],
    after: textAfter(texts[at] ?? "", edits),
  }));
}

/** Replaces only the lines from the first that differs to the last, so that marks and folds elsewhere stay. */
function editBetween(before: string, after: string): vscode.TextEdit {
  const [present, wanted] = [linesOf(before), linesOf(after)];
  let first = 0;
  while (first < Math.min(wanted.length, present.length) && wanted[first] === present[first]) ++first;
  while (first < Math.min(wanted.length, present.length) && wanted.at(-1) === present.at(-1)) {
    wanted.pop();
    present.pop();
  }
  return vscode.TextEdit.replace(new vscode.Range(first, 0, present.length, 0), wanted.slice(first).join(""));
}

function tabsOf(files: vscode.Uri[]): vscode.Tab[] {
  const wanted = new Set(files.map(String));
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && wanted.has(input.uri.toString()));
}

async function editAndSave(edit: vscode.WorkspaceEdit): Promise<void> {
  const toSave = edit.entries().flatMap(([uri]) => (loadedDocument(uri)?.isDirty ? [] : uri));
  const toClose = toSave.filter((uri) => tabsOf([uri]).length === 0);
  const front = vscode.window.activeTextEditor;
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new Error("VS Code did not edit the open files. Undo the step, and try again.");
  for (const uri of toSave) {
    // Any other way to save also formats and trims the whole file, and this one takes only the active editor.
    await vscode.window.showTextDocument(uri);
    await vscode.commands.executeCommand("workbench.action.files.saveWithoutFormatting");
  }
  await vscode.window.tabGroups.close(tabsOf(toClose).filter(({ isDirty }) => !isDirty));
  if (front && tabsOf([front.document.uri]).length > 0)
    await vscode.window.showTextDocument(front.document, front.viewColumn);
}

/**
 * Changes nothing unless each file still has the text `before`. A file that has unsaved changes of the user's
 * stays unsaved. `onStart` is called just before the first change, and can refuse by throwing.
 */
export async function makeChanges(changes: FileChange[], onStart?: () => void): Promise<void> {
  const texts = await textsOf(changes);
  const inEditor = new vscode.WorkspaceEdit();
  const onDisk = new Map<vscode.Uri, string>();
  for (const [at, { uri, before, after }] of changes.entries()) {
    if (texts[at] !== before) {
      const name = vscode.workspace.asRelativePath(uri);
      throw new Error(`Nothing was changed, as that would lose a later change of ${name}.`);
    }
    if (after === undefined) inEditor.deleteFile(uri);
    else if (before === undefined || (isPlain(uri, after) && textOnDisk(uri) === before))
      onDisk.set(uri, after);
    else inEditor.set(uri, [editBetween(before, after)]);
  }
  onStart?.();
  await Promise.all([
    onDisk.size < changes.length && editAndSave(inEditor), // VS Code refuses an empty edit.
    ...[...onDisk].map(([uri, text]) => writePlain(uri, text)),
  ]);
}
