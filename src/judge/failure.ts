/** The class that an answer is withheld under when its judge fails. */
export const JUDGE_ERROR = "judge-error";

/** Its message is for the operator, and never quotes a model or its server. */
export class JudgeFailure extends Error {}
