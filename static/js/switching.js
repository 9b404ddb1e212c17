// A button inside `data-switches` swaps a form for its sibling, and the answers so far go along.
// They go to fields of the same name. For any other, give JSON: `data-switches='{"member": "members"}'`.
(() => {
  const dialog = document.getElementById("dialog");
  // No draft keeps real dice, but these were thrown for this very roll.
  const controls = (form) => [...formValues.controls(form), ...form.querySelectorAll("[name=dice]")];
  let from;

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    const switches = ctx.sourceElement.closest("[data-switches]");
    if (switches && ctx.response.status === 200) from = switches;
  });

  document.addEventListener("htmx:after:settle", ({ target }) => {
    if (target !== dialog || !from) return;
    carry(from.closest("form"), dialog.querySelector("form"), JSON.parse(from.dataset.switches || "{}"));
    from = null;
  });

  function carry(old, form, renamed) {
    const values = {};
    for (const [name, held] of Object.entries(formValues.read(controls(old)))) {
      if (held.some(Boolean)) values[name] = values[renamed[name] ?? name] = held;
    }
    formValues.show(controls(form), values);
    // The old draft stays only if some of its words found no place here.
    const typed = formValues.controls(old).filter((each) => formValues.isBox(each) && each.name in values);
    if (typed.every(({ name }) => form.elements[name])) drafts.forget(old);
  }
})();
