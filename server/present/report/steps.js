// The steps that would speed the build up most, each with its command.
"use strict";
/* global element, byId, humanBytes, estimate, percentOf, report */
/* exported showSteps */

/** @param {ReportStep["saves"]} saves */
function savingOf({ codeBytes, seconds }) {
  return report.seconds && seconds
    ? [estimate(seconds), `${percentOf(seconds, report.seconds)} of the time to parse`]
    : [humanBytes(codeBytes), `${percentOf(codeBytes, report.codeBytes)} of the code read`];
}

/** @param {ReportStep} step */
function itemOfStep({ summary, command, saves }) {
  const [amount = "", share = ""] = savingOf(saves);
  return element(
    "li",
    "",
    element("div", "saving", element("strong", "", amount), element("span", "count", share)),
    element("div", "action", summary, element("code", "", command)),
  );
}

function showSteps() {
  const { steps, whyNoSteps, seconds } = report;
  byId("ranking").append(...steps.map(itemOfStep));
  byId("about-steps").textContent =
    steps.length === 0
      ? (whyNoSteps ?? "No unity group, precompiled header or edit of includes would save enough.")
      : "These savings are estimates, and overlap. Each command verifies its change by compiling." +
        (seconds ? "" : " Run “includelens measure” first to see them in seconds.");
}
