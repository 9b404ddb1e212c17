// A form's values as {name: [value, …]}, read for a draft and filled in again from one.
const formValues = (() => {
  const NEVER = "button, fieldset, output, [readonly], [data-draft=off], .real-dice *, [name=csrfmiddlewaretoken], [name=draft], "
    + "[type=submit], [type=button], [type=file], [type=password], [type=url], [type=search]";
  // Other hidden fields name the turn or the card, which the page as it is now knows best.
  const CARRIED = "[name=seen], [data-draft=on]";

  const isTick = (control) => control.type === "checkbox" || control.type === "radio";
  // What is typed in, by hand or through an editor that fills a hidden field.
  const isBox = (control) => !isTick(control) && !control.options && (control.type !== "hidden" || control.dataset.draft === "on");
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  function controls(form, allHidden) {
    const kept = (each) => each.name && !each.matches(NEVER) && (each.type !== "hidden" || allHidden || each.matches(CARRIED));
    return [...form.elements].filter(kept);
  }

  function held(control) {
    if (control.options) return [...control.selectedOptions].map((option) => option.value);
    return isTick(control) && !control.checked ? [] : [control.value];
  }

  // What the server drew, whatever the browser or the user has put there since.
  function drawn(control) {
    if (!control.options) return isTick(control) ? (control.defaultChecked ? [control.value] : []) : [control.defaultValue];
    const chosen = [...control.options].filter((option) => option.defaultSelected);
    return (chosen.length || control.multiple ? chosen : [...control.options].slice(0, 1)).map((option) => option.value);
  }

  function read(list, valuesOf = held) {
    const values = {};
    for (const control of list) (values[control.name] ??= []).push(...valuesOf(control));
    return values;
  }

  function choose(select, wanted) {
    // Falling back on the first option would turn a whisper into talk for everyone.
    if (!select.multiple && wanted.length && ![...select.options].some((option) => option.value === wanted[0])) {
      select.add(new Option("No longer offered: choose again", wanted[0]));
    }
    for (const option of select.options) option.selected = wanted.includes(option.value);
  }

  // Returns the controls that it changed.
  function fill(list, values) {
    const before = new Map(list.map((control) => [control, held(control)]));
    const left = structuredClone(values);
    for (const control of list.filter((each) => each.name in values)) {
      if (control.options) choose(control, values[control.name]);
      else if (isTick(control)) control.checked = values[control.name].includes(control.value);
      else {
        const value = left[control.name].shift() ?? "";
        if (control.value !== value) control.value = value;
      }
    }
    return list.filter((control) => !same(before.get(control), held(control)));
  }

  // As if typed: in sight, and heard by whatever listens.
  function show(list, values) {
    for (const control of fill(list, values)) {
      control.closest("details")?.setAttribute("open", "");
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  return { controls, read, drawn, fill, show, isBox, same };
})();
