// Made from `src/channel` by `UPDATE_SCHEMA=1 cargo test --workspace schema`. Do not edit.

/** A frame holds only what has changed. */
export type Frame = Partial<FrameParts>;

export type BeatenCaptain = { level: string, badge: string,
/**
 * The level to suggest after another win, and the label of its button.
 */
next: [string, string] | null, };

export type BoardChange = { side: BoardSide, caption?: Caption,
/**
 * Each ship, or `None` for one that is as it was.
 */
fleet?: Array<ShipInfo | null>, cells: Array<CellChange>,
/**
 * Where the latest shot at this grid fell.
 */
last?: string,
/**
 * In a review: the cell that would have been the best shot.
 */
best?: string, };

export type BoardSide = "near" | "far";

export type Bubble = { number: number, name: string, text: string, isMine: boolean, };

export type Caption = {
/**
 * The grid's accessible name, which holds its owner's nick.
 */
name: string,
/**
 * What a blank cell is called.
 */
blank: string, };

export type Cause = "passing" | "replaced" | "full" | "unknown" | "mistake" | "password";

export type CellChange = [string, CellLook, string, number | null];

export type CellKey = "command" | "column" | "other_letter" | "row" | "other_digit" | "separator" | "enter" | "erase" | "other";

export type CellLook = "water" | "ruled-out" | "miss" | "ship" | "hit" | "sunk";

export type CellOutcome = "unused" | "absorbed" | "aim" | "needs_row" | "needs_column" | "unfinished" | "off_grid";

export type Confirmation = { question: Question, text: string, };

export type Countdown = { leftMs: number | null, wholeMs: number, };

export type Direction = "h" | "v";

export type Download = { name: string, text: string, };

export type EnterRequest = { way: WayIn,
/**
 * The page's own address, without a code. Only the page knows it behind every proxy.
 */
address: string,
/**
 * Where the page had got to, if this is a reconnection.
 */
bookmark?: Position | null,
/**
 * What the page keeps of the seat. `None` if it has nothing.
 */
stored?: StoredSeat | null,
/**
 * The player has just asked to go in, so the seat may be taken from another device.
 */
isPressed: boolean,
/**
 * The page was in the review of the room's game, at the shot with this number.
 */
review?: number | null,
/**
 * In a tournament: the game that the page last showed, and that the bookmark is of.
 */
room?: string | null, };

export type Entered = { code: string,
/**
 * `None` for a spectator.
 */
nick: string | null,
/**
 * `None` where the page shows none.
 */
invitation: SharedLink | null,
/**
 * The code in the spelling alphabet, as a sentence.
 */
spelled: string, };

export type Failure = { cause: Cause, text: string, };

export type FinishedGame = {
/**
 * The same for every record of this game.
 */
name: string, record: GameRecord, result: GameResult, };

export type FrameParts = {
/**
 * The page is of another build, and must load itself again.
 */
reload: boolean, found?: RoomInfo,
/**
 * It ends the answer to an inquiry.
 */
row?: Row,
/**
 * What is wrong with the rules that were to be checked. Empty if nothing is.
 */
rulesFault?: string,
/**
 * The tab is not in the room yet, and this is what it waits for.
 */
waiting?: string, failure?: Failure, entered?: Entered,
/**
 * The tab is in a tournament. From now on, `entered` is for one of its games.
 */
admitted?: Entered, hall?: HallScene, hallClock?: HallClock, privateLink?: PrivateLink, download?: Download, transfer?: SharedLink,
/**
 * The grids start again from blank.
 */
layout?: Layout, headline?: Headline,
/**
 * The near player's, and the far one's.
 */
plates?: [Plate, Plate], result?: ResultCard,
/**
 * In a review: the number of each shot that mattered most, and why it did.
 */
keyShots?: Array<[number, string]>, clock?: Countdown, boards: Array<BoardChange>, placements?: Placements,
/**
 * All of the chat that is to be shown.
 */
chat?: Array<Bubble>,
/**
 * The announcements on show are about something that is no longer drawn.
 */
clear: boolean, says: Array<Saying>, sounds: Array<SoundCue>, impacts: Array<Impact>, ask?: Confirmation, keep?: FinishedGame,
/**
 * A game that ended while the page was not looking.
 */
keepEarlier?: FinishedGame, seat?: SeatChange,
/**
 * The ids of moves that the page need keep no longer.
 */
settled: Array<number>,
/**
 * Lines of chat to put back in their box.
 */
unsaid: Array<string>, bookmark?: Position, recount?: TallyUpdate, subscribed?: Subscribed, };

