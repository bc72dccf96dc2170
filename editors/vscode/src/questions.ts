// The questions that lenses, code actions and the palette ask.
import * as vscode from "vscode";
import { inform, registerCommands } from "./commands.ts";
import { fileItem, pickAmong, pickFile } from "./file_picker.ts";
import type { GraphPanel } from "./graph_panel.ts";
import { peekPlaces } from "./navigation.ts";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import type { FileQuestion, Offer, WhyQuestion } from "./protocol.ts";
import type { Subject } from "./subject.ts";
import type { SideBar } from "./views/side_bar.ts";
import { baseName, withoutChains, withoutIcons } from "./wording.ts";

/** A question that was asked in an editor has its place there, and can be answered with a peek list. */
type Asked = FileQuestion & Partial<Offer>;

type Answer = (project: Project, question: Asked) => unknown;

function isOffer(argument: unknown): argument is Offer {
  return typeof argument === "object" && argument !== null && "uri" in argument && "position" in argument;
}

async function pickHeader(project: Project, from: string): Promise<WhyQuestion | undefined> {
  const { file, files, complete } = await project.ask("includes", { file: from });
  if (files.length === 0) throw new Error(`${baseName(file)} is not known to include anything.`);
  const paths = files.map(({ path }) => path);
  const absence = `${baseName(file)} ${complete ? "reaches no" : "is not known to reach a"} header of that name.`;
  const to = await pickAmong(paths, `Why is … included in ${baseName(file)}?`, absence);
  return to === undefined ? undefined : { from, to };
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

/** A peek list can show only files on disk, so any other answer goes to the side bar, which shows them all. */
function answersIn(sideBar: SideBar, graph: GraphPanel) {
  return {
    who: async (project: Project, question: Asked) => {
      if (isOffer(question)) {
        const { file, files, complete } = await project.ask("whoIncludes", {
          file: question.file,
          directOnly: true,
        });
        if (files.length === 0) {
          inform(`Nothing ${complete ? "includes" : "is known to include"} ${baseName(file)}.`);
          return;
        }
        if (await peekPlaces(project, question, files)) return;
      }
      await sideBar.showFile({ folder: project.folder, file: question.file }, "includers");
    },
    includes: async (project: Project, question: Asked) => {
      if (isOffer(question)) {
        const { file, files } = await project.ask("includes", question);
        const lines = files.map(({ path, via, line }) => (via && line ? { path: via, line } : { path }));
        if (await peekPlaces(project, question, lines.length > 0 ? lines : [{ path: file }])) return;
      }
      await sideBar.showFile({ folder: project.folder, file: question.file }, "includes");
    },
    cost: ({ folder }: Project, { file }: Asked) => sideBar.showFile({ folder, file }, "includes"),
    why: async (project: Project, { file }: Asked) => {
      const question = await pickHeader(project, file);
      if (question) await sideBar.showWhy(project.folder, question);
    },
    showGraph: ({ folder }: Project, { file }: Asked) => {
      graph.show(folder, { file });
    },
    chooseUnit,
  };
}

async function askAboutAnyFile(project: Project, answers: ReturnType<typeof answersIn>): Promise<void> {
  const file = await pickFile(project, `Ask about a file of ${project.folder.name}`);
  if (file === undefined) return;
  const picked = await vscode.window.showQuickPick<vscode.QuickPickItem & { answer: Answer }>(
    [
      { label: "Who pulls this in?", answer: answers.who },
      { label: "What does this pull in?", answer: answers.includes },
      { label: "Why is … included in it?", answer: answers.why },
      { label: "Show its include graph", answer: answers.showGraph },
    ],
    { title: withoutIcons(file) },
  );
  await picked?.answer(project, { file });
}

export function registerQuestions(
  projects: Projects,
  subject: Subject,
  sideBar: SideBar,
  graph: GraphPanel,
): vscode.Disposable {
  const answers = answersIn(sideBar, graph);
  const projectOf = ({ uri }: Offer) => projects.of(projects.folderOf(vscode.Uri.parse(uri)));

  /** The palette passes no argument, and a menu passes its own context. Both mean the active file, if any. */
  const aboutFile = (title: string, answer: Answer) => {
    return async (argument: unknown) => {
      if (isOffer(argument)) return answer(projectOf(argument), argument as Offer & FileQuestion);
      const active = subject.inEditor();
      const project = projects.of(active?.folder ?? projects.currentFolder());
      const file = active?.file ?? (await pickFile(project, title));
      if (file === undefined) return;
      const editor = active && vscode.window.activeTextEditor;
      const place = editor && { uri: editor.document.uri.toString(), position: editor.selection.active };
      return answer(project, { ...place, file });
    };
  };
  const askWhy = aboutFile("Why is a header included in …?", answers.why);
  return registerCommands({
    ask: (folder?: vscode.WorkspaceFolder) =>
      askAboutAnyFile(projects.of(folder && "index" in folder ? folder : projects.currentFolder()), answers),
    who: aboutFile("Who includes …?", answers.who),
    includes: aboutFile("What does … pull in?", answers.includes),
    cost: aboutFile("Show the includes of …", answers.cost),
    chooseUnit: aboutFile("Choose the translation unit for …", answers.chooseUnit),
    showGraph: aboutFile("Show the include graph of …", answers.showGraph),
    why: (question?: Offer & WhyQuestion) =>
      isOffer(question) ? sideBar.showWhy(projectOf(question).folder, question) : askWhy(question),
    peekWhy: async (question: Offer & WhyQuestion) => {
      const project = projectOf(question);
      const answer = await project.ask("why", question);
      const lines = answer.chains.flatMap((chain) => chain.at(-2) ?? []);
      if (lines.length === 0) inform(withoutChains(answer));
      else if (!(await peekPlaces(project, question, lines))) await sideBar.showWhy(project.folder, question);
    },
    showWhyGraph: () => {
      if (!sideBar.why) return;
      const { from, ...rest } = sideBar.why.question;
      graph.show(sideBar.why.folder, { ...rest, file: from });
    },
  });
}
