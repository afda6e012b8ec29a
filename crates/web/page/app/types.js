// The messages of `src/reply.rs` and `src/frame/`, as far as the page reads them.

/**
 * @typedef {"x" | "o"} Player
 * @typedef {object | string} Request Most come ready in a frame, and are sent back as they are.
 * @typedef {{ secs: number, nanos: number }} Duration
 */

/**
 * @typedef {object} Control
 * @property {string} text
 * @property {string} [icon]
 * @property {string} [key]
 * @property {Request | null} [request]
 * @property {{ subject: Request, value: string, advice: string, is_long: boolean } | null} [prompt]
 * @property {string | null} [question]
 * @property {boolean | null} [is_on]
 * @property {() => void} [run] For a button that is the page's own.
 */

/**
 * @typedef {{ kind: string, text: string, words: string, is_best: boolean }} Badge
 * @typedef {{ cell: string, stone?: Player, number?: number, label?: Badge, markup?: Badge, action?: { play?: string } }} Spot
 * @typedef {object} Grid
 * @property {"marks" | "stones" | "discs"} pieces
 * @property {[string, string]} sides
 * @property {number} width
 * @property {Spot[]} spots
 * @property {Player | null} mover
 * @property {string | null} last_move
 * @property {string[]} winning_line
 * @property {Request | null} dismissal
 */

/**
 * @typedef {{ heading: string, first: Player, cells: [string, string][], ply: number }} Moves
 * @typedef {{ name: string, side: string, wins: number, is_to_act: boolean, clock: [Duration, boolean] | null,
 *   presence: "awaited" | "connected" | "away" | null }} PlayerView
 * @typedef {{ worth: string, value: string | null, pv: string[] }} BestLine
 * @typedef {object} GameView
 * @property {[PlayerView, PlayerView]} players
 * @property {number | null} draws
 * @property {boolean} has_result
 * @property {boolean} is_offering
 * @property {BestLine[]} lines
 * @property {boolean | null} values
 * @property {Moves} moves
 * @property {string | null} comment
 * @property {string | null} opening
 * @property {Explorer | null} explorer
 * @property {{ ply: number, cells: string[], taken: number } | null} fork
 *
 * @typedef {{ summary: string | null, moves: Moves }} ReviewView
 * @typedef {{ about: string[] }} PuzzleView
 * @typedef {{ heading: string, columns: string[], moves: { cell: string, games: number, x: number, draws: number, o: number }[] }} Explorer
 * @typedef {{ rows: { text: string, detail: string }[], first: number, selected: number, total: number, verb: string | null,
 *   has_previews: boolean }} ListView
 * @typedef {{ caption: string, rows: string[] }} Figure
 * @typedef {{ figures: Figure[] }} RulesView
 * @typedef {{ arrival: [Player, string] | null, role: string, best: string, window: string[] | null }} SearchNode
 * @typedef {{ method: string, tally: string, key: string, prunes: boolean, stack: SearchNode[] }} ReplayView
 * @typedef {{ game?: GameView, review?: ReviewView, puzzle?: PuzzleView, replay?: ReplayView | null, list?: ListView,
 *   rules?: RulesView, setup?: unknown }} Scene
 */

/**
 * @typedef {{ players: string, result: string, date: string, game: string }} Summary
 * @typedef {{ place: string, name: string | null, summary: Summary }} Entry
 * @typedef {{ from: number, total: number, entries: Entry[] }} List
 * @typedef {{ label: string, options: Control[], chosen: number, note: string, is_narrow: boolean }} Field
 */

/**
 * @typedef {object} Friend
 * @property {string} address
 * @property {boolean} is_under_way
 * @property {{ link: string, advice: string, qr_code: boolean[][] } | null} to_send
 * @property {string | null} to_watch
 */

/**
 * @typedef {object} Frame
 * @property {string} title
 * @property {string} mode
 * @property {Scene | "editor"} scene
 * @property {Grid} grid
 * @property {string} status
 * @property {boolean} is_busy
 * @property {string[]} notes
 * @property {Control[]} calls
 * @property {Control[]} tools
 * @property {Control[]} steps
 * @property {Control[]} more
 * @property {{ control: Control, is_on_show: boolean }[]} tiles
 * @property {Control[]} primers
 * @property {Field[]} fields
 * @property {Request} new_game
 * @property {Control} invitation
 * @property {Friend | null} friend
 * @property {[number, number] | null} preview
 * @property {string | null} scale
 * @property {number[]} leads
 * @property {boolean} is_clock_running
 * @property {string} position
 * @property {string} address
 * @property {number} game_id
 * @property {number} study_count
 * @property {string} mark
 * @property {string | null} place
 * @property {string | null} failure
 * @property {Entry | null} offer
 */

/**
 * @typedef {{ sgf: string, summary: Summary, is_finished: boolean, in_match?: string }} KeptGame
 * @typedef {"next_game" | "previous_game" | { game: KeptGame | null } | { go_on_in: string }
 *   | { named: [string, KeptGame] } | { result: unknown } | { choices: unknown }} Keep
 * @typedef {{ place: string | null, sgf: string | null }} Stored
 * @typedef {{ version: string, has_library: boolean, max_upload: number }} Welcome
 * @typedef {{ Ok: string | null } | { Err: string }} Read
 * @typedef {"arrived" | "checking" | "wants_games" | { welcome: Welcome } | { frame: Frame }
 *   | { game: string } | { keep: Keep } | { notice: string } | { ask: Control } | { list: List } | { open: string } | { read: Read }
 *   | { checked: { text: string, position: string | null } } | { file: { name: string, text: string } }} Reply
 */

/**
 * What runs the game: a server, or Web Workers. After a break it starts afresh, with a welcome.
 * @typedef {(message: string | ArrayBuffer) => void} Link
 * @typedef {object} Listener
 * @property {(reply: Reply) => void} hear
 * @property {(sentence: string) => void} lose The game is out of reach until the next welcome.
 */

/**
 * What the page and a Web Worker post to each other.
 * @typedef {{ kind: string, text?: string, bytes?: Uint8Array | ArrayBuffer, module?: WebAssembly.Module }} Letter
 */

export {};
