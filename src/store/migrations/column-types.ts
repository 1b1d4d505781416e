import type { Dialect } from "../contract.js";

export function bytes(dialect: Dialect): "blob" | "bytea" {
  return dialect === "sqlite" ? "blob" : "bytea";
}

/** 64 bits on both. As a SQLite primary key, only "integer" makes the column the row's own id. */
export function wholeNumber(dialect: Dialect): "integer" | "bigint" {
  return dialect === "sqlite" ? "integer" : "bigint";
}
