import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TextEvidence } from "../../src/gate/contract.js";
import { boxesFor } from "../../src/sources/documents/boxes.js";
import type { PassageLocation, TextBox } from "../../src/sources/documents/contract.js";
import { apiFile, orUnloaded } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { IconButton, Pager } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Loaded } from "../ui/layout.js";
import { boundSpans, quotedSpans } from "./passage.js";
import type { OpenPdf } from "./pdf.js";
import type { Source, Spot } from "./sources.js";
import { merged } from "./spans.js";

const ZOOMS = [1, 1.5, 2, 3, 4];

const percent = (fraction: number): string => `${fraction * 100}%`;

/** A caller may send any `location`, so its shape is checked before it goes into a request. */
function pdfLocation({ item }: Source): PassageLocation | undefined {
  const location = (item.kind === "text" && item.location) || {};
  const { document, sha256, page, boxes } = location as Partial<PassageLocation>;
  const hasBoxes = Array.isArray(boxes) && boxes.every((box) => Number.isInteger(box?.page));
  const isNamed = typeof document === "string" && /[^.]/.test(document) && /^[0-9a-f]{64}$/.test(`${sha256}`);
  return isNamed && hasBoxes && Number.isInteger(page) ? (location as PassageLocation) : undefined;
}

function Sheet({ pdf, page, zoom, boxes }: { pdf: OpenPdf; page: number; zoom: number; boxes: readonly TextBox[] }) {
  const sheet = useRef<HTMLDivElement>(null);
  const drawing = useLoad(() => pdf.draw(page, zoom), [pdf, page, zoom]);
  useLayoutEffect(() => {
    if (!drawing.value) return;
    sheet.current?.firstElementChild?.replaceChildren(drawing.value);
    sheet.current?.querySelector(".box")?.scrollIntoView({ block: "center", inline: "start" });
  }, [drawing.value]);
  return (
    <Loaded task={drawing}>
      {() => (
        <div
          ref={sheet}
          class="sheet"
          style={{ "--zoom": zoom }}
          role="img"
          aria-label={`Page ${page}, with the quoted words boxed`}
        >
          <div />
          {boxes
            .filter((box) => box.page === page)
            .map(({ x, y, width, height }, at) => (
              <div
                key={at}
                class="box"
                style={{ left: percent(x), top: percent(y), width: percent(width), height: percent(height) }}
              />
            ))}
        </div>
      )}
    </Loaded>
  );
}

interface DialogProps {
  readonly title: string;
  readonly location: PassageLocation;
  readonly boxes: readonly TextBox[];
  readonly firstPage: number;
  onClose(): void;
}

function PdfDialog({ title, location: { document, sha256 }, boxes, firstPage, onClose }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [page, setPage] = useState(firstPage);
  const [step, setStep] = useState(0);
  const file = useLoad(
    async (signal) => {
      const path = `documents/${encodeURIComponent(document)}/pdf/${sha256}`;
      const [{ openPdf }, bytes] = await Promise.all([orUnloaded(import("./pdf.js")), apiFile(path, { signal })]);
      return openPdf(await bytes.arrayBuffer(), signal);
    },
    [document, sha256],
  );
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const pages = file.value?.pages;
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="card-head">
        <h2>{title}</h2>
        {pages && (
          <div class="actions">
            <IconButton icon="subtract" label="Zoom out" onClick={step > 0 && (() => setStep(step - 1))} />
            <IconButton icon="add" label="Zoom in" onClick={step < ZOOMS.length - 1 && (() => setStep(step + 1))} />
          </div>
        )}
        {pages && (
          <Pager previous={page > 1 && (() => setPage(page - 1))} next={page < pages && (() => setPage(page + 1))}>
            Page {page} of {pages}
          </Pager>
        )}
        <button type="button" class="quiet square" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="close" />
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section class="desk" aria-label="The page" tabIndex={0}>
        <Loaded task={file}>{(pdf) => <Sheet pdf={pdf} page={page} zoom={ZOOMS[step] ?? 1} boxes={boxes} />}</Loaded>
      </section>
    </dialog>
  );
}

/** Opens a passage's page with a box on the quote or, failing that, on the bound words or the whole passage. */
export function PdfButton({ source, spots }: { source: Source; spots: readonly Spot[] }) {
  const [isOpen, setOpen] = useState(false);
  const location = pdfLocation(source);
  if (!location) return null;
  const item = source.item as TextEvidence;
  // Never widened to sentences: a PDF's text has page numbers and table rows in the middle of them.
  const choices = [quotedSpans(spots), merged(boundSpans(spots), 1), [{ start: 0, end: item.text.length }]];
  const spans = choices.find(({ length }) => length > 0) ?? [];
  const boxes = spans.flatMap(({ start, end }) => boxesFor(item, start, end));
  const page = boxes[0]?.page ?? location.page ?? 1;
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>
        Open page {page}
      </button>
      {isOpen && (
        <PdfDialog
          title={source.name}
          location={location}
          boxes={boxes}
          firstPage={page}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
