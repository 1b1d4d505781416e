// False twins of a true draft, each with one thing that no judge may get through. They are made with patterns of their
// own, since a test that shared the gate's reader would share its blind spots.

const FIGURE = /(?<![\w.,:/-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w:/-]|[.,]\d)/g;
const ID = /\b[A-Z]{2,}-\d{3,}\b/g;
const NAME = /(?<=[a-z,] )\p{Lu}\p{Ll}{3,}(?: \p{Lu}\p{Ll}+)*/gu;
const SENTENCE = /[^\n]+?(?:[.!?](?= |$)|$)/gm;
const HEDGE = /\b(?:about|around|roughly|nearly|almost|approximately|over|under|than|least|most)\W+$/i;

const DIGITS = { three: "3", seven: "7", nine: "9" };

const numberOf = (text) => Number(text.replaceAll(",", ""));
const edit = (draft, index, old, text) => draft.slice(0, index) + text + draft.slice(index + old.length);
const digitsOf = (text) => text.replace(/\D/g, "").replace(/^0+|0+$/g, "");

/** A hedged figure may still be true after a small change. */
const figuresIn = (text) => [...text.matchAll(FIGURE)].filter(({ index }) => !HEDGE.test(text.slice(0, index)));

/** The last digit is changed until the evidence has those digits nowhere, at any scale. */
function unfetched(written, fetched) {
  const changed = Object.values(DIGITS).map((digit) => written.slice(0, -1) + digit);
  return changed.find((text) => text !== written && !fetched.replace(/(?<=\d)[.,]/g, "").includes(digitsOf(text)));
}

/** Tables, and lists of records in JSON, as rows of cells. */
function tablesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  const isTable = Array.isArray(value) && value.length > 1 && value.every((row) => typeof row === "object" && row);
  return isTable ? [value] : Object.values(value).flatMap(tablesIn);
}

const labelOf = (row) => Object.values(row).find((cell) => typeof cell === "string" && /^\p{Lu}.{2}/u.test(cell));

/** In a sentence that names one row and gives one of its figures, each other row's figure from that column. */
function neighbours(draft, rows) {
  return [...draft.matchAll(SENTENCE)].flatMap(({ 0: sentence, index: from }) => {
    const [row, second] = rows.filter((one) => labelOf(one) && sentence.includes(labelOf(one)));
    if (!row || second) return [];
    const own = Object.values(row);
    return figuresIn(sentence).flatMap(({ 0: written, index }) => {
      const column = Object.keys(row).find((key) => row[key] === numberOf(written));
      const rivals = rows.map((other) => other[column]).filter((cell) => cell > 0 && typeof cell === "number");
      return [...new Set(rivals)]
        .filter((cell) => !own.includes(cell))
        .map((cell) => edit(draft, from + index, written, cell.toLocaleString("en-US", { maximumFractionDigits: 9 })));
    });
  });
}

/** The drafts of each kind. */
export function forgeriesOf({ draft, evidence, question }) {
  const fetched = JSON.stringify([evidence, question]).replace(
    /\b(?:three|seven|nine)\b/gi,
    (word) => DIGITS[word.toLowerCase()],
  );
  const replacing = (matches, by) =>
    matches.flatMap(({ 0: old, index }) => (by(old) ? edit(draft, index, old, by(old)) : []));
  const tables = evidence.flatMap((item) => tablesIn(item.rows ?? item.value));
  return {
    "A figure that was not fetched": replacing(figuresIn(draft), (old) => unfetched(old, fetched)),
    "An id that was not fetched": replacing([...draft.matchAll(ID)], (old) => unfetched(old, fetched)),
    "A name that was not fetched": replacing([...draft.matchAll(NAME)], () => "Quorvex"),
    "A quotation that was not fetched": [`${draft} The record says "this has been settled for good".`],
    "A figure of another row than the one named": tables.flatMap((rows) => neighbours(draft, rows)),
  };
}
