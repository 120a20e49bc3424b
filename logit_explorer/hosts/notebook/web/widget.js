// Puts the bare page in an iframe, where its keys and styles cannot disturb the notebook's, and
// passes messages between it and the kernel.

function render({ model, el }) {
  const view = Math.random().toString(36);
  const iframe = document.createElement("iframe");
  iframe.title = model.get("_title");
  iframe.srcdoc = model.get("_page");
  iframe.style.cssText = "display: block; width: 100%; border: 0";
  const resize = () => (iframe.height = model.get("height"));
  const toKernel = ({ source, data }) => {
    if (source === iframe.contentWindow) model.send({ ...data, view });
  };
  const toFrame = (message) => {
    const mine = [view, null].includes(message.view);
    if (mine) iframe.contentWindow?.postMessage(message, "*");
    else if (message.kind === "moved") model.send({ kind: "open", view });
  };
  resize();
  model.on("change:height", resize);
  model.on("msg:custom", toFrame);
  addEventListener("message", toKernel);
  el.append(iframe);
  return () => {
    removeEventListener("message", toKernel);
    model.off("msg:custom", toFrame);
  };
}

export default { render };
