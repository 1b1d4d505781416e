import { ROLES, type Role, USUAL_ROLES } from "../../../models/catalogue.js";
import { modelsFolder } from "../../../models/files.js";
import { openModels } from "../../../models/index.js";
import { pullModel } from "../../../models/pull.js";
import { loadConfig } from "../../../turn/config/load.js";
import { EXIT, type SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";

export async function list(options: SharedOptions): Promise<number> {
  const config = await loadConfig(options);
  const models = openModels(config);
  let exit: number = EXIT.passed;
  for (const role of ROLES) {
    const state = await models[role]?.identity().then(
      ({ name, hash, backend }) => `${name}, ${backend}, sha256 ${hash}`,
      (error: Error) => {
        exit = EXIT.notPassed;
        return error.message;
      },
    );
    await print(`${role}: ${state ?? (config.models[role] === "off" ? "off" : "not installed")}`);
  }
  await models.close();
  return exit;
}

export async function pull(options: SharedOptions, roles: Role[]): Promise<number> {
  const folder = modelsFolder(await loadConfig(options));
  for (const role of roles.length > 0 ? roles : USUAL_ROLES) {
    await pullModel(role, folder, (path) => process.stderr.write(`Fetching ${path}\n`));
  }
  await print(`The models are in ${folder}.`);
  return list(options);
}
