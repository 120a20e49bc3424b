// Puts the toolbar on every page.

import { addressToShare, Toolbar } from "../../../web/toolbar.js";
import { component } from "./component.js";
import { ADDRESS_CHANGED } from "./history.js";
import { pollButton } from "./polling.js";
import { forOthers } from "./reach.js";
import { spreadTheme } from "./theme_choice.js";

class MountedToolbar {
  constructor({ parentElement }) {
    this.toolbar = new Toolbar(parentElement, {
      choose: (choice) => this.props.setTriggerValue("choice", choice),
      shared: () => this.shared(),
    });
    this.toolbar.root.prepend(pollButton);
    addEventListener(ADDRESS_CHANGED, this.toolbar.showLink);
    this.leaving = () => document.hidden && spreadTheme(this.props.base, this.props.data.pages);
    document.addEventListener("visibilitychange", this.leaving);
  }

  update(props) {
    this.props = props;
    document.documentElement.style.setProperty(
      "--lessons",
      JSON.stringify(props.data.labels.lessons),
    );
    this.toolbar.show(props.data);
  }

  destroy() {
    removeEventListener(ADDRESS_CHANGED, this.toolbar.showLink);
    document.removeEventListener("visibilitychange", this.leaving);
    this.toolbar.destroy();
  }

  shared() {
    const { routes, sharedAt, embed, labels } = this.props.data;
    const { link, local } = forOthers(addressToShare(), sharedAt);
    const base = forOthers(this.props.base, sharedAt).link;
    // Those who scan it are on phones, not at a projector.
    link.searchParams.delete("present");
    return {
      link,
      qr: new URL(`${routes}/qr?${new URLSearchParams({ text: link })}`, this.props.base).href,
      reach: local ? labels.this_computer : labels.anyone,
      embed: embed && new URL(embed + link.search, base),
    };
  }
}

export default component(MountedToolbar);
