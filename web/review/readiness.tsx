import type { ComponentChildren } from "preact";
import type { Standing } from "../../src/audit/review/readiness.js";
import { NO_TOOL } from "../../src/audit/source-names.js";
import type { ProfileReadiness } from "../../src/turn/readiness.js";
import { api } from "../lib/api.js";
import { counted, percent, whole } from "../lib/format.js";
import { useLoad } from "../lib/hooks.js";
import { linkTo } from "../lib/route.js";
import { Card, Empty, Loaded, Notice, PageHead, Table } from "../ui/layout.js";
import { ClassName } from "../ui/outcome.js";
import { type ReviewProps, ReviewViews } from "./head.js";

const CLASSES_SHOWN = 3;

function Row({ standing, children }: { standing: Standing; children: ComponentChildren }) {
  const { answers, withheld, refuted, rightButWithheld, classes, words } = standing;
  return (
    <tr>
      <th scope="row">{children}</th>
      <td class="figure">{whole(answers)}</td>
      <td class="figure">
        {whole(withheld)} <span class="muted">{percent(withheld, answers)}</span>
      </td>
      <td class="figure">{whole(refuted)}</td>
      <td class="figure">{whole(rightButWithheld)}</td>
      <td class="causes">
        {classes.slice(0, CLASSES_SHOWN).map(({ name, answers }) => (
          <span key={name}>
            <ClassName name={name} /> <span class="muted">{whole(answers)}</span>{" "}
          </span>
        ))}
      </td>
      <td class="causes">
        {words.map(({ name, answers }) => (
          <span key={name}>
            <bdi>{name}</bdi> <span class="muted">{whole(answers)}</span>{" "}
          </span>
        ))}
      </td>
    </tr>
  );
}

function Profile({ readiness }: { readiness: ProfileReadiness }) {
  const { profile, shadow, answers, tools, wrongButPassed } = readiness;
  return (
    <>
      {wrongButPassed > 0 && (
        <Notice tone="bad" title={`${counted(wrongButPassed, "answer")} labelled wrong would be let through`}>
          in {profile}. Export the cases, and run <code>factlatch eval --misses</code> on them.
        </Notice>
      )}
      <Card title={`Profile ${profile}`} aside={shadow ? "In shadow mode" : "Enforced"}>
        {answers === 0 ? (
          <Empty icon="search" title="No drafts yet">
            Send traffic through this profile, and its figures appear here.
          </Empty>
        ) : (
          <Table label={`Readiness of ${profile}`}>
            <thead>
              <tr>
                <th>Tool</th>
                <th class="figure">Answers</th>
                <th class="figure">Would withhold</th>
                <th class="figure">Refuted</th>
                <th class="figure">Labelled right</th>
                <th>Commonest classes</th>
                <th>Commonest untraced words</th>
              </tr>
            </thead>
            <tbody>
              <Row standing={readiness}>
                <a href={linkTo("review", { profile })}>All</a>
              </Row>
              {tools.map((one) => (
                <Row key={one.tool} standing={one}>
                  {one.tool === NO_TOOL ? (
                    one.tool
                  ) : (
                    <a href={linkTo("review", { profile, source: one.tool })}>{one.tool}</a>
                  )}
                </Row>
              ))}
            </tbody>
          </Table>
        )}
      </Card>
    </>
  );
}

export function Readiness({ route }: ReviewProps) {
  const task = useLoad((signal) => api<ProfileReadiness[]>("review/readiness", { signal }), []);
  return (
    <>
      <PageHead
        title="Readiness"
        about="Each profile's newest 1,000 drafts, judged again by its policy as it is now. A glossary can supply untraced words; a refuted draft disagrees with its evidence."
      >
        <ReviewViews route={route} />
      </PageHead>
      <Loaded task={task}>
        {(profiles) => (
          <div class="stack">
            {profiles.map((one) => (
              <Profile key={one.profile} readiness={one} />
            ))}
          </div>
        )}
      </Loaded>
    </>
  );
}
