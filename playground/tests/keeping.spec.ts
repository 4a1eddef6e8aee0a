import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { choose, drop, saved, settled, share, start, test, text, write } from "./page.ts";

const MINE = "func.func private @mine() // é😀";

test("a reload loses nothing", async ({ page }) => {
  await start(page);
  await page.getByLabel("The program's file name").fill("mine.mlir");
  for (const pane of ["dialect", "patterns", "program", "pipeline"]) await write(page, pane, `// my ${pane}`);
  await saved(page);
  await page.reload();
  for (const pane of ["dialect", "patterns", "program", "pipeline"])
    await expect(text(page, pane)).toHaveText(`// my ${pane}`);
  await expect(page.getByLabel("The program's file name")).toHaveValue("mine.mlir");
});

test("an example, a link and a file each open beside the user's work", async ({ page }) => {
  await start(page, "tensor");
  const link = await share(page);
  await write(page, "program", MINE);
  await saved(page);
  const mine = await page.evaluate(() => history.state.key);
  const others = [
    () => choose(page, "tensor"),
    () => page.goto(link),
    () => drop(page, { "a.mlir": "// linalg.matmul" }),
  ];
  for (const openOther of others) {
    await openOther();
    await expect(text(page, "program")).toContainText("linalg.matmul");
    await write(page, "program", "// other");
    await saved(page);
    await page.reload();
    await expect(text(page, "program")).toHaveText("// other");
    await choose(page, mine);
    await expect(text(page, "program")).toHaveText(MINE);
  }
});

test("two tabs that edit one draft keep both versions", async ({ page, context }) => {
  await start(page);
  await write(page, "program", MINE);
  await saved(page);
  const second = await context.newPage();
  await start(second);
  await expect(text(second, "program")).toHaveText(MINE);
  for (const [tab, content] of [
    [page, "// first"],
    [second, "// second"],
  ] as const) {
    await write(tab, "program", content);
    await saved(tab);
  }
  await page.reload();
  await second.reload();
  await expect(text(page, "program")).toHaveText("// first");
  await expect(text(second, "program")).toHaveText("// second");
});

test("a draft is deleted only once the user agrees", async ({ page }) => {
  await start(page);
  await write(page, "program", MINE);
  const drafts = page.locator("optgroup[label='Your drafts'] option");
  page.once("dialog", (dialog) => dialog.dismiss());
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(drafts).toHaveCount(1);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(drafts).toHaveCount(0);
});

test("a browser that will not save says so, and the page still works", async ({ page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new Error("denied");
    };
  });
  await start(page, "blank");
  await write(page, "program", MINE);
  await expect(page.getByRole("alert")).toContainText("would not save");
  await expect(text(page, "result")).toContainText("@mine");
});

test("a link carries every pane to another browser", async ({ page, browser }) => {
  await start(page);
  await write(page, "program", `${MINE}\nfunc.func private @takes(!poly.poly)`);
  const link = await share(page);
  const other = await browser.newPage();
  await other.goto(link);
  await expect(text(other, "result")).toContainText("@takes(!poly.poly)");
  await expect(text(other, "program")).toContainText("é😀");
  await expect(text(other, "patterns")).toContainText("EvalSum");
  await other.close();
});

test("once loaded, it works with no network", async ({ page, context }) => {
  await start(page);
  const requests: string[] = [];
  context.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  await context.setOffline(true);
  await choose(page, "tensor");
  await write(page, "program", MINE);
  await share(page);
  await expect(text(page, "result")).toContainText("@mine");
  expect(requests).toEqual([]);
});

test("dropped files go to their panes, as people save them", async ({ page }) => {
  await start(page, "blank");
  const read = (name: string) => readFileSync(`examples/poly/${name}`, "utf8").replaceAll("\n", "\r\n");
  await drop(page, {
    "in.mlir": Buffer.from(`\ufeff${read("program.mlir")}`, "utf16le"),
    "PolyToArith.td": read("PolyToArith.td"),
    "Poly.td": `\ufeff${read("Poly.td")}`,
  });
  await expect(text(page, "result")).toContainText("poly.eval");
  await write(page, "pipeline", "--apply-patterns=file=PolyToArith.td");
  await expect(text(page, "result")).toContainText("arith.mulf");
});

test("bytecode opens as text", async ({ page }) => {
  await start(page, "blank");
  await page.locator("#chooser").setInputFiles("../tests/stablehlo/artifacts/model-1.17.0.mlirbc");
  await expect(text(page, "program")).toContainText("stablehlo.");
  await settled(page);
  await expect(page.locator("#status")).toHaveText("No problems");
});
