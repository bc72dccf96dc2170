// Matches what the user types against files and lines, as the page and as an #include spell them.
"use strict";
/* exported searchFor */

/**
 * @typedef {{ path: string, line: number }} Place The line is 0 for a whole file.
 * @typedef {(places: Place[]) => boolean} Matcher
 */

/**
 * The page has the project's paths from its root, so an absolute path matches by its end.
 * @param {Place} place
 * @param {string} part It is in lower case.
 */
function hasPath(place, part) {
  const path = place.path.toLowerCase();
  return path.includes(part) || (/^(\/|\w:\/)/.test(part) && part.endsWith(`/${path}`));
}

/**
 * @param {string} word It is in lower case.
 * @returns {(place: Place) => boolean}
 */
function matcherOfWord(word) {
  const [, path, line] = /^(.*):(\d*)$/.exec(word) ?? [];
  if (path !== undefined) {
    return (place) => hasPath(place, path) && (!line || place.line === Number(line));
  }
  const [, name] = /^[<"](.+)[>"]$/.exec(word) ?? [];
  if (name !== undefined) return (place) => `/${place.path.toLowerCase()}`.endsWith(`/${name}`);
  const part = word.replace(/^[<"]/, "");
  return (place) => hasPath(place, part);
}

/**
 * Every word must match one of a row's places.
 * @param {string} query
 * @returns {Matcher | undefined} There is none for a blank query.
 */
function searchFor(query) {
  const words = query.toLowerCase().replaceAll("\\", "/").replace(/#\s*include/, " ").split(/\s+/).filter(Boolean);
  const matchers = words.map(matcherOfWord);
  return words.length === 0 ? undefined : (places) => matchers.every((matches) => places.some(matches));
}
