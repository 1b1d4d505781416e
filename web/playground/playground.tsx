import { useMemo } from "preact/hooks";
import type { Me } from "../lib/api.js";
import { Action, Segments } from "../ui/controls.js";
import { Loaded, PageHead } from "../ui/layout.js";
import { useNoStrayDrops } from "./drop-zone.js";
import { DraftEditor, EvidenceEditor } from "./editors.js";
import { EXAMPLES, exampleOn } from "./examples.js";
import { Judgement } from "./judgement.js";
import { Settings, startingPolicy } from "./settings.js";
import { useBench } from "./use-bench.js";
import { useGate } from "./use-gate.js";

export function Playground({ me }: { me?: Me }) {
  const { bench, settings, lastLoss, change, set, undo, redo } = useBench(me?.principal.id);
  const policy = useMemo(() => ({ ...startingPolicy(me?.policy), ...settings }), [me, settings]);
  const result = useGate({ ...bench, policy });
  useNoStrayDrops();
  return (
    <>
      <PageHead title="Playground" about="The gate runs in this browser as you type. Nothing is sent or recorded.">
        <Segments
          label="Examples"
          value={exampleOn(bench)}
          options={EXAMPLES}
          onChange={(example) => change(() => example, "An example replaced your work.")}
        />
      </PageHead>
      {(undo || redo) && (
        <div class="actions undo" aria-live="polite">
          {lastLoss}
          {undo && (
            <Action icon="undo" onClick={undo}>
              Undo
            </Action>
          )}
          {redo && (
            <Action icon="rescued" onClick={redo}>
              Redo
            </Action>
          )}
        </div>
      )}
      <div class="columns editors">
        <DraftEditor bench={bench} change={change}>
          <Settings policy={policy} onChange={set} />
        </DraftEditor>
        <EvidenceEditor bench={bench} change={change} reading={result.value?.reading} />
      </div>
      <div class="stack judgement" aria-busy={result.busy}>
        <Loaded task={result}>{(found) => <Judgement result={found} />}</Loaded>
      </div>
    </>
  );
}
