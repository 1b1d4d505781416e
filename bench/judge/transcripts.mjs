// Saved exchanges with a chat judge. A line has a case's id and, if it cost a call, its points and the model's reply.
import { existsSync, writeFileSync } from "node:fs";
import { chatJudge, review } from "../../dist/turn.js";
import { readCases } from "../lib/cases.mjs";
import { requestOf } from "./score.mjs";

export const BOTH_POWERS = { strike: true, vouch: true };

const fixture = (name) => new URL(`../../test/fixtures/judge/${name}`, import.meta.url);
export const toLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

export const savedTranscripts = (name) => (existsSync(fixture(name)) ? readCases(fixture(name)) : []);

/** A case's newer line replaces its older one. */
export function saveTranscripts(name, added) {
  const byId = new Map([...savedTranscripts(name), ...added].map((line) => [line.id, line]));
  writeFileSync(fixture(name), toLines([...byId.values()]));
}

/** The product's own instructions, prompt and points for a case, or undefined if it makes no call. */
export async function callFor(gate, one) {
  let [call, points] = [];
  const judge = chatJudge("none", BOTH_POWERS, async (instructions, prompt) => {
    call = { instructions, prompt };
    return { reply: { unsupported: [], places: [] } };
  });
  const hear = (matter) => {
    points = (matter.docket.points ?? []).map(({ text: _text, ...point }) => point);
    return judge.hear(matter);
  };
  await review(gate, [{ ...judge, hear }], requestOf(one));
  return call && { ...call, points };
}

const isWording = ({ kind }) => kind === "wording";
const isSame = (a, b) => a.claim === b.claim && isWording(a) === isWording(b) && a.start < b.end && b.start < a.end;

/** Of the places that the model gave: those for the same words, or else for that sentence, or else for the answer. */
function placesFor(point, given) {
  const choices = [
    given.filter((one) => isSame(one, point)),
    given.filter(({ claim }) => claim === point.claim),
    given,
  ];
  return (choices.find(({ length }) => length > 0) ?? []).flatMap(({ places }) => places);
}

/** Whether the gate now asks about a value or a name that the model was not asked about, or gave no place at all. */
export function isStale({ reply, points: asked = [] }, points) {
  if (reply === undefined) return true;
  if (reply.unsupported?.length > 0) return false;
  return points.some((point) => (isWording(point) ? asked.length === 0 : !asked.some((one) => isSame(one, point))));
}

/** Answers as the model did, even if the gate now doubts other words than it did then. With no reply, it fails. */
export function replayingJudge(transcripts) {
  const saved = new Map(transcripts.map((line) => [line.id, line]));
  return {
    powers: BOTH_POWERS,
    async hear(matter) {
      const { points, reply } = saved.get(matter.request.id);
      const judge = chatJudge("saved", BOTH_POWERS, async () => ({ reply }));
      const opinion = await judge.hear({ ...matter, docket: { ...matter.docket, points } });
      const pointers = (matter.docket.points ?? []).map(({ text: _text, ...point }) => ({
        ...point,
        places: placesFor(point, opinion.pointers),
      }));
      return { ...opinion, pointers };
    },
  };
}
