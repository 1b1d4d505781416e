// Saved exchanges with a chat judge. Each line has a case's id, the points that it was asked about, and its reply.
import { createHash } from "node:crypto";
import { chatJudge, review } from "../../dist/turn.js";

export const BOTH_POWERS = { strike: true, vouch: true };

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
export const requestOf = ({ label: _label, ...request }) => request;

/** The product's own prompt for a case, or undefined if it makes no call. */
export async function callFor(gate, one) {
  let call;
  const judge = chatJudge("none", BOTH_POWERS, async (instructions, prompt) => {
    call = { ...call, instructions, prompt };
    return { reply: { unsupported: [], places: [] } };
  });
  const listening = {
    ...judge,
    hear(matter) {
      call = { points: (matter.docket.points ?? []).map(({ text: _text, ...point }) => point) };
      return judge.hear(matter);
    },
  };
  await review(gate, [listening], requestOf(one));
  return call && { ...call, id: one.id, key: sha256(`${one.id}\n${call.prompt}`).slice(0, 8) };
}

/** Deals calls into files so that none has two drafts of one request, in an order that says nothing of their labels. */
export function deal(cases, calls) {
  const requests = new Map();
  for (const one of cases) {
    const source = JSON.stringify([one.question, one.evidence]);
    requests.set(source, [...(requests.get(source) ?? []), one]);
  }
  const files = [];
  for (const drafts of requests.values()) {
    const shuffled = drafts.toSorted((a, b) => sha256(a.id).localeCompare(sha256(b.id)));
    for (const [at, { id }] of shuffled.entries()) {
      files[at] ??= [];
      if (calls.has(id)) files[at].push(calls.get(id));
    }
  }
  return files.map((file) => file.toSorted((a, b) => a.key.localeCompare(b.key)));
}

/**
 * Answers as the model did. Its places stay with the words that it gave them for, so they count under a later engine
 * too. Words that a later engine newly doubts have no place, and a case that was never asked gets no reply: both withhold.
 */
export function replayingJudge(transcripts) {
  const saved = new Map(transcripts.map((line) => [line.id, line]));
  return {
    powers: BOTH_POWERS,
    hear(matter) {
      const { points, reply } = saved.get(matter.request.id);
      const judge = chatJudge("saved", BOTH_POWERS, async () => ({ reply }));
      return judge.hear({ ...matter, docket: { ...matter.docket, points } });
    },
  };
}