export type GameRecord = { finished_at: string | null, game: number, seat: number, winner: number, players: Array<RecordedPlayer>, };

export type GameResult = { id: string, };

export type HallClock = {
/**
 * `None` if there is none to show.
 */
leftMs: number | null, isRunning: boolean, };

export type HallGame = { code: string,
/**
 * "Ada against Bob".
 */
label: string, names: [string, string],
/**
 * For the projector: the shots that each has received, as the protocol writes them.
 */
grids: [Array<string>, Array<string>] | null, };

export type HallOffer = "invite" | "sit_out" | "play_again" | "step_back_in" | "start" | "add_time" | "end" | "end_now" | "admit" | "chat" | "play_too" | "download";

export type HallRequest = { "type": "start" } | { "type": "add_time" } | { "type": "end" } | { "type": "end_now" } | { "type": "admit", yes: boolean, } | { "type": "chat", yes: boolean, } | { "type": "play_too", nick: string, } | { "type": "rename", player: number, nick: string, } | { "type": "remove", player: number, } | { "type": "reissue", player: number, token: string, } | { "type": "transfer" } | { "type": "download", sheet: "standings" | "games", } | { "type": "sit_out" } | { "type": "play_again" } | { "type": "watch", code: string, } | { "type": "come_back" } | { "type": "step_out" } | { "type": "step_back_in" } | { "type": "report" };

export type HallRole = "player" | "organiser" | "projector";

export type HallRound = { name: string,
/**
 * Each has two names, which are empty until they are known, and the index of its winner.
 */
ties: Array<[[string, string], number | null]>,
/**
 * "and 18 more", or empty.
 */
more: string, };

export type HallRow = { number: number, rank: number, name: string, hue: number, wins: number, losses: number,
/**
 * What they are doing, in a word. It may be empty.
 */
note: string,
/**
 * They are not taking part just now.
 */
isIdle: boolean, isMe: boolean, };

export type HallScene = { role: HallRole, phase: "waiting" | "running" | "over", title: string, headline: string,
/**
 * The player's own rank, as a sentence.
 */
ownRank: string,
/**
 * How it is won.
 */
rule: string,
/**
 * "28 players".
 */
headCount: string,
/**
 * In order of rank. Only the organiser gets them all.
 */
rows: Array<HallRow>,
/**
 * "and 18 more", or empty.
 */
more: string, games: Array<HallGame>,
/**
 * The rounds of a knockout that matter now.
 */
bracket: Array<HallRound>,
/**
 * How many of the first rows stand on it.
 */
podium: number, offers: Array<HallOffer>, isOpen: boolean, hasChat: boolean, };

export type Headline = { scene: SceneName, banner: string, mood: Mood,
/**
 * The grid where the next shot falls, or that a review is about.
 */
target?: BoardSide,
/**
 * The grid that the viewer fires at. It changes only on a shared device.
 */
aim: BoardSide,
/**
 * On a shared device: who is to place. Their grid stays covered until they ask for it.
 */
cover?: string,
/**
 * Who is watching or asks for something, and after a game the score.
 */
facts: string, offers: Array<Offer>, reminder?: Reminder,
/**
 * In a review: the shot's number, and the summary's.
 */
steps?: [number, number], };

export type Impact = { side: BoardSide, at: string, result: Outcome,
/**
 * The index of the ship that it sank.
 */
ship?: number,
/**
 * What to show over it: "Hit!"
 */
word: string, };

export type InputMethod = "pointer" | "finger" | "keyboard" | "unknown";

export type InquireRequest = { key: SeatKey, stored: StoredSeat, removal?: Removal | null, };

