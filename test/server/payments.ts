const dollars = (cents: number) => `$${(cents / 100).toFixed(2)}`;

/** A true draft that needs a glossary: nothing else says what `fx_adj_cents` is called. */
export function payment(payee: string, amount_cents: number, fx_adj_cents: number, word = "markup") {
  return {
    evidence: [{ kind: "json", id: "get_payment", value: { payee, amount_cents, fx_adj_cents } } as const],
    draft: `You paid ${dollars(amount_cents)} to ${payee}, with a ${word} of ${dollars(fx_adj_cents)}.`,
  };
}

export const PAYMENTS = [
  payment("Alder Homes", 125000, 1875),
  payment("Birch Water", 4820, 72),
  payment("Kelby Power", 9175, 138),
] as const;
