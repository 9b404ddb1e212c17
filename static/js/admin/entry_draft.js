// Puts an entry's draft back. Only what was edited returns, so the rest shows what is saved now.
import { addBlankForm, control, controlsOf, nameIn } from "./fields.js";

const ROW = /^([a-z]+)-(\w+)-/;

// Returns the draft's values for the edited controls, and adds the rows that those are in.
export function edits(form, values, was) {
  const names = Object.keys(values);
  // A new entry's page may open on another Pack than it did last time.
  const edited = new Set(names.filter((name) => name === "pack" || !formValues.same(values[name], was[name])));
  for (const [prefix, list, key] of [...edited].map((name) => name.match(ROW)).filter(Boolean)) {
    if (form.elements[`${prefix}name`]) continue;
    addBlankForm(document.getElementById(list), key);
    // It may be one that was deleted elsewhere, which comes back whole.
    for (const name of names) if (name.startsWith(prefix)) edited.add(name);
  }
  return Object.fromEntries([...edited].filter((name) => !/(^|-)opened$/.test(name)).map((name) => [name, values[name]]));
}

// The server notices a clash by what each edited field held when the typing began.
export function backdate(scope, values, edited) {
  const opened = control(scope, "opened");
  const [then, now] = [values[opened.name]?.[0] ?? "{}", opened.value].map((text) => JSON.parse(text) ?? {});
  const names = controlsOf(scope).filter(({ name }) => name in edited).map((each) => nameIn(scope, each));
  const older = names.filter((name) => name in then && then[name] !== now[name]);
  if (older.length) opened.value = JSON.stringify({ ...now, ...Object.fromEntries(older.map((name) => [name, then[name]])) });
}
