// Runs the modules that the page holds. Each comes after those it imports, and the entry last.

{
  const { modules, data } = JSON.parse(document.getElementById("contents").text);
  const addresses = new Map();
  const addressOf = (name) => addresses.get(name) ?? name;
  for (const [name, source] of Object.entries(modules)) {
    const linked = source.replace(/[\w/-]+\.js(?=";)/g, addressOf);
    const named = `${linked}//# sourceURL=${name}`;
    addresses.set(name, URL.createObjectURL(new Blob([named], { type: "text/javascript" })));
  }
  import([...addresses.values()].at(-1)).then((entry) => entry.default(data));
}
