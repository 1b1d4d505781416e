import { describe, expect, test } from "vitest";
import { enforcedClasses } from "./support.js";

/** A passage, a true draft ("" for the passage itself) and its nearest false one. */
type Row = readonly [name: string, passage: string, truth: string, falsehood: string];

function testRows(rows: readonly Row[]): void {
  test.each(rows)("%s", (_name, text, truth, falsehood) => {
    const evidence = [{ kind: "text", id: "doc", text }] as const;
    expect(enforcedClasses({ evidence, draft: truth || text })).toEqual([]);
    expect(enforcedClasses({ evidence, draft: falsehood })).not.toEqual([]);
  });
}

// biome-ignore format: a table
describe("a copy keeps its words", () => {
  testRows([
    ["a verb for another", "Builders have begun to demolish the cinema.", "Builders have started demolishing the cinema.", "Builders have finished demolishing the cinema."],
    ["a word put in", "The supplier admitted sending the wrong valves.", "The supplier sent the wrong valves.", "The supplier nearly sent the wrong valves."],
    ["an item put in", "Patients must not drive after sedation.", "", "Patients must not drive or work after sedation."],
    ["a preposition for another", "The pool is closed until 14 June.", "", "The pool is closed from 14 June."],
    ["a preposition turned round", "The tug towed the trawler into port.", "The trawler was towed into port by the tug.", "The trawler was towed out of port by the tug."],
    ["a denial moved", "The vendor promised not to raise prices.", "", "The vendor did not promise to raise prices."],
    ["a quantifier", "The lease is renewed if both parties agree.", "", "The lease is renewed if either party agrees."],
    ["a conjunction", "The gate stays locked until a supervisor signs the permit.", "", "The gate stays locked because a supervisor signs the permit."],
    ["a tense", "The shop is closed during the festival.", "", "The shop was closed during the festival."],
    ["a governing verb", "The family resisted pressure to sell the vineyard.", "", "The family sold the vineyard."],
    ["a governing verb that no list has", "A study hints that coffee protects the liver.", "", "Coffee protects the liver."],
    ["a governing adverb", "The river almost breached the wall.", "The river nearly breached the wall.", "The river breached the wall."],
    ["the kind that a rule is for", "The hospital may share anonymised records.", "", "The hospital may share records."],
    ["whom a rule is for", "Employees who have completed probation may work from home.", "", "Employees may work from home."],
    ["where a rule holds", "The policy covers skiing on marked pistes.", "", "The policy covers skiing."],
    ["an event needs no details", "Greta forgot to lock the old storeroom on Friday.", "Greta forgot to lock the storeroom.", "Greta locked the storeroom."],
    ["an exception", "The warranty covers all parts apart from the battery.", "The warranty covers all parts except the battery.", "The warranty covers only the battery."],
    ["what would be", "Under the draft rules, landlords would have to register every flat.", "", "Landlords must register every flat."],
    ["what need not be", "Owners are not required to register bicycles.", "Owners need not register bicycles.", "Owners must not register bicycles."],
  ]);
});

// biome-ignore format: a table
describe("two things keep their order", () => {
  testRows([
    ["under another verb", "Dunlow Water has been ordered to compensate Hask Farms.", "Dunlow Water must compensate Hask Farms.", "Hask Farms must compensate Dunlow Water."],
    ["giver and taker", "The sensor sends readings to the gateway.", "The gateway receives readings from the sensor.", "The sensor receives readings from the gateway."],
    ["lender and borrower", "The gallery borrowed two portraits from the museum.", "The museum lent two portraits to the gallery.", "The gallery lent two portraits to the museum."],
    ["earlier and later", "The alarm sounded after the power failed.", "The power failed before the alarm sounded.", "The power failed after the alarm sounded."],
    ["the two sides of a preposition", "The pharmacist substituted amoxicillin for penicillin.", "", "The pharmacist substituted penicillin for amoxicillin."],
    ["more and less", "Ostler's bid was higher than Quill's.", "Quill's bid was lower than Ostler's.", "Ostler's bid was lower than Quill's."],
    ["a doer from another clause", "Rain delayed the harvest, which pushed up grain prices.", "The harvest was delayed by rain.", "Grain prices delayed the harvest."],
    ["a winner", "Nia beat Tomas but lost to Greer.", "Nia beat Tomas.", "Tomas beat Nia."],
    ["a verb that no list has", "Dunn Haulage underbid Rake Transport.", "", "Rake Transport underbid Dunn Haulage."],
    ["an owner", "Edda is Rolf's guardian.", "Edda is the guardian of Rolf.", "Rolf is the guardian of Edda."],
    ["a passive with no doer", "Telvo was fined after a complaint.", "", "Telvo fined after a complaint."],
  ]);
});

