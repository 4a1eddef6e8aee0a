// Fails a build whose download is too large.

import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

const MAX_BYTES = 4_000_000;

export function sizeLimit(): Plugin {
  return {
    name: "mlirs-size-limit",
    writeBundle(_, bundle) {
      const sizes = Object.values(bundle).map(
        (file) => gzipSync(file.type === "chunk" ? file.code : file.source).length,
      );
      const total = sizes.reduce((sum, size) => sum + size, 0);
      const message = `the download is ${total} bytes with gzip; the limit is ${MAX_BYTES}`;
      if (total >= MAX_BYTES) this.error(message);
      this.info(message);
    },
  };
}
