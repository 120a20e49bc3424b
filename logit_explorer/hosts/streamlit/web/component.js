// Streamlit calls a module on every rerun; this builds its view once and then updates it.

export function component(View) {
  return (props) => {
    const view = (props.parentElement.view ??= new View(props));
    view.update(props);
    return () => {
      view.destroy();
      delete props.parentElement.view;
    };
  };
}
