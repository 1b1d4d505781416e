import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Box } from "../../src/sources/documents/contract.js";
import { apiFile, orUnloaded } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { IconButton, Pager } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Loaded } from "../ui/layout.js";
import type { OpenPdf } from "./pdf.js";
import { type Printed, printedAt } from "./printed.js";
import type { Source, Spot } from "./sources.js";

const ZOOMS = [1, 1.5, 2, 3, 4];

const percent = (fraction: number): string => `${fraction * 100}%`;

function Sheet({ pdf, page, zoom, boxes }: { pdf: OpenPdf; page: number; zoom: number; boxes: readonly Box[] }) {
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

function PdfDialog({ title, printed, onClose }: { title: string; printed: Printed; onClose(): void }) {
  const { document, sha256, boxes } = printed;
  const dialog = useRef<HTMLDialogElement>(null);
  const [page, setPage] = useState(printed.page);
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

export function PdfButton({ source, spots }: { source: Source; spots: readonly Spot[] }) {
  const [isOpen, setOpen] = useState(false);
  const printed = useMemo(() => printedAt(source, spots), [source, spots]);
  if (!printed) return null;
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>
        Open page {printed.page}
      </button>
      {isOpen && <PdfDialog title={source.name} printed={printed} onClose={() => setOpen(false)} />}
    </>
  );
}
