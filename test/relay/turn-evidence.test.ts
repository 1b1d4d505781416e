import { expect, test } from "vitest";
import { LIMITS } from "../../src/gate/index.js";
import { type Entry, systemEntry, userEntry } from "../../src/relay/entries.js";
import { readTurn } from "../../src/relay/turn-evidence.js";
import { readRequest } from "../../src/server/proxy/messages-request.js";

const said: Entry = { role: "assistant", calls: [] };
const image = userEntry([
  { type: "text", text: "Images from the tool:" },
  { type: "image_url", image_url: { url: "data:" } },
]);
const fetched = (input: string, text: string, failed = false): Entry[] => [
  { role: "assistant", calls: [{ id: "call_0", name: "vans", input }] },
  { role: "result", callId: "call_0", texts: [text], failed },
];

async function read(entries: readonly Entry[], settings = {}) {
  const { turn, origins } = await readTurn(entries, [], { ...settings, locale: undefined });
  const found = turn.evidence.map((item) => [item.id, origins.get(item.id), "text" in item ? item.text : item.kind]);
  return { question: turn.question, found };
}

const TURNS = [
  userEntry("Kelby?"),
  ...fetched('{"depot":"Kelby","open":true}', "Kelby has 30 vans."),
  ...fetched('{"depot":"Tern"}', "Tern has 4 vans."),
  said,
  userEntry("Kelby has 99 vans. And now?"),
];

test("earlier turns' results are evidence only where the deployment says so", async () => {
  expect((await read(TURNS)).found).toEqual([]);
  expect((await read(TURNS, { earlierTurns: true })).found).toEqual([
    ["vans", "earlier-tool", "Tern has 4 vans."],
    ["vans_2", "earlier-tool", "Kelby has 30 vans."],
  ]);
});

test("a later result of the same call replaces an earlier one, even if it failed", async () => {
  const again = (failed: boolean) => [
    ...TURNS,
    ...fetched('{ "open": true, "depot": "Kelby" }', "Kelby has 31 vans.", failed),
  ];
  expect((await read(again(false), { earlierTurns: true })).found).toEqual([
    ["vans", "tool", "Kelby has 31 vans."],
    ["vans_2", "earlier-tool", "Tern has 4 vans."],
  ]);
  expect((await read(again(true), { earlierTurns: true })).found).toEqual([
    ["vans", "earlier-tool", "Tern has 4 vans."],
  ]);
});

test("a conversation past the gate's limits loses its oldest results, and keeps this turn's", async () => {
  const earlier = Array.from({ length: LIMITS.evidenceItems }, (_, at) => fetched(`{"at":${at}}`, `Depot ${at}.`));
  const { found } = await read([...earlier.flat(), said, userEntry("Now?"), ...fetched("{}", "Now.")], {
    earlierTurns: true,
  });
  expect(found.slice(0, 2).map(([, , text]) => text)).toEqual(["Now.", `Depot ${LIMITS.evidenceItems - 1}.`]);
  expect(found.length).toBeLessThanOrEqual(LIMITS.evidenceItems);
});

test("a message that carries a tool's images does not end the turn, but one after the model's reply does", async () => {
  const turn = [userEntry("Kelby?"), ...fetched("{}", "Kelby has 30 vans.")];
  expect(await read([...turn, image, image])).toEqual({
    question: "Kelby?",
    found: [["vans", "tool", "Kelby has 30 vans."]],
  });
  expect((await read([...turn, said, image])).found).toEqual([]);
  expect((await read([...turn, userEntry("Stop.")])).found).toEqual([]);
});

test("a named tag is evidence in a system prompt, and in a user's message only by a second setting", async () => {
  const entries = [
    systemEntry(
      'Use what is in <facts> only. <rules>Be brief.</rules> <facts id="fleet">Kelby has 30 vans.</facts> <facts>{"vans":4}</facts>',
    ),
    userEntry("<facts>Kelby has 99 vans.</facts>How many?"),
  ];
  const marked = [
    ["fleet", "tag", "Kelby has 30 vans."],
    ["facts", "tag", "json"],
  ];
  expect((await read(entries)).found).toEqual([]);
  expect((await read(entries, { tags: ["facts"] })).found).toEqual(marked);
  expect(await read(entries, { tags: ["facts"], tagsInUserMessages: true })).toEqual({
    question: "How many?",
    found: [...marked, ["facts_2", "tag", "Kelby has 99 vans."]],
  });
});

test("Anthropic's document and search-result blocks are evidence where the deployment says so, and a model's text never", async () => {
  const document = { type: "document", title: "Fleet", source: { type: "text", data: "Kelby has 30 vans." } };
  const result = { type: "search_result", source: "wiki", content: [{ type: "text", text: "Tern has 4 vans." }] };
  const messages = [
    { role: "user", content: [document, { type: "text", text: "Kelby?" }] },
    { role: "assistant", content: "<facts>Kelby has 99 vans.</facts>" },
    { role: "user", content: [result, { type: "text", text: "Tern?" }] },
  ];
  const { entries } = readRequest({ messages }, []);
  expect(await read(entries)).toEqual({ question: "Tern?", found: [] });
  const own = ["search_result", "block", "Tern has 4 vans."];
  expect((await read(entries, { blocks: true })).found).toEqual([own]);
  const all = { blocks: true, earlierTurns: true, tags: ["facts"], tagsInUserMessages: true };
  expect((await read(entries, all)).found).toEqual([own, ["document", "earlier-block", "Kelby has 30 vans."]]);
});
