/** Thrown only when no verdict is possible. Messages reach logs, so they never quote a draft or evidence. */
export class FactlatchError extends Error {
  readonly code: string;
  readonly remedy: string | undefined;

  constructor(details: { code: string; message: string; remedy?: string; cause?: unknown }) {
    super(details.remedy ? `${details.message} ${details.remedy}` : details.message, { cause: details.cause });
    this.name = "FactlatchError";
    this.code = details.code;
    this.remedy = details.remedy;
  }
}
