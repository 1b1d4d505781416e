import { Command } from "commander";
import { RELEASE } from "../gate/embedded.js";
import { addAuditCommands, overTraffic } from "./commands/audit/register.js";
import { addDocumentCommands } from "./commands/documents/register.js";
import { addServerCommands } from "./commands/server/register.js";
import { addTurnCommands } from "./commands/turn/register.js";
import { withJudge } from "./judge.js";
import { fail, lazily, stopWhenUnread } from "./run.js";

const program: Command = new Command("factlatch")
  .description("Lets a model's answer through only when each fact traces to a cell or passage.")
  .version(RELEASE)
  .option("--config <file>", "the deployment's configuration (default: factlatch.yaml, if there)")
  .option("--data <dir>", "the folder that holds the deployment's records")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

withJudge(program.command("check"))
  .description("Check a draft against evidence. Exits 0 if it passed or was vouched for, 1 if not, 2 on bad input.")
  .option("--evidence <file...>", "CSV, TSV, xlsx, JSON or text")
  .option("--draft <file>", "the answer to check, as Markdown or text (- is standard input)")
  .option("--question <text>", "what was asked")
  .option("--explain", "give the reason for each refusal, quoting the draft")
  .option("--json", "print the verdict as JSON")
  .option("--locale <tag>", "how to read 1.234 and 03/04/2026, such as en-GB or de-DE")
  .option("--glossary <file>", "the deployment's own terms, in place of the configuration's")
  .option("--encoding <name>", "of evidence files that are not UTF-8, such as windows-1252")
  .option("--batch <file>", "JSON Lines requests in (- is standard input), one verdict a line out")
  .action(lazily(() => import("./commands/check.js"), "check"));

withJudge(program.command("eval"))
  .description("Score the gate on labelled cases: true drafts passed and false drafts stopped.")
  .argument("<cases...>", 'JSON Lines: requests, each with a "label"')
  .option("--kinds", "score each kind of case")
  .option("--misses", "list the cases judged wrongly, with reasons")
  .option("--mutations", "swap values and flip polarity in the true drafts that pass, and list what still passes")
  .option("--rulebook <name-or-folder>", "in place of the deployment's")
  .option("--glossary <file>", "the deployment's own terms, in place of the configuration's")
  .option("--against <name-or-folder>", "list the verdicts that change under this rulebook")
  .option("--json", "print one JSON object for each file")
  .action(lazily(() => import("./commands/eval.js"), "evaluate"));

overTraffic(program.command("learn"))
  .description("Print a proposed glossary, from the recorded traffic or a file. Review it before use.")
  .argument("[requests]", "JSON Lines requests (- is standard input)")
  .option("--glossary <file>", "the glossary to add to, in place of the configuration's")
  .option("--schema <file>", "have the configured model draft entries from tools' output schemas, with no traffic")
  .action(lazily(() => import("./commands/learn.js"), "learnGlossary"));

addTurnCommands(program);
addDocumentCommands(program);
addAuditCommands(program);
addServerCommands(program);

process.stdout.on("error", stopWhenUnread);
program.parseAsync().catch(fail);
