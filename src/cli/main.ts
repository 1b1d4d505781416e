import { Command } from "commander";
import { RELEASE } from "../gate/embedded.js";
import { addAuditCommands } from "./commands/audit/register.js";
import { addTurnCommands } from "./commands/turn/register.js";
import { fail, lazily } from "./run.js";

const program: Command = new Command("factlatch")
  .description("Lets a model's answer through only when each fact traces to a cell or passage.")
  .version(RELEASE)
  .option("--config <file>", "the deployment's configuration (default: factlatch.yaml, if there)")
  .option("--data <dir>", "the folder that holds the deployment's records")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

program
  .command("check")
  .description("Check a draft against evidence. Exits 0 if it passed, 1 if not, 2 on bad input.")
  .option("--batch <file>", "JSON Lines requests in (- is standard input), one verdict a line out")
  .action(lazily(() => import("./commands/check.js"), "check"));

addTurnCommands(program);
addAuditCommands(program);

program.parseAsync().catch(fail);
