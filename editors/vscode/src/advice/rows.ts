// The rows of the "Advice" tree: each piece with the lines that it changes.
import type { Advice, Piece } from "../protocol.ts";
import type { Row } from "../views/tree.ts";
import { baseName, briefName, cost, counted, dotted, placeName, saving, share } from "../wording.ts";

const verbs: Record<Piece["kind"], string> = {
  remove: "Remove",
  move: "Move",
  narrow: "Narrow",
  forwardDeclare: "Replace",
};

function verdictOf({ verified, reason }: Piece): { icon?: string; text?: string } {
  if (verified === true) return { icon: "pass", text: "verified" };
  if (verified === false) return { icon: "error", text: "failed" };
  return reason === undefined ? {} : { icon: "warning", text: "could not be verified" };
}

export function headerOf({ include }: Piece): string {
  return baseName(include.slice(1, -1));
}

export function pieceRow(piece: Piece, checked: boolean): Row {
  const { id, kind, summary, edits, evidence, saves, reason } = piece;
  const { icon, text } = verdictOf(piece);
  const lines = evidence.map(({ file, line, text: why }): Row => {
    const place = { path: file, line };
    const label = baseName(placeName(place));
    return { key: file, label, description: why, tooltip: `${placeName(place)}\n${why}`, place };
  });
  const files = counted(new Set(edits.map(({ file }) => file)).size, "file");
  return {
    key: id,
    label: `${cost(saves)}  ${verbs[kind]} ${headerOf(piece)}`,
    description: dotted(text, evidence[0] && `in ${baseName(evidence[0].file)}`),
    tooltip: [`${summary}.`, `It edits ${files}, and alone saves ${saving(saves)}.`, reason ?? ""]
      .join("\n")
      .trim(),
    ...(icon && { icon }),
    role: "piece",
    command: "previewPiece",
    checked,
    children: () => (reason === undefined ? lines : [{ key: "", label: reason, icon: "info" }, ...lines]),
  };
}

export function keptText({ path, names, reason = "" }: Advice["kept"][number]): string {
  return `${briefName(path)} has to stay: ${names.length > 0 ? `the file uses ${names.join(", ")}` : reason}.`;
}

export function totalOf({ saves, build }: Advice): string {
  return `${cost(saves)}, ${share(saves.codeBytes, build.codeBytes)} of the build`;
}

export function unbuiltNote({ unbuiltAtRisk }: Advice): string {
  if (unbuiltAtRisk.length === 0) return "";
  return `${counted(unbuiltAtRisk.length, "unbuilt file")} could not be checked.`;
}

export function splitRow({ header, names, saves }: Advice["splits"][number]): Row {
  return {
    key: header,
    label: `${cost(saves)}  Split ${baseName(header)}`,
    description: "with a code action on its includes",
    tooltip: `Moving ${names.join(", ")} to a new header would save ${saving(saves)}.`,
    icon: "split-horizontal",
    place: { path: header },
    takesFocus: true,
  };
}

/** These follow the pieces, where they take no room from them. */
export function noteRows(advice: Advice): Row[] {
  const { publicWouldAdd } = advice;
  const notes = [
    unbuiltNote(advice),
    publicWouldAdd && `The setting “Advise Public Headers” would add ${cost(publicWouldAdd)}.`,
  ];
  return notes.flatMap((label) => (label ? [{ key: label, label, icon: "info" }] : []));
}
