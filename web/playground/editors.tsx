import type { ComponentChildren } from "preact";
import { LIMITS } from "../../src/gate/request.js";
import { orUnloaded } from "../lib/api.js";
import { counted, whole } from "../lib/format.js";
import { messageOf, useAction } from "../lib/hooks.js";
import { Action, Field, FileButton, Select } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Card, Problem } from "../ui/layout.js";
import type { Format, Input, Reading } from "./contract.js";
import { DropZone } from "./drop-zone.js";
import { isExampleInput, type Workbench } from "./examples.js";
import type { Change } from "./use-bench.js";

const LARGEST_EDITABLE_BYTES = 100_000;
const ENCODINGS = ["utf-8", "windows-1252", "windows-1250", "windows-1251", "macintosh", "utf-16le"];
const FORMATS: readonly (readonly [Format | "", string])[] = [
  ["", "Automatic"],
  ["csv", "Table"],
  ["json", "JSON"],
  ["txt", "Text"],
];

interface Props {
  readonly bench: Workbench;
  readonly change: Change;
}

async function bytesOf(file: File, most: number): Promise<Uint8Array> {
  if (file.size > most) throw new Error(`${file.name} is over the limit of ${whole(most)} bytes.`);
  return new Uint8Array(await file.arrayBuffer());
}

const decoder = () => orUnloaded(import("../../src/sources/files/text.js"));

/** What cannot be edited as text goes to the gate's readers as it is. They say what is wrong with it, if anything. */
async function inputOf(file: File): Promise<Omit<Input, "key">> {
  const { name } = file;
  const bytes = await bytesOf(file, LIMITS.evidenceCharacters);
  if (bytes.length === 0 || bytes.length > LARGEST_EDITABLE_BYTES) return { name, content: bytes };
  const { decodeText } = await decoder();
  try {
    return { name, content: decodeText(bytes, name) };
  } catch {
    return { name, content: bytes };
  }
}

export function DraftEditor({ bench: { draft, question }, change, children }: Props & { children: ComponentChildren }) {
  const { run, error } = useAction<void>();
  const open = ([file, another]: File[]): void =>
    run(async () => {
      if (!file) return;
      if (another) throw new Error("A draft is one file. To add several as evidence, drop them on the evidence.");
      const text = (await decoder()).decodeText(await bytesOf(file, 4 * LIMITS.draftCharacters), file.name);
      change(() => ({ draft: text }), `${file.name} replaced the draft.`);
    });
  return (
    <DropZone onFiles={open}>
      <Card title="Draft" aside={<FileButton onFiles={open}>Open a draft</FileButton>}>
        <div class="card-body stack">
          <Field label="Question (optional)">
            <input value={question} onInput={({ currentTarget: { value } }) => change(() => ({ question: value }))} />
          </Field>
          <Field label="What the model wrote">
            <textarea
              class="draft"
              placeholder="Type or paste a draft, or drop a file here."
              spellcheck={false}
              value={draft}
              onInput={({ currentTarget: { value } }) => change(() => ({ draft: value }))}
            />
          </Field>
          <Problem error={error} />
          {children}
        </div>
      </Card>
    </DropZone>
  );
}

function InputEditor({
  input,
  reading,
  change,
}: Pick<Props, "change"> & { input: Input; reading: Reading | undefined }) {
  const { key, name, content, encoding, format = "" } = input;
  const [problem, readAs] = [reading?.problems.get(key), reading?.descriptions.get(key)];
  const edit = (edited: Partial<Input>): void =>
    change(({ inputs }) => ({ inputs: inputs.map((one) => (one.key === key ? { ...one, ...edited } : one)) }));
  const remove = (): void =>
    change(
      ({ inputs }) => ({ inputs: inputs.filter((one) => one.key !== key) }),
      content === "" ? undefined : `${name} was removed.`,
    );
  return (
    <div class="input">
      <div class="input-head">
        <input
          aria-label="Name"
          spellcheck={false}
          value={name}
          onInput={({ currentTarget }) => edit({ name: currentTarget.value })}
        />
        {typeof content === "string" && (
          <select
            aria-label={`Read ${name} as`}
            value={format}
            onChange={({ currentTarget }) => edit({ format: (currentTarget.value as Format) || undefined })}
          >
            {FORMATS.map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        )}
        <button type="button" class="quiet square" aria-label={`Remove ${name}`} onClick={remove}>
          <Icon name="close" />
        </button>
      </div>
      {typeof content === "string" ? (
        <textarea
          aria-label={`Content of ${name}`}
          placeholder="Paste a table, JSON or text, or drop CSV, TSV, xlsx, JSON or text files here."
          spellcheck={false}
          value={content}
          onInput={({ currentTarget }) => edit({ content: currentTarget.value })}
        />
      ) : (
        <p class="muted">A file of {counted(content.length, "byte")}, which cannot be edited here.</p>
      )}
      {readAs && <p class="read-as muted">Read as {readAs}.</p>}
      <Problem error={problem} />
      {typeof content !== "string" && (encoding || problem?.includes("encoding")) && (
        <Select
          label={`Encoding of ${name}`}
          value={encoding ?? "utf-8"}
          options={ENCODINGS.map((one) => [one, one])}
          onChange={(chosen) => edit({ encoding: chosen })}
        />
      )}
    </div>
  );
}

function freeName(inputs: readonly Input[]): string {
  const taken = new Set(inputs.map(({ name }) => name.replace(/\.\w+$/, "")));
  for (let number = inputs.length + 1; ; number++) if (!taken.has(`evidence_${number}`)) return `evidence_${number}`;
}

export function EvidenceEditor({ bench, change, reading }: Props & { reading: Reading | undefined }) {
  const { run, error } = useAction<void>();
  const add = (added: readonly Omit<Input, "key">[], keep: (input: Input) => boolean, loss?: string): void =>
    change(({ inputs }) => {
      const firstKey = Math.max(0, ...inputs.map(({ key }) => key)) + 1;
      return { inputs: [...inputs.filter(keep), ...added.map((input, at) => ({ ...input, key: firstKey + at }))] };
    }, loss);
  // A file takes the place of its earlier copy, of an empty box and of the example's evidence.
  const open = (files: File[]): void =>
    run(async () => {
      const results = await Promise.allSettled(files.map(inputOf));
      const added = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
      const isReplaced = (input: Input) => added.some(({ name }) => name === input.name);
      const isKept = (input: Input) => input.content !== "" && !isExampleInput(input) && !isReplaced(input);
      const replaced = bench.inputs.find(isReplaced);
      if (added.length > 0) add(added, isKept, replaced && `A file replaced ${replaced.name}.`);
      const refusals = results.flatMap((result) => (result.status === "rejected" ? messageOf(result.reason) : []));
      if (refusals.length > 0) throw new Error(refusals.join(" "));
    });
  const addBox = (): void => add([{ name: freeName(bench.inputs), content: "" }], () => true);
  const actions = (
    <>
      <Action icon="add" onClick={addBox}>
        Add text
      </Action>
      <FileButton multiple onFiles={open}>
        Add files
      </FileButton>
    </>
  );
  return (
    <DropZone onFiles={open}>
      <Card title="Evidence" aside={actions}>
        <div class="card-body stack">
          {bench.inputs.map((input) => (
            <InputEditor key={input.key} input={input} reading={reading} change={change} />
          ))}
          {bench.inputs.length === 0 && <p class="muted">Drop CSV, TSV, xlsx, JSON or text files here.</p>}
          <Problem error={error} />
        </div>
      </Card>
    </DropZone>
  );
}
