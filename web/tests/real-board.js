// The board in a player's own game. It shares no code with the engine, and so can judge it.

/** Whole numbers below a limit, the same for each seed. */
export function randomFrom(seed) {
  let state = BigInt(seed);
  return (limit) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 33n) % limit;
  };
}

export class RealBoard {
  /** `rules` has `rows` and `columns`, and `states` for lights or `metric` for tiles. */
  constructor(rules, cells) {
    const count = rules.rows * rules.columns;
    const home = (_, cell) => (rules.states ? 0 : (cell + 1) % count);
    this.rules = rules;
    this.goal = Array.from({ length: count }, home);
    this.cells = cells ?? this.goal;
  }

  get isSolved() {
    return String(this.cells) === String(this.goal);
  }

  /** As it would be pasted. */
  get text() {
    const { rows, columns, states, metric } = this.rules;
    const row = (_, at) => this.cells.slice(at * columns, (at + 1) * columns);
    const board = Array.from({ length: rows }, row);
    return JSON.stringify({ puzzle: states ? "flip" : "slide", board, states, metric });
  }

  /** The rows and the columns from one cell to another. */
  #offset(from, to) {
    const { columns } = this.rules;
    return [
      Math.floor(to / columns) - Math.floor(from / columns),
      (to % columns) - (from % columns),
    ];
  }

  /** The cells on which a tap is a move. */
  get taps() {
    const gap = this.cells.indexOf(0);
    const isMove = (cell) => cell !== gap && this.#offset(cell, gap).includes(0);
    return [...this.cells.keys()].filter((cell) => this.rules.states || isMove(cell));
  }

  tap(cell) {
    const { states, columns } = this.rules;
    if (states) {
      const isNear = (at) => Math.hypot(...this.#offset(cell, at)) <= 1;
      const pressed = this.cells.map((state, at) => (state + Number(isNear(at))) % states);
      return new RealBoard(this.rules, pressed);
    }
    if (!this.taps.includes(cell)) throw new Error(`cell ${cell} of ${this.text} cannot move`);
    const [cells, gap] = [[...this.cells], this.cells.indexOf(0)];
    const [down, across] = this.#offset(gap, cell).map(Math.sign);
    const step = down * columns + across;
    for (let at = gap; at !== cell; at += step) cells[at] = cells[at + step];
    cells[cell] = 0;
    return new RealBoard(this.rules, cells);
  }

  /** Does as a card says, and throws if that is impossible. */
  obey(card) {
    const [, row, column] = /^Press row (\d+), column (\d+)$/.exec(card) ?? [];
    if (row) return this.tap((row - 1) * this.rules.columns + (column - 1));
    const [, tile, way] = /^Tile (\d+) (\w+)$/.exec(card);
    const cell = this.cells.indexOf(Number(tile));
    const towardsGap = this.#offset(cell, this.cells.indexOf(0)).map(Math.sign);
    if (String(towardsGap) !== { up: "-1,0", down: "1,0", left: "0,-1", right: "0,1" }[way])
      throw new Error(`"${card}" is impossible on ${this.text}`);
    return this.tap(cell);
  }

  /** The board after some moves at random, and never the goal. */
  scrambled(moves, random) {
    let board = this;
    for (let move = 0; move < moves || board.isSolved; move++)
      board = board.tap(board.taps[random(board.taps.length)]);
    return board;
  }
}
