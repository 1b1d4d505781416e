import { z } from "zod";
import { FactlatchError } from "../gate/error.js";

/** A mistake that whoever made the call, a person or a model, can put right. */
export function invalidArguments(message: string): FactlatchError {
  return new FactlatchError({ code: "INVALID_ARGUMENTS", message });
}

export function parseArguments<T>(tool: string, schema: z.ZodType<T>, args: unknown): T {
  const result = schema.safeParse(args, { error: ({ input }) => (input === undefined ? "Required" : undefined) });
  if (result.success) return result.data;
  const takes = schema instanceof z.ZodObject ? `; it takes ${Object.keys(schema.shape).join(", ") || "none"}` : "";
  const problems = result.error.issues.map((issue) =>
    // A key that a model made up is its own text, so it is not repeated.
    issue.code === "unrecognized_keys"
      ? `It was given an argument that it does not take${takes}`
      : `${issue.path.join(".")}: ${issue.message}`,
  );
  throw invalidArguments(`Wrong arguments for ${tool}. ${problems.join(". ")}.`);
}
