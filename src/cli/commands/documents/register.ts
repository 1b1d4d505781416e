import { Argument, type Command, Option } from "commander";
import { ROLES } from "../../../models/catalogue.js";
import { lazily } from "../../run.js";
import { withPrincipal, withScope } from "../turn/register.js";

export function addDocumentCommands(program: Command): void {
  program
    .command("ingest <file...>")
    .description(
      "Index PDF, DOCX, HTML, Markdown and text files, or folders of them. Exits 1 if some failed, 2 if all did.",
    )
    .option("--manifest <file>", "dates, readers and amendments (default: the nearest factlatch.manifest.yaml)")
    .option("--encoding <name>", "of text files that are not UTF-8, such as windows-1252")
    .option("--json", "print the report as JSON")
    .action(lazily(() => import("./ingest.js"), "ingest"));

  withScope(program.command("search <query...>"))
    .description("Find the passages that best fit a question, with no language model.")
    .option("--limit <n>", "how many passages (default: 5)", Number)
    .option("--json", "print the hits as a JSON array")
    .action(lazily(() => import("./search.js"), "search"));

  const documents = program.command("documents").description("List or remove indexed documents.");
  documents
    .command("list", { isDefault: true })
    .description("List the indexed documents.")
    .option("--json", "print them as a JSON array")
    .action(lazily(() => import("./search.js"), "list"));
  documents
    .command("remove <name...>")
    .description("Remove documents from the index.")
    .action(lazily(() => import("./ingest.js"), "remove"));

  withPrincipal(program.command("calibrate <file>"))
    .description("Fit relevance to labelled questions or, with --judge local, the judge's threshold to labelled cases.")
    .addOption(new Option("--judge <name>", "set models.maxDoubt, from cases as for eval").choices(["local"]))
    .option("--stop <share>", "with --judge: of the slips, how many to stop (default: 0.9)", Number)
    .option("--answerable-share <share>", "of real questions (default: as in the file)", Number)
    .option("--dry-run", "show the fit, but do not start to use it")
    .option("--json", "print the curve and the trade-off as JSON")
    .action(lazily(() => import("./calibrate.js"), "calibrate"));

  const models = program
    .command("models")
    .description("Fetch or list the local embedding, reranking and judging models.");
  models
    .command("list", { isDefault: true })
    .description("Load each model, and print its hash and runtime.")
    .action(lazily(() => import("./models.js"), "list"));
  models
    .command("pull")
    .description(
      "Fetch the pinned models from Hugging Face (400 MB for all but entailment, which must be named), checking each file's hash.",
    )
    .addArgument(new Argument("[role...]").choices(ROLES))
    .action(lazily(() => import("./models.js"), "pull"));
}
