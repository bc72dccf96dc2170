// Opens or peeks at the locations in the server's results.
import { existsSync } from "node:fs";
import * as vscode from "vscode";
import type { Project } from "./project.ts";
import type { Offer, Place } from "./protocol.ts";

function locationOf(project: Project, { path, line = 1 }: Place): vscode.Location {
  return new vscode.Location(project.uriOf(path), new vscode.Position(line - 1, 0));
}

/** Returns false for an unresolved include name, and for a file known only from Doxygen's maps. */
export function isOnDisk(project: Project, path: string): boolean {
  return existsSync(project.uriOf(path).fsPath);
}

export async function openPlace(
  project: Project,
  place: Place,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  if (!isOnDisk(project, place.path)) throw new Error(`${place.path} was not found on disk.`);
  const { uri, range } = locationOf(project, place);
  await vscode.window.showTextDocument(uri, place.line ? { ...options, selection: range } : options);
}

/** Shows nothing, and returns false, unless all the places are on disk. */
export async function peekPlaces(project: Project, offer: Offer, places: Place[]): Promise<boolean> {
  if (!places.every(({ path }) => isOnDisk(project, path))) return false;
  const locations = places
    .map((place) => locationOf(project, place))
    .map(
      ({ uri, range }) =>
        new vscode.Location(uri, range.with({ end: range.start.translate(0, "#include".length) })),
    );
  await vscode.commands.executeCommand(
    "editor.action.peekLocations",
    vscode.Uri.parse(offer.uri),
    new vscode.Position(offer.position.line, offer.position.character),
    locations,
    "peek",
  );
  return true;
}
