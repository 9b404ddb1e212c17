// Where drafts are kept: in this browser, under a name that only their writer's pages know.
const draftStore = (() => {
  const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
  const PREFIX = "draft:";
  const owner = document.querySelector("meta[name=drafts]").content;
  // Drafts that the storage would not take. They last as long as the page.
  const unstored = new Map();
  // A draft of more characters than this is stored when the typing pauses, and not at each letter.
  const LONG = 50000;
  const PAUSE_MS = 700;
  const waiting = new Map();
  let timer;

  // An address may hold an invite, so only its digest is stored.
  function shelf(formName) {
    const digest = [...formName].reduce((sum, letter) => (sum * 131n + BigInt(letter.codePointAt(0))) % 2305843009213693951n, 0n);
    return `${PREFIX}${owner}:${digest.toString(36)}:`;
  }

  // crypto.randomUUID needs HTTPS, which a table on the home network does not have.
  const token = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // A browser keeps about five million characters, so what the typing has not changed is stored once.
  function packed(draft) {
    const same = ([name, value]) => value.join().length > LONG && value.join() === draft.values[name]?.join();
    const twice = Object.entries(draft.was ?? {}).filter(same).map(([name]) => name);
    return twice.length ? { ...draft, twice, was: { ...draft.was, ...Object.fromEntries(twice.map((name) => [name, []])) } } : draft;
  }

  const parse = (text) => tryStorage(() => {
    const draft = JSON.parse(text);
    for (const name of draft?.twice?.splice(0) ?? []) draft.was[name] = draft.values[name];
    return draft;
  });
  const get = (key) => unstored.get(key) ?? parse(tryStorage(() => localStorage.getItem(key)));
  const keysFrom = (prefix) => [...unstored.keys(), ...(tryStorage(() => Object.keys(localStorage)) ?? [])].filter((key) => key.startsWith(prefix));

  // Two tabs may each hold a draft of one form. A tab prefers its own, and then the newest.
  function find(formName) {
    const own = tryStorage(() => sessionStorage.getItem(shelf(formName)));
    const keys = keysFrom(shelf(formName)).sort((a, b) => get(b).at - get(a).at);
    return keys.includes(own) ? own : keys[0];
  }

  function put(formName, key, draft) {
    key ??= shelf(formName) + token();
    unstored.set(key, draft);
    waiting.set(key, formName);
    clearTimeout(timer);
    if (!draft.sent && Object.values(draft.values ?? {}).flat().some((value) => value.length > LONG)) timer = setTimeout(flush, PAUSE_MS);
    else flush();
    return key;
  }

  function flush() {
    for (const [key, formName] of waiting) {
      tryStorage(() => {
        localStorage.setItem(key, JSON.stringify(packed(unstored.get(key))));
        unstored.delete(key);
        sessionStorage.setItem(shelf(formName), key);
      });
    }
    waiting.clear();
  }
  addEventListener("beforeunload", flush);
  document.addEventListener("visibilitychange", flush);

  function remove(key) {
    waiting.delete(key);
    unstored.delete(key);
    tryStorage(() => localStorage.removeItem(key));
  }

  // campaigns/engine/web/drafts.py leaves a cookie as the receipt for a page's form.
  function sweep() {
    for (const key of keysFrom(PREFIX)) {
      const draft = get(key);
      const receipt = document.cookie.match(`saved-${draft?.sent}=([^;]+)`);
      if (receipt) document.cookie = `saved-${draft.sent}=; max-age=0; path=${decodeURIComponent(receipt[1])}`;
      if (receipt || !(Date.now() - draft?.at < KEPT_MS)) remove(key);
    }
  }

  // The dialog that was open, with a draft in it, when this tab left its page.
  const leftOpen = () => parse(tryStorage(() => sessionStorage.getItem(shelf("dialog"))));
  const leaveOpen = (dialog) => tryStorage(() => sessionStorage.setItem(shelf("dialog"), JSON.stringify(dialog)));

  return { owner, token, parse, get, find, put, remove, sweep, leftOpen, leaveOpen, atRisk: () => unstored.size > 0 };
})();