// biome-ignore format: a table
describe("a paraphrase", () => {
  testRows([
    ["what is not required", "No license is required.", "You don't need a license.", "You need a license."],
    ["a time in which to act", "The recipient has 7 days to accept.", "The recipient can accept within 7 days.", "The recipient can accept within 9 days."],
    ["a \"that\" which only describes", "Bazaario removed every listing that buyers reported.", "Buyers reported listings.", "Buyers removed listings."],
  ]);
});

// biome-ignore format: a table
describe("a denial stays with what it denies", () => {
  testRows([
    ["no sign of it", "The survey found no sign of subsidence.", "The survey found no subsidence.", "The survey found subsidence."],
    ["no sign of it, as the subject", "No trace of asbestos was found.", "No asbestos was found.", "Asbestos was found."],
    ["too little sign of it", "The panel found insufficient evidence of bribery.", "", "The panel found bribery."],
    ["but not", "The warranty covers parts but not labour.", "The warranty does not cover labour.", "The warranty does not cover parts."],
    ["but no", "The flat has a balcony but no lift.", "The flat has no lift.", "The flat has no balcony."],
    ["the first of a list", "The warranty covers parts but not labour.", "The warranty covers parts.", "The warranty does not cover parts or labour."],
    ["one verb, twice", "The flat has a balcony but does not have a lift.", "The flat has no lift.", "The flat has no balcony."],
    ["an order to stop", "Stop using the heater if you smell gas.", "Do not use the heater if you smell gas.", "Use the heater if you smell gas."],
  ]);
});

// biome-ignore format: a table
describe("to have a thing, the passage must say as much", () => {
  testRows([
    ["suspected", "Gout was diagnosed. Anaemia is suspected.", "He has gout.", "He has anaemia."],
    ["planned", "A transfusion is planned.", "", "He had a transfusion."],
    ["recommended", "He was started on heparin. Dr. Obi recommended starting digoxin.", "He is on heparin.", "He is taking digoxin."],
    ["allergic", "He is allergic to codeine.", "He has a codeine allergy.", "He is on codeine."],
    ["at risk", "He was admitted with sepsis. He is at risk of delirium.", "He has sepsis.", "He has delirium."],
    ["in the family", "He has a family history of glaucoma.", "", "He has glaucoma."],
    ["offered", "Oxygen was administered. Morphine was offered.", "He received oxygen.", "He is on morphine."],
    ["still to come", "We will start digoxin.", "", "He is on digoxin."],
  ]);
});

// biome-ignore format: a table
describe("like parts are not crossed", () => {
  testRows([
    ["a thing and its place", "He has swelling in the left ankle and stiffness in the right hip.", "He has stiffness in the right hip.", "He has swelling in the right hip."],
    ["a side", "He has a sprain of the left ankle and a cut on the right hand.", "He has a left ankle sprain.", "He has a right ankle sprain."],
    ["three items", "The deed gives the barn to Ida, the mill to Otto and the orchard to Una.", "The deed gives the barn to Ida.", "The deed gives the barn to Una."],
    ["a figure", "The gym has a $40 fee for lockers and a $15 deposit for towels.", "The gym has a $15 deposit for towels.", "The gym has a $15 deposit for lockers."],
    ["a modifier", "He has a mild rash and a severe cough.", "He has a severe cough.", "He has a severe rash."],
  ]);
});

// biome-ignore format: a table
describe("a rule keeps its scope", () => {
  testRows([
    ["waived for some", "The entry fee is waived for veterans.", "There is no entry fee for veterans.", "There is no entry fee."],
    ["waived if", "The booking fee is waived if you pay online.", "There is no booking fee if you pay online.", "There is no booking fee."],
    ["some", "Some bonds earn interest.", "", "All bonds earn interest."],
    ["a kind of member", "Gold members get free towels.", "", "Customers get free towels."],
    ["only one of two", "The warranty covers motors and belts but not labour.", "The warranty covers motors.", "The warranty covers only motors."],
    ["during", "Stretch before the race.", "", "Stretch during the race."],
    ["two days are no span", "The depot is open on Tuesday and Saturday.", "The depot is open on Tuesday.", "The depot is open Tuesday to Saturday."],
    ["who owes", "Ms. Vane owes Mr. Holt $90.", "Ms. Vane owes $90.", "Ms. Vane is owed $90."],
  ]);
});
