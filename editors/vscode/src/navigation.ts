// Takes the user to the places that the server names.
import { existsSync } from "node:fs";
import * as vscode from "vscode";
import type { Project } from "./project.ts";
import type { Offer, Place } from "./protocol.ts";

function locationOf(project: Project, { path, line = 1 }: Place): vscode.Location {
  return new vscode.Location(project.uriOf(path), new vscode.Position(line - 1, 0));
}

/** False for a name that was never resolved, and for a file known only from maps. */
export function isOnDisk(project: Project, path: string): boolean {
  return existsSync(project.uriOf(path).fsPath);
}

export async function openPlace(
  project: Project,
  place: Place,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  if (!isOnDisk(project, place.path)) throw new Error(`${place.path} is known by name only.`);
  const { uri, range } = locationOf(project, place);
  await vscode.window.showTextDocument(uri, place.line ? { ...options, selection: range } : options);
}

export async function peekPlaces(project: Project, offer: Offer, places: Place[]): Promise<void> {
  const locations = places
    .filter(({ path }) => isOnDisk(project, path))
    .map((place) => locationOf(project, place))
    .map(
      ({ uri, range }) =>
        new vscode.Location(uri, range.with({ end: range.start.translate(0, "#include".length) })),
    );
  if (locations.length === 0) {
    const names = [...new Set(places.map(({ path }) => path))];
    throw new Error(`These files are known by name only: ${names.slice(0, 10).join(", ")}`);
  }
  await vscode.commands.executeCommand(
    "editor.action.peekLocations",
    vscode.Uri.parse(offer.uri),
    new vscode.Position(offer.position.line, offer.position.character),
    locations,
    "peek",
  );
}
