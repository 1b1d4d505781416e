import { type Command, InvalidArgumentError, Option } from "commander";
import { OUTCOMES } from "../../../audit/outcomes.js";
import { lazily } from "../../run.js";

const chain = () => import("./chain.js");
const answers = () => import("./answers.js");
const reviews = () => import("./review.js");
const backups = () => import("./backup.js");

function aboutAnswer(command: Command): Command {
  return command
    .argument("<id>", "a receipt id or a request id")
    .option("--as <principal>", "look only among this principal's answers");
}

function wholeNumber(given: string): number {
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

function betweenDays(command: Command): Command {
  return command.option("--from <day>", "the first day, in UTC (2027-01-31)").option("--to <day>", "the last day");
}

const overPeriod = (command: Command): Command => betweenDays(command).option("--json", "print JSON");

export function overTraffic(command: Command): Command {
  return betweenDays(command)
    .option("--profile <name>", "one profile's answers, or those of `default`")
    .option("--limit <n>", "how many of the newest answers to read (default: 1000)", wholeNumber);
}

export function addAuditCommands(program: Command): void {
  const audit = program.command("audit").description("Export, verify, search and erase the record.");
  audit.command("export").description("Print the chain as JSON Lines.").action(lazily(chain, "exportChain"));
  audit
    .command("checkpoint")
    .description("Print the chain's signed size and hash, to keep somewhere else.")
    .action(lazily(chain, "checkpoint"));
  audit
    .command("verify [file]")
    .description("Verify an export, a receipt, its report or, with no file, the database. Exits 0 if sound, 1 if not.")
    .option("--checkpoint <file>", "also prove that the chain still holds all that this checkpoint covers")
    .option("--key <file>", "public keys, one of which must have signed the receipt or checkpoint")
    .option("--replay", "also judge a receipt's answer again, and exit 1 unless the verdict holds")
    .option("--json", "print JSON")
    .addOption(new Option("--html", "print a sound receipt as a report").conflicts(["json", "replay"]))
    .action(lazily(() => import("./verify.js"), "verify"));
  audit.command("key").description("Print the public keys, oldest first.").action(lazily(chain, "publicKeys"));
  audit.command("rotate").description("Start new signing and vault keys.").action(lazily(chain, "rotate"));
  overPeriod(audit.command("list").description("List answers, newest first."))
    .option("--id <id>", "a request id or a receipt id")
    .option("--as <principal>", "one principal's")
    .addOption(new Option("--outcome <outcome>").choices(OUTCOMES))
    .addOption(
      new Option("--would-be <outcome>", "observed answers that enforcement would give this").choices(OUTCOMES),
    )
    .option("--class <class>", "those with a finding of this class")
    .option("--source <name>", "those that used this template or source")
    .option("--profile <name>", "one profile's, or those of `default`")
    .option("--rescued", "those that a rescue saved")
    .option("--reviewable", "those in the review log")
    .option("--limit <n>", "how many (default: 50)", Number)
    .option("--before <seq>", "start below this record", Number)
    .action(lazily(answers, "list"));
  overPeriod(audit.command("report").description("Print rates by class, source and day.")).action(
    lazily(() => import("./report.js"), "report"),
  );
  aboutAnswer(audit.command("review").description("Print an answer's failed drafts from the review log."))
    .option("--json", "print JSON")
    .action(lazily(answers, "review"));
  aboutAnswer(audit.command("label").description("Record whether an answer's draft is true to its evidence."))
    .argument("<label>", "right or wrong")
    .action(lazily(reviews, "label"));
  betweenDays(audit.command("cases").description("Print the labelled drafts as cases for `eval`."))
    .option("--profile <name>", "one profile's, or those of `default`")
    .action(lazily(reviews, "cases"));
  overTraffic(audit.command("readiness").description("Print what the policy would withhold of the recorded drafts."))
    .option("--glossary <file>", "a glossary to try, in place of the configuration's")
    .option("--json", "print JSON")
    .action(lazily(reviews, "readiness"));
  aboutAnswer(audit.command("erase").description("Erase an answer's evidence, question and text for good.")).action(
    lazily(answers, "erase"),
  );
  audit.command("expire").description("Erase what is past the retention period.").action(lazily(answers, "expire"));

  aboutAnswer(program.command("receipt").description("Print an answer's signed receipt with its evidence."))
    .option("--html", "print it as a report that a person can read and print")
    .action(lazily(answers, "receipt"));
  aboutAnswer(program.command("replay").description("Judge an answer again. Exits 0 if the verdict holds, else 1."))
    .option("--json", "print JSON")
    .action(lazily(answers, "replay"));
  program
    .command("backup <folder>")
    .description("Copy the database and the master key to a new folder, while the deployment runs.")
    .option("--without-key", "leave out the master key, which you keep elsewhere")
    .action(lazily(backups, "backup"));
  program
    .command("restore <folder>")
    .description("Verify a backup and restore it to an empty data folder or database.")
    .option("--keep-api-keys", "leave the backup's API keys working, even any that were revoked after it")
    .action(lazily(backups, "restore"));
}
