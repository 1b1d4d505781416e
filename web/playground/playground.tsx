import { useEffect, useState } from "preact/hooks";
import type { Me } from "../lib/api.js";
import { Segments } from "../ui/controls.js";
import { Loaded, PageHead } from "../ui/layout.js";
import { DraftEditor, EvidenceEditor } from "./editors.js";
import { EXAMPLES, type Workbench, WRONG_ROW } from "./examples.js";
import { Judgement } from "./judgement.js";
import { Settings, startingPolicy } from "./settings.js";
import { useGate } from "./use-gate.js";

/** Outlives a visit to another view, in memory alone, and only for the same principal. */
let lastVisit: { readonly principal: string | undefined; readonly bench: Workbench } | undefined;

export function Playground({ me }: { me?: Me }) {
  const principal = me?.principal.id;
  const [bench, setBench] = useState(lastVisit && lastVisit.principal === principal ? lastVisit.bench : WRONG_ROW);
  const [policy, setPolicy] = useState(() => startingPolicy(me?.policy));
  const result = useGate({ ...bench, policy });
  useEffect(() => {
    lastVisit = { principal, bench };
  }, [principal, bench]);

  const change = (update: (bench: Workbench) => Partial<Workbench>): void =>
    setBench((last) => ({ ...last, ...update(last) }));
  return (
    <>
      <PageHead title="Playground" about="The gate runs in this browser as you type. Nothing is sent or recorded.">
        <Segments label="Examples" value={bench} options={EXAMPLES} onChange={setBench} />
      </PageHead>
      <div class="columns editors">
        <DraftEditor bench={bench} change={change}>
          <Settings policy={policy} onChange={setPolicy} />
        </DraftEditor>
        <EvidenceEditor bench={bench} change={change} problems={result.value?.reading?.problems} />
      </div>
      <div class="stack judgement" aria-busy={result.busy}>
        <Loaded task={result}>{(found) => <Judgement result={found} />}</Loaded>
      </div>
    </>
  );
}
