/**
 * As much of some other languages as it takes to see their values. A month or a number in words is a value like any
 * other, so a draft in a language that is not here cannot be vouched for.
 */
import { best } from "../lists.js";
import { wordSet } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";

export interface Language {
  /** Common words that are no value and no name, even with a capital at a sentence's start. */
  readonly plain: ReadonlySet<string>;
  readonly months: readonly string[];
  /** From Sunday. */
  readonly weekdays: readonly string[];
  /** From two: the word for one is also an article. */
  readonly counts: readonly string[];
  /** Every other number, scale or fraction in words. */
  readonly numerals: RegExp;
  /** Spellings, each with its English one. */
  readonly units: ReadonlyMap<string, string>;
}

const UNITS = ["minute", "hour", "day", "week", "month", "year", "dollar", "pound", "cent"];

function language(lists: Record<keyof Language, string>): Language {
  const units = lists.units
    .split(" ")
    .flatMap((spellings, at) => spellings.split("/").map((one) => [one, UNITS[at] as string] as const));
  return {
    plain: wordSet(lists.plain),
    months: lists.months.split(" "),
    weekdays: lists.weekdays.split(" "),
    counts: lists.counts.split(" "),
    numerals: new RegExp(`^(?:${lists.numerals.replaceAll(" ", "|")})$`, "u"),
    units: new Map(units),
  };
}

/** All in lower case, without accents. */
const LANGUAGES: readonly Language[] = [
  language({
    plain:
      "el la los las un una su sus tu tus usted este esta estos estas ese esa hay es son fue tiene tienen tienes puede " +
      "puedes debe debes si no en de del al con por para pero y que se le lo tambien ademas solo segun desde hasta " +
      "cuando como todos cada actualmente quedan queda",
    months: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    weekdays: "domingo lunes martes miercoles jueves viernes sabado",
    counts: "dos tres cuatro cinco seis siete ocho nueve diez once doce",
    numerals:
      "cero trece catorce quince dieci.+ veint.+ treinta cuarenta cincuenta sesenta setenta ochenta noventa cien " +
      "(?:dos|tres|cuatro|seis|sete|ocho|nove)?cient[oa]s? quinient[oa]s mil miles [mb]illon(?:es)? docenas? mitad doble triple",
    units: "minuto/minutos hora/horas dia/dias semana/semanas mes/meses ano/anos dolar/dolares libra/libras centavos",
  }),
  language({
    plain:
      "le la les l un une des du de d votre vos vous il elle ils ce cet cette ces c est sont a ont avez pouvez devez " +
      "oui non en au aux avec pour par sur dans mais et que qui si ne pas aussi selon depuis chaque tous actuellement",
    months: "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    weekdays: "dimanche lundi mardi mercredi jeudi vendredi samedi",
    counts: "deux trois quatre cinq six sept huit neuf dix onze douze",
    numerals:
      "zero treize quatorze quinze seize vingts? trente quarante cinquante soixante septante huitante nonante cents? " +
      "mille milli(?:on|ard|er)s? (?:diz|douz|quinz|vingt|trent|cent)aines? moitie double triple",
    units: "minutes heure/heures jour/jours semaine/semaines mois an/ans/annee/annees dollars livre/livres centimes",
  }),
  language({
    plain:
      "il lo la i gli le l un una suo sua tuo tua lei questo questa ci e sono ha hanno hai puo puoi deve devi si no " +
      "in di del della al alla con per da nel nella ma che se non anche inoltre solo ogni tutti attualmente",
    months: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    weekdays: "domenica lunedi martedi mercoledi giovedi venerdi sabato",
    counts: "due tre quattro cinque sei sette otto nove dieci undici dodici",
    numerals:
      "zero .+dici dici(?:a|otto).* (?:vent|trent|quarant|cinquant|sessant|settant|ottant|novant)[aiuo].* " +
      "(?:due|tre|quattro|cinque|sei|sette|otto|nove)?cento.* mille.* .+mila.* mili(?:on|ard). dozzin. meta doppio triplo",
    units: "minuto/minuti ora/ore giorno/giorni settimana/settimane mese/mesi anno/anni dollari sterline centesimi",
  }),
  language({
    plain:
      "o a os as um uma seu sua seus suas voce este esta esse essa ha e sao foi tem pode deve sim nao em no na de do " +
      "da dos das ao com por para mas que se tambem apenas desde ate quando cada todos atualmente",
    months: "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
    weekdays: "domingo segunda terca quarta quinta sexta sabado",
    counts: "dois/duas tres quatro cinco seis sete oito nove dez onze doze",
    numerals:
      "zero treze (?:ca|qua)torze quinze dez[aeo](?:ss|n|it).+ vinte trinta quarenta cinquenta sessenta setenta oitenta " +
      "noventa cem cento .+[czh]ent[oa]s mil [mb]ilh(?:ao|oes) duzias? metade dobro triplo",
    units: "minuto/minutos hora/horas dia/dias semana/semanas mes/meses ano/anos dolar/dolares libra/libras centavos",
  }),
  language({
    plain:
      "de het een uw u je jouw dit deze dat er is zijn was heeft hebben hebt kunt kan moet ja nee in op van met voor " +
      "bij naar maar en als niet geen ook alleen volgens sinds tot elke alle momenteel wordt",
    months: "januari februari maart april mei juni juli augustus september oktober november december",
    weekdays: "zondag maandag dinsdag woensdag donderdag vrijdag zaterdag",
    counts: "twee drie vier vijf zes zeven acht negen tien elf twaalf",
    numerals:
      "nul (?:der|veer|vijf|zes|zeven|acht|negen)tien .*(?:twin|der|veer|vijf|zes|zeven|tach|negen)tig .*honderd.* " +
      ".*duizend.* miljoen.* miljard.* dozijn helft anderhalf dubbele?",
    units: "minuut/minuten uur/uren dag/dagen week/weken maand/maanden jaar/jaren dollars pond centen",
  }),
];

export const spellingOf = ({ text }: Token): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const positionIn = (list: readonly string[], spelling: string): number =>
  list.findIndex((spellings) => spellings.split("/").includes(spelling));

function has({ plain, months, counts, numerals, units }: Language, spelling: string): boolean {
  const isValue = months.includes(spelling) || positionIn(counts, spelling) >= 0 || numerals.test(spelling);
  return isValue || plain.has(spelling) || units.has(spelling);
}

/** The languages that have most of these words. Several may tie on a short draft. */
export function languagesOf(words: readonly Token[]): Language[] {
  const spellings = [...new Set(words.map(spellingOf))];
  return best(LANGUAGES, (one) => spellings.filter((spelling) => has(one, spelling)).length);
}
