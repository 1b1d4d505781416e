import type { z } from "zod";
import { FactlatchError } from "../../gate/error.js";
import { parseJson } from "../../sources/files/json.js";
import { type Call, invalidRequest, json, type Route, textOf, validate } from "../route.js";

export function jsonOf(call: Call): unknown {
  try {
    return parseJson(textOf(call), "The request's body");
  } catch (error) {
    throw error instanceof FactlatchError && error.code === "INVALID_FILE" ? invalidRequest(error.message) : error;
  }
}

interface JsonRoute<Query extends z.ZodObject, Body extends z.ZodType> extends Omit<Route, "handle"> {
  readonly query?: Query;
  readonly body?: Body;
  readonly response: z.ZodType;
  answer(call: Call, input: { readonly query: z.output<Query>; readonly body: z.output<Body> }): unknown;
}

/** A route whose input is read by the schemas that document it, and whose result is sent as JSON. */
export function jsonRoute<Query extends z.ZodObject, Body extends z.ZodType>(route: JsonRoute<Query, Body>): Route {
  return {
    ...route,
    async handle(call) {
      const query = route.query?.parse(call.query);
      const body = route.body && validate(route.body, call.body.length > 0 ? jsonOf(call) : {});
      return json(await route.answer(call, { query, body } as Parameters<typeof route.answer>[1]));
    },
  };
}
