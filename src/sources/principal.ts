/** Who is asking. The host authenticates; a model never sets any of this. */
export interface Principal {
  readonly id: string;
  readonly roles?: readonly string[];
  readonly attributes?: Readonly<Record<string, unknown>>;
  /** On the server: the profile that its API key names. */
  readonly profile?: string;
}

/** A source that lists no roles is open to everyone. */
export function mayUse(principal: Principal | undefined, source: { readonly roles?: readonly string[] }): boolean {
  return source.roles?.some((role) => principal?.roles?.includes(role)) ?? true;
}
