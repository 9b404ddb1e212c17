// A browser's storage may be full or switched off, and then even naming it throws. No page depends on it.
function tryStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
