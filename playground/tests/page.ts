// What the tests do to the page. Each test also fails on an uncaught error, or a request to another host.

import { expect, test as base, type Page } from "@playwright/test";

export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      const isOwn =
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(`${baseURL}/`) || request.url().startsWith("data:");
      if (!isOwn || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const text = (page: Page, pane: string) => page.locator(`#${pane} .cm-content`);

export async function settled(page: Page) {
  await expect(page.locator("body")).toHaveAttribute("aria-busy", "false");
}

export async function start(page: Page, example?: string) {
  await page.goto("/");
  await settled(page);
  if (example) await choose(page, example);
}

export async function choose(page: Page, example: string) {
  await page.locator("#works").selectOption(example);
  await expect.poll(() => page.evaluate(() => history.state.key)).toBe(example);
  await settled(page);
}

export async function write(page: Page, pane: string, content: string) {
  if (await text(page, pane).isHidden()) await page.locator(`nav [aria-controls=${pane}]`).click();
  await text(page, pane).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(content);
}

export async function saved(page: Page) {
  await expect(page.locator("#saved")).toHaveText("Saved");
}

export async function drop(page: Page, files: Record<string, Buffer | string>, target = "#program .cm-content") {
  const entries = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, entries);
  await page.dispatchEvent(target, "drop", { dataTransfer });
}

export async function share(page: Page) {
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  const link = await page.locator("#link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}
