import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/** Writes the notices of the packages that these builds copied into dist/. */
export function writeLicences(...metafiles) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...packages].sort().map((folder) => {
    const licences = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
    const texts = licences.map((name) => readFileSync(`${folder}/${name}`, "utf8"));
    return [folder.replace(/^.*node_modules\//, ""), ...texts].join("\n\n");
  });
  writeFileSync("dist/LICENSES.txt", `This folder contains these packages.\n\n${notices.join("\n\n")}`);
}
