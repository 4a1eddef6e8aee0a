import { defineConfig } from "vite";
import { sizeLimit } from "./build/size.ts";
import { wasm } from "./build/wasm.ts";

export default defineConfig({
  // The page works from any folder of any server.
  base: "./",
  plugins: [wasm(), sizeLimit()],
  build: {
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
});
