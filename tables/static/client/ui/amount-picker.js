// A slider and a number field that agree on an amount of chips.

import { h, setAttributes } from "./dom.js";
import { chips } from "./words.js";

const NOTCHES = 100;

/** The slider moves by `step`s, and finely at its low end, where most amounts are. */
export function amountPicker({ label, min, max, step, initial = min, onChange = () => {} }) {
  const clamp = (amount) => Math.min(max, Math.max(min, Math.round(amount)));
  const notchOf = (amount) => (max > min ? NOTCHES * Math.sqrt((clamp(amount) - min) / (max - min)) : NOTCHES);
  const amountAt = (notch) => min + (max - min) * (notch / NOTCHES) ** 2;

  function slide() {
    const notch = slider.valueAsNumber;
    set(notch === NOTCHES ? max : notch === 0 ? min : Math.round(amountAt(notch) / step) * step);
  }

  function nudgeByKey(event) {
    const steps = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
    if (!steps) return;
    event.preventDefault();
    nudge(steps);
  }

  function show(amount) {
    slider.value = notchOf(amount);
    setAttributes(slider, { "aria-valuetext": chips(amount), "--filled": `${notchOf(amount)}%` });
    onChange(amount);
  }

  function set(amount) {
    number.value = clamp(amount);
    show(clamp(amount));
  }

  // A typed amount is not corrected: nobody should bet what they did not mean to. The server's refusal says the range.
  const value = () => Number(number.value);
  const nudge = (steps) => set(value() + steps * step);

  const slider = h("input", { type: "range", max: NOTCHES, step: "any", "aria-label": `${label} slider` });
  const number = h("input", { type: "number", inputmode: "numeric", required: true, "aria-label": label });
  setAttributes(slider, { oninput: slide, onkeydown: nudgeByKey });
  setAttributes(number, { oninput: () => show(value()), onfocus: () => number.select() });
  set(initial);
  return { element: h("div.amount-picker", slider, number), value, set, nudge, focus: () => number.focus() };
}
