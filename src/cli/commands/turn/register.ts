import { Argument, type Command } from "commander";
import { withJudge } from "../../judge.js";
import { lazily } from "../../run.js";

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withPrincipal(command: Command): Command {
  return command
    .option("--as <principal>", "who is asking")
    .option("--role <role>", "a role that they hold (repeatable)", collect)
    .option("--attribute <name=value>", "an attribute of theirs (repeatable)", collect);
}

export function withScope(command: Command): Command {
  return withPrincipal(command)
    .option("--doc <name>", "only this document and its amendments (repeatable)", collect)
    .option("--as-of <date>", "only text that was in force and known on this day, as YYYY-MM-DD (default: today)")
    .option("--known-at <date>", "only text that was known by this day (default: --as-of)");
}

export function addTurnCommands(program: Command): void {
  program
    .command("init")
    .description("Start a deployment in this folder, with example data.")
    .addArgument(new Argument("[example]").choices(["collections", "vendor-review"]).default("collections"))
    .action(lazily(() => import("./init.js"), "init"));

  withJudge(withScope(program.command("ask <question>")))
    .description(
      "Answer a question from the deployment's sources. Exits 0 if it passed or was vouched for, 1 if not, 2 on bad input.",
    )
    .option("--model <name>", "the model, in place of the configuration's")
    .option("--model-url <url>", "an OpenAI-compatible base URL, such as http://localhost:11434/v1")
    .option("--source <name>", "templates, documents or a questionnaire's name (default: the first configured)")
    .option("--after <receipt>", "the receipt id of an earlier answer in this conversation (repeatable)", collect)
    .option("--json", "print the whole answer as JSON")
    .action(lazily(() => import("./answer.js"), "ask"));

  withPrincipal(program.command("read [template] [name=value...]"))
    .description("Run a query template and print its cited rows, with no model. With no name, list the templates.")
    .option("--json", "print the whole answer as JSON")
    .action(lazily(() => import("./answer.js"), "read"));
}
