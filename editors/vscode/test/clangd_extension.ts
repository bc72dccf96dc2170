// A minimal extension that starts clangd, so that the tests run with both servers.
import { LanguageClient } from "vscode-languageclient/node";

const client = new LanguageClient(
  "clangd",
  { command: process.env.CLANGD ?? "clangd", args: ["--background-index=false", "-j=1", "--log=error"] },
  { documentSelector: [{ scheme: "file", language: "cpp" }] },
);

export const activate = () => client.start();
export const deactivate = () => client.stop();
