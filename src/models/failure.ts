import { FactlatchError } from "../gate/error.js";
import type { Role } from "./catalogue.js";

export function modelFailed(role: Role, reason: string): FactlatchError {
  return new FactlatchError({
    code: "MODEL_FAILED",
    message: `The ${role} model failed: ${reason}.`,
    remedy: `Mend it, or set models.${role} to "off".`,
  });
}
