// The viewer's theme and the presenter's larger type, applied to Plotly's specifications.

export class Look {
  constructor(root, colours) {
    const style = getComputedStyle(root);
    const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
    const dark = (this.isDark = red + green + blue > 384);
    this.palette = Object.fromEntries(Object.entries(colours).map(([name, pair]) => [name, pair[+dark]]));
    this.scale = Number(style.getPropertyValue("--scale")) || 1;
    this.font = style.fontFamily;
    this.key = `${dark} ${this.scale}`;
  }

  colour(token) {
    const [name, opacity = 1, over] = token.slice(1).split("/");
    const channels = (meaning) => this.palette[meaning].match(/\w\w/g).map((pair) => parseInt(pair, 16));
    if (!over) return `rgba(${channels(name)},${opacity})`;
    return `rgb(${channels(over).map((under, i) => Math.round(under + opacity * (channels(name)[i] - under)))})`;
  }

  apply(value, key = "") {
    if (typeof value === "string") return /color/.test(key) && value[0] === "@" ? this.colour(value) : value;
    if (typeof value === "number") return /^(width|size|standoff|[lrtb])$/.test(key) ? value * this.scale : value;
    if (Array.isArray(value)) return value.map((item) => this.apply(item, key));
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.apply(item, name)]));
  }

  layout({ xaxis, yaxis, ...rest }) {
    const axis = (own) => ({
      gridcolor: "@grid",
      linecolor: "@truth/0.6",
      zerolinecolor: "@truth/0.7",
      zeroline: false,
      showline: true,
      ...own,
      title: { standoff: 6, ...own.title },
    });
    return this.apply({
      font: { family: this.font, size: 12, color: "@ink" },
      margin: { l: 52, r: 8, t: 4, b: 38 },
      paper_bgcolor: "@paper/0",
      plot_bgcolor: "@paper/0",
      hoverlabel: { bgcolor: "@paper", bordercolor: "@truth", font: { color: "@ink" } },
      hovermode: "closest",
      showlegend: false,
      // On a touch screen, a swipe over a chart must scroll the page.
      dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
      ...rest,
      xaxis: axis(xaxis),
      yaxis: axis(yaxis),
    });
  }
}
