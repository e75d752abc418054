// Keeps the list of games current. The page works without this.

async function refresh() {
  const response = await fetch("./");
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("games");
  const shown = document.getElementById("games");
  // The list stays as it is while somebody is copying an address.
  if (fresh && shown && !fresh.isEqualNode(shown) && !getSelection()?.toString()) shown.replaceWith(fresh);
}

setInterval(() => document.hidden || refresh().catch(() => {}), 5000);
