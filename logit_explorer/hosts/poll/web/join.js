// The page at /join: a box for a room's code, and then that room's questions.

import { html } from "../../../web/dom.js";
import { WatchedStage } from "./watched.js";

const MEMBER_KEY = "logit-explorer.member";
const TOKEN = /^[0-9a-f]{32}$/;

export default function (data) {
  const { code, language, labels, socket } = data;
  const page = html("main", { class: "le le-join" }, heading(data));
  document.body.append(page);
  if (!code) {
    page.append(codeForm(data));
    return;
  }
  const url = new URL(`${socket}?room=${code}`, location.href);
  // A frame that nobody asked for says that the poll has moved on, and a refusal is then stale.
  const heard = ({ seq }) => {
    if (seq === stage.channel.confirmed) stage.refusal = null;
  };
  const stage = new WatchedStage(page, url, { heard });
  stage.setLabels(labels);
  stage.host.transport.connect(`${language} ${code} ${member()}`);
}

function heading({ code, chosen, others, labels }) {
  const link = (text, query, lang) => {
    const given = Object.entries(query).filter(([, value]) => value);
    return html("a", { text, lang, href: `?${new URLSearchParams(given)}` });
  };
  return html(
    "header",
    {},
    html("h1", { text: code ? `${labels.room} ${code}` : labels.title }),
    ...(code ? [link(labels.other_room, { lang: chosen })] : []),
    ...Object.entries(others).map(([lang, name]) => link(name, { room: code, lang }, lang)),
  );
}

function codeForm({ typed, complaint, chosen, labels }) {
  const box = html("input", { type: "text", name: "room", value: typed, maxlength: 20 });
  Object.assign(box, { required: true, autofocus: true, spellcheck: false });
  Object.assign(box, { autocomplete: "off", autocapitalize: "characters" });
  return html(
    "form",
    {},
    html("label", {}, labels.code, box),
    html("input", { type: "hidden", name: "lang", value: chosen, disabled: !chosen }),
    html("button", { class: "le-primary", text: labels.join }),
    html("p", { class: "le-refusal", role: "alert", text: complaint }),
    html("p", { class: "le-text small", text: labels.anonymous }),
  );
}

// A random token, which is all that tells this phone from another.
function member() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!TOKEN.test(localStorage.getItem(MEMBER_KEY))) localStorage.setItem(MEMBER_KEY, fresh);
    return localStorage.getItem(MEMBER_KEY);
  } catch {
    // Where nothing may be stored, the history still outlasts a reload.
    if (!TOKEN.test(history.state)) history.replaceState(fresh, "");
    return history.state;
  }
}
