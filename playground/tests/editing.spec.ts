import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { choose, settled, start, test, text, write } from "./page.ts";

test("every example runs, and has a graph at each step", async ({ page }) => {
  await start(page);
  await page.getByRole("radio", { name: "Graph" }).check();
  for (const example of ["tensor", "loops", "pdll", "stablehlo", "poly"]) {
    await choose(page, example);
    await expect(page.locator("#status")).toHaveText("No problems");
    await expect(page.locator("#summary .removed, #summary .added").first()).toBeVisible();
    for (const step of await page.locator("#steps input").all()) {
      await step.check();
      await expect(page.locator("#picture")).toHaveAttribute("aria-busy", "false");
      await expect(page.locator("#picture .node").first()).toContainText(".func@");
    }
  }
});

test("an edit of the dialect turns the program red, and green again", async ({ page }) => {
  await start(page);
  await expect(text(page, "result")).toContainText("4.200000e+01");
  const dialect = readFileSync("examples/poly/Poly.td", "utf8");
  await write(page, "dialect", dialect.replace("`at`", "`on`"));
  await expect(page.locator("#program")).toHaveAttribute("data-state", "error");
  await expect(page.locator("#program .cm-lintRange-error")).toHaveText("at");
  await expect(page.locator("#old")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator("#program")).toHaveAttribute("data-state", "valid");
  await expect(page.locator("#old")).toBeHidden();
});

test("errors are underlined in each pane, and several at once", async ({ page }) => {
  await start(page, "blank");
  await write(page, "program", 'func.func @f() attributes {a = "é😀"} {\n  arith.nope\n  arith.nada\n  return\n}');
  await write(page, "patterns", "def : Missing;");
  await write(page, "pipeline", "--cse --canonicalise");
  await expect(page.locator("#pipeline .cm-lintRange-error")).toHaveText("--canonicalise");
  await expect(page.locator("#patterns .cm-lintRange-error")).toHaveText("Missing");
  await expect(page.locator("#program .cm-lintRange-error")).toHaveText(["arith.nope", "arith.nada"]);
  await expect(page.locator("#problems")).toContainText("did you mean");
});

test("each step shows its IR and what changed", async ({ page }) => {
  await start(page);
  await page.getByRole("radio", { name: "input" }).check();
  await expect(text(page, "result")).toContainText("poly.eval");
  await page.getByRole("radio", { name: "apply-patterns" }).check();
  await expect(text(page, "result")).not.toContainText("poly.eval");
  await expect(page.locator("#summary")).toContainText("−1 poly.eval");
  await page.getByRole("radio", { name: "Changes" }).check();
  await expect(page.locator(".cm-deletedChunk").first()).toContainText("poly.eval");
  await expect(page.locator(".cm-changedLine").first()).toContainText("arith.mulf");
});

test("the graph is of the function that is chosen", async ({ page }) => {
  await start(page);
  await page.getByRole("radio", { name: "input" }).check();
  await page.getByRole("radio", { name: "Graph" }).check();
  await expect(page.locator("#picture")).toContainText("%2 = poly.eval");
  await page.locator("#function").selectOption("@main");
  await expect(page.locator("#picture")).toContainText("%0 = func.call");
});

test("the keyboard alone reaches every part", async ({ page }) => {
  // The browser is told to intercept only once there is a listener, and a key could arrive sooner.
  const chooser = page.waitForEvent("filechooser");
  await start(page);
  const tabTo = async (selector: string) => {
    for (let presses = 0; presses < 40; presses++) {
      if (await page.locator(`:is(${selector}):focus`).count()) return;
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab does not reach ${selector}`);
  };
  await tabTo("#pipeline .cm-content");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("--symbol-dc");
  await expect(page.locator(".cm-tooltip-autocomplete [aria-selected]")).toHaveText("symbol-dce");
  await expect(page.locator("#status")).toHaveText("1 error");
  await tabTo("#problems button");
  await page.keyboard.press("Enter");
  await expect(text(page, "pipeline")).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.type("e");
  await settled(page);
  await tabTo("#views input");
  await page.keyboard.press("ArrowLeft");
  await tabTo("#steps input");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#picture")).toContainText("poly.line");
  await tabTo("#picture");
  await tabTo("#open");
  await page.keyboard.press("Enter");
  await chooser;
  await tabTo("#share");
  await page.keyboard.press("Enter");
  await expect(page.locator("#link")).toBeFocused();
  await page.keyboard.press("Escape");
  await tabTo("#works");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowDown");
  await expect(text(page, "program")).toContainText("linalg.matmul");
});

test("a phone shows one pane at a time, and nothing sticks out", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await start(page);
  await write(page, "program", "arith.nope");
  await expect(page.locator("#status")).toHaveText("1 error");
  for (const pane of ["dialect", "patterns", "program", "pipeline", "result"]) {
    await page.locator(`nav [aria-controls=${pane}]`).click();
    await expect(page.locator("section:visible")).toHaveId(pane);
    for (const part of await page.locator(":is(button, select, label, .cm-editor):visible").all()) {
      const box = await part.boundingBox();
      expect(box && box.x >= 0 && box.x + box.width <= 320, await part.innerText()).toBe(true);
    }
  }
  await page.locator("#problems button").click();
  await expect(text(page, "program")).toBeFocused();
});
