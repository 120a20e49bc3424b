// Moves the marks of a Plotly chart during a drag, and leaves its axes alone.
//
// Plotly's `react` and `restyle` work a whole 3D scene out again, which halves a drag's rate with
// no graphics card. So this reaches into the scene, which is why Plotly's version is pinned.

const GEOMETRY = ["x", "y", "z", "i", "j", "k"];
const HOVERED = ["hoverinfo", "hovertemplate", "text"];
const FAR_BACK = 0.9999;
const COARSE = 0.45;
const LABEL = ["x", "y", "z", "text"];

// Returns false, having done nothing, where the chart needs more than a nudge.
export function nudge(canvas, before, now) {
  if (before.traces.length !== now.traces.length) return false;
  const moved = [...now.traces.keys()].filter((index) =>
    looksDifferent(before.traces[index], now.traces[index]),
  );
  return (now.camera ? nudgeScene : nudgePlot)(canvas, before, now, moved);
}

// A drag's first frame drops what hovering says, which is no reason to draw anything.
function looksDifferent(before, now) {
  const fields = Object.keys({ ...before, ...now });
  return fields.some((field) => !HOVERED.includes(field) && !alike(before[field], now[field]));
}

// A socket's first frame is sent whole, so it shares no object with the one on show.
const alike = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);

// Where the pointer has turned the camera to. Plotly tells of a mouse's turn, but not a finger's.
export function liveCamera(canvas) {
  return sceneOf(canvas)?.getCamera();
}

// During a drag nobody can hover, so a scene need not draw its hidden copy for finding what is
// under the pointer. With no graphics card it is also drawn more coarsely.
export function setDraft(canvas, draft, coarse) {
  const drawing = sceneOf(canvas)?.glplot;
  if (!drawing) return;
  drawing.pixelRatio = canvas._context.plotGlPixelRatio * (draft && coarse ? COARSE : 1);
  for (const object of drawing.objects) {
    const pick = draft ? null : pickFor(object);
    object.dirty ||= !draft && pick !== object.drawPick;
    object.drawPick = pick;
  }
}

// A dot that can be seen through a plane or a surface can be hovered through it too.
function pickFor(object) {
  const type = object._trace?.data.type;
  if (type === "mesh3d") return null;
  return type === "surface" ? pickBehindAll : plainPick(object);
}

const plainPick = (object) => Object.getPrototypeOf(object).drawPick;

function pickBehindAll(camera) {
  this.gl.depthRange(FAR_BACK, 1);
  plainPick(this).call(this, camera);
  this.gl.depthRange(0, 1);
}

// Each replot sets the way of turning anew, and the camera then ignores the pointer and the wheel
// for half a second. Ours never changes, so once is enough.
export function keepListening(canvas) {
  const scene = sceneOf(canvas);
  if (scene) scene.updateFx = () => {};
}

const sceneOf = (canvas) => canvas._fullLayout?.scene?._scene;

// Only dots move in a flat chart. Plotly's `animate` would take a third of each frame over them.
function nudgePlot(canvas, before, now, moved) {
  const { xaxis, yaxis } = canvas._fullLayout;
  const dotsOf = (index) => canvas.querySelectorAll(`.trace${canvas._fullData[index].uid} .point`);
  const isDots = (index) =>
    now.traces[index].mode === "markers" && dotsOf(index).length === now.traces[index].x.length;
  if (!alike(before.layout, now.layout) || !moved.every(isDots)) return false;
  for (const index of moved) {
    const { x, y } = now.traces[index];
    dotsOf(index).forEach((dot, place) => {
      dot.setAttribute("transform", `translate(${xaxis.c2p(x[place])},${yaxis.c2p(y[place])})`);
    });
  }
  return true;
}

function nudgeScene(canvas, before, now, moved) {
  const scene = sceneOf(canvas);
  const [was, is] = [before.layout.scene, now.layout.scene];
  const sameAxes = ["xaxis", "yaxis", "zaxis"].every((axis) => alike(was[axis], is[axis]));
  const sameLabels = was.annotations.length === is.annotations.length;
  // An empty trace has nothing in the scene to move.
  const present = (index) =>
    now.traces[index].x.length && scene.traces[canvas._fullData[index].uid];
  if (!scene || !sameAxes || !sameLabels || !moved.every(present)) return false;

  for (const index of moved) {
    const [trace, full] = [now.traces[index], canvas._fullData[index]];
    for (const field of GEOMETRY) if (field in trace) full[field] = trace[field];
    if (trace.type !== "surface") full._length = trace.x.length;
    scene.traces[full.uid].update(full);
  }
  is.annotations.forEach((label, index) => {
    for (const field of LABEL) scene.fullSceneLayout.annotations[index][field] = label[field];
  });
  return true;
}
