// Keeps the lists of games current. The page works without this.

async function refresh() {
  const response = await fetch("./");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["games", "gamespy"]) {
    const [fresh, shown] = [page.getElementById(id), document.getElementById(id)];
    // A list stays as it is while somebody is reading or copying an address.
    const isInUse = getSelection()?.toString() || shown?.querySelector("details[open]");
    if (fresh && shown && !fresh.isEqualNode(shown) && !isInUse) shown.replaceWith(fresh);
  }
}

setInterval(() => document.hidden || refresh().catch(() => {}), 5000);
