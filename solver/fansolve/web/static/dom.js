// Finding, filling and saving things in the page.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type] only tells the type checker what is found
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function one(selector, _type, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type]
 * @param {ParentNode} [within]
 */
export function all(selector, _type, within = document) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Listens for an event on whatever matches now or later, since cards are drawn afresh.
 * @param {string} type
 * @param {string} selector
 * @param {(target: HTMLElement, event: Event) => unknown} act
 */
export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (!(target instanceof HTMLElement)) return;
    if (type === "submit") event.preventDefault();
    act(target, event);
  });
}

/** What a form's enabled controls say. @param {HTMLElement} form */
export function fieldsOf(form) {
  /** @type {Record<string, string>} */
  const fields = {};
  for (const [name, value] of new FormData(/** @type {HTMLFormElement} */ (form)))
    fields[name] = String(value);
  return fields;
}

/**
 * The reverse of `fieldsOf`, for the fields that are given.
 * @param {HTMLElement} form
 * @param {Record<string, unknown>} fields
 */
export function choose(form, fields) {
  for (const control of all("input, select", HTMLInputElement, form)) {
    const value = fields[control.name];
    if (value === undefined) continue;
    if (control.type === "radio") control.checked = control.value === String(value);
    else control.value = String(value);
  }
}

/** @param {unknown} error */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function faultOf(error) {
  return Object.assign(document.createElement("p"), {
    className: "fault",
    role: "alert",
    textContent: wordsOf(error),
  });
}

/** The file that was chosen, unless it is past the chooser's limit. @param {HTMLInputElement} chooser */
export function takeFile(chooser, file = chooser.files?.[0]) {
  chooser.value = ""; // so that the same file can be chosen again
  if (file && file.size > Number(chooser.dataset.most)) throw new Error(chooser.dataset.tooLarge);
  return file;
}

/** @param {string} name @param {string} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
