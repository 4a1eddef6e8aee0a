// Starts `mlirs lsp`, which does all the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
// Restarts wait for one another, so that there is never a second server.
let restarts: Promise<void> = Promise.resolve();

async function start(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("mlirs");
  const command = settings.get<string>("path", "mlirs");
  const args = settings.get<boolean>("allowUnregisteredDialects") ? ["lsp", "--allow-unregistered-dialect"] : ["lsp"];
  const languages = ["mlir", "tablegen", "pdll"];
  const documentSelector = [
    ...["file", "untitled"].flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
    { scheme: "file", pattern: "**/mlirs.toml" },
  ];
  const starting = new LanguageClient("mlirs", "mlirs", { command, args }, { documentSelector });
  try {
    await starting.start();
    client = starting;
  } catch {
    void vscode.window.showErrorMessage("mlirs does not start. Install it, or set mlirs.path to where it is.");
  }
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  // One that has died cannot be stopped, and need not be.
  await running?.dispose().catch(() => undefined);
}

function restart(): Promise<void> {
  restarts = restarts.then(stop).then(start);
  return restarts;
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("mlirs.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("mlirs")) {
        void restart();
      }
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return restarts.then(stop);
}
