// Unpacks what the file carries, and starts viewer.js. A file cannot import its neighbours, so all are in memory.
(async () => {
  const TYPES = { js: "text/javascript", css: "text/css", json: "application/json" };
  const urlOf = (part, name) => URL.createObjectURL(new Blob([part], { type: TYPES[name.split(".").at(-1)] }));

  async function unpacked(node) {
    const { body } = await fetch(`data:application/gzip;base64,${node.textContent}`);
    node.remove();
    return [node.id, await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()];
  }

  try {
    const nodes = document.querySelectorAll("script[type='application/gzip']");
    const carried = Object.fromEntries(await Promise.all(Array.from(nodes, unpacked)));
    const files = Object.entries(JSON.parse(new TextDecoder().decode(carried.modules)));
    const imports = Object.fromEntries(files.map(([name, text]) => [`lab/${name}`, urlOf(text, name)]));
    const map = { type: "importmap", textContent: JSON.stringify({ imports }) };
    document.head.append(Object.assign(document.createElement("script"), map));
    const { start } = await import("lab/viewer.js");
    await start(carried, carried.plotly ? urlOf(carried.plotly, "plotly.js") : "plotly.min.js");
  } catch (error) {
    console.error(error);
    const textContent = "The charts could not be loaded. A file may be missing or cut short, or the browser too old.";
    Object.assign(document.getElementById("failure"), { textContent, hidden: false });
  }
})();
