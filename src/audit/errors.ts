import { FactlatchError } from "../gate/error.js";

export function invalid(message: string): FactlatchError {
  return new FactlatchError({ code: "INVALID_REQUEST", message });
}

export function altered(what: string): FactlatchError {
  return new FactlatchError({
    code: "AUDIT_ALTERED",
    message: `${what} has been altered or damaged in the database.`,
    remedy: "Run `factlatch audit verify`, and restore a backup.",
  });
}
