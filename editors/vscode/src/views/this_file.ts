// The "This file" tree: who includes the file, and what it includes.
import type * as vscode from "vscode";
import type { Project } from "../project.ts";
import { counted } from "../wording.ts";
import { isSource, listIncluders } from "./includers.ts";
import { listIncludes } from "./includes.ts";
import type { Listing, Row } from "./tree.ts";

const maxIncludersUnfolded = 4;

/** An empty group is one row, which says so. */
function groupOf(title: string, { rows, message = "" }: Listing, figure: string, expanded: boolean): Row {
  if (rows.length === 0) return { key: message, label: message };
  // VS Code keeps the folding of a key that it knows.
  const key = `${title} ${String(expanded)}`;
  const label = `${title} ${counted(rows.length, "file")}`;
  return { key, label, description: figure, children: () => rows, expanded };
}

export async function listThisFile(
  project: Project,
  file: string,
  token: vscode.CancellationToken,
  wantsIncluders: boolean,
): Promise<Listing> {
  const [includers, includes] = await Promise.all([
    listIncluders(project, file, token),
    listIncludes(project, file, token),
  ]);
  const isScanned = project.status?.evidence === "scan";
  const isFew = includers.rows.length <= maxIncludersUnfolded;
  const rows = [
    groupOf("Included by", includers, isScanned ? "each costs" : "", wantsIncluders || isFew),
    groupOf("Includes", includes, isScanned ? "each pulls in" : "", true),
  ];
  const isPlainSource = isSource(file) && includers.rows.length === 0 && !wantsIncluders;
  return { ...includes, message: undefined, rows: rows.slice(isPlainSource ? 1 : 0) };
}
