/** The class that an answer is withheld under when its judge fails. */
export const JUDGE_ERROR = "judge-error";
/** The class of a claim that a judge found unsupported. */
export const STRUCK = "judge-struck";

/** Its message is for the operator, and never quotes a model or its server. */
export class JudgeFailure extends Error {}
