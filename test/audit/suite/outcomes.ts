import { expect, test } from "vitest";
import { renderReport, replayReceipt } from "../../../src/audit/index.js";
import { deploy, FALSE_DRAFT, type NewSite, TRUE_DRAFT } from "../site.js";

const observed = (text: string, wouldBe: string) => ({
  draft: text,
  verdict: { outcome: "observed", wouldBe, text, bindings: [] },
});

export function outcomes(newSite: NewSite) {
  test("neither an observed nor a vouched answer counts as a pass", async () => {
    const { audit, check } = await deploy(await newSite());
    await check({ id: "proved" });
    await check({ id: "true", ...observed(TRUE_DRAFT, "pass") });
    await check({ id: "false", ...observed(FALSE_DRAFT, "withheld") });
    await check({ id: "judged", verdict: { outcome: "vouched" } });
    const counts = { answers: 4, pass: 1, observed: 2, vouched: 1, withheld: 0 };
    expect(await audit.trends()).toMatchObject({ total: counts, sources: [counts], days: [counts] });
    const found = async (query) => (await audit.history(query)).answers.map(({ requestId }) => requestId);
    expect(await found({ outcome: "pass" })).toEqual(["proved"]);
    expect(await found({ outcome: "vouched" })).toEqual(["judged"]);
    expect(await found({ outcome: "observed" })).toEqual(["false", "true"]);
    expect(await found({ wouldBe: "withheld" })).toEqual(["false"]);
    expect(await audit.verify()).toMatchObject({ ok: true });
  });

  test.each([
    [TRUE_DRAFT, "pass"],
    [FALSE_DRAFT, "withheld"],
  ])(
    "an observed draft is kept with the review log off, replays, and is not called traced: %s",
    async (draft, wouldBe) => {
      const { audit, check } = await deploy(await newSite());
      const { id } = await check(observed(draft, wouldBe));
      expect(await audit.review(id)).toMatchObject([{ draft, outcome: wouldBe }]);
      expect(await audit.replay(id)).toMatchObject({ result: "same", message: expect.stringContaining("observed") });
      const receipt = await audit.receipt(id);
      expect(receipt).toMatchObject({ record: { verdict: { outcome: "observed", wouldBe } } });
      expect(receipt.disclosed.passed.value).toBeNull();
      expect(replayReceipt(receipt).result).toBe("unavailable");
      expect(renderReport(receipt)).toContain("Not enforced.");
      expect(renderReport(receipt)).not.toMatch(/Passed\.|was traced|By code|>Enforced/);
    },
  );

  test("a labelled draft leaves the queue, and is read back with its label", async () => {
    const { audit, check } = await deploy(await newSite());
    const [first, second] = [await check(observed(TRUE_DRAFT, "pass")), await check(observed(FALSE_DRAFT, "withheld"))];
    await audit.label(second.id, "wrong", "rita");
    expect((await audit.history({ label: "awaited" })).answers).toMatchObject([{ id: first.id }]);
    const labelled = [];
    for await (const one of audit.drafted({ label: "any" })) labelled.push(one);
    expect(labelled).toMatchObject([{ label: "wrong", request: { draft: FALSE_DRAFT } }]);
    const unkept = await check({ draft: FALSE_DRAFT });
    await expect(audit.label(unkept.id, "wrong", "rita")).rejects.toThrow("no draft to label");
    expect(await audit.verify()).toMatchObject({ ok: true });
  });

  test("a class with both certainties keeps each in the record, and is tallied once", async () => {
    const { audit, check } = await deploy(await newSite());
    const findings = ["refuted", "untraced"].map((certainty) => ({
      class: "both",
      certainty,
      count: 1,
      enforced: true,
    }));
    const { id } = await check({ draft: FALSE_DRAFT, verdict: { findings } });
    expect((await audit.answer(id)).findings).toEqual(findings);
    expect((await audit.trends()).classes).toMatchObject([{ class: "both", answers: 1, withheld: 1 }]);
  });
}
