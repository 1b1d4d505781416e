/** Proposes a glossary from unlabelled traffic: the drafts suggest entries, and each entry is then tried on them. */
import type { CheckRequest, Policy } from "../contract.js";
import { wellFormed } from "../evidence/sources.js";
import { withholds } from "../findings.js";
import { inquiryOf } from "../inquiry.js";
import { groupBy } from "../lists.js";
import { resolvePolicy } from "../policy.js";
import { decodeRequest } from "../request.js";
import { type Ruling, ruleOnDraft } from "../rulings.js";
import type { Reader } from "../values/token.js";
import { allowedEntries, neutralEntries } from "./allowances.js";
import { type Candidate, codeCandidates, cueCandidates, nameCandidates } from "./candidates.js";
import { glossaryOf, type Proposal } from "./entries.js";
import { codesIn } from "./enumerations.js";
import { phrasesIn, stockIn, valuesIn, wordsIn } from "./sightings.js";
import { Terms, toolOf } from "./terms.js";
import { type Sightings, Usage } from "./usage.js";

/** The findings that withhold a draft, and those of them that refute it. */
interface Faults {
  readonly all: number;
  readonly refuted: number;
}

/** An entry is tried on no more drafts of each kind, so that the work does not grow with the square of the traffic. */
const MOST_TRIED = 60;
/** A code's word that stops more of its uses than one in this many has some other meaning too. */
const USES_FOR_EACH_SLIP = 8;
/** An entry needs one draft in this many, since a large traffic repeats even its slips. */
const DRAFTS_FOR_EACH_USE = 300;

function faultsIn(rulings: readonly Ruling[]): Faults {
  const findings = rulings.flatMap((ruling) => ruling.findings.filter(withholds));
  return { all: findings.length, refuted: findings.filter(({ certainty }) => certainty === "refuted").length };
}

function sightingsIn(rulings: readonly Ruling[], draft: number): Sightings {
  const ledgers = rulings.flatMap(({ ledger, statement }) => (statement.framing ? [] : (ledger ?? [])));
  return {
    values: ledgers.flatMap((ledger) => valuesIn(ledger, draft)),
    words: ledgers.flatMap((ledger) => wordsIn(ledger, draft)),
    phrases: ledgers.flatMap((ledger) => phrasesIn(ledger, draft)),
    stock: ledgers.flatMap((ledger) => stockIn(ledger, draft)),
    codes: ledgers[0] ? codesIn(ledgers[0].reading.facts) : [],
  };
}

/** `changes` has 1 for each draft that the entry mends, -1 for each that it harms, and 0 for the rest. */
function passesTrial(trial: Candidate["trial"], changes: readonly number[]): boolean {
  const gain = changes.reduce((sum, change) => sum + change, 0);
  if (trial === "tightens") return -gain * USES_FOR_EACH_SLIP <= changes.length;
  return gain > 0 || (trial === "harmless" && changes.every((change) => change === 0));
}

class Learner {
  readonly entries: Proposal[] = [];
  private readonly policy: Policy;
  /** One for every trial, since what has been read of columns' names is kept by reader. */
  private readonly reader: Reader;
  private terms: Terms | undefined;
  /** By draft, under the entries so far. */
  private readonly faults: Faults[] = [];
  /** By draft, as it was last read. */
  private readonly sightings: Sightings[] = [];
  private readonly wasWithheld: boolean[] = [];
  /** By tool, the drafts whose evidence came from it. */
  private readonly drafts: ReadonlyMap<string, readonly { readonly draft: number }[]>;

  constructor(
    private readonly requests: readonly CheckRequest[],
    settings: Partial<Policy>,
  ) {
    ({ policy: this.policy, reader: this.reader } = resolvePolicy(settings));
    this.terms = this.reader.terms;
    const uses = requests.flatMap(({ evidence }, draft) =>
      [...new Set(wellFormed(evidence).map(toolOf))].map((tool) => ({ tool, draft })),
    );
    this.drafts = groupBy(uses, ({ tool }) => tool);
  }

  /** Each round reads the drafts with what the last has learned, so that no word gets a second entry that it does not need. */
  run(): void {
    this.tryAll(this.read(), codeCandidates);
    const usages = this.read();
    this.tryAll(usages, nameCandidates);
    this.accept(neutralEntries(usages).filter(({ word }) => !this.entries.some((entry) => entry.word === word)));
    this.tryAll(this.read(), cueCandidates);
    this.accept(this.read().flatMap(allowedEntries));
  }

