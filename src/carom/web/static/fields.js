// Fields that show the app's state, and never take back what the user is entering.
import { changed, inTurn, notify } from "./session.js";
import * as store from "./store.js";

// A field is the user's from their first input until that change has had its turn.
const latestInputs = new WeakMap();
addEventListener("input", (event) => latestInputs.set(event.target, event));

// This runs after the field's own handler, and so takes its turn after the change.
function handBack({ target: field }) {
  const input = latestInputs.get(field);
  if (!input) return;
  inTurn(() => {
    const isBeingCorrected = field === document.activeElement && !field.validity.valid;
    if (latestInputs.get(field) !== input || isBeingCorrected) return;
    latestInputs.delete(field);
    changed();
  });
}
addEventListener("change", handBack);
addEventListener("focusout", handBack);

export const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

export function setValue(field, value) {
  if (latestInputs.has(field) || String(valueOf(field)) === String(value)) return;
  if (field.type === "checkbox") field.checked = value;
  else field.value = value;
}

// What is typed into the field is a note in the store, under the field's id unless it has a name.
const unkept = new WeakSet();
export function keepText(field, name = field.id) {
  field.addEventListener("input", () => {
    try {
      store.put("note", name, { text: field.value });
      unkept.delete(field);
    } catch (error) {
      unkept.add(field);
      notify(error.message, "bad");
    }
  });
}

// Another tab may have changed the note. Text that the store did not take is newer than any note.
export function showKeptText(field) {
  const note = store.get("note", field.id);
  if (note && !unkept.has(field)) setValue(field, note.text);
}
