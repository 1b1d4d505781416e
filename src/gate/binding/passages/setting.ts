import type { Statement } from "../../draft/statements.js";
import { verbOfClause } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { isContent, roleSet } from "../../values/token-queries.js";

/** What stands around a statement. */
export interface Setting {
  /** What the statement takes for granted: its headings, and the subject that a pronoun stands for. */
  readonly topic: readonly Token[];
  /** The words of the statements before and after it. */
  readonly neighbours: readonly Token[];
  readonly question: readonly Token[];
}

const REFERS_BACK = roleSet("pronoun", "possessive");
const LONGEST_TOPIC = 12;
const LONGEST_LEAD = 48;
/** A verb further than this past an opening name belongs to something else. */
const NAME_TO_VERB = 3;

/** The words before the first verb of a clause, or else the name that opens it. */
export function subjectOf(tokens: readonly Token[], clause: number): Token[] {
  const first = tokens.findIndex((token) => token.clause === clause);
  const pastName = tokens.findIndex((token, at) => at >= first && !token.isName);
  const name = tokens.slice(first, pastName);
  const verb = verbOfClause(tokens, clause);
  const isVerbFar = name.length > 0 && verb > first + name.length + NAME_TO_VERB;
  return verb < 0 || isVerbFar ? name : tokens.slice(first, verb).filter(isContent);
}

function leadsOf({ parent }: Statement): Token[] {
  if (!parent || parent.framing) return [];
  return [parent.parent, parent].flatMap((lead) => lead?.tokens.slice(-LONGEST_LEAD) ?? []);
}

/** The statements' names must have been marked. */
export function settingsOf(statements: readonly Statement[], question: readonly Token[]): Map<Statement, Setting> {
  const settings = new Map<Statement, Setting>();
  let subject: readonly Token[] = [];
  for (const [at, statement] of statements.entries()) {
    const refersBack = REFERS_BACK.has(statement.tokens[0]?.role);
    if (!refersBack) subject = subjectOf(statement.tokens, 0);
    const topic = [...leadsOf(statement), ...(refersBack ? subject : [])].filter(isContent).slice(-LONGEST_TOPIC);
    const neighbours = [...(statements[at - 1]?.tokens ?? []), ...(statements[at + 1]?.tokens ?? [])];
    settings.set(statement, { topic, neighbours, question });
  }
  return settings;
}
