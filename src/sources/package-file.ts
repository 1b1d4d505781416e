import { createRequire } from "node:module";
import { join } from "node:path";

/** A file that ships in the package, found the same way from the bundle and from the source. */
export function packageFile(path: string): string {
  return join(createRequire(import.meta.url).resolve("factlatch/package.json"), "..", path);
}
