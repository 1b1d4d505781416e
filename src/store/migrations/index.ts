import type { Migration } from "../contract.js";
import { apiKeys } from "./api-keys.js";
import { audit } from "./audit.js";
import { causes } from "./causes.js";
import { documents } from "./documents.js";
import { labels } from "./labels.js";
import { outcomes } from "./outcomes.js";
import { profiles } from "./profiles.js";
import { sealedDocuments } from "./sealed-documents.js";

/** Applied in this order. Add to the end; never change one that has been released. */
export const MIGRATIONS: readonly Migration[] = [
  // One a line, oldest first.
  audit,
  apiKeys,
  documents,
  sealedDocuments,
  causes,
  outcomes,
  profiles,
  labels,
];
