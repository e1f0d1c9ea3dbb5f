// Every use of Streamlit's and Plotly's private parts from JavaScript. Each has a test of its own.

// Streamlit takes this for the Back button: it sends the whole address to the server, and reruns.
export function rerunWithAddress() {
  dispatchEvent(new PopStateEvent("popstate"));
}

export function onReconnect(act) {
  const state = "data-test-connection-state";
  const connected = ({ target }) => target.getAttribute(state) === "CONNECTED";
  new MutationObserver((changes) => changes.some(connected) && act()).observe(document.body, {
    subtree: true,
    attributeFilter: [state],
  });
}

// The element that scrolls, and the one that holds the page within it.
export const scroller = () => document.querySelector("[data-testid=stMain]");
export const pageContent = () => document.querySelector("[data-testid=stMainBlockContainer]");

export const isOverlaid = () => Boolean(document.querySelector("[data-testid=stPopoverBody], [role=listbox]"));

// Community Cloud shows an app in a frame of its own, under /~/+/.
export const pageAddress = () => location.origin + location.pathname.replace("/~/+/", "/");

// An upload has to repeat this cookie, which a browser keeps from a frame in another site.
export const hasUploadToken = () => /(^|; )_streamlit_xsrf=/.test(document.cookie);

// Where a drawn chart's axes lie, in pixels from the chart's corner.
export function plotArea(plot) {
  const { xaxis, yaxis } = plot._fullLayout;
  return {
    left: xaxis._offset,
    top: yaxis._offset,
    width: xaxis._length,
    height: yaxis._length,
    toPixels: (x, y) => [xaxis._offset + xaxis.c2p(x), yaxis._offset + yaxis.c2p(y)],
    toData: (left, top) => [xaxis.p2c(left - xaxis._offset), yaxis.p2c(top - yaxis._offset)],
  };
}

export function hoverOver(plot, trace, point) {
  Plotly.Fx.hover(plot, [{ curveNumber: trace, pointNumber: point }]);
}
