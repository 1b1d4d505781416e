/** Ends a turn in a recorded fallback. The message is for the operator, and never quotes a model or its server. */
export class TurnFailure extends Error {
  constructor(
    readonly findingClass: string,
    message: string,
  ) {
    super(message);
  }
}
