// Imports point down this list only. The names on one line are peers.
const LAYERS = [
  "src/cli|src/server|src/adapters|web",
  "src/relay",
  "src/turn",
  "src/judge",
  "src/sources",
  "src/models",
  "src/audit",
  "src/store",
  "src/gate",
];
const inside = (folders) => `^(${folders.join("|")})/`;

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, at) => ({
      name: `${layer.replace("src/", "")}-imports-upward`,
      severity: "error",
      from: { path: inside([layer]) },
      to: { path: inside(LAYERS.slice(0, at + 1)) },
    })),
    {
      name: "ways-in-share-only-the-relay",
      severity: "error",
      from: { path: "^src/(server|adapters)/" },
      to: { path: "^src/(server|adapters)/", pathNot: "^src/$1/" },
    },
    {
      name: "runs-in-a-browser",
      severity: "error",
      from: {
        path: inside(["src/gate", "src/sources/files", "web"]),
        pathNot: "^src/sources/files/read\\.ts$",
      },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "development-dependency-at-run-time",
      severity: "error",
      from: { path: "^src/" },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg"], dependencyTypesNot: ["type-only", "npm", "npm-peer"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    preserveSymlinks: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
