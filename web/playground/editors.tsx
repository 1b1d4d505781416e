import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../src/gate/request.js";
import { counted, whole } from "../lib/format.js";
import { useAction } from "../lib/hooks.js";
import { Action, Field, FileButton, Select } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Card, Problem } from "../ui/layout.js";
import type { Input } from "./contract.js";
import { isExample, type Workbench } from "./examples.js";

const LARGEST_EDITABLE_BYTES = 100_000;
const ENCODINGS = ["utf-8", "windows-1252", "windows-1250", "windows-1251", "macintosh", "utf-16le"];

interface Props {
  readonly bench: Workbench;
  change(update: (bench: Workbench) => Partial<Workbench>): void;
}

async function bytesOf(file: File, most: number): Promise<Uint8Array> {
  if (file.size > most) throw new Error(`${file.name} is over the limit of ${whole(most)} bytes.`);
  return new Uint8Array(await file.arrayBuffer());
}

const decoder = () => import("../../src/sources/files/text.js");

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

function DropZone({ onFiles, children }: { onFiles(files: File[]): void; children: ComponentChildren }) {
  const [isOver, setOver] = useState(false);
  const handle = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file button inside does the same
    <div class={isOver ? "drop-zone over" : "drop-zone"} onDragOver={handle} onDragLeave={handle} onDrop={handle}>
      {children}
    </div>
  );
}

export function DraftEditor({ bench: { draft, question }, change, children }: Props & { children: ComponentChildren }) {
  const { run, error } = useAction<void>();
  const open = ([file]: File[]): void =>
    run(async () => {
      if (!file) return;
      const text = (await decoder()).decodeText(await bytesOf(file, 4 * LIMITS.draftCharacters), file.name);
      change(() => ({ draft: text }));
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
  problem,
  change,
}: Pick<Props, "change"> & { input: Input; problem: string | undefined }) {
  const { key, name, content, encoding } = input;
  const edit = (edited: Partial<Input>): void =>
    change(({ inputs }) => ({ inputs: inputs.map((one) => (one.key === key ? { ...one, ...edited } : one)) }));
  const remove = (): void => change(({ inputs }) => ({ inputs: inputs.filter((one) => one.key !== key) }));
  return (
    <div class="input">
      <div class="input-head">
        <input
          aria-label="Name"
          spellcheck={false}
          value={name}
          onInput={({ currentTarget }) => edit({ name: currentTarget.value })}
        />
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

export function EvidenceEditor({
  bench,
  change,
  problems,
}: Props & { problems: ReadonlyMap<number, string> | undefined }) {
  const { run, error } = useAction<void>();
  const add = (added: readonly Omit<Input, "key">[], keep: (input: Input) => boolean): void =>
    change(({ inputs }) => {
      const firstKey = Math.max(0, ...inputs.map(({ key }) => key)) + 1;
      return { inputs: [...inputs.filter(keep), ...added.map((input, at) => ({ ...input, key: firstKey + at }))] };
    });
  // A file takes the place of its earlier copy, of an empty box and of the example's evidence.
  const open = (files: File[]): void =>
    run(async () => {
      const isKept = (input: Input) =>
        input.content !== "" && !isExample(input) && !files.some(({ name }) => name === input.name);
      add(await Promise.all(files.map(inputOf)), isKept);
    });
  const addBox = (): void => add([{ name: `evidence_${bench.inputs.length + 1}`, content: "" }], () => true);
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
            <InputEditor key={input.key} input={input} problem={problems?.get(input.key)} change={change} />
          ))}
          {bench.inputs.length === 0 && <p class="muted">Drop CSV, TSV, xlsx, JSON or text files here.</p>}
          <Problem error={error} />
        </div>
      </Card>
    </DropZone>
  );
}
