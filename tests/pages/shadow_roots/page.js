// A button and its label in each kind of shadow root. The patch changes what each says.
import { PATCHED, element } from "./shared.js";

function wire(root) {
  const [button, label] = root.children;
  button.onclick = () => (label.textContent = `${button.textContent} ${PATCHED ? "fails" : "works"}`);
}

for (const mode of ["open", "closed"]) {
  const root = element(mode).attachShadow({ mode });
  root.innerHTML = `<button>${mode === "open" ? "Open" : "Closed"}</button><p>Ready</p>`;
  wire(root);
}

customElements.define(
  "declared-box",
  class extends HTMLElement {
    connectedCallback() {
      wire(this.attachInternals().shadowRoot);
    }
  },
);
