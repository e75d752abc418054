// A player's own page: signing in, codes for other clients, and changes to the profile.

const PLAIN_HTTP = "This address has no HTTPS, so the server takes no password here. You can still play as a guest.";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<any>} */
async function api(method, path, body) {
  // A proxy may serve us under a path, which the cookie must then name.
  const headers = { "Content-Type": "application/json", "X-Page-Prefix": new URL(".", location.href).pathname };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer;
  const message = answer?.message ?? "the server does not answer";
  throw new Error(`${message[0].toUpperCase()}${message.slice(1)}.`, { cause: answer?.error });
}

async function show() {
  const { profile_id, name, confidential } = await api("GET", "me");
  element("trouble").textContent = confidential ? "" : PLAIN_HTTP;
  element("guest").hidden = Boolean(name) || !confidential;
  element("player").hidden = !name;
  element("own-name").textContent = name;
  element("own-page").setAttribute("href", `players/${profile_id}`);
  element("code-line").replaceChildren();
}

/** Shows the page anew, and leads the focus away from a form that may have gone. */
async function showChange() {
  await show();
  const start = element("player").hidden ? element("login") : element("player").querySelector("h2");
  start?.focus();
}

/** Has a form sent once at a time. A refusal is shown in it, and keeps what was typed.
 * @param {string} id @param {(values: Record<string, unknown>) => Promise<unknown>} send */
function onSubmit(id, send) {
  const form = /** @type {HTMLFormElement} */ (element(id));
  const problem = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    problem.textContent = "";
    await send(Object.fromEntries(new FormData(form))).then(() => form.reset(), (error) => (problem.textContent = error.message));
    form.removeAttribute("aria-busy");
  });
}

/** A profile from the lobby owns no name until it first signs in here. @param {Error} refusal */
function askForName(refusal) {
  if (refusal.cause === "name_needed") {
    element("first-name").hidden = false;
    element("name").removeAttribute("disabled");
    element("name").focus();
  }
  throw refusal;
}

async function showCode() {
  const { code, seconds } = await api("POST", "code", {});
  const line = Object.assign(document.createElement("code"), { className: "copy", tabIndex: 0, textContent: `!login ${code}` });
  element("code-line").replaceChildren(line, ` works once, within ${seconds / 60} minutes.`);
}

onSubmit("sign-in", (values) => api("POST", "sign-in", values).then(showChange, askForName));
onSubmit("create", (values) => api("POST", "profiles", values).then(showChange));
onSubmit("sign-out", () => api("POST", "sign-out", {}).then(showChange));
onSubmit("code", showCode);
onSubmit("rename", (values) => api("PUT", "me/name", values).then(showChange));
onSubmit("change-password", async (values) => {
  element("password-changed").textContent = "";
  await api("PUT", "me/password", values);
  element("password-changed").textContent = "Changed. Your other devices are signed out.";
});
onSubmit("delete", (values) => api("POST", "me/delete", values).then(showChange));
show().catch((error) => (element("trouble").textContent = error.message));
