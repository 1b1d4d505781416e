import accounts from "../../examples/check/accounts.csv";
import contract from "../../examples/check/contract.txt";
import type { Input } from "./contract.js";

export interface Workbench {
  readonly question: string;
  readonly draft: string;
  readonly inputs: readonly Input[];
}

const ACCOUNTS = [{ key: 0, name: "accounts", content: accounts }];
const question = "What is open with Tern Freight and Alder Print?";
const aboutAccounts = (orders: number): string =>
  `Tern Freight has ${orders} open orders and a balance of $12,500, due on March 14, 2026. Alder Print has 21 open orders.`;

export const WRONG_ROW: Workbench = { question, inputs: ACCOUNTS, draft: aboutAccounts(4) };

export const EXAMPLES: readonly (readonly [Workbench, string])[] = [
  [WRONG_ROW, "Wrong row"],
  [{ question, inputs: ACCOUNTS, draft: aboutAccounts(9) }, "True answer"],
  [
    {
      question: "When is payment due, and what is the cap on liability?",
      inputs: [{ key: 0, name: "contract", content: contract }],
      draft:
        "The Customer must pay each invoice within 90 days of receipt. The Supplier's liability is capped at $250,000.",
    },
    "Wrong clause",
  ],
  [{ question: "", draft: "", inputs: [{ key: 0, name: "evidence", content: "" }] }, "Blank"],
];

export const exampleOn = ({ question, draft, inputs }: Workbench): Workbench | undefined =>
  EXAMPLES.find(([one]) => one.question === question && one.draft === draft && one.inputs === inputs)?.[0];

export const isExampleInput = (input: Input): boolean => EXAMPLES.some(([{ inputs }]) => inputs.includes(input));
