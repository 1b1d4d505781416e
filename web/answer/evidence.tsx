import { useMemo } from "preact/hooks";
import type { TableEvidence } from "../../src/gate/contract.js";
import { envelopeOf, textField } from "../../src/gate/evidence/sources.js";
import { groupBy } from "../../src/gate/lists.js";
import { isObject } from "../../src/gate/request.js";
import { counted, whole } from "../lib/format.js";
import { useFirst } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Card, Empty } from "../ui/layout.js";
import { GridView } from "./grid.js";
import { useLighting } from "./lighting.js";
import { Passage, Superseded } from "./passage.js";
import { PdfButton } from "./pdf-button.js";
import { cellText, type Source, type Sources, type Spot } from "./sources.js";

const UNUSED_AT_FIRST = 12;
const NO_SPOTS: readonly Spot[] = [];

function sizeOf(table: TableEvidence): string {
  const { complete, total } = envelopeOf(table);
  const rows = counted(table.rows.length, "row");
  if (complete) return rows;
  return total === undefined ? `${rows}, and there may be more` : `only ${rows} of ${whole(total)}`;
}

function factsAbout({ item, name, spanAt }: Source, sources: Sources): string[] {
  const [template, version] = [textField(item, "template"), textField(item, "version")];
  const [effective, successor] = [textField(item, "effectiveDate"), textField(item, "supersededBy")];
  const args = "args" in item && isObject(item.args) ? Object.entries(item.args) : [];
  return [
    name !== item.id && item.id,
    item.kind === "table" && sizeOf(item),
    spanAt && "read from a text",
    template !== item.id && item.kind !== "text" && template,
    item.kind !== "text" && version && `version ${version}`,
    ...args.map(([argument, value]) => `${argument} = ${cellText(value)}`),
    effective && `effective ${effective}`,
    successor && `superseded by ${sources.named(successor)[0]?.name ?? successor}`,
  ].filter((fact) => typeof fact === "string");
}

function SourceView({ source, sources, spots }: { source: Source; sources: Sources; spots: readonly Spot[] }) {
  const { lit } = useLighting();
  const isWhollyLit = lit.some((spot) => spot.source === source && (source.grid ? spot.row : spot.from) === undefined);
  return (
    <article class={textField(source.item, "supersededBy") ? "source superseded" : "source"}>
      <header class={isWhollyLit ? "lit" : ""}>
        <Icon name={source.item.kind} />
        <h3>{source.name}</h3>
        <Superseded source={source} />
        <PdfButton source={source} spots={spots} />
        <p>{factsAbout(source, sources).join(" · ")}</p>
      </header>
      {source.grid ? (
        <GridView source={source} grid={source.grid} spots={spots} />
      ) : (
        <Passage source={source} spots={spots} />
      )}
    </article>
  );
}

/** What the answer uses comes first. */
export function EvidenceCard({ title, sources, spots }: { title: string; sources: Sources; spots: readonly Spot[] }) {
  const { lit } = useLighting();
  const spotsIn = useMemo(() => groupBy(spots, ({ source }) => source), [spots]);
  const unused = sources.all.filter((source) => !spotsIn.has(source));
  const [firstUnused, more] = useFirst(unused, UNUSED_AT_FIRST);
  const shown = new Set([...spotsIn.keys(), ...firstUnused, ...lit.map(({ source }) => source)]);
  const places = useMemo(() => new Map(sources.all.map((source, at) => [source, at])), [sources]);
  return (
    <div class="evidence">
      <Card title={title} aside={counted(sources.count, "source")}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <section class="sources" aria-label="Sources" tabIndex={0}>
          {[...shown]
            .filter((source) => places.has(source))
            .map((source) => (
              <SourceView
                key={places.get(source)}
                source={source}
                sources={sources}
                spots={spotsIn.get(source) ?? NO_SPOTS}
              />
            ))}
          {more}
          {sources.malformed > 0 && (
            <p class="passage muted">{counted(sources.malformed, "malformed item")} could not be read or used.</p>
          )}
          {sources.all.length + sources.malformed === 0 && (
            <Empty icon="search" title="No evidence">
              Without evidence, no statement can pass.
            </Empty>
          )}
        </section>
      </Card>
    </div>
  );
}
