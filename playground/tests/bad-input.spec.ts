import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { drop, saved, settled, share, start, test, text, write } from "./page.ts";

const SLOW = "foreach i = 0...99999 in foreach j = 0...99999 in foreach k = 0...99999 in defvar x = !add(i, j, k);";

test("a run that takes too long is stopped, and the page goes on", async ({ page }) => {
  await page.clock.install();
  await start(page, "blank");
  await write(page, "dialect", SLOW);
  await expect(async () => {
    await page.clock.fastForward(11_000);
    await expect(page.locator("#status")).toContainText("stopped after 10 seconds", { timeout: 100 });
  }).toPass();
  await write(page, "dialect", " ");
  await write(page, "program", "func.func private @after()");
  await expect(text(page, "result")).toContainText("@after");
});

test("an edit takes the place of a long run", async ({ page }) => {
  await start(page, "blank");
  await write(page, "dialect", SLOW);
  await expect(page.locator("body")).toHaveAttribute("aria-busy", "true");
  const stopped = page.workers()[0].waitForEvent("close");
  await page.waitForTimeout(500);
  await write(page, "dialect", " ");
  await stopped;
  await settled(page);
  await expect(page.locator("#status")).toHaveText("No problems");
});

test("deep input runs up to the limit, and past it is an error", async ({ page }) => {
  await start(page, "blank");
  const nest = (depth: number) =>
    `func.func @f(%c: i1) {\n${"scf.if %c {\n".repeat(depth)}cf.assert %c, ""\n${"}\n".repeat(depth)}return\n}`;
  await write(page, "pipeline", "--cse --convert-scf-to-cf");
  await write(page, "program", nest(120));
  await expect(page.locator("#summary")).toContainText("−120 scf.if");
  await write(page, "program", nest(200));
  await expect(page.locator("#problems")).toContainText("limit of 128");
  await write(page, "dialect", "class Loop<int n> { int next = Loop<!add(n, 1)>.next; }\ndef : Loop<0>;");
  await expect(page.locator("footer")).toContainText(/nests too deeply|recursion of class|depth of evaluation/);
  await write(page, "dialect", " ");
  await write(page, "program", nest(1));
  await expect(page.locator("#summary")).toContainText("−1 scf.if");
});

test("a damaged link says so, and leaves the user's work", async ({ page }) => {
  await start(page);
  const link = await share(page);
  await write(page, "program", "// mine");
  await saved(page);
  const holding = (json: string) => `/#1/${gzipSync(json).toString("base64url")}`;
  const changed = link.slice(0, -200) + (link.at(-200) === "A" ? "B" : "A") + link.slice(-199);
  for (const damaged of [link.slice(0, -3), changed, `${link}).`, "/#%", holding("null"), holding('{"files":{}}')]) {
    await page.goto(damaged);
    await expect(page.getByRole("alert")).toContainText("This link is damaged");
    await expect(text(page, "program")).toHaveText("// mine");
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
});

test("a file that does not open says why, and changes nothing", async ({ page }) => {
  await start(page);
  await drop(page, { "cut.mlirbc": readFileSync("../tests/stablehlo/artifacts/model-1.17.0.mlirbc").subarray(0, 300) });
  await expect(page.getByRole("alert")).toContainText("Cannot open cut.mlirbc");
  await drop(page, { "photo.png": Buffer.from([137, 80, 78, 71, 0, 0]) });
  await expect(page.getByRole("alert")).toContainText("neither text nor MLIR bytecode");
  await expect(text(page, "program")).toContainText("poly.eval");
});

test("users' text is never markup", async ({ page }) => {
  const markup = "<b id=made>bold</b>";
  await start(page, "blank");
  await write(page, "pipeline", "--allow-unregistered-dialect --view-op-graph");
  await drop(page, {
    [`${markup}.mlir`]: `func.func @"${markup}"() {\n "a.${markup}"() : () -> ()\n}\n"b.c"() : () -> ()`,
  });
  await expect(page.locator("#printed")).toContainText(markup);
  await expect(page.locator("#works")).toContainText(markup);
  await page.getByRole("radio", { name: "Graph", exact: true }).check();
  await expect(page.locator("#picture")).toContainText(markup);
  await expect(page.locator("#function")).toContainText(markup);
  await write(page, "pipeline", `--canonicalize='top-down="${markup}"'`);
  await expect(page.locator("#problems .message").last()).toContainText(markup);
  await page.locator("#pipeline .cm-lint-marker").first().hover();
  await expect(page.locator(".cm-tooltip")).toContainText(markup);
  await drop(page, { [markup]: Buffer.from([0]) });
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator("#made")).toHaveCount(0);
});
