import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 41730;

export default defineConfig({
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort`,
    port: PORT,
    gracefulShutdown: { signal: "SIGTERM", timeout: 5000 },
  },
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() },
  },
});
