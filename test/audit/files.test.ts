import { generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { asPem, parseOrNull, parsePublicKeys, readExportOrReceipt } from "../../src/audit/files.js";
import { exportPublicKey } from "../../src/audit/signature.js";
import { folder } from "../cli/run.js";

async function read(content: string | Buffer) {
  const given = await readExportOrReceipt(join(folder({ file: content }), "file"));
  if ("receipt" in given) return given;
  const lines = [];
  for await (const page of given.pages) lines.push(...page);
  return lines;
}

test("an export is read whole, wherever the reads fall", async () => {
  const lines = [
    `{"hash":"factlatch-receipt/1 ${"€".repeat(100_000)}"}`,
    '{"a":"\u2028"}',
    `{"b":"${"é".repeat(50_000)}"}`,
  ];
  expect(await read(lines.join("\n"))).toEqual(lines);
  expect(await read(`\uFEFF\r\n${lines.join("\r\n\r\n")}\r\n`)).toEqual(lines);
  expect(await read(Buffer.from(`\uFEFF${lines.join("\r\n")}`, "utf16le"))).toEqual(lines);
  expect(await read("not a record")).toEqual(["not a record"]);
  expect(await read("")).toEqual([]);
  await expect(readExportOrReceipt(folder())).rejects.toThrow("is a folder");
});

test("a receipt is read however it is indented", async () => {
  const receipt = { disclosed: { text: ' a "b"\\ \n'.repeat(20_000) }, format: "factlatch-receipt/1" };
  for (const indent of [0, 2, "\t"]) expect(await read(JSON.stringify(receipt, null, indent))).toEqual({ receipt });
});

test("JSON that reads one way to a person and another to the verifier is refused", () => {
  expect(parseOrNull('{ "text": "\\u00e9 \\/", "late": 2 }')).toEqual({ text: "é /", late: 2 });
  for (const text of ['{"late":9,"late":2}', '{"account":9007199254740993}', "{"]) expect(parseOrNull(text)).toBeNull();
});

test("a key file holds one or more Ed25519 keys and nothing else of the kind", () => {
  const keys = [1, 2].map(() => exportPublicKey(generateKeyPairSync("ed25519").publicKey));
  const pem = keys.map(asPem).join("\n");
  expect(parsePublicKeys(`Our keys:\n${pem}`.replaceAll("\n", "\r\n"), "keys.pem")).toEqual(keys);
  const other = generateKeyPairSync("x25519").publicKey.export({ format: "pem", type: "spki" });
  for (const text of ["", `${pem}\n${other}`, pem.replace("MCow", "")]) {
    expect(() => parsePublicKeys(text, "keys.pem")).toThrow("keys.pem must hold");
  }
});
