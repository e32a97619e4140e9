// The iframe form: one <yarn-lab>, whose attributes come from the fragment.

function show() {
  const params = new URLSearchParams(location.hash.slice(1));
  const lab = document.createElement("yarn-lab");
  lab.setAttribute("loading", "eager");
  document.documentElement.dataset.theme = params.get("theme") ?? "";
  // Neither src nor frames: a link should not be able to make this site fetch from elsewhere.
  for (const name of ["panes", "step", "compare", "select", "edit", "theme"]) {
    const value = params.get(name);
    if (value !== null) lab.setAttribute(name, value);
    params.delete(name);
  }
  lab.setAttribute("link", params.has("example") ? `${params}` : location.hash);
  document.querySelector("main")?.replaceChildren(lab);
}

show();
addEventListener("hashchange", show);