export type Layout = { size: number,
/**
 * Each rule's drawing, and its sentence.
 */
rules: Array<[string, string]>, };

export type Lie = {
/**
 * How many columns and rows it covers.
 */
span: [number, number],
/**
 * A letter for each cell that it could start from, in reading order.
 */
mask: string, };

export type Mood = "calm" | "my_move" | "won" | "lost" | "trouble";

export type Move = { "type": "fire", at: string, } | { "type": "put_ship", ship: number, at: string, dir: Direction, } | { "type": "shuffle" } | { "type": "ready" } | { "type": "say", text: string, } | { "type": "resign" } | { "type": "claim" } | { "type": "confirm", question: Question, } | { "type": "rematch" } | { "type": "give_seat" } | { "type": "refuse_seat" };

export type Offer = "place" | "ready" | "fire" | "wait" | "invite" | "share" | "seat" | "transfer" | "pass" | "watch" | "chat" | "claim" | "resign" | "rematch" | "answer_for_seat" | "record" | "home" | "onward" | "sit_out" | "organise";

export type Opaque = unknown;

export type Outcome = "miss" | "hit" | "sunk";

export type PageRequest = { "type": "ping" } | { "type": "prefer" } & PageSettings | { "type": "look", tag: number, text: string, } | { "type": "inquire" } & InquireRequest | { "type": "check_rules", rules: RulesForm, } | { "type": "enter" } & EnterRequest | { "type": "move", id: number, seen?: Position | null, what: Move, } | { "type": "report", what: Topic, side: BoardSide, at: string, } | { "type": "review", step: ReviewStep, } | { "type": "replay", record: GameRecord,
/**
 * The number of the shot to open at.
 */
step?: number | null, } | { "type": "transfer" } | { "type": "tally" } & TallyRequest | { "type": "subscribe" } & SubscribeRequest | { "type": "seen" } | { "type": "hall", what: HallRequest, };

export type PageSettings = { jokes: boolean, chat: boolean, paceMs: number, speak: boolean, spellCells: boolean, inputMethod: InputMethod, };

export type PartnerForm = {
/**
 * As typed.
 */
nick: string, token: string, };

export type PasswordOffer = "nothing" | { "remembered": string } | { "typed": string };

export type Placements = { ships: Array<ShipPlacements>,
/**
 * What the characters of the masks stand for, from `#`.
 */
legend: Array<Verdict>,
/**
 * What a legal place is called.
 */
free: string, };

export type Plate = { name: string,
/**
 * Which drawing they get, and its colour's angle.
 */
face: string, hue: number, state?: PlayerState,
/**
 * That state in a word, or else their wins in this room. It may be empty.
 */
note: string, };

export type PlayerState = "away" | "placing" | "ready";

export type Position = { game: number, shots_seen: number, last_shot?: string, placer?: number, };

export type PrivateLink = { advice: string, shared: SharedLink, };

export type Question = "resign" | "claim";

export type Receipt = import("./shell/tally.js").Receipt;

export type RecordedPlayer = { nick: string, computer: string | null, };

export type Reminder = { text: string,
/**
 * No clock will move the game on, so this is the thing to do.
 */
isMain: boolean, };

export type Removal = "cancel" | "dismiss" | "forget";

export type ResultCard = { title: string, winner: BoardSide,
/**
 * Each row has a heading, the near player's figure and the far one's.
 */
figures: [[string, string, string], [string, string, string]],
/**
 * The captain's. It may be empty.
 */
remark: string,
/**
 * The text to share.
 */
emoji: string, };

export type ReviewStep = "open" | "close" | "back" | "forward" | "own_before" | "own_after" | "summary" | { "to": number };

export type RoomInfo = { tag: number, room: RoomState, code: string | null,
/**
 * From a private link. It opens a seat there.
 */
token: string | null, title: string,
/**
 * Whose turn it is, or why the room cannot be looked at.
 */
state: string, rules: Array<string>,
/**
 * The seats that can be asked for, each with what its button says.
 */
lostSeats: Array<[number, string]>, };

