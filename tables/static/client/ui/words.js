// How the API's values read.

const STRUCTURE_NAMES = {
  no_limit: "No limit",
  pot_limit: "Pot limit",
  fixed_limit: "Fixed limit",
  spread_limit: "Spread limit",
};

export const STRUCTURES = Object.keys(STRUCTURE_NAMES);

export const chips = (amount) => amount.toLocaleString("en-US");
export const signed = (amount) => (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount));
export const counted = (count, noun) => `${chips(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
export const structureName = (structure) => STRUCTURE_NAMES[structure] ?? sentence(structure);
export const potName = (index, count) => (count === 1 ? "Pot" : index ? `Side pot ${index}` : "Main pot");
export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** For the felt, where a place has room for about seven characters. */
export function shortChips(amount) {
  return amount < 1e6
    ? chips(amount)
    : amount.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 2 });
}

export function blinds({ small_blind, big_blind, ante }) {
  return `${chips(small_blind)}/${chips(big_blind)}${ante ? `, ante ${chips(ante)}` : ""}`;
}

export const gameName = (settings) => `${structureName(settings.structure)} · ${blinds(settings)}`;
