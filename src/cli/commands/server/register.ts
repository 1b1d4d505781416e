import type { Command } from "commander";
import { withJudge } from "../../judge.js";
import { lazily } from "../../run.js";
import { collect, withPrincipal } from "../turn/register.js";

const keyCommands = () => import("./keys.js");

export function addServerCommands(program: Command): void {
  withJudge(program.command("serve"))
    .description("Serve the HTTP API, the review page and, with --upstream, the proxy.")
    .option("--port <number>", "0 picks a free one (default: 8787)")
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--upstream <url>", "the model server's base URL, with its /v1; its key is FACTLATCH_UPSTREAM_KEY")
    .option("--shadow", "let replies through untouched, and record what enforcement would have done")
    .option("--glossary <file>", "the deployment's own terms, in place of the configuration's")
    .option("--guidance", "tell the proxied model how to write an answer that can be checked")
    .option("--rescue", "ask the proxied model once more when its draft is withheld")
    .action(lazily(() => import("./serve.js"), "serve"));

  withPrincipal(program.command("mcp"))
    .description("Serve the templates, search and check as MCP tools, on standard input and output.")
    .action(lazily(() => import("./mcp.js"), "mcp"));

  const keys = program.command("keys").description("Manage the API keys of `serve`.");
  keys
    .command("create <principal>")
    .description("Print a new key. Only its hash is kept.")
    .option("--role <name>", "caller (the default), reviewer, auditor, admin or one of your own; repeatable", collect)
    .option("--attribute <name=value>", "for template parameters bound to the caller; repeatable", collect)
    .option("--profile <name>", "one of the configuration's profiles, whose policy then governs this key")
    .option("--days <number>", "let the key expire")
    .action(lazily(keyCommands, "create"));
  keys
    .command("list")
    .description("List the keys, without their secrets.")
    .option("--json", "print JSON")
    .action(lazily(keyCommands, "list"));
  keys.command("revoke <id>").description("End a key, on every replica.").action(lazily(keyCommands, "revoke"));
}