export type RoomState = "open" | "tournament" | "closed_tournament" | "full" | "over" | "unknown" | "cut_short" | "unavailable";

export type Row = { token: string, title: string | null, state: string,
/**
 * The code, for a screen reader.
 */
spelled: string, isMyMove: boolean, removal: Removal | null,
/**
 * What to ask before that.
 */
question: string | null, };

export type RulesForm = { size: number, touching: boolean, turn: string,
/**
 * As typed: "5, 4, 3".
 */
fleet: string, clockMs: number | null, };

export type Saying = { text: string,
/**
 * `None` if it is only to be heard, since the drawing shows it.
 */
tone: string | null,
/**
 * It goes on from the latest announcement, which stays on show.
 */
isPostscript?: boolean,
/**
 * The text for a screen reader, if that differs.
 */
heard?: string,
/**
 * The text for the page's own speech, if that is on.
 */
spoken?: string, };

export type SceneName = "placing" | "battle" | "over" | "review";

export type SeatChange = { token: string, code: string | null, nick: string, life: Opaque,
/**
 * It is not listed.
 */
closed: boolean,
/**
 * From when the player was last in the room. `None` is for ever.
 */
inquireForMs: number | null, keepForMs: number | null, };

export type SeatKey = {
/**
 * As typed.
 */
nick: string, token: string, device?: string | null, code: string, partner?: PartnerForm | null, };

export type SharedLink = { link: string,
/**
 * The rows of the QR code, in hexadecimal. A dark square is a set bit, from the lowest.
 */
qr: Array<string>,
/**
 * Who can use the link.
 */
reach: string, isOnlyHere: boolean, };

export type ShipInfo = {
/**
 * Which drawing it gets.
 */
class: string, length: number, label: string, at?: string, dir: Direction, sunk: boolean, };

export type ShipPlacements = { h: Lie, v: Lie, };

export type SoundCue = { name: string, pan: number, afterMs: number, };

export type StoredSeat = { life?: Opaque | null,
/**
 * All that release 21f7517 kept of a seat's life.
 */
closed?: Opaque | null, bookmark?: Opaque | null,
/**
 * The first of them is enough.
 */
unanswered?: Opaque | null, };

export type SubscribeRequest = { key: SeatKey, stored: StoredSeat,
/**
 * `None` ends the notifications.
 */
subscription: Opaque,
/**
 * Where they went, if they are ending and the page knows.
 */
endpoint?: string | null, };

export type Subscribed = { "done": string } | "refused" | "later";

export type TallyRequest = {
/**
 * The last [`TallyUpdate::sum`](super::TallyUpdate::sum), or null.
 */
sum: Opaque,
/**
 * Oldest first.
 */
results: Array<Opaque>,
/**
 * From the stored records: a level, and the fewest shots that sank its fleet.
 */
sinkings: Array<Opaque>,
/**
 * The answer repeats it, so that the page knows what was answered.
 */
receipt: Receipt,
/**
 * The game that has just ended here was new to the page.
 */
isNews: boolean, };

export type TallyUpdate = { sum: Opaque | null, added: Array<string>, unreadable: Array<number>, lines: Array<string>, beaten: Array<BeatenCaptain>, receipt: Receipt, };

export type Topic = "turn" | "situation" | "row" | "column" | "own_fleet" | "enemy_fleet" | "rules";

export type TournamentForm = { format: string, minutes: number, };

export type Typed = "nothing" | "letter" | "command" | "cell" | "mistake";

export type TypingSteps = { [key in Typed]?: { [key in CellKey]?: [Typed, CellOutcome] } };

export type Verdict = number | string;

export type WayIn = { "type": "create", nick: string, token: string, device?: string | null, rules: RulesForm, computer?: string | null,
/**
 * For `admiral`: each a `PastGame`, oldest first. They come from storage, so any may be damaged.
 */
history?: Array<Opaque> | null, partner?: PartnerForm | null,
/**
 * With this, it is a tournament that is created, and the token is its organiser's.
 */
tournament?: TournamentForm | null, password: PasswordOffer, } | { "type": "join" } & SeatKey | { "type": "watch", code: string, };
