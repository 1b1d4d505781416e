/**
 * People ask in plain words, and contracts and policies answer in drafters' words. Each line is
 * "what a question says > what the text says". A question that has one of the first also looks for the second,
 * and + joins words that it may have in any order.
 */
export const THESAURUS = `
expire, expiration, how long + last, end date, initial term, duration + contract, duration + agreement, when + end, contract + last, agreement + last, valid until, how long + run > initial term, term of this agreement, commence, continue, in effect, full force, until, expire, effective date, years, anniversary, unless terminated, unless earlier, unless sooner, period of
renew, renewal, extension, evergreen, roll over > renew, automatically, successive, additional, extend, consecutive, thereafter, initial term, renewal term, then current
notice + renewal, notice + renew > days prior, written notice, not to renew, non renewal, prior to the end, prior to the expiration
governing law, law + governs, applicable law, law + apply, choice of law > governed by, construed, laws of, conflict of laws, accordance with the laws, interpreted
court, venue, jurisdiction, dispute > courts, venue, jurisdiction, arbitration, dispute
without cause, for convenience, cancel, terminate early, walk away, without + reason, get out, exit, end early > without cause, for convenience, any reason, at any time, may terminate, may be terminated, written notice, days, cancel
after + termination, post termination, wind down, transition, after + end, after + expire, once + over, once + end > upon termination, upon the termination, upon expiration, after the termination, after the expiration, event of termination, following termination, after termination, effect of termination, termination or expiration, expiration or termination, survive, return, transition, inventory, sell off
assign + contract, assign + agreement, assignment + consent, assignable, transfer + contract, transfer + agreement, hand + over > assign, assignment, transfer, delegate, prior written consent, successors, void
change of control, merger, merge, takeover, acquired, company + bought, company + sold, new owner > change of control, change in control, merger, consolidation, substantially all, acquisition, ownership, voting, successor
cap + liability, limit + liability, maximum + liability, uncapped, unlimited + liability, liable > limitation of liability, in no event, liable, exceed, aggregate, consequential, indirect, incidental, punitive, damages, lost profits, sole remedy, exclusive remedy
uncapped, unlimited + liability > except, gross negligence, willful misconduct, indemnification, fraud
liquidated damages, termination fee, penalty, break fee, pay + breach > liquidated damages, termination fee, penalty, early termination, shall pay
indemnify, indemnity, indemnification > indemnify, indemnification, hold harmless, defend
insurance, insured > insurance, insured, coverage, policy, per occurrence, general liability
audit, inspect, check + books, check + records, see + books, see + records > audit, inspect, inspection, examine, books, records, business hours, access, accountant
warranty, guarantee > warrant, warranty period, free from, defects, workmanship, conform, months, days, repair, replace
minimum + order, minimum + buy, minimum + purchase, minimum + commitment, quota, least + buy, least + order, must buy > minimum, at least, not less than, no less than, quota, purchase, guaranteed, annual, shortfall
revenue + share, profit + share, royalty, commission, cut + sales, share + sales, cut + revenue > royalty, percent, percentage, commission, net sales, gross, revenue, profit, split, share, proceeds, receipts, shall pay, per unit, compensation
price + raise, price + increase, price + restriction, price + reduce, price + up, price + change, price + lower > price, increase, decrease, adjust, fixed, consumer price index
exceeds + threshold, volume + restriction, limit + usage, limit + use, limit + volume > in excess of, exceed, more than, maximum, up to, additional, not to exceed
better terms, most favored, most favoured, best price, better + deal, better + price, lowest price > most favored, favorable, favourable, lower, lowest, no less, other customer
exclusive, exclusivity > exclusive, exclusively, exclusivity, sole, only, any other, any third party, shall not
compete, competitor, noncompete, rival > compete, competitor, competitive, competition, directly or indirectly, engage, similar, territory
solicit, poach, hire + employees, hire + staff, recruit, approach + customers, after + customers > solicit, solicitation, induce, entice, hire, recruit, employ, divert, directly or indirectly
disparage, disparagement, criticize, criticise, say + bad, negative + comment > disparage, derogatory, defame, reputation, negative, tarnish, detrimental, goodwill
first refusal, first offer, first negotiation > first refusal, first offer, first negotiation, first right, first opportunity, right of first, same terms, option, negotiate, match, offer
license + grant > hereby grants, grants, license, right to use, non exclusive, royalty free
license + transfer, license + pass, sublicense > non transferable, nontransferable, sublicense, non assignable, non sublicensable, hereby grants
perpetual, irrevocable, forever > perpetual, perpetuity, irrevocable, fully paid
intellectual property, ip > intellectual property, patent, copyright, trademark, invention
own + intellectual, property + created, own + ip, ownership + assignment, who owns > hereby assigns, assign, right title and interest, made for hire, exclusive property, sole property, sole owner, exclusive owner, belong, property of, owned by, vest, work product
joint + ownership, shared + ownership, own + together, own + jointly > jointly, joint, co own, undivided
contest + validity, not to sue, challenge > contest, challenge, validity, attack, dispute, impair, oppose, register, sue
beneficiary, third party + enforce, sign + enforce > third party beneficiary, beneficiaries, intended
escrow > escrow, deposit, source code
confidential, confidentiality, secret, nda > confidential information, proprietary, disclose, non disclosure
force majeure, act of god, disaster > force majeure, acts of god, beyond its control, reasonable control
pay + when, payment terms, payment + due > invoice, payable, due, within, days, net
late + payment, late + fee, overdue > late, interest, past due, overdue, per month
price, cost, fee, charge > price, fee, charge, cost
buy, procure > purchase, order
end, stop, quit > terminate, expire, cease
staff, workers, workforce > employees, personnel
subsidiary, parent company, group company > affiliate, subsidiary
allowed, permitted > may, right to, entitled
forbidden, barred, banned, prohibited > shall not, will not, prohibited
refund, money back > refund, reimburse, credit
break + contract, break + agreement, violate > breach, default
broken, faulty > defect, nonconforming
start + date, begin, effective date > effective date, commence, dated, entered into, as of
who + parties > by and between, entered into
territory, region, geography > territory, region, worldwide
keep + how long, retention, retain > retain, retention, kept, keep, stored, deleted
bankruptcy, insolvency > bankruptcy, insolvent, receiver, creditors
amend + agreement, modify + agreement > amend, modification, in writing, signed
`;
