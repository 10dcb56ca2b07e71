// Asking the server. All that is known of mahjong, and all markup, comes from there.

import { faultOf, one } from "./dom.js";

/** @typedef {Record<string, unknown>} Arguments */
/** @typedef {[command: string, args: Arguments]} Question */

export const { language, rules } = document.documentElement.dataset;
const RETRY_MS = 1500;
const QUICK_MS = 6000;

/** The server could not be reached, or is busy. Any other error is its refusal. */
export class Unanswered extends Error {}

/**
 * @param {string} path
 * @param {Arguments} args
 * @param {AbortSignal} [signal] without one, a request that hangs counts as a lost connection
 * @returns {Promise<any>}
 */
export async function ask(path, args, signal) {
  const notice = one("#offline");
  let response;
  let answer;
  try {
    response = await fetch(`/${path}?card&language=${language}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(args),
      signal: signal ?? AbortSignal.timeout(QUICK_MS),
    });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    notice.hidden = false;
    throw new Unanswered(notice.textContent ?? "");
  }
  notice.hidden = true;
  if (response.headers.has("retry-after")) throw new Unanswered(answer.error);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export function pause() {
  return new Promise((resume) => setTimeout(resume, RETRY_MS));
}

/** Asks until the server answers. @type {typeof ask} */
export async function insist(path, args, signal) {
  for (;;) {
    try {
      return await ask(path, { rules, ...args }, signal);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      await pause();
    }
  }
}

/** A part of the page that shows the answer to its latest question, and gives up any earlier one. */
export class Pane {
  #asking = new AbortController();

  /** @param {string} selector */
  constructor(selector) {
    this.element = one(selector);
  }

  /** @param {string} html from the server */
  draw(html = "") {
    this.#asking.abort();
    this.element.ariaBusy = "false";
    this.element.innerHTML = html;
  }

  /**
   * Draws each card as it comes, and gives the last. After a refusal, or a newer question, it gives nothing.
   * @param {...Question} questions
   */
  async show(...questions) {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.element.ariaBusy = "true";
    let card;
    try {
      for (const [path, args] of questions) {
        const first = !card;
        card = await insist(path, args, signal);
        signal.throwIfAborted();
        if (first) this.element.replaceChildren();
        this.element.insertAdjacentHTML("beforeend", card.html);
        this.element.ariaBusy = "false";
      }
      return card;
    } catch (error) {
      if (signal.aborted) return;
      if (!card) this.element.replaceChildren();
      this.element.append(faultOf(error));
      this.element.ariaBusy = "false";
    }
  }
}
