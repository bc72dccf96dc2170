// Keeps what the page shows in its address, so that Back, Reload and a copied link all work.
"use strict";
/* exported navigate, followAddress */

/** @typedef {(address: URLSearchParams) => void} AddressView */

/** @type {AddressView[]} */
const addressViews = [];

const currentAddress = () => new URLSearchParams(location.hash.slice(1));

function showAddress() {
  for (const view of addressViews) view(currentAddress());
}

/**
 * @param {Record<string, string>} changes An empty value removes its key.
 * @param {boolean} replaces The change is no new step of the history.
 */
function navigate(changes, replaces = false) {
  const address = currentAddress();
  for (const [key, value] of Object.entries(changes)) {
    if (value) address.set(key, value);
    else address.delete(key);
  }
  if (String(address) !== String(currentAddress()))
    history[replaces ? "replaceState" : "pushState"](null, "", `#${address}`);
  showAddress();
}

/** @param {AddressView[]} views */
function followAddress(...views) {
  addressViews.push(...views);
  window.addEventListener("popstate", showAddress);
  showAddress();
}
