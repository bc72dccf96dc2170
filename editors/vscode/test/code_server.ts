// A code-server on loopback, with the packaged extension and clangd's installed in a folder of its own.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { writeFiles } from "./projects.ts";

export function fromEnvironment(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: start the tests with test/run`);
  return value;
}

const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

function writeClangdExtension(folder: string): void {
  const manifest = {
    name: "clangd",
    publisher: "test",
    version: "1.0.0",
    engines: { vscode: "^1.91.0" },
    main: "main.js",
    activationEvents: ["onLanguage:cpp"],
  };
  writeFiles(folder, { "package.json": JSON.stringify(manifest) });
  buildSync({
    entryPoints: [join(import.meta.dirname, "clangd_extension.ts")],
    outfile: join(folder, "main.js"),
    bundle: true,
    platform: "node",
    external: ["vscode"],
  });
}

export class CodeServer {
  readonly extensions: string;
  readonly #home: string;
  #process: ChildProcess | undefined;

  constructor(home: string) {
    this.#home = home;
    this.extensions = join(home, "extensions");
    this.setUserSettings({});
    writeClangdExtension(join(this.extensions, "test.clangd-1.0.0"));
    const { program, args, env } = this.#command("--install-extension", fromEnvironment("VSIX"));
    execFileSync(program, args, { env, stdio: "pipe" });
  }

  setUserSettings(settings: object): void {
    writeFiles(this.#home, { "data/User/settings.json": JSON.stringify({ ...quietSettings, ...settings }) });
  }

  setMachineSettings(settings: object): void {
    writeFiles(this.#home, { "data/Machine/settings.json": JSON.stringify(settings) });
  }

  /** Starts code-server, and returns its host and port. */
  async start(...flags: string[]): Promise<string> {
    const { program, args, env } = this.#command(
      ...["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy", "--ignore-last-opened"],
      ...["--disable-telemetry", "--disable-update-check", "--disable-getting-started-override", ...flags],
    );
    const server = (this.#process = spawn(program, args, { env, detached: true }));
    // code-server asks for no password, so it must not outlive an interrupted run.
    process.once("SIGINT", () => void this.stop()).once("SIGTERM", () => void this.stop());
    let log = "";
    return new Promise((resolve, reject) => {
      const read = (chunk: Buffer) => {
        log += chunk.toString();
        const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(log)?.[1];
        if (address) resolve(address);
      };
      server.stdout.on("data", read);
      server.stderr.on("data", read);
      server.on("exit", () => {
        reject(new Error(`code-server has ended:\n${log}`));
      });
    });
  }

  /** Kills code-server's whole process group, including the language servers. */
  async stop(): Promise<void> {
    const server = this.#process;
    this.#process = undefined;
    if (server?.pid === undefined || server.exitCode !== null) return;
    process.kill(-server.pid, "SIGKILL");
    await once(server, "exit");
  }

  #command(...args: string[]) {
    const prefix = fromEnvironment("CODE_SERVER");
    const folders = ["--user-data-dir", join(this.#home, "data"), "--extensions-dir", this.extensions];
    return {
      program: join(prefix, "bin", "node"),
      args: [join(prefix, "share/code-server/out/node/entry.js"), ...folders, ...args],
      env: {
        ...process.env,
        XDG_CACHE_HOME: this.#home,
        XDG_CONFIG_HOME: this.#home,
        XDG_DATA_HOME: this.#home,
        EXTENSIONS_GALLERY: "{}",
      },
    };
  }
}
