// The lines that include a file, most expensive first, each with its own includers.
import type * as vscode from "vscode";
import { isOnDisk } from "../navigation.ts";
import type { Project } from "../project.ts";
import type { Reach, Relative, Saving } from "../protocol.ts";
import { baseName, byWorth, dotted, figured, originNote, placeName, saving } from "../wording.ts";
import type { Listing, Row } from "./tree.ts";

export function isSource(path: string): boolean {
  return /\.(c|cc|cpp|cxx|c\+\+|cu|m|mm|s)$/i.test(path);
}

/** Returns the saving of each project line that includes the header, keyed by "file:line". */
async function savingsOf(project: Project, reach: Reach, token: vscode.CancellationToken) {
  const isScanned = reach.files.some(({ origin }) => origin === "scan");
  const lines = isScanned ? (await project.ask("top", { header: reach.file }, token)).includes : [];
  return new Map(lines.map(({ file, line, saves }) => [placeName({ path: file, line }), saves]));
}

function includerRow(project: Project, includer: Relative, saves: Saving | undefined): Row {
  const { path, direct, forced, origin } = includer;
  const description = dotted(
    forced && "forced include",
    direct === null && "may be indirect",
    origin === "text" && project.status?.evidence === "scan" ? "not in the build" : originNote[origin],
    !isOnDisk(project, path) && "not on disk",
  );
  const tooltip = placeName(includer) + (saves ? `\nDoing without it would save ${saving(saves)}.` : "");
  const children = async (token: vscode.CancellationToken) => (await includersOf(project, path, token)).rows;
  return {
    key: path,
    label: figured(saves, baseName(path)),
    description,
    tooltip,
    place: includer,
    ...(!isSource(path) && { children }),
  };
}

async function includersOf(project: Project, file: string, token: vscode.CancellationToken) {
  const reach = await project.ask("whoIncludes", { file, directOnly: true }, token);
  const savings = await savingsOf(project, reach, token);
  const savingOf = (includer: Relative) => savings.get(placeName(includer));
  const isUnbuilt = ({ origin }: Relative) => Number(origin !== "scan");
  const rows = reach.files
    .sort((a, b) => byWorth(savingOf(a), savingOf(b)) || isUnbuilt(a) - isUnbuilt(b))
    .map((includer) => includerRow(project, includer, savingOf(includer)));
  return { reach, rows };
}

export async function listIncluders(
  project: Project,
  file: string,
  token: vscode.CancellationToken,
): Promise<Listing> {
  const { reach, rows } = await includersOf(project, file, token);
  const emptiness = reach.complete ? "Nothing includes it." : "Nothing is known to include it.";
  return {
    folder: project.folder,
    about: baseName(reach.file),
    message: rows.length === 0 ? emptiness : undefined,
    rows,
  };
}
