"use strict";

// Without this script, the page simply lists every finding.
const PAGE = 25;
const element = (id) => document.getElementById(id);
const findings = [...document.querySelectorAll(".finding")].map((node) => ({
  node,
  text: node.textContent.toLowerCase(),
}));
let room = PAGE;

function matches({ node, text }, words) {
  const isChosen = (name) => ["", node.dataset[name]].includes(element(name).value);
  return isChosen("state") && isChosen("outcome") && words.every((word) => text.includes(word));
}

function show() {
  const words = element("search").value.toLowerCase().split(/\s+/);
  let found = 0;
  for (const finding of findings) {
    finding.node.hidden = !matches(finding, words) || ++found > room;
  }
  const total = findings.length.toLocaleString("en");
  element("count").textContent = `${found.toLocaleString("en")} of ${total} match`;
  element("more").hidden = found <= room;
}

async function copy(button) {
  const script = button.nextElementSibling;
  getSelection().selectAllChildren(script); // for where the clipboard is out of reach
  await navigator.clipboard.writeText(script.textContent);
  button.classList.add("done");
}

if (findings.length) {
  element("filters").hidden = false;
  element("filters").addEventListener("input", () => {
    room = PAGE;
    show();
  });
  element("more").addEventListener("click", () => {
    room *= 4;
    show();
  });
  element("findings").addEventListener("click", ({ target }) => {
    if (target.matches(".copy")) copy(target);
  });
  show();
}
