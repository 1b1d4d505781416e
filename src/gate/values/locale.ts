export interface Locale {
  readonly decimalComma: boolean;
  readonly dayFirst: boolean;
}

const POINT_DAY_FIRST = "en-GB en-IE en-AU en-NZ en-IN en-SG en-HK en-ZA de-CH es-MX";
const COMMA_DAY_FIRST =
  "de-DE de-AT fr-FR fr-BE fr-CA es-ES es-AR it-IT nl-NL nl-BE pt-PT pt-BR da-DK sv-SE nb-NO fi-FI pl-PL cs-CZ tr-TR";

const named = (tags: string, locale: Locale): [string, Locale][] => tags.split(" ").map((tag) => [tag, locale]);

/** A fixed table, because `Intl` differs between machines. */
export const LOCALES: ReadonlyMap<string, Locale> = new Map([
  ...named("en-US en-CA en-PH", { decimalComma: false, dayFirst: false }),
  ...named(POINT_DAY_FIRST, { decimalComma: false, dayFirst: true }),
  ...named(COMMA_DAY_FIRST, { decimalComma: true, dayFirst: true }),
]);