  private isAttested({ count, code, loose }: Proposal): boolean {
    return (code !== undefined && !loose) || count * DRAFTS_FOR_EACH_USE >= this.requests.length;
  }

  private tryAll(usages: readonly Usage[], propose: (usage: Usage) => Candidate[]): void {
    for (const usage of usages) {
      const drafts = (this.drafts.get(usage.tool) ?? []).map(({ draft }) => draft);
      for (const candidate of propose(usage)) if (this.isAttested(candidate.entry)) this.consider(candidate, drafts);
    }
  }

  /** These need no trial: they withhold nothing, and cannot touch what is refuted. */
  private accept(entries: readonly Proposal[]): void {
    this.entries.push(...entries.filter((entry) => this.isAttested(entry)));
    this.terms = new Terms(glossaryOf(this.entries, this.policy.glossary), this.reader);
  }

  private read(): Usage[] {
    const { sightings } = this;
    for (const draft of this.requests.keys()) {
      // A draft that passes has nothing new to show.
      if (this.faults[draft]?.all === 0 && !this.wasWithheld[draft]) continue;
      const rulings = this.rule(draft, this.terms);
      const faults = faultsIn(rulings);
      this.faults[draft] = faults;
      this.wasWithheld[draft] = faults.all > 0;
      sightings[draft] = sightingsIn(faults.refuted > 0 ? [] : rulings, draft);
    }
    const byTool = <One extends { readonly tool: string }>(of: (own: Sightings) => readonly One[]) => {
      const groups = groupBy(sightings.flatMap(of), ({ tool }) => tool);
      return (tool: string): One[] => groups.get(tool) ?? [];
    };
    const values = byTool((one) => one.values);
    const words = byTool((one) => one.words);
    const phrases = byTool((one) => one.phrases);
    const stock = byTool((one) => one.stock);
    const codes = byTool((one) => one.codes);
    return [...this.drafts.keys()].map((tool) => {
      const own = {
        values: values(tool),
        words: words(tool),
        phrases: phrases(tool),
        stock: stock(tool),
        codes: codes(tool),
      };
      return new Usage(tool, own, this.reader);
    });
  }

  private rule(draft: number, terms: Terms | undefined): Ruling[] {
    const reader = Object.assign(this.reader, { terms });
    const { inquiry, request } = inquiryOf(this.requests[draft] as CheckRequest, this.policy, reader, undefined);
    return ruleOnDraft(request.draft ?? "", inquiry);
  }

  /** Keeps an entry that passes its trial, and leaves each of its tool's refuted drafts refuted. */
  private consider({ entry, drafts, trial }: Candidate, own: readonly number[]): void {
    const terms = new Terms(glossaryOf([...this.entries, entry], this.policy.glossary), this.reader);
    if (terms.id === this.terms?.id) return;
    const before = (draft: number): Faults => this.faults[draft] as Faults;
    const standing = (drafts ?? own).filter((draft) => !before(draft).refuted).slice(-MOST_TRIED);
    const after = new Map(standing.map((draft) => [draft, faultsIn(this.rule(draft, terms))]));
    const changes = [...after].map(([draft, { all }]) => Math.sign(before(draft).all - all));
    if (!passesTrial(trial, changes)) return;
    const refuted = own.filter((draft) => before(draft).refuted).slice(-MOST_TRIED);
    if (refuted.some((draft) => faultsIn(this.rule(draft, terms)).refuted < before(draft).refuted)) return;
    this.entries.push(entry);
    this.terms = terms;
    for (const [draft, faults] of after) this.faults[draft] = faults;
  }
}

/** A draft that the gate refutes teaches nothing, and one that is repeated counts once. */
export function learn(requests: Iterable<CheckRequest>, settings: Partial<Policy> = {}): Proposal[] {
  const drafted = [...requests].map(decodeRequest).filter(({ draft }) => draft);
  const learner = new Learner([...new Map(drafted.map((request) => [request.draft, request])).values()], settings);
  learner.run();
  const tools = [...groupBy(learner.entries, ({ tool }) => tool).values()];
  return tools.flatMap((own) => own.sort((a, b) => b.count - a.count));
}
