// Narrow the catalogue as its search box is typed in. What is chosen stays in view.
(() => {
  const SEARCH = ".catalogue input[type=search]";
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

  document.addEventListener("input", ({ target }) => {
    if (!target.matches(SEARCH)) return;
    const words = fold(target.value).split(/\s+/);
    const list = target.nextElementSibling;
    let found = false;
    for (const choice of list.querySelectorAll(".choice")) {
      const matches = words.every((word) => fold(choice.textContent).includes(word));
      choice.hidden = !matches && !choice.control.checked;
      found ||= matches;
    }
    list.lastElementChild.hidden = found;
  });

  // What is chosen may have scrolled out of sight, so it is also named under the list.
  function nameChosen(catalogue) {
    const names = [...catalogue.querySelectorAll(":checked + span")].map((label) => label.textContent.split(" · ")[0]);
    catalogue.querySelector(".catalogue-chosen").textContent = names.length ? `Chosen: ${names.join(", ")}` : "";
  }
  const nameAllChosen = () => document.querySelectorAll(".catalogue").forEach(nameChosen);
  document.addEventListener("change", nameAllChosen);
  document.addEventListener("htmx:after:settle", ({ target }) => target.id === "dialog" && nameAllChosen());

  // Enter in the search box must not send the form with nothing chosen.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches(SEARCH)) event.preventDefault();
  });
})();
