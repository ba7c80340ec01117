// Steps through the report's matches. Whatever a bot or its author wrote goes in as text.
const byId = (id) => document.getElementById(id);
const matches = JSON.parse(byId("recorded").textContent);
const choice = byId("match");
const slider = byId("step");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function table(viewer, runs) {
  const text = runs.map(([run, colour]) => element("span", { className: `ink-${colour}` }, run));
  return element("figure", {}, element("figcaption", {}, viewer), element("pre", {}, ...text));
}

function show(wanted) {
  const { steps, legend, viewers, skipped, ending } = matches[choice.selectedIndex];
  const last = steps.length - 1;
  const index = Math.max(0, Math.min(last, wanted));
  const { news, tables, pictures } = steps[index];
  Object.assign(slider, { max: last, value: index });
  byId("position").value = `Step ${skipped + index + 1} of ${skipped + steps.length}`;
  byId("legend").textContent = legend;
  byId("back").ariaDisabled = index === 0;
  byId("next").ariaDisabled = index === last;
  byId("tables").replaceChildren(...tables.map((runs, side) => table(viewers[side], runs)));
  byId("news").replaceChildren(
    ...news.map((line) => element("p", {}, line)),
    ...pictures.map((png) =>
      element("img", { src: `data:image/png;base64,${png}`, alt: "The picture handed on" }),
    ),
    index === last ? element("p", {}, element("b", {}, ending)) : "",
  );
}

const move = (steps) => show(slider.valueAsNumber + steps);

choice.append(...matches.map(({ title }) => new Option(title)));
choice.addEventListener("change", () => show(0));
slider.addEventListener("input", () => move(0));
byId("back").addEventListener("click", () => move(-1));
byId("next").addEventListener("click", () => move(1));
document.addEventListener("keydown", ({ key, target }) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (steps && !target.matches("input, select, .scroll")) move(steps);
});
if (matches.length) show(0);
else byId("matches").hidden = true;
