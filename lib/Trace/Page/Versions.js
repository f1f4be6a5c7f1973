// Every version of the payload at once.
//
// All lines that were ever there form one list, in an order that suits each
// version. A line knows the versions that hold it, so one pass over the list
// compares any two of them.

class Versions {
  /** Line 0 stands before the first. */
  #lines = [{ next: null }];
  /** For each version, how many lines have come and gone up to it. */
  #totals = [{ added: 0, removed: 0 }];

  get latest() {
    return this.#totals.length - 1;
  }

  getText(number) {
    return this.#lines[number].text;
  }

  /** Each insertion is the number of the line before it, and its texts. */
  addVersion(removed, insertions) {
    const version = this.latest + 1;
    for (const number of removed) this.#lines[number].died = version;
    for (const [after, texts] of insertions) {
      let previous = this.#lines[after];
      for (const text of texts) {
        const number = this.#lines.length;
        const line = { number, text, born: version, died: Infinity, next: previous.next };
        this.#lines.push(line);
        previous = previous.next = line;
      }
    }
    this.#totals.push({
      added: this.#lines.length - 1,
      removed: this.#totals.at(-1).removed + removed.length,
    });
  }

  /** Counts a line that came and went in between as both. */
  countEdits(from, to) {
    const [first, last] = [this.#totals[from], this.#totals[to]];
    return { added: last.added - first.added, removed: last.removed - first.removed };
  }

  /**
   * The rows of a diff. Each has a `text`, a `kind`, a `depth`, its positions
   * `before` and `after`, and the numbers of its `oldLine` and its `newLine`.
   */
  compare(from, to) {
    const rows = [];
    const [removed, added] = [[], []];
    for (let line = this.#lines[0].next; line; line = line.next) {
      const isOld = line.born <= from && from < line.died;
      const isNew = line.born <= to && to < line.died;
      if (isOld && isNew) {
        if (removed.length || added.length)
          appendHunk(rows, removed.splice(0), added.splice(0));
        rows.push(makeRow("kept", line, line));
      } else if (isOld || isNew) {
        (isOld ? removed : added).push(line);
      }
    }
    appendHunk(rows, removed, added);
    layOut(rows);
    return rows;
  }
}

function makeRow(kind, oldLine, newLine) {
  const { text } = oldLine ?? newLine;
  const [before, after, depth] = [0, 0, 0];
  return { kind, text, oldLine: oldLine?.number, newLine: newLine?.number, before, after, depth };
}

/** Lines that went and came back, as after a rollback, are no change. */
function appendHunk(rows, removed, added) {
  const shorter = Math.min(removed.length, added.length);
  let [head, tail] = [0, 0];
  while (head < shorter && removed[head].text === added[head].text) ++head;
  while (head + tail < shorter && removed.at(-tail - 1).text === added.at(-tail - 1).text)
    ++tail;

  for (let i = 0; i < head; ++i) rows.push(makeRow("kept", removed[i], added[i]));
  const firstChange = rows.length;
  for (let i = head; i < removed.length - tail; ++i) rows.push(makeRow("removed", removed[i], null));
  for (let i = head; i < added.length - tail; ++i) rows.push(makeRow("added", null, added[i]));
  if (removed.length === added.length) {
    const count = shorter - head - tail;
    for (let i = firstChange; i < firstChange + count; ++i)
      [rows[i].twin, rows[i + count].twin] = [rows[i + count].text, rows[i].text];
  }
  for (let i = tail; i > 0; --i) rows.push(makeRow("kept", removed.at(-i), added.at(-i)));
}

/** Lines are stored without indentation, so that a new loop changes only two. */
function layOut(rows) {
  for (const [side, absent] of [["before", "added"], ["after", "removed"]]) {
    let [position, depth] = [0, 0];
    for (const row of rows) {
      if (row.kind === absent) continue;
      if (row.text[0] === "}") --depth;
      row[side] = ++position;
      row.depth = row.text[0] === "^" ? depth - 1 : depth;
      if (row.text.endsWith("{")) ++depth;
    }
  }
}
