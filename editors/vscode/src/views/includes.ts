// A file's #include lines in order, each with the includes of its header beneath it.
import type * as vscode from "vscode";
import { isOnDisk } from "../navigation.ts";
import type { Project } from "../project.ts";
import type { IncludeCost, Relative } from "../protocol.ts";
import {
  baseName,
  briefName,
  cost,
  counted,
  dotted,
  figured,
  originNote,
  placeName,
  saving,
} from "../wording.ts";
import type { Listing, Row } from "./tree.ts";

function explainCost({ pulls, savesHere, saves, otherRoute }: IncludeCost): string[] {
  const route = otherRoute?.map((step) => baseName(placeName(step))).join(" → ");
  return [
    `Pulls in ${counted(pulls.files, "file")}, ${cost(pulls)}.`,
    `Doing without it would save ${saving(savesHere)} in this translation unit, and ${saving(saves)} overall.`,
    ...(route ? [`Also included through ${route}`] : []),
  ];
}

function costRow(project: Project, file: string, unit: string, include: IncludeCost): Row {
  const { path, name, line, pulls } = include;
  const place = { path: file, line };
  const row = { key: path, label: briefName(path), place };
  const heading = `${placeName(place)} includes ${path}`;
  if (!include.active) {
    return { ...row, description: `inactive: ${include.condition ?? ""}`, tooltip: heading };
  }
  if (include.unresolved) return { ...row, label: name, description: "not found" };
  return {
    ...row,
    header: path,
    label: figured(pulls, row.label),
    tooltip: [heading, ...explainCost(include)].join("\n"),
    ...(pulls.files > 1 && { children: (token) => scannedRows(project, path, unit, token) }),
  };
}

async function scannedRows(
  project: Project,
  file: string,
  unit: string,
  token: vscode.CancellationToken,
): Promise<Row[]> {
  const { includes } = await project.ask("cost", { file, unit }, token);
  return includes.map((include) => costRow(project, file, unit, include));
}

/** Lists the includes of an unscanned file. It has no costs, and Doxygen's maps have no line numbers either. */
async function estimatedRows(
  project: Project,
  file: string,
  token: vscode.CancellationToken,
): Promise<Row[]> {
  const { files } = await project.ask("includes", { file }, token);
  const rowOf = ({ path, line, direct, origin }: Relative): Row => {
    const isFile = isOnDisk(project, path);
    const mayInclude = isFile || files.some(({ via }) => via === path);
    return {
      key: path,
      label: baseName(path),
      description: dotted(
        direct !== true && "by an unknown route",
        !isFile && origin === "map" && "not on disk",
      ),
      tooltip: path,
      place: line !== undefined && direct === true ? { path: file, line } : { path },
      ...(isFile && { header: path }),
      ...(mayInclude && { children: (later) => estimatedRows(project, path, later) }),
    };
  };
  return files
    .filter(({ direct, via }) => direct === true || via === undefined)
    .sort((a, b) => (a.line ?? Number.MAX_SAFE_INTEGER) - (b.line ?? Number.MAX_SAFE_INTEGER))
    .map(rowOf);
}

export async function listIncludes(
  project: Project,
  asked: string,
  token: vscode.CancellationToken,
): Promise<Listing> {
  const { file, unit, unitFile } = await project.ask("units", { file: asked, limit: 1 }, token);
  const rows = await (unit ? scannedRows(project, file, unit, token) : estimatedRows(project, file, token));
  const context = unitFile
    ? unitFile !== file && `in ${baseName(unitFile)}`
    : originNote[project.status?.evidence === "map" ? "map" : "text"];
  const emptiness = unit ? "It includes nothing." : "It is not known to include anything.";
  return {
    folder: project.folder,
    about: dotted(baseName(file), context),
    message: rows.length === 0 ? emptiness : undefined,
    rows,
  };
}
