// The questions that lenses, code actions and the palette ask.
import * as vscode from "vscode";
import { inform, registerCommands } from "./commands.ts";
import type { GraphPanel } from "./graph_panel.ts";
import { peekPlaces } from "./navigation.ts";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import type { FileQuestion, Offer, WhyQuestion } from "./protocol.ts";
import type { Subject } from "./subject.ts";
import type { SideBar } from "./views/side_bar.ts";
import { baseName, dotted, folderName, withoutChains, withoutIcons } from "./wording.ts";

async function peekIncluders(project: Project, question: Offer & FileQuestion): Promise<void> {
  const { file, files, complete } = await project.ask("whoIncludes", {
    file: question.file,
    directOnly: true,
  });
  if (files.length > 0) await peekPlaces(project, question, files);
  else inform(`Nothing ${complete ? "includes" : "is known to include"} ${baseName(file)}.`);
}

/** Lists, for each file pulled in, the line that includes it. */
async function peekIncludes(project: Project, question: Offer & FileQuestion): Promise<void> {
  const { file, files } = await project.ask("includes", question);
  const lines = files.map(({ path, via, line }) => (via && line ? { path: via, line } : { path }));
  await peekPlaces(project, question, lines.length > 0 ? lines : [{ path: file }]);
}

/** Lists each line that includes the header. */
async function peekWhy(project: Project, question: Offer & WhyQuestion): Promise<void> {
  const answer = await project.ask("why", question);
  const lines = answer.chains.flatMap((chain) => chain.at(-2) ?? []);
  if (lines.length > 0) await peekPlaces(project, question, lines);
  else inform(withoutChains(answer));
}

function fileItem(path: string, ...notes: (string | false)[]): vscode.QuickPickItem {
  return {
    label: withoutIcons(baseName(path)),
    description: dotted(withoutIcons(folderName(path)), ...notes),
  };
}

async function pickHeader(project: Project, from: string): Promise<WhyQuestion | undefined> {
  const { file, files } = await project.ask("includes", { file: from });
  if (files.length === 0) throw new Error(`${baseName(file)} is not known to include anything.`);
  const picked = await vscode.window.showQuickPick(
    files.map(({ path }) => ({ ...fileItem(path), path })),
    { title: `Why is … included in ${baseName(file)}?`, placeHolder: "Header", matchOnDescription: true },
  );
  return picked && { from, to: picked.path };
}

async function chooseUnit(project: Project, question: FileQuestion): Promise<void> {
  const { file, unit: current, units } = await project.ask("units", { file: question.file });
  if (units.length === 0) throw new Error(`No translation unit reads ${baseName(file)}.`);
  const items = units.map(({ id, file: source, configuration, exact }) => ({
    ...fileItem(
      id,
      !id.includes(baseName(source)) && `for ${withoutIcons(source)}`, // A unity unit's id names a generated file.
      configuration !== undefined && withoutIcons(configuration),
      id === current && "current",
      !exact && "inexact scan",
    ),
    unit: id,
  }));
  const picked = await vscode.window.showQuickPick(
    [...items, { label: "$(discard) Use the default", unit: null }],
    {
      title: `Choose the translation unit for ${baseName(file)}`,
      placeHolder: "Source file",
      matchOnDescription: true,
    },
  );
  if (picked) await project.ask("chooseUnit", { file: question.file, unit: picked.unit });
}

function isOffer(argument: unknown): argument is Offer {
  return typeof argument === "object" && argument !== null && "uri" in argument && "position" in argument;
}

export function registerQuestions(
  projects: Projects,
  subject: Subject,
  sideBar: SideBar,
  graph: GraphPanel,
): vscode.Disposable {
  const projectOf = ({ uri }: Offer) => projects.of(projects.folderOf(vscode.Uri.parse(uri)));
  /** The palette passes no argument, and a menu passes its own context. Both mean the active file. */
  const offered = (argument: unknown): Offer & FileQuestion => {
    if (isOffer(argument)) return argument as Offer & FileQuestion;
    const uri = subject.require();
    const position = vscode.window.activeTextEditor?.selection.active ?? { line: 0, character: 0 };
    return { uri: uri.toString(), position, file: uri.fsPath };
  };
  const aboutFile = (answer: (project: Project, question: Offer & FileQuestion) => unknown) => {
    return (argument: unknown) => answer(projectOf(offered(argument)), offered(argument));
  };
  return registerCommands({
    who: aboutFile(peekIncluders),
    includes: aboutFile(peekIncludes),
    chooseUnit: aboutFile(chooseUnit),
    cost: () => sideBar.showIncludes(),
    peekWhy: (question: Offer & WhyQuestion) => peekWhy(projectOf(question), question),
    why: async (argument: (Offer & WhyQuestion) | undefined) => {
      const project = projectOf(offered(argument));
      const question = isOffer(argument) ? argument : await pickHeader(project, subject.require().fsPath);
      if (question) await sideBar.showWhy(project.folder, question);
    },
    showGraph: aboutFile((project, { file }) => {
      graph.show(project.folder, { file });
    }),
    showWhyGraph: () => {
      if (!sideBar.why) return;
      const { from, ...rest } = sideBar.why.question;
      graph.show(sideBar.why.folder, { ...rest, file: from });
    },
  });
}
