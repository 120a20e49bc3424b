// Streamlit calls a module on every rerun; this builds its view once and then updates it.

export function component(View) {
  return (props) => {
    const view = (props.parentElement.view ??= new View(props));
    view.update(props);
    return () => {
      // Streamlit also cleans up after a call that a newer one has overtaken.
      if (props.parentElement.isConnected) return;
      view.destroy();
      delete props.parentElement.view;
    };
  };
}
