// Builds `crates/tools/playground` as WebAssembly, with the JavaScript that calls it, into `wasm/`.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Plugin } from "vite";

const TARGET = "wasm32-unknown-unknown";
/** So that the browser's own stack, whose overflow has a clear message, ends first. */
const STACK_BYTES = 16 << 20;

function cargo(...args: string[]): string {
  return execFileSync("cargo", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

export function wasm(): Plugin {
  return {
    name: "mlirs-wasm",
    buildStart() {
      const metadata = JSON.parse(cargo("metadata", "--format-version=1", "--no-deps")) as { target_directory: string };
      const library = ["--package=mlirs-playground", "--crate-type=cdylib", "--profile=wasm", `--target=${TARGET}`];
      cargo("rustc", "--locked", ...library, "--", `-Clink-arg=-zstack-size=${STACK_BYTES}`);
      const built = join(metadata.target_directory, TARGET, "wasm", "mlirs_playground.wasm");
      cargo("run", "--locked", "--package=mlirs-playground-bindgen", "--", built, "wasm");
    },
  };
}
