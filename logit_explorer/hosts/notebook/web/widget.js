// Puts the bare page in a frame, where its keys and styles cannot disturb the notebook's, and
// passes messages between it and the kernel.

function render({ model, el }) {
  const view = Math.random().toString(36);
  const frame = document.createElement("iframe");
  frame.title = model.get("_title");
  frame.srcdoc = model.get("_page");
  frame.style.cssText = "display: block; width: 100%; border: 0";
  const resize = () => (frame.height = model.get("height"));
  const toKernel = ({ source, data }) => {
    if (source === frame.contentWindow) model.send({ ...data, view });
  };
  const toFrame = (message) => {
    const mine = [view, null].includes(message.view);
    if (mine) frame.contentWindow?.postMessage(message, "*");
    else if (message.kind === "moved") model.send({ kind: "open", view });
  };
  resize();
  model.on("change:height", resize);
  model.on("msg:custom", toFrame);
  addEventListener("message", toKernel);
  el.append(frame);
  return () => {
    removeEventListener("message", toKernel);
    model.off("msg:custom", toFrame);
  };
}

export default { render };
