// A scrolling list of any length, of which only the rows near the view exist.

class VirtualList {
  static #SPARE_ROWS = 15;

  #viewport;
  #content = element("div.virtual-rows", { role: "presentation" });
  #renderRow;
  #count = 0;

  /** Each row that `renderRow(index)` makes must be `--row-height` high. */
  constructor(viewport, renderRow) {
    this.#viewport = viewport;
    this.#renderRow = renderRow;
    viewport.append(this.#content);
    viewport.addEventListener("scroll", () => this.render());
    new ResizeObserver(() => this.render()).observe(viewport);
  }

  get #rowHeight() {
    return parseFloat(getComputedStyle(this.#viewport).lineHeight);
  }

  get rowsPerPage() {
    return Math.max(1, Math.floor(this.#viewport.clientHeight / this.#rowHeight));
  }

  setCount(count) {
    this.#count = count;
    this.#content.style.height = `${count * this.#rowHeight}px`;
  }

  /** Scrolls to a row, unless it is well in view already. */
  reveal(index) {
    const height = this.#rowHeight;
    const margin = Math.min(2, this.rowsPerPage >> 2);
    const firstInView = this.#viewport.scrollTop / height;
    const highest = index - margin;
    const lowest = index + margin + 1 - this.rowsPerPage;
    const isFar = firstInView < lowest - margin || firstInView > highest + margin;
    const first = isFar
      ? index - (this.rowsPerPage >> 1)
      : Math.min(Math.max(firstInView, lowest), highest);
    this.#viewport.scrollTop = first * height;
    this.render();
  }

  render() {
    const height = this.#rowHeight;
    const firstInView = Math.floor(this.#viewport.scrollTop / height);
    const first = Math.max(0, firstInView - VirtualList.#SPARE_ROWS);
    const end = Math.min(
      this.#count,
      firstInView + this.rowsPerPage + VirtualList.#SPARE_ROWS,
    );
    const rows = [];
    for (let index = first; index < end; ++index) rows.push(this.#renderRow(index));
    this.#content.style.paddingTop = `${first * height}px`;
    setChildren(this.#content, rows);
  }
}
