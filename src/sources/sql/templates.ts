import { resolve } from "node:path";
import type { z } from "zod";
import type { TableEvidence } from "../../gate/contract.js";
import { FactlatchError } from "../../gate/error.js";
import { parseArguments } from "../arguments.js";
import { mayUse, type Principal } from "../principal.js";
import type { DatabaseConfig, ParameterConfig, TemplateConfig } from "./config.js";
import type { Database } from "./database.js";
import { toEvidence } from "./evidence.js";
import { comparingPrincipalExactly } from "./exact-principal.js";
import { argumentsSchema, boundValue, canBind, describeParameters, valueSchema } from "./parameters.js";
import { readStatement, type Statement } from "./statement.js";

interface Settings {
  readonly folder: string;
  readonly databases: Readonly<Record<string, DatabaseConfig>>;
  readonly templates: Readonly<Record<string, TemplateConfig>>;
}

interface Prepared {
  readonly template: TemplateConfig;
  readonly statement: Statement;
  readonly database: DatabaseConfig;
  readonly schema: ReturnType<typeof argumentsSchema>;
}

/** Finds at start-up what can be found without a connection. */
function prepare(name: string, template: TemplateConfig, databases: Settings["databases"]): Prepared {
  const invalid = (problem: string): FactlatchError =>
    new FactlatchError({
      code: "INVALID_CONFIG",
      message: `templates.${name}: ${problem}.`,
      remedy: "See docs/sql-sources.md.",
    });
  const names = Object.keys(databases);
  const chosen = names.find((other) => other === template.database || (!template.database && names.length === 1));
  const database = chosen === undefined ? undefined : databases[chosen];
  if (!database) throw invalid(`set database to a name under databases (${names.join(", ") || "there are none"})`);
  const statement = readStatement(template.sql);
  if (!statement) throw invalid("its sql must be one SELECT statement");
  const undeclared = statement.parameters.find((parameter) => !Object.hasOwn(template.parameters, parameter));
  if (undeclared) throw invalid(`its sql uses :${undeclared}, which is not under parameters`);
  for (const [key, parameter] of Object.entries(template.parameters)) {
    // An unused parameter is a filter that is not applied, while the evidence says that it was.
    if (!statement.parameters.includes(key)) throw invalid(`its sql does not use :${key}`);
    if (parameter.default != null && !valueSchema(parameter).safeParse(parameter.default).success) {
      throw invalid(`the default of ${key} is not a value that it accepts`);
    }
  }
  const compared = database.files ? comparingPrincipalExactly(statement, template.parameters) : statement;
  return { template, statement: compared, database, schema: argumentsSchema(template.parameters) };
}

/** Numbers go into evidence as numbers where that is exact, and a null is no filter at all. */
function shownArguments(args: z.output<Prepared["schema"]>, { parameters }: TemplateConfig): Record<string, unknown> {
  const shown = Object.entries(args).flatMap(([key, value]) => {
    const isNumber = ["integer", "decimal"].includes(parameters[key]?.type ?? "") && String(Number(value)) === value;
    return value === null ? [] : [[key, isNumber ? Number(value) : value]];
  });
  return Object.fromEntries(shown);
}

/** A deployment's queries. They are the only SQL that it runs: callers and models supply values, never text. */
export class Templates {
  private readonly prepared = new Map<string, Prepared>();
  private readonly connections = new Map<DatabaseConfig, Promise<Database>>();

  constructor(
    private readonly settings: Settings,
    private readonly locale: string | undefined,
  ) {
    for (const [name, template] of Object.entries(settings.templates)) {
      this.prepared.set(name, prepare(name, template, settings.databases));
    }
  }

  offeredTo(principal?: Principal): { name: string; description: string; parameters: Record<string, unknown> }[] {
    return [...this.prepared]
      .filter(([, { template }]) => mayUse(principal, template) && canBind(template.parameters, principal))
      .map(([name, { template }]) => ({
        name,
        description: template.description,
        parameters: describeParameters(template.parameters),
      }));
  }

  async run(name: string, input: unknown, principal?: Principal): Promise<TableEvidence> {
    const { template, statement, database, schema } = this.find(name, principal);
    const args = parseArguments(name, schema, input);
    const values = statement.parameters.map((key) => {
      const parameter = template.parameters[key] as ParameterConfig;
      return { type: parameter.type, value: parameter.from ? boundValue(parameter, principal) : (args[key] ?? null) };
    });
    const { maxRows, timeoutSeconds } = template;
    try {
      const connection = this.connections.get(database) ?? this.connect(database);
      this.connections.set(database, connection);
      const rows = await (await connection).query({ pieces: statement.pieces, values, maxRows, timeoutSeconds });
      return toEvidence({ name, template, statement, args: shownArguments(args, template) }, rows);
    } catch (error) {
      const reason = (error as Error).message.replace(/\.$/, "");
      throw new FactlatchError({ code: "QUERY_FAILED", message: `The template ${name} failed: ${reason}.` });
    }
  }

  async close(): Promise<void> {
    const connections = [...this.connections.values()];
    this.connections.clear();
    await Promise.all(connections.map(async (connection) => (await connection).close()));
  }

  private find(name: string, principal: Principal | undefined): Prepared {
    const prepared = this.prepared.get(name);
    if (!prepared) {
      const names = this.offeredTo(principal).map((template) => template.name);
      const remedy = names.length > 0 ? `Use one of: ${names.join(", ")}.` : "This principal may run none.";
      throw new FactlatchError({ code: "NOT_FOUND", message: "There is no template of that name.", remedy });
    }
    if (mayUse(principal, prepared.template)) return prepared;
    const message = `The template ${name} needs one of these roles: ${prepared.template.roles?.join(", ")}.`;
    throw new FactlatchError({ code: "FORBIDDEN", message });
  }

  private async connect({ postgres, sqlite, files = [], encoding }: DatabaseConfig): Promise<Database> {
    if (postgres !== undefined) return (await import("./postgres.js")).connectPostgres(postgres);
    const { connectSqlite } = await import("./sqlite.js");
    const path = (file: string): string => resolve(this.settings.folder, file);
    return connectSqlite(
      sqlite === undefined ? { files: files.map(path), locale: this.locale, encoding } : { file: path(sqlite) },
    );
  }
}
