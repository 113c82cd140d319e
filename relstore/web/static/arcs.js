// Draws a paper's relations over its text. An arc that spans lines leaves one at the right and enters the next at the left.
"use strict";

const box = document.querySelector(".annotated");
const svg = box.querySelector("svg");
const mentions = new Map();
for (const element of box.querySelectorAll("[data-mentions]")) {
  for (const id of JSON.parse(element.dataset.mentions)) mentions.set(id, element);
}
const LEVEL = 15; // pixels between arcs that overlap

function shape(tag, attributes, parent) {
  const element = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function arcs(origin) {
  const anchor = (id, shift) => {
    const element = mentions.get(id), rect = element.getBoundingClientRect();
    return { element, x: rect.left + rect.width / 2 + shift - origin.left, y: Math.round(rect.top - origin.top) };
  };
  return [...document.querySelectorAll(".relations li")]
    .filter((item) => mentions.has(item.dataset.head) && mentions.has(item.dataset.tail))
    .map((item) => {
      const head = anchor(item.dataset.head, -5), tail = anchor(item.dataset.tail, 5);
      const [start, end] = [head, tail].sort((a, b) => a.y - b.y || a.x - b.x);
      const runs = start.y === end.y
        ? [{ ...start, from: start.x, to: end.x, rises: true, falls: true }]
        : [{ ...start, from: start.x, to: origin.width, rises: true }, { ...end, from: 0, to: end.x, falls: true }];
      return { item, tail, runs, length: runs.reduce((sum, run) => sum + run.to - run.from, 0) };
    })
    .sort((a, b) => a.length - b.length);
}

// Gives each run the lowest level that is free along it and its label.
function stack(all) {
  const taken = [];
  for (const { item, runs } of all) {
    for (const run of runs) {
      const overhang = Math.max(0, (6 * item.dataset.type.length - (run.to - run.from)) / 2);
      const [from, to] = [run.from - overhang, run.to + overhang];
      run.level = 1;
      while (taken.some((t) => t.y === run.y && t.level === run.level && t.from < to && from < t.to)) run.level++;
      taken.push({ y: run.y, level: run.level, from, to });
    }
  }
  return all;
}

function draw() {
  svg.replaceChildren();
  // Make room above each line for its highest arc, and then measure again.
  for (const element of mentions.values()) element.style.marginTop = "";
  const needed = stack(arcs(box.getBoundingClientRect())).flatMap((arc) => arc.runs).sort((a, b) => a.level - b.level);
  for (const run of needed) run.element.style.marginTop = `${LEVEL * run.level + 8}px`;
  for (const { item, tail, runs } of stack(arcs(box.getBoundingClientRect()))) {
    const group = shape("g", { class: item.dataset.meaning }, svg);
    for (const run of runs) {
      const { y, from, to } = run, r = Math.min(8, (to - from) / 2);
      run.top = y - LEVEL * run.level;
      const opening = run.rises ? `M${from},${y} V${run.top + r} q0,${-r} ${r},${-r}` : `M${from},${run.top}`;
      shape("path", { d: opening + (run.falls ? ` H${to - r} q${r},0 ${r},${r} V${y}` : ` H${to}`) }, group);
    }
    shape("polygon", { points: `${tail.x - 4},${tail.y - 7} ${tail.x + 4},${tail.y - 7} ${tail.x},${tail.y}` }, group);
    const widest = runs.reduce((a, b) => (b.to - b.from > a.to - a.from ? b : a));
    shape("text", { x: (widest.from + widest.to) / 2, y: widest.top + 4 }, group).textContent = item.dataset.type;
    item.onmouseenter = () => group.classList.add("lit");
    item.onmouseleave = () => group.classList.remove("lit");
  }
}

draw();
addEventListener("resize", draw);
