// What is no part of a link, and should outlive a reload: it stays with the browser's tab.

/** A browser may refuse to store, or have no room. The values then last as long as the page. */
const inMemory = new Map();

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  inMemory.set(name, value);
  try {
    sessionStorage.removeItem(`flipzuma ${name}`);
    sessionStorage.setItem(`flipzuma ${name}`, JSON.stringify(value));
  } catch {
    // It is in memory.
  }
}

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return inMemory.has(name) ? inMemory.get(name) : JSON.parse(sessionStorage.getItem(`flipzuma ${name}`) ?? "null");
  } catch {
    return null;
  }
}
