# A collections desk, on invented data. Every setting is described in docs/configuration.md.

# `factlatch ask` needs a model that can call tools. Any OpenAI-compatible server works:
# model:
#   name: qwen2.5:14b
#   url: http://localhost:11434/v1
# Or a hosted one, with its key in OPENAI_API_KEY or ANTHROPIC_API_KEY:
# model: { provider: anthropic, name: claude-sonnet-4-5 }

databases:
  ledger:
    files: [accounts.csv, invoices.csv] # or `sqlite: ledger.db`, or `postgres: URL`

templates:
  overdue_accounts:
    version: 1
    description: Accounts with an invoice more than a number of days late, each with its whole late balance.
    parameters:
      over_days: { type: integer, minimum: 0, default: 0, description: More than this many days late }
    sql: |
      SELECT name, account_id, email, sum(amount) AS balance, max(days_late) AS days_late
      FROM accounts JOIN invoices USING (account_id)
      WHERE invoices.days_late > 0
      GROUP BY account_id HAVING max(invoices.days_late) > :over_days
      ORDER BY days_late DESC
    columns:
      name: { synonyms: [account, customer] }
      balance: { unit: USD, decimals: 2, synonyms: [owes, owed, outstanding, overdue balance] }
      days_late: { unit: days, synonyms: [overdue, past due] }
    citation: ledger/accounts/{account_id}

  account_invoices:
    version: 1
    description: The unpaid invoices of one account, found by a part of its name.
    parameters:
      account: { type: string }
    sql: |
      SELECT invoice_id, name, email, due_date, amount, days_late
      FROM invoices JOIN accounts USING (account_id)
      WHERE name LIKE '%' || :account || '%'
      ORDER BY due_date
    columns:
      amount: { unit: USD, decimals: 2 }
      days_late: { unit: days, synonyms: [overdue, past due] }
    citation: ledger/invoices/{invoice_id}

  # The gate does no arithmetic, so a total can be spoken only if a query or the calculator gives it.
  overdue_totals:
    version: 1
    description: How many invoices and accounts are late, and the total that they owe.
    sql: |
      SELECT count(*) AS late_invoices, count(DISTINCT account_id) AS late_accounts, sum(amount) AS total_overdue
      FROM invoices WHERE days_late > 0
    columns:
      total_overdue: { unit: USD, decimals: 2 }
    citation: ledger/totals

  # `owner` is whoever asks (try `--as north`). The model cannot see or set it.
  my_accounts:
    version: 1
    description: The accounts that the person asking looks after, with credit limits and holds.
    parameters:
      owner: { from: principal }
    sql: |
      SELECT name, account_id, credit_limit, on_hold = 'yes' AS on_hold
      FROM accounts WHERE owner = :owner ORDER BY name
    columns:
      credit_limit: { unit: USD, decimals: 2 }
      on_hold: { type: boolean }
    citation: ledger/accounts/{account_id}

# factlatch ask "Email a reminder to each account over 60 days late" --as north --role collector
outbound:
  send_email:
    description: Send a payment reminder to a customer, with a subject such as "Account A-1 is 9 days late".
    roles: [collector]
    gated: [subject, body]
    recipient: { argument: to, column: email } # each email is checked against its recipient's rows alone
    outbox: outbox.jsonl
