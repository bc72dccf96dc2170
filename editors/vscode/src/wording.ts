// Formats figures and names in the same way as the server. The graph's page shares this file.
import type { Cost, Explanation, Origin, Place, Saving } from "./protocol.ts";

/** Rounds a tie to the even digit, as the server does. Of all ties, only quarters are exact in binary. */
function oneDecimal(number: number): string {
  return (Math.abs(number % 1) === 0.25 ? number - 0.05 * Math.sign(number) : number).toFixed(1);
}

export function bytes(count: number): string {
  if (Math.abs(count) < 1000) return `${count} B`;
  let scaled = count / 1000;
  for (const unit of ["kB", "MB", "GB"]) {
    if (Math.abs(scaled) < 999.95) return `${oneDecimal(scaled)} ${unit}`;
    scaled /= 1000;
  }
  return `${oneDecimal(scaled)} TB`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

export function share(part: number, whole: number): string {
  if (part === 0 || whole === 0) return "0%";
  const percent = (100 * part) / whole;
  return percent < 0.05 ? "<0.1%" : `${oneDecimal(percent)}%`;
}

function duration(seconds: number): string {
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 120) return `${oneDecimal(seconds)} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 120) return `${minutes} min ${Math.floor(seconds % 60)} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function cost({ codeBytes, seconds }: Cost): string {
  return seconds ? `${bytes(codeBytes)} (≈${duration(seconds)})` : bytes(codeBytes);
}

/** One figure, for a place that has no room for two. */
export function brief({ codeBytes, seconds }: Cost): string {
  return seconds ? `≈${duration(seconds)}` : bytes(codeBytes);
}

/** A narrow side bar cuts off the end of a row, so the figure comes first. */
export function figured(figure: Cost | undefined, name: string): string {
  return figure ? `${brief(figure)}  ${name}` : name;
}

/** Orders the larger first, by time where that is known. */
export function byWorth(a: Cost | undefined, b: Cost | undefined): number {
  return (b?.seconds ?? 0) - (a?.seconds ?? 0) || (b?.codeBytes ?? -1) - (a?.codeBytes ?? -1);
}

export function saving(saves: Saving): string {
  if (saves.codeBytes === 0) return "nothing";
  return saves.units > 1 ? `${cost(saves)} in ${counted(saves.units, "unit")}` : cost(saves);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Names an external header as an #include would, such as `boost/format.hpp`, and others by base name. */
export function briefName(path: string): string {
  return (
    /^\/(?:.*\/)?include\/(?:[^/]*-linux-[^/]*\/)?(?:c\+\+\/[^/]+\/)?(.+)/.exec(path)?.[1] ?? baseName(path)
  );
}

export function folderName(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function placeName({ path, line }: Place): string {
  return line === undefined ? path : `${path}:${line}`;
}

/** Joins the non-empty parts with a middle dot. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export const originNote: Record<Origin, string> = { scan: "", map: "from Doxygen", text: "approximate" };

/** What to say when a `why` question has no chain to show. */
export function withoutChains({ from, to, reaches }: Pick<Explanation, "from" | "to" | "reaches">): string {
  const [file, header] = [baseName(from), baseName(to)];
  if (reaches === null)
    return `No route from ${file} to ${header} is known, but the include graph is incomplete.`;
  return reaches ? `${file} reaches ${header} by an unknown route.` : `${file} does not reach ${header}.`;
}

/** Stops a notification from rendering `[text](command:id)` in a file name as a link. */
export function unlinked(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** Stops pickers and the status bar from rendering `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
