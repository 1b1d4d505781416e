import Big from "big.js";
import { z } from "zod";
import { FactlatchError } from "../../gate/error.js";
import type { Principal } from "../principal.js";
import type { ParameterConfig } from "./config.js";

type Argument = string | boolean | null;

const JSON_TYPES = { string: "string", integer: "integer", decimal: "number", boolean: "boolean", date: "string" };
const asText = z
  .union([z.string(), z.number()], {
    error: ({ input }) => (input === undefined ? "Required" : "Expected text or a number"),
  })
  .transform(String);

function numberSchema({ type, minimum, maximum }: ParameterConfig): z.ZodType<string> {
  const pattern = type === "integer" ? /^-?\d{1,18}$/ : /^-?\d{1,30}(\.\d{1,30})?$/;
  return asText.pipe(
    z
      .string()
      .regex(pattern, { error: type === "integer" ? "Expected a whole number" : "Expected a number", abort: true })
      .refine((text) => minimum === undefined || new Big(text).gte(minimum), `Expected at least ${minimum}`)
      .refine((text) => maximum === undefined || new Big(text).lte(maximum), `Expected at most ${maximum}`),
  );
}

/** The command line and small models send every value as text, so each type takes its own spelling too. */
export function valueSchema(parameter: ParameterConfig): z.ZodType<Argument> {
  if (parameter.values) return asText.pipe(z.enum(parameter.values));
  switch (parameter.type) {
    case "boolean":
      return z.union([z.boolean(), z.stringbool()], "Expected true or false");
    case "date":
      return z.iso.date("Expected a date as YYYY-MM-DD");
    case "string":
      return asText.pipe(
        z
          .string()
          .max(2000)
          .refine((text) => !text.includes("\0"), "Expected text"),
      );
    default:
      return numberSchema(parameter);
  }
}

const settable = (parameters: Record<string, ParameterConfig>): [string, ParameterConfig][] =>
  Object.entries(parameters).filter(([, { from }]) => from === undefined);

/** A parameter that is bound to the principal is not in it, so naming one is an error. */
export function argumentsSchema(parameters: Record<string, ParameterConfig>): z.ZodType<Record<string, Argument>> {
  const field = (parameter: ParameterConfig): z.ZodType<Argument> => {
    const schema = valueSchema(parameter);
    if (parameter.default === undefined) return schema;
    const fallback = parameter.default === null ? null : schema.parse(parameter.default);
    return schema.nullish().transform((value) => value ?? fallback);
  };
  return z.strictObject(Object.fromEntries(settable(parameters).map(([name, parameter]) => [name, field(parameter)])));
}

/** JSON Schema, for a model's tool list. */
export function describeParameters(parameters: Record<string, ParameterConfig>): Record<string, unknown> {
  const properties = settable(parameters).map(([name, { type, values, description, minimum, maximum, ...rest }]) => [
    name,
    {
      type: JSON_TYPES[type],
      format: type === "date" ? "date" : undefined,
      enum: values,
      default: rest.default ?? undefined,
      description,
      minimum,
      maximum,
    },
  ]);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: settable(parameters).flatMap(([name, parameter]) => (parameter.default === undefined ? [name] : [])),
    additionalProperties: false,
  };
}

function claimOf(parameter: ParameterConfig, principal: Principal | undefined): Argument | undefined {
  // Auth0 names a claim with a URL, dots and all.
  const attribute = parameter.from?.match(/\.(.+)/)?.[1];
  const claim = attribute === undefined ? principal?.id : principal?.attributes?.[attribute];
  return claim === "" ? undefined : valueSchema(parameter).safeParse(claim).data;
}

export function canBind(parameters: Record<string, ParameterConfig>, principal: Principal | undefined): boolean {
  return Object.values(parameters).every((parameter) => !parameter.from || claimOf(parameter, principal) !== undefined);
}

/** Never null and never a default: `owner = :me OR :me IS NULL` must not open every row to a stranger. */
export function boundValue(parameter: ParameterConfig, principal: Principal | undefined): Argument {
  const claim = claimOf(parameter, principal);
  if (claim !== undefined) return claim;
  throw new FactlatchError({
    code: "FORBIDDEN",
    message: `This template needs ${parameter.from}, and the caller has none that fits.`,
    remedy: "On the command line, use --as NAME and --attribute NAME=VALUE.",
  });
}
