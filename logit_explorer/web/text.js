// Readouts, paragraphs, tables and lines of algebra.

import { byPlace, html, set, sync } from "./dom.js";

const MESSAGES = { remark: "status", right: "status", warning: "alert" };

const RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹";

export function readout(node) {
  const label = html("span");
  const value = html("b");
  const aside = html("i");
  node.append(label, html("span", {}, value, aside));
  return ({ name, text, colour, follows, working, ...part }) => {
    set(node, {
      class: `le-${working ? "product" : "readout"} ${colour}`,
      "data-follows": follows,
      "data-aside": Boolean(part.aside),
    });
    set(label, { text: part.label });
    set(value, {
      text: withPowers(text),
      "data-readout": !working && name,
    });
    set(aside, { text: part.aside });
  };
}

// 4.2e−18 as 4.2×10⁻¹⁸.
function withPowers(text) {
  const raised = (power) => [...power].map((sign) => RAISED["−0123456789".indexOf(sign)]).join("");
  return text.replace(/(\d)e(−?\d+)/g, (_, digit, power) => `${digit}×10${raised(power)}`);
}

export function meter(node) {
  const label = html("span");
  const bar = html("progress", { max: 1 });
  node.append(html("label", {}, label, bar));
  return (part) => {
    set(label, { text: part.label });
    set(bar, { value: part.share });
  };
}

export function paragraph(node) {
  return ({ text, tone }) => {
    const role = MESSAGES[tone];
    const tabindex = tone === "question" ? -1 : null;
    set(node, { text, role, tabindex, class: `le-${role ? "message" : "text"} ${tone}` });
  };
}

export function table(node) {
  const body = html("tbody");
  node.append(html("table", {}, body));
  const create = ({ tag, cell }) => {
    const box = html(tag);
    if (typeof cell !== "string") box.show = readout(box.appendChild(html("div")));
    return box;
  };
  const draw = (box, { cell }) => (box.show ? box.show(cell) : set(box, { text: cell }));
  const identity = ({ tag, cell }, column) => `${column} ${tag} ${typeof cell}`;
  return ({ head, rows }) => {
    const tagged = (head.length ? [head, ...rows] : rows).map((cells) =>
      cells.map((cell, column) => {
        const heading = cell && (column === 0 || cells === head);
        return { cell, tag: heading ? "th" : "td" };
      }),
    );
    const drawRow = (row, cells) => sync(row, cells, identity, create, draw);
    sync(body, tagged, byPlace, () => html("tr"), drawRow);
  };
}

export function derivation(node) {
  const create = () =>
    html("div", {}, html("span"), html("span", { class: "le-algebra" }), html("span"));
  return ({ lines, last_shown: shown }) => {
    const numbered = lines.map((line, index) => [...line, index]);
    sync(node, numbered, byPlace, create, (row, [reason, algebra, check, index]) => {
      const [why, what, number] = row.children;
      set(row, { class: index > shown ? "ahead" : index === shown ? "current" : "done" });
      set(why, { text: reason });
      set(number, { text: check });
      if (what.source !== algebra) what.replaceChildren(typeset((what.source = algebra)));
    });
  };
}

// {a|b} is a fraction and ^{n} a power.
function typeset(algebra) {
  const open = [html("span")];
  const enter = (node) => open.push(open.at(-1).appendChild(node));
  for (const token of algebra.split(/(\^\{|[{|}])/)) {
    if (token === "^{") enter(html("sup"));
    else if (token === "{") {
      enter(html("span", { class: "le-fraction" }));
      enter(html("span"));
    } else if (token === "|") {
      open.pop();
      enter(html("span"));
    } else if (token === "}") {
      if (open.pop().localName !== "sup") open.pop();
    } else open.at(-1).append(token);
  }
  return open[0];
}
