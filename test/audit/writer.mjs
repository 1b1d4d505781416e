// node writer.mjs CONFIG COUNT: an application under load. A line on standard output is an answer that has left.
import { setTimeout as sleep } from "node:timers/promises";
import { open } from "factlatch/deployment";

const deployment = await open(JSON.parse(process.argv[2]));
const evidence = [{ kind: "table", id: "carriers", columns: ["carrier", "late_shipments"], rows: [["Kelby", 2]] }];
let left = Number(process.argv[3]);

async function caller() {
  while (left-- > 0) {
    try {
      const { receipt } = await deployment.check({ evidence, draft: "Kelby has 2 late shipments." });
      await say(`${receipt.seq} ${receipt.hash} ${receipt.id}`);
    } catch (error) {
      await say(`refused ${error.code}`);
      await sleep(20);
    }
  }
}

function say(line) {
  return new Promise((resolve) => process.stdout.write(`${line}\n`, resolve));
}

await Promise.all(Array.from({ length: 8 }, caller));
await deployment.close();
