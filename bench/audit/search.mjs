import { printTable } from "../lib/markdown.mjs";

/** Each is timed once, on its first use. */
export async function timeSearches(store, { audit }) {
  const [oldest] = (await audit.history({ before: 100, limit: 1 })).answers;
  const searches = {
    "Newest page": () => audit.history(),
    "By request id": () => audit.history({ requestId: oldest.requestId }),
    "By date": () => audit.history({ from: oldest.time.slice(0, 10) }),
    "By principal and an outcome that none has": () => audit.history({ principal: "user-3", outcome: "abstained" }),
    "By a class that none has": () => audit.history({ class: "none" }),
    "Trends, with 100,000 different sources": () => audit.trends(),
    "One answer with its evidence": () => audit.answer(oldest.requestId),
    "Replay one": () => audit.replay(oldest.requestId),
    "Erase one": () => audit.erase(oldest.requestId, "bench"),
  };
  const rows = [];
  for (const [name, run] of Object.entries(searches)) {
    const start = performance.now();
    await run();
    rows.push([name, (performance.now() - start).toFixed(0)]);
  }
  printTable(`Searching 100,000 answers on ${store}`, ["Work", "ms"], rows);
}
