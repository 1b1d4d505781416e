import type { Token } from "../../values/token.js";

const SINGULARS = `adult agent applicant auditor bank board borrower brother buyer carrier charterer child children claimant
  client committee company consultant contractor court customer defendant director doctor employee employer father
  guarantor husband infant insured insurer landlord lender lessee lessor licensee licensor manager member mother nurse
  owner parent patient plaintiff provider purchaser seller sister sponsor spouse staff student supervisor supplier
  teacher tenant trustee user vendor wife`;

/** Nouns for someone who does things, or has them done to them. */
export const PARTIES: ReadonlySet<string> = new Set(SINGULARS.split(/\s+/).flatMap((noun) => [noun, `${noun}s`]));

export const isParty = (token: Token | undefined): token is Token =>
  token !== undefined && (token.isName || PARTIES.has(token.key));
