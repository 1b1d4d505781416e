import { CLASS_MEANINGS } from "../lib/classes.js";
import { linkTo, queryString, type Route } from "../lib/route.js";
import { Field, Select, Tick } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { OUTCOMES } from "../ui/outcome.js";

const NAMES = ["requestId", "principal", "from", "to", "outcome", "class", "source", "rescued"] as const;
const OUTCOME_OPTIONS = Object.entries(OUTCOMES).map(([outcome, { name }]) => [outcome, name] as const);

type Name = (typeof NAMES)[number];
export type Values = Readonly<Record<Name, string>>;

export const filtersOf = (query: Route["query"]): Values =>
  Object.fromEntries(NAMES.map((name) => [name, query[name]?.trim() ?? ""])) as Values;

interface Props {
  readonly view: string;
  readonly typed: Values;
  readonly seesOthers: boolean;
  onType(typed: Values): void;
  onSearch(typed: Values): void;
}

export function Filters({ view, typed, seesOthers, onType, onSearch }: Props) {
  const bound = (name: Name) => ({
    value: typed[name],
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      onType({ ...typed, [name]: currentTarget.value }),
  });
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSearch(typed);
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
          onChange={(outcome) => onSearch({ ...typed, outcome })}
        />
        <Field label="Class">
          <input list="classes" spellcheck={false} {...bound("class")} />
        </Field>
        <datalist id="classes">
          {[...CLASS_MEANINGS.keys()].sort().map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Field label="Source">
          <input spellcheck={false} {...bound("source")} />
        </Field>
        <div class="actions">
          <Tick
            label="Rescued"
            checked={typed.rescued !== ""}
            onChange={(on) => onSearch({ ...typed, rescued: on ? "true" : "" })}
          />
          <button type="submit" class="primary">
            <Icon name="search" />
            Search
          </button>
          {queryString(typed) && (
            <a class="button quiet" href={linkTo(view)} onClick={() => onType(filtersOf({}))}>
              Clear
            </a>
          )}
        </div>
      </form>
    </search>
  );
}
