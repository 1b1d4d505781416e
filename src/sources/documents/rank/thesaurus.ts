/**
 * People ask in plain words, and contracts and policies answer in drafters' words. Each line is
 * "what a question says > what the text says". A question that has one of the first also looks for the second,
 * and + joins words that it may have in any order.
 */
export const THESAURUS = `
expire, expiration, how long + last, end date, initial term, duration + contract, duration + agreement > initial term, term of this agreement, commence, continue, in effect, full force, until, expire, effective date, years, anniversary, unless terminated, unless earlier, unless sooner, period of
renew, renewal, extension, evergreen > renew, automatically, successive, additional, extend, consecutive, thereafter, initial term, renewal term, then current
notice + renewal, notice + renew > days prior, written notice, not to renew, non renewal, prior to the end, prior to the expiration
governing law, law + governs, applicable law, choice of law > governed by, construed, laws of, conflict of laws, accordance with the laws, interpreted
court, venue, jurisdiction, dispute > courts, venue, jurisdiction, arbitration, dispute
without cause, for convenience, cancel, terminate early, walk away > without cause, for convenience, any reason, at any time, may terminate, may be terminated, written notice, days, cancel
after + termination, post termination, wind down, transition > upon termination, upon the termination, upon expiration, after the termination, after the expiration, event of termination, following termination, after termination, effect of termination, termination or expiration, expiration or termination, survive, return, transition, inventory, sell off
assign + contract, assign + agreement, assignment + consent, assignable > assign, assignment, transfer, delegate, prior written consent, successors, void
change of control, merger, takeover, acquired > change of control, change in control, merger, consolidation, substantially all, acquisition, ownership, voting, successor
cap + liability, limit + liability, maximum + liability, uncapped, unlimited + liability, liable > limitation of liability, in no event, liable, exceed, aggregate, consequential, indirect, incidental, punitive, damages, lost profits, sole remedy, exclusive remedy
uncapped, unlimited + liability > except, gross negligence, willful misconduct, indemnification, fraud
liquidated damages, termination fee, penalty > liquidated damages, termination fee, penalty, early termination, shall pay
indemnify, indemnity, indemnification > indemnify, indemnification, hold harmless, defend
insurance, insured > insurance, insured, coverage, policy, per occurrence, general liability
audit, inspect > audit, inspect, inspection, examine, books, records, business hours, access, accountant
warranty, guarantee > warrant, warranty period, free from, defects, workmanship, conform, months, days, repair, replace
minimum + order, minimum + buy, minimum + purchase, minimum + commitment, quota > minimum, at least, not less than, no less than, quota, purchase, guaranteed, annual, shortfall
revenue + share, profit + share, royalty, commission > royalty, percent, percentage, commission, net sales, gross, revenue, profit, split, share, proceeds, receipts, shall pay, per unit, compensation
price + raise, price + increase, price + restriction, price + reduce > price, increase, decrease, adjust, fixed, consumer price index
exceeds + threshold, volume + restriction, usage + limit > in excess of, exceed, more than, maximum, up to, additional, not to exceed
better terms, most favored, most favoured, best price > most favored, favorable, favourable, lower, lowest, no less, other customer
exclusive, exclusivity > exclusive, exclusively, exclusivity, sole, only, any other, any third party, shall not
compete, competitor, noncompete > compete, competitor, competitive, competition, directly or indirectly, engage, similar, territory
solicit, poach, hire + employees > solicit, solicitation, induce, entice, hire, recruit, employ, divert, directly or indirectly
disparage, disparagement > disparage, derogatory, defame, reputation, negative, tarnish, detrimental, goodwill
first refusal, first offer, first negotiation > first refusal, first offer, first negotiation, first right, first opportunity, right of first, same terms, option, negotiate, match, offer
license + grant > hereby grants, grants, license, right to use, non exclusive, royalty free
license + transfer, sublicense > non transferable, nontransferable, sublicense, non assignable, non sublicensable, hereby grants
perpetual, irrevocable, forever > perpetual, perpetuity, irrevocable, fully paid
intellectual property, ip > intellectual property, patent, copyright, trademark, invention
own + intellectual, property + created, own + ip, ownership + assignment > hereby assigns, assign, right title and interest, made for hire, exclusive property, sole property, sole owner, exclusive owner, belong, property of, owned by, vest, work product
joint + ownership, shared + ownership > jointly, joint, co own, undivided
contest + validity, not to sue, challenge > contest, challenge, validity, attack, dispute, impair, oppose, register, sue
beneficiary > third party beneficiary, beneficiaries, intended
escrow > escrow, deposit, source code
confidential, confidentiality, secret, nda > confidential information, proprietary, disclose, non disclosure
force majeure, act of god, disaster > force majeure, acts of god, beyond its control, reasonable control
pay + when, payment terms, payment + due > invoice, payable, due, within, days, net
late + payment, late + fee, overdue > late, interest, past due, overdue, per month
price, cost, fee, charge > price, fee, charge, cost
buy, procure > purchase, order
start + date, begin, effective date > effective date, commence, dated, entered into, as of
who + parties > by and between, entered into
territory, region, geography > territory, region, worldwide
keep + how long, retention, retain > retain, retention, kept, keep, stored, deleted
bankruptcy, insolvency > bankruptcy, insolvent, receiver, creditors
amend + agreement, modify + agreement > amend, modification, in writing, signed
`;
