// Holds the styles to what Chromium 87 has, by MDN's data.

/** What plugins/lower-styles.js rewrites. */
const LOWERED = [
  ...["has", "is", "where", "not.selector_list"].map((name) => `selectors.${name}`),
  "at-rules.container",
  ...["container", "container-type", "container-name"].map((name) => `properties.${name}`),
  ...["translate", "rotate", "scale"].map((name) => `properties.${name}`),
  ...["align-items", "align-self", "align-content", "justify-content"].map(
    (name) => `properties.${name}.flex_context.start_end`,
  ),
  "types.length.viewport_percentage_units_dynamic",
];

/** A page looks right without these. */
const NICETIES = [
  "properties.accent-color",
  "properties.align-content.flex_context.safe_unsafe",
  "properties.scrollbar-width",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
];

const allow = { features: [...LOWERED, ...NICETIES], partialImplementation: true };

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { browserslist: ["chrome 87"], allow }],
    // The plugin does not look at these.
    "declaration-property-value-disallowed-list": { "/^grid/": ["/subgrid/"] },
    "function-disallowed-list": ["light-dark"],
  },
};
