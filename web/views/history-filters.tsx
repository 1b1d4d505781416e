import { useLayoutEffect, useState } from "preact/hooks";
import { CLASS_MEANINGS } from "../lib/classes.js";
import { goTo, linkTo, queryString, type Route } from "../lib/route.js";
import { Field, Select } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { OUTCOMES } from "../ui/outcome.js";

const NAMES = ["requestId", "principal", "from", "to", "outcome", "class"] as const;
const OUTCOME_OPTIONS = Object.entries(OUTCOMES).map(([outcome, { name }]) => [outcome, name] as const);

type Name = (typeof NAMES)[number];
type Values = Readonly<Record<Name, string>>;

export const filtersOf = (query: Route["query"]): Values =>
  Object.fromEntries(NAMES.map((name) => [name, query[name]?.trim() ?? ""])) as Values;

/** A search is its address, so it can be bookmarked, shared and gone back to. */
export function Filters({ view, filters, seesOthers }: { view: string; filters: Values; seesOthers: boolean }) {
  const [typed, setTyped] = useState(filters);
  const applied = queryString(filters);
  useLayoutEffect(() => setTyped(filters), [applied]);

  const bound = (name: Name) => ({
    value: typed[name],
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      setTyped((values) => ({ ...values, [name]: currentTarget.value })),
  });
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    goTo(view, filtersOf(typed));
  };
  return (
    <search>
      <form class="filters" onSubmit={submit}>
        <Field label="Request or receipt id">
          <input spellcheck={false} {...bound("requestId")} />
        </Field>
        {seesOthers && (
          <Field label="Principal">
            <input spellcheck={false} {...bound("principal")} />
          </Field>
        )}
        <Field label="From">
          <input type="date" {...bound("from")} />
        </Field>
        <Field label="To">
          <input type="date" {...bound("to")} />
        </Field>
        <Select
          label="Outcome"
          value={typed.outcome}
          options={[["", "Any"], ...OUTCOME_OPTIONS]}
          onChange={(outcome) => goTo(view, filtersOf({ ...typed, outcome }))}
        />
        <Field label="Class">
          <input list="classes" spellcheck={false} {...bound("class")} />
        </Field>
        <datalist id="classes">
          {[...CLASS_MEANINGS.keys()].sort().map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <div class="actions">
          <button type="submit" class="primary">
            <Icon name="search" />
            Search
          </button>
          {applied && (
            <a class="button quiet" href={linkTo(view)}>
              Clear
            </a>
          )}
        </div>
      </form>
    </search>
  );
}
