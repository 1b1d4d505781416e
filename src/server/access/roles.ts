import { FactlatchError } from "../../gate/error.js";
import { mayUse, type Principal } from "../../sources/principal.js";

/** A principal may hold other roles too, which only templates and documents look at. */
export const ROLES = ["caller", "reviewer", "auditor", "admin"] as const;

/** The roles that may do each thing. */
export const PERMISSIONS = {
  /** Check, ask, read, search and the proxy. */
  answer: ["caller", "admin"],
  readOwn: ROLES,
  readAll: ["reviewer", "auditor", "admin"],
  /** Failed drafts are for reviewers alone, so not even an admin reads them without that role. */
  review: ["reviewer"],
  audit: ["auditor", "admin"],
  erase: ["admin"],
} as const;

export type Permission = keyof typeof PERMISSIONS;

export const may = (principal: Principal, permission: Permission): boolean =>
  mayUse(principal, { roles: PERMISSIONS[permission] });

export function demand(principal: Principal, permission: Permission): void {
  if (may(principal, permission)) return;
  throw new FactlatchError({
    code: "FORBIDDEN",
    message: `This needs the role ${PERMISSIONS[permission].join(" or ")}.`,
  });
}

/** To a caller, other principals' answers do not exist. */
export const scopeOf = (principal: Principal): { principal?: string } =>
  may(principal, "readAll") ? {} : { principal: principal.id };
