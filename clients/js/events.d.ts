// Generated from Game Night's own types. Do not edit.

// Without this line, a declaration file exports every name in it.
export {};

/** A `Buffer` in Node.js, an `ArrayBuffer` in a browser. */
export type Binary = ArrayBuffer | Uint8Array;

/** An event with these arguments, and then an ack callback or none. */
type Answered<Args extends unknown[], Answer = Ack> = (
  ...args: Args | [...Args, ack: (answer: Answer) => void]
) => void;

export interface Games {
  mankomania: { client: MankomaniaClientEvents; server: MankomaniaServerEvents; state: MankomaniaState; view: MankomaniaView; party: MankomaniaParty; options: MankomaniaOptions; position: MankomaniaPosition };
  uno: { client: UnoClientEvents; server: UnoServerEvents; state: UnoState; view: UnoView; party: UnoParty; options: UnoOptions; position: UnoPosition };
  sketch: { client: SketchClientEvents; server: SketchServerEvents; state: SketchState; view: SketchView; party: SketchParty; options: SketchOptions; position: SketchPosition };
  tictactoe: { client: TicTacToeClientEvents; server: TicTacToeServerEvents; state: TicTacToeState; view: TicTacToeView; party: TicTacToeParty; options: TicTacToeOptions; position: TicTacToePosition };
  telephone: { client: TelephoneClientEvents; server: TelephoneServerEvents; state: TelephoneState; view: TelephoneView; party: TelephoneParty; options: TelephoneOptions; position: never };
  quips: { client: QuipsClientEvents; server: QuipsServerEvents; state: QuipsState; view: QuipsView; party: QuipsParty; options: QuipsOptions; position: never };
  quiz: { client: QuizClientEvents; server: QuizServerEvents; state: QuizState; view: QuizView; party: QuizParty; options: QuizOptions; position: never };
}

export type Ack<Fields = Committed> = { ok: true } & Fields | Refusal;

export type RoomView<State = unknown, Legal = Move, Id = GameId> = ViewFields & { game: Id; legal: Legal[] } & ({ phase: "waiting"; state: WaitingState } | { phase: "playing"; state: State } | { phase: "over"; state: State & { rematch: number[] } });

export type Party<Options = Record<string, unknown>> = PartyFields & { options: Options };

export interface MankomaniaClientEvents {
  /** Sit down in that room, or with `""` in any that is waiting. */
  "JOIN_ROOM": Answered<[] | [room: string | number]>;
  /** Leave. During a match a bot takes over the seat. */
  "LEAVE_ROOM": Answered<[]>;
  /** Start without a full table, once two or more are seated and all are ready. */
  "READY_FOR_GAME": Answered<[room: string | number]>;
  /** Take shares: whole numbers that sum to 2. A stock left out counts as 0. */
  "CHOSE_STOCKS": Answered<[room: string | number, stocks: MankomaniaStocksRequest]>;
  /** Roll for who starts. */
  "ROLE_THE_HIGHEST_DICE": Answered<[room: string | number] | [room: string | number, dice: [number, number] | string | null]>;
  /** Roll again after a tie, tied seats only. `count` is ignored. */
  "ROLE_THE_HIGHEST_DICE_AGAIN": Answered<[room: string | number] | [room: string | number, dice: [number, number] | string | null] | [room: string | number, dice: [number, number] | string | null, count: number]>;
  /** Roll and move, on your turn. */
  "ROLE_THE_DICE": Answered<[room: string | number] | [room: string | number, dice: [number, number] | string | null]>;
  /** Take one of the two fields offered at a fork. */
  "CHOOSE_PATH": Answered<[room: string | number, field: number]>;
  /** Buy one of the lots offered at the auction. */
  "CHOOSE_LOT": Answered<[room: string | number, price: number]>;
  /** Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If your `team` is full, you join another. With `bench` you wait there when no seat is free. A game may deal its words in your `language`. */
  "room:join": Answered<[request: JoinRequest], SeatAck>;
  /** Take your place back by its `token`, also after a server restart. The game's events for the present position are sent again. An older connection of yours gets the error `replaced`. `bench` and `language` are as for `room:join`. With `leave` you give the place up instead, so no match starts for your being back. */
  "room:resume": Answered<[request: ResumeRequest], SeatAck>;
  /** Ask for the place of somebody who is offline, by `room` and `name`. You get `room:seat` once that is approved, and otherwise `ERROR`. `bench`, `device` and `language` are as for `room:join`. */
  "room:claim": Answered<[request: ClaimRequest], RoomAck>;
  /** Get the public view, and the chat unless the room is locked or you were removed from it. A spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it out for a `big_screen`. */
  "room:watch": Answered<[request: WatchRequest], RoomAck>;
  /** Give up your place, or stop watching. */
  "room:leave": Answered<[]>;
  /** Say something to the room. */
  "room:chat": Answered<[request: ChatRequest]>;
  /** Change your name `to` another. The host may `name` somebody else. The score follows, and finished matches keep their names. */
  "room:rename": Answered<[request: RenameRequest]>;
  /** Vote for another match. It starts, under a new match id, once all who would play have voted or are away. */
  "room:rematch": Answered<[]>;
  /** Vote against another match. With `bench` you sit that one out, and the others can play on. */
  "room:decline": Answered<[]>;
  /** Stay on the bench from the next match on, until `out` is false. The host may `name` somebody else. */
  "room:sit_out": Answered<[] | [request: SitOutRequest | null]>;
  /** Count somebody as away until they act. The host and team-mates may at any time; others once the room has stood still for 30 s. */
  "room:pass_over": Answered<[request: NamedRequest]>;
  /** You are no longer away. Any other event to the room says so too. */
  "room:back": Answered<[]>;
  /** Answered at once, to show that the connection is alive. */
  "room:ping": Answered<[]>;
  /** In a waiting room: change to another team, if it has a place. */
  "room:team": Answered<[request: TeamRequest]>;
  /** Your next event is meant for the phase with this `number`. If it is a move, and a slow line brings it into a later phase, it is refused. Send both without waiting. */
  "room:aim": Answered<[request: AimRequest]>;
  /** Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake. */
  "room:next": Answered<[] | [request: NextRequest | null]>;
  /** Host: hide a player's `text`, or the `picture` with that URL, from everybody and in the replay. It cannot be undone. The table marks what can be hidden as `made`. */
  "room:hide": Answered<[request: HideRequest]>;
  /** Host: start, dropping the empty seats, if that many can play and any teams are even. Seats are renumbered. After a match, `only_willing` leaves out of the next one those who can wait on the bench and have not voted. */
  "room:start": Answered<[] | [request: StartRequest | null]>;
  /** Host: stop the clocks and bots, or let them go on. Meanwhile a move is refused, unless it comes from a published client, which cannot be told. */
  "room:pause": Answered<[] | [request: PauseRequest | null]>;
  /** Host: end the match. It has no winners, and counts for nobody. */
  "room:end": Answered<[]>;
  /** Host: deal the seated people into new teams, for the next match. */
  "room:shuffle": Answered<[]>;
  /** Host: give an empty seat to a bot from `GET /api/games`. */
  "room:add_bot": Answered<[] | [request: BotRequest | null]>;
  /** Host: play another game in this room, or the same with other `seats` or `options`. Without `seats` it gets the fewest that fit everyone, bots included. */
  "room:switch": Answered<[request: SwitchRequest], SwitchAck>;
  /** Host: give a claimed place to its claimant, or refuse. For the host's own place, anybody in the room may. Its old token ends. */
  "room:approve": Answered<[request: ApproveRequest]>;
  /** Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a match it counts as leaving. */
  "room:kick": Answered<[request: KickRequest]>;
  /** Host: let somebody who was removed come back. */
  "room:allow": Answered<[request: NamedRequest]>;
  /** Host: let nobody new join. Those who are in can still resume. */
  "room:lock": Answered<[request: LockRequest]>;
  /** Host: keep somebody from chatting. */
  "room:mute": Answered<[request: MuteRequest]>;
  /** Host: hand the role to somebody else. */
  "room:host": Answered<[request: NamedRequest]>;
  /** List this connection among the game's bots. Make up a random `secret`, and send the same one after each reconnection. */
  "resident:register": Answered<[request: RegistrationRequest]>;
  /** Answer a question with an index into `view.legal`, or one of its moves filled in. Null lets optional moves go, and leaves any other to a built-in bot. */
  "resident:answer": Answered<[reply: ReplyRequest]>;
  /** Give the name up at once. */
  "resident:leave": Answered<[]>;
}

export interface MankomaniaServerEvents {
  /** Who is seated, on each change before the start. */
  "JOIN_ROOM": (room: string, ids: string[]) => void;
  /** The match starts; choose stocks. */
  "START_GAME": (room: string, players: Record<string, MankomaniaPlayerObject>) => void;
  /** All have chosen; roll for who starts. */
  "ROLE_THE_HIGHEST_DICE": (players: Record<string, MankomaniaPlayerObject>) => void;
  /** A tie: those in `tied` roll again. It holds player objects, or ids with the option `tied: "ids"`. */
  "ROLE_THE_HIGHEST_DICE_AGAIN": (players: Record<string, MankomaniaPlayerObject>, tied: MankomaniaPlayerObject[]) => void;
  /** The id `winner` moves first; its `yourTurn` is true. */
  "START_ROUND": (players: Record<string, MankomaniaPlayerObject>, winner: string) => void;
  /** A seat has resumed under a new id. */
  "PLAYER_ID": (old: string, new_: string) => void;
  /** The mover's roll. */
  "UPDATE_DICE": (id: string, dice: [number, number]) => void;
  /** One step. */
  "UPDATE_PLAYER_POSITION": (id: string, field: number) => void;
  /** The mover is leaving a fork and must choose. */
  "CHOOSE_PATH": (id: string, fields: number[]) => void;
  /** The mover has landed on these players. */
  "PLAYER_COLLISION": (id: string, others: string[]) => void;
  /** A stock rose (`status` true) or fell. */
  "STOCK": (id: string, change: MankomaniaStockChange) => void;
  /** The mover is at the auction and must choose. */
  "CHOOSE_LOT": (id: string, prices: number[]) => void;
  /** What the lot resold for. `difference` is negative for a loss. */
  "AUCTION": (id: string, sale: MankomaniaSale) => void;
  /** The mover has started a horse race. */
  "RACE": (id: string) => void;
  /** One stride of the horse whose owner has that `playerIndex`. `winner` is true on the last. */
  "RACE_MOVE": (stride: MankomaniaStride) => void;
  /** A balance fell. */
  "LOSE_MONEY": (id: string, amount: number) => void;
  /** A balance rose. */
  "GET_MONEY": (id: string, amount: number) => void;
  /** Who rolls next. */
  "NEXT_TURN": (id: string) => void;
  /** The poorest player, once anyone has nothing left. */
  "WINNER": (id: string) => void;
  /** You joined or resumed, or your seat has changed; on the bench it is null. Keep the token for `room:resume`. The acks of `room:join` and `room:resume` have the same fields. */
  "room:seat": (ticket: Ticket) => void;
  /** All that you may know, after each committed move or change of presence. */
  "room:view": (view: MankomaniaView) => void;
  /** To spectators and those who came by `room:join`: the party, on entering and whenever it changes. It comes before that moment's view. */
  "room:party": (party: MankomaniaParty) => void;
  /** In place of `room:view` and `room:party`, if you have asked for changes. */
  "room:change": (subject: "party" | "view", number: number, pieces: string[]) => void;
  /** To those who get `room:party`: this person's place has moved to another device. */
  "room:claimed": (person: Named) => void;
  /** Somebody spoke. */
  "room:chat": (line: ChatLine) => void;
  /** To those who get `room:party`, on entering: the last 100 lines, if there are any. */
  "room:chat_so_far": (lines: ChatLine[]) => void;
  /** The host switched games. Resume with this token on that game's namespace. A spectator's `token` is null: watch there instead. */
  "room:moved": (destination: Destination) => void;
  /** An event was refused, or your place was taken away. */
  "ERROR": (message: string, error: ErrorCode) => void;
  /** One of your seats has a move to make. Answer every question, also one that you are too late for. */
  "resident:ask": (question: QuestionFields & { view: MankomaniaState }) => void;
  /** Your answer was late or refused, so a built-in bot makes that move. */
  "resident:fault": (fault: SeatFault) => void;
  /** A match in which you had that seat is over. Only if you registered with `want: "end"`. */
  "resident:end": (end: SeatEnd) => void;
}

export interface UnoClientEvents {
  /** Open a public room for 2, 3 or 4 players and sit down. */
  "CG": Answered<[players: string | number]>;
  /** Sit down in that room. */
  "JG": Answered<[room: string | number]>;
  /** Ask for the waiting rooms. */
  "RR": Answered<[] | [content: ""]>;
  /** Play a card: `room-seat-colour-value-uno`, where `uno` is 1 to call UNO, else 0. */
  "SC": Answered<[content: string]>;
  /** Draw, take the cards that you owe, or pass after drawing a card that plays. */
  "DC": Answered<[] | [content: ""]>;
  /** With `seven_zero`, after playing a 7: swap hands with that seat. */
  "SWAP": Answered<[seat: number]>;
  /** With `challenge`: challenge the Wild Draw Four that was played on you. */
  "CHALLENGE": Answered<[]>;
  /** With `catch`: catch the player who has not called UNO. It needs no turn. */
  "CATCH": Answered<[]>;
  /** The reply to the server's `IA`. It causes no event. */
  "IA": Answered<[] | [content: ""]>;
  /** Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If your `team` is full, you join another. With `bench` you wait there when no seat is free. A game may deal its words in your `language`. */
  "room:join": Answered<[request: JoinRequest], SeatAck>;
  /** Take your place back by its `token`, also after a server restart. The game's events for the present position are sent again. An older connection of yours gets the error `replaced`. `bench` and `language` are as for `room:join`. With `leave` you give the place up instead, so no match starts for your being back. */
  "room:resume": Answered<[request: ResumeRequest], SeatAck>;
  /** Ask for the place of somebody who is offline, by `room` and `name`. You get `room:seat` once that is approved, and otherwise `ERROR`. `bench`, `device` and `language` are as for `room:join`. */
  "room:claim": Answered<[request: ClaimRequest], RoomAck>;
  /** Get the public view, and the chat unless the room is locked or you were removed from it. A spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it out for a `big_screen`. */
  "room:watch": Answered<[request: WatchRequest], RoomAck>;
  /** Give up your place, or stop watching. */
  "room:leave": Answered<[]>;
  /** Say something to the room. */
  "room:chat": Answered<[request: ChatRequest]>;
  /** Change your name `to` another. The host may `name` somebody else. The score follows, and finished matches keep their names. */
  "room:rename": Answered<[request: RenameRequest]>;
  /** Vote for another match. It starts, under a new match id, once all who would play have voted or are away. */
  "room:rematch": Answered<[]>;
  /** Vote against another match. With `bench` you sit that one out, and the others can play on. */
  "room:decline": Answered<[]>;
  /** Stay on the bench from the next match on, until `out` is false. The host may `name` somebody else. */
  "room:sit_out": Answered<[] | [request: SitOutRequest | null]>;
  /** Count somebody as away until they act. The host and team-mates may at any time; others once the room has stood still for 30 s. */
  "room:pass_over": Answered<[request: NamedRequest]>;
  /** You are no longer away. Any other event to the room says so too. */
  "room:back": Answered<[]>;
  /** Answered at once, to show that the connection is alive. */
  "room:ping": Answered<[]>;
  /** In a waiting room: change to another team, if it has a place. */
  "room:team": Answered<[request: TeamRequest]>;
  /** Your next event is meant for the phase with this `number`. If it is a move, and a slow line brings it into a later phase, it is refused. Send both without waiting. */
  "room:aim": Answered<[request: AimRequest]>;
  /** Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake. */
  "room:next": Answered<[] | [request: NextRequest | null]>;
  /** Host: hide a player's `text`, or the `picture` with that URL, from everybody and in the replay. It cannot be undone. The table marks what can be hidden as `made`. */
  "room:hide": Answered<[request: HideRequest]>;
  /** Host: start, dropping the empty seats, if that many can play and any teams are even. Seats are renumbered. After a match, `only_willing` leaves out of the next one those who can wait on the bench and have not voted. */
  "room:start": Answered<[] | [request: StartRequest | null]>;
  /** Host: stop the clocks and bots, or let them go on. Meanwhile a move is refused, unless it comes from a published client, which cannot be told. */
  "room:pause": Answered<[] | [request: PauseRequest | null]>;
  /** Host: end the match. It has no winners, and counts for nobody. */
  "room:end": Answered<[]>;
  /** Host: deal the seated people into new teams, for the next match. */
  "room:shuffle": Answered<[]>;
  /** Host: give an empty seat to a bot from `GET /api/games`. */
  "room:add_bot": Answered<[] | [request: BotRequest | null]>;
  /** Host: play another game in this room, or the same with other `seats` or `options`. Without `seats` it gets the fewest that fit everyone, bots included. */
  "room:switch": Answered<[request: SwitchRequest], SwitchAck>;
  /** Host: give a claimed place to its claimant, or refuse. For the host's own place, anybody in the room may. Its old token ends. */
  "room:approve": Answered<[request: ApproveRequest]>;
  /** Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a match it counts as leaving. */
  "room:kick": Answered<[request: KickRequest]>;
  /** Host: let somebody who was removed come back. */
  "room:allow": Answered<[request: NamedRequest]>;
  /** Host: let nobody new join. Those who are in can still resume. */
  "room:lock": Answered<[request: LockRequest]>;
  /** Host: keep somebody from chatting. */
  "room:mute": Answered<[request: MuteRequest]>;
  /** Host: hand the role to somebody else. */
  "room:host": Answered<[request: NamedRequest]>;
  /** List this connection among the game's bots. Make up a random `secret`, and send the same one after each reconnection. */
  "resident:register": Answered<[request: RegistrationRequest]>;
  /** Answer a question with an index into `view.legal`, or one of its moves filled in. Null lets optional moves go, and leaves any other to a built-in bot. */
  "resident:answer": Answered<[reply: ReplyRequest]>;
  /** Give the name up at once. */
  "resident:leave": Answered<[]>;
}

export interface UnoServerEvents {
  /** `CG`, `JG` or a move was accepted. It comes before anything that the event causes. */
  "OK": () => void;
  /** `CG`, `JG` or a move was refused. */
  "IN": () => void;
  /** Waiting public rooms, oldest first, at most 200: `room-taken-seats-…`, or `""`. */
  "RL": (content: string) => void;
  /** The match starts: `room-seat`. */
  "GS": (content: string) => void;
  /** Your hand: `colour-value-colour-value-…`. */
  "PC": (content: string) => void;
  /** Top card, seat on turn and each seat's card count: `colour-value-seat-count-count-…`. */
  "RI": (content: string) => void;
  /** The winner's seat. */
  "GO": (content: string) => void;
  /** A sign of life, every 20 s. */
  "IA": () => void;
  /** You joined or resumed, or your seat has changed; on the bench it is null. Keep the token for `room:resume`. The acks of `room:join` and `room:resume` have the same fields. */
  "room:seat": (ticket: Ticket) => void;
  /** All that you may know, after each committed move or change of presence. */
  "room:view": (view: UnoView) => void;
  /** To spectators and those who came by `room:join`: the party, on entering and whenever it changes. It comes before that moment's view. */
  "room:party": (party: UnoParty) => void;
  /** In place of `room:view` and `room:party`, if you have asked for changes. */
  "room:change": (subject: "party" | "view", number: number, pieces: string[]) => void;
  /** To those who get `room:party`: this person's place has moved to another device. */
  "room:claimed": (person: Named) => void;
  /** Somebody spoke. */
  "room:chat": (line: ChatLine) => void;
  /** To those who get `room:party`, on entering: the last 100 lines, if there are any. */
  "room:chat_so_far": (lines: ChatLine[]) => void;
  /** The host switched games. Resume with this token on that game's namespace. A spectator's `token` is null: watch there instead. */
  "room:moved": (destination: Destination) => void;
  /** An event was refused, or your place was taken away. */
  "ERROR": (message: string, error: ErrorCode) => void;
  /** One of your seats has a move to make. Answer every question, also one that you are too late for. */
  "resident:ask": (question: QuestionFields & { view: UnoState }) => void;
  /** Your answer was late or refused, so a built-in bot makes that move. */
  "resident:fault": (fault: SeatFault) => void;
  /** A match in which you had that seat is over. Only if you registered with `want: "end"`. */
  "resident:end": (end: SeatEnd) => void;
}

export interface SketchClientEvents {
  /** Hold that name and a place for 60 s, in `room` or in any that is waiting. */
  "SUBMITNAME": Answered<[name: string] | [name: string, room: string | number | null]>;
  /** Sit down in team `"A"` or `"B"`. Before the start it also changes team. */
  "SUBMITTEAM": Answered<[team: "A" | "B"]>;
  /** The drawer is ready to hand on. */
  "send": Answered<[]>;
  /** Team A's picture, once it is asked for, as a binary attachment. */
  "ACANVAS": Answered<[byteCount: number, png: Binary]>;
  /** Team B's picture, once it is asked for, as a binary attachment. */
  "BCANVAS": Answered<[byteCount: number, png: Binary]>;
  /** The answer of team A's last player, at most 100 characters. */
  "Aanswer": Answered<[text: string]>;
  /** The answer of team B's last player, at most 100 characters. */
  "Banswer": Answered<[text: string]>;
  /** The first player swaps the word. */
  "PASS": Answered<[]>;
  /** Vote on playing again: `"YES"` or `"NO"`. */
  "RESTART": Answered<[vote: "NO" | "YES"]>;
  /** The same as `RESTART("YES")`. */
  "YES": Answered<[]>;
  /** The same as `RESTART("NO")`. */
  "NO": Answered<[]>;
  /** Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If your `team` is full, you join another. With `bench` you wait there when no seat is free. A game may deal its words in your `language`. */
  "room:join": Answered<[request: JoinRequest], SeatAck>;
  /** Take your place back by its `token`, also after a server restart. The game's events for the present position are sent again. An older connection of yours gets the error `replaced`. `bench` and `language` are as for `room:join`. With `leave` you give the place up instead, so no match starts for your being back. */
  "room:resume": Answered<[request: ResumeRequest], SeatAck>;
  /** Ask for the place of somebody who is offline, by `room` and `name`. You get `room:seat` once that is approved, and otherwise `ERROR`. `bench`, `device` and `language` are as for `room:join`. */
  "room:claim": Answered<[request: ClaimRequest], RoomAck>;
  /** Get the public view, and the chat unless the room is locked or you were removed from it. A spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it out for a `big_screen`. */
  "room:watch": Answered<[request: WatchRequest], RoomAck>;
  /** Give up your place, or stop watching. */
  "room:leave": Answered<[]>;
  /** Say something to the room. */
  "room:chat": Answered<[request: ChatRequest]>;
  /** Change your name `to` another. The host may `name` somebody else. The score follows, and finished matches keep their names. */
  "room:rename": Answered<[request: RenameRequest]>;
  /** Vote for another match. It starts, under a new match id, once all who would play have voted or are away. */
  "room:rematch": Answered<[]>;
  /** Vote against another match. With `bench` you sit that one out, and the others can play on. */
  "room:decline": Answered<[]>;
  /** Stay on the bench from the next match on, until `out` is false. The host may `name` somebody else. */
  "room:sit_out": Answered<[] | [request: SitOutRequest | null]>;
  /** Count somebody as away until they act. The host and team-mates may at any time; others once the room has stood still for 30 s. */
  "room:pass_over": Answered<[request: NamedRequest]>;
  /** You are no longer away. Any other event to the room says so too. */
  "room:back": Answered<[]>;
  /** Answered at once, to show that the connection is alive. */
  "room:ping": Answered<[]>;
  /** In a waiting room: change to another team, if it has a place. */
  "room:team": Answered<[request: TeamRequest]>;
  /** Your next event is meant for the phase with this `number`. If it is a move, and a slow line brings it into a later phase, it is refused. Send both without waiting. */
  "room:aim": Answered<[request: AimRequest]>;
  /** Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake. */
  "room:next": Answered<[] | [request: NextRequest | null]>;
  /** Host: hide a player's `text`, or the `picture` with that URL, from everybody and in the replay. It cannot be undone. The table marks what can be hidden as `made`. */
  "room:hide": Answered<[request: HideRequest]>;
  /** Host: start, dropping the empty seats, if that many can play and any teams are even. Seats are renumbered. After a match, `only_willing` leaves out of the next one those who can wait on the bench and have not voted. */
  "room:start": Answered<[] | [request: StartRequest | null]>;
  /** Host: stop the clocks and bots, or let them go on. Meanwhile a move is refused, unless it comes from a published client, which cannot be told. */
  "room:pause": Answered<[] | [request: PauseRequest | null]>;
  /** Host: end the match. It has no winners, and counts for nobody. */
  "room:end": Answered<[]>;
  /** Host: deal the seated people into new teams, for the next match. */
  "room:shuffle": Answered<[]>;
  /** Host: give an empty seat to a bot from `GET /api/games`. */
  "room:add_bot": Answered<[] | [request: BotRequest | null]>;
  /** Host: play another game in this room, or the same with other `seats` or `options`. Without `seats` it gets the fewest that fit everyone, bots included. */
  "room:switch": Answered<[request: SwitchRequest], SwitchAck>;
  /** Host: give a claimed place to its claimant, or refuse. For the host's own place, anybody in the room may. Its old token ends. */
  "room:approve": Answered<[request: ApproveRequest]>;
  /** Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a match it counts as leaving. */
  "room:kick": Answered<[request: KickRequest]>;
  /** Host: let somebody who was removed come back. */
  "room:allow": Answered<[request: NamedRequest]>;
  /** Host: let nobody new join. Those who are in can still resume. */
  "room:lock": Answered<[request: LockRequest]>;
  /** Host: keep somebody from chatting. */
  "room:mute": Answered<[request: MuteRequest]>;
  /** Host: hand the role to somebody else. */
  "room:host": Answered<[request: NamedRequest]>;
  /** List this connection among the game's bots. Make up a random `secret`, and send the same one after each reconnection. */
  "resident:register": Answered<[request: RegistrationRequest]>;
  /** Answer a question with an index into `view.legal`, or one of its moves filled in. Null lets optional moves go, and leaves any other to a built-in bot. */
  "resident:answer": Answered<[reply: ReplyRequest]>;
  /** Give the name up at once. */
  "resident:leave": Answered<[]>;
}

export interface SketchServerEvents {
  /** Send a name: on connecting, and again if it was refused or its hold ran out. */
  "SUBMITNAME": () => void;
  /** The name is yours. */
  "NAMEACCEPTED": () => void;
  /** Choose a team. */
  "SUBMITTEAM": () => void;
  /** Team A is full, so you are in B. */
  "AFULL": () => void;
  /** Team B is full, so you are in A. */
  "BFULL": () => void;
  /** You are seated. */
  "GAMEFRAME": () => void;
  /** To all: who is in the room, on every join and leave and before `ALLIN`. */
  "TEAMVIEW": (count: number, members: SketchMember[]) => void;
  /** To all: the countdown starts. */
  "ALLIN": () => void;
  /** Your place in the relay, from 1. */
  "SEQUENCE": (sequence: number) => void;
  /** The category, and your team. */
  "GIVECATEGORY": (category: string, team: "A" | "B") => void;
  /** The word, for the first player alone. */
  "GIVEWORD": (word: string) => void;
  /** Show the drawing panel. */
  "SEND": () => void;
  /** Draw, then emit `send`. */
  "START": () => void;
  /** Send team A's picture now. */
  "ACANVAS": () => void;
  /** Send team B's picture now. */
  "BCANVAS": () => void;
  /** The previous picture, byte for byte, for team A's next player alone. */
  "ARECEIVE": (byteCount: number, png: Binary) => void;
  /** The previous picture, byte for byte, for team B's next player alone. */
  "BRECEIVE": (byteCount: number, png: Binary) => void;
  /** You answer for team A. */
  "AANSWERSHEET": () => void;
  /** You answer for team B. */
  "BANSWERSHEET": () => void;
  /** To the team: its answer was right. */
  "ANSWERCORRECT": () => void;
  /** To the team: its answer was wrong. `word` is empty if it has been dealt again at once. */
  "ANSWERWRONG": (word: string) => void;
  /** To all: both scores, after each answer. */
  "SCORE": (a: number, b: number) => void;
  /** To all: the time is up. `winner` is `"A"`, `"B"` or `null`. */
  "OUT": (result: SketchResult) => void;
  /** To all: vote on playing again. */
  "RESTART": () => void;
  /** To all: somebody voted no. */
  "NORESTART": () => void;
  /** You joined or resumed, or your seat has changed; on the bench it is null. Keep the token for `room:resume`. The acks of `room:join` and `room:resume` have the same fields. */
  "room:seat": (ticket: Ticket) => void;
  /** All that you may know, after each committed move or change of presence. */
  "room:view": (view: SketchView) => void;
  /** To spectators and those who came by `room:join`: the party, on entering and whenever it changes. It comes before that moment's view. */
  "room:party": (party: SketchParty) => void;
  /** In place of `room:view` and `room:party`, if you have asked for changes. */
  "room:change": (subject: "party" | "view", number: number, pieces: string[]) => void;
  /** To those who get `room:party`: this person's place has moved to another device. */
  "room:claimed": (person: Named) => void;
  /** Somebody spoke. */
  "room:chat": (line: ChatLine) => void;
  /** To those who get `room:party`, on entering: the last 100 lines, if there are any. */
  "room:chat_so_far": (lines: ChatLine[]) => void;
  /** The host switched games. Resume with this token on that game's namespace. A spectator's `token` is null: watch there instead. */
  "room:moved": (destination: Destination) => void;
  /** An event was refused, or your place was taken away. */
  "ERROR": (message: string, error: ErrorCode) => void;
  /** One of your seats has a move to make. Answer every question, also one that you are too late for. */
  "resident:ask": (question: QuestionFields & { view: SketchState }) => void;
  /** Your answer was late or refused, so a built-in bot makes that move. */
  "resident:fault": (fault: SeatFault) => void;
  /** A match in which you had that seat is over. Only if you registered with `want: "end"`. */
  "resident:end": (end: SeatEnd) => void;
}

export interface TicTacToeClientEvents {
  /** The last board plus your mark. Unseated, it opens a private game against the bot. `["q"]` quits. */
  "BOARD": Answered<[cells: ("" | " " | "O" | "X" | "o" | "q" | "x")[]]>;
  /** Clear board and tally; between two people, once both ask. */
  "RESTART": Answered<[]>;
  /** Withdraw your request to restart, or decline the other's. */
  "NO_RESTART": Answered<[]>;
  /** Leave the game, which forfeits it. */
  "QUIT": Answered<[]>;
  /** Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If your `team` is full, you join another. With `bench` you wait there when no seat is free. A game may deal its words in your `language`. */
  "room:join": Answered<[request: JoinRequest], SeatAck>;
  /** Take your place back by its `token`, also after a server restart. The game's events for the present position are sent again. An older connection of yours gets the error `replaced`. `bench` and `language` are as for `room:join`. With `leave` you give the place up instead, so no match starts for your being back. */
  "room:resume": Answered<[request: ResumeRequest], SeatAck>;
  /** Ask for the place of somebody who is offline, by `room` and `name`. You get `room:seat` once that is approved, and otherwise `ERROR`. `bench`, `device` and `language` are as for `room:join`. */
  "room:claim": Answered<[request: ClaimRequest], RoomAck>;
  /** Get the public view, and the chat unless the room is locked or you were removed from it. A spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it out for a `big_screen`. */
  "room:watch": Answered<[request: WatchRequest], RoomAck>;
  /** Give up your place, or stop watching. */
  "room:leave": Answered<[]>;
  /** Say something to the room. */
  "room:chat": Answered<[request: ChatRequest]>;
  /** Change your name `to` another. The host may `name` somebody else. The score follows, and finished matches keep their names. */
  "room:rename": Answered<[request: RenameRequest]>;
  /** Vote for another match. It starts, under a new match id, once all who would play have voted or are away. */
  "room:rematch": Answered<[]>;
  /** Vote against another match. With `bench` you sit that one out, and the others can play on. */
  "room:decline": Answered<[]>;
  /** Stay on the bench from the next match on, until `out` is false. The host may `name` somebody else. */
  "room:sit_out": Answered<[] | [request: SitOutRequest | null]>;
  /** Count somebody as away until they act. The host and team-mates may at any time; others once the room has stood still for 30 s. */
  "room:pass_over": Answered<[request: NamedRequest]>;
  /** You are no longer away. Any other event to the room says so too. */
  "room:back": Answered<[]>;
  /** Answered at once, to show that the connection is alive. */
  "room:ping": Answered<[]>;
  /** In a waiting room: change to another team, if it has a place. */
  "room:team": Answered<[request: TeamRequest]>;
  /** Your next event is meant for the phase with this `number`. If it is a move, and a slow line brings it into a later phase, it is refused. Send both without waiting. */
  "room:aim": Answered<[request: AimRequest]>;
  /** Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake. */
  "room:next": Answered<[] | [request: NextRequest | null]>;
  /** Host: hide a player's `text`, or the `picture` with that URL, from everybody and in the replay. It cannot be undone. The table marks what can be hidden as `made`. */
  "room:hide": Answered<[request: HideRequest]>;
  /** Host: start, dropping the empty seats, if that many can play and any teams are even. Seats are renumbered. After a match, `only_willing` leaves out of the next one those who can wait on the bench and have not voted. */
  "room:start": Answered<[] | [request: StartRequest | null]>;
  /** Host: stop the clocks and bots, or let them go on. Meanwhile a move is refused, unless it comes from a published client, which cannot be told. */
  "room:pause": Answered<[] | [request: PauseRequest | null]>;
  /** Host: end the match. It has no winners, and counts for nobody. */
  "room:end": Answered<[]>;
  /** Host: deal the seated people into new teams, for the next match. */
  "room:shuffle": Answered<[]>;
  /** Host: give an empty seat to a bot from `GET /api/games`. */
  "room:add_bot": Answered<[] | [request: BotRequest | null]>;
  /** Host: play another game in this room, or the same with other `seats` or `options`. Without `seats` it gets the fewest that fit everyone, bots included. */
  "room:switch": Answered<[request: SwitchRequest], SwitchAck>;
  /** Host: give a claimed place to its claimant, or refuse. For the host's own place, anybody in the room may. Its old token ends. */
  "room:approve": Answered<[request: ApproveRequest]>;
  /** Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a match it counts as leaving. */
  "room:kick": Answered<[request: KickRequest]>;
  /** Host: let somebody who was removed come back. */
  "room:allow": Answered<[request: NamedRequest]>;
  /** Host: let nobody new join. Those who are in can still resume. */
  "room:lock": Answered<[request: LockRequest]>;
  /** Host: keep somebody from chatting. */
  "room:mute": Answered<[request: MuteRequest]>;
  /** Host: hand the role to somebody else. */
  "room:host": Answered<[request: NamedRequest]>;
  /** List this connection among the game's bots. Make up a random `secret`, and send the same one after each reconnection. */
  "resident:register": Answered<[request: RegistrationRequest]>;
  /** Answer a question with an index into `view.legal`, or one of its moves filled in. Null lets optional moves go, and leaves any other to a built-in bot. */
  "resident:answer": Answered<[reply: ReplyRequest]>;
  /** Give the name up at once. */
  "resident:leave": Answered<[]>;
}

export interface TicTacToeServerEvents {
  /** The board, when you are to move; with `"w"`, `"l"` or `"t"` appended when you won, lost or tied the match. */
  "BOARD": (cells: ("x" | "o" | "" | "w" | "l" | "t")[]) => void;
  /** Your tally, after each match. */
  "SCORE": (tally: TicTacToeTally) => void;
  /** The game is decided. In a draw `won` is false for both. */
  "GAME_OVER": (outcome: TicTacToeOutcome) => void;
  /** You joined or resumed, or your seat has changed; on the bench it is null. Keep the token for `room:resume`. The acks of `room:join` and `room:resume` have the same fields. */
  "room:seat": (ticket: Ticket) => void;
  /** All that you may know, after each committed move or change of presence. */
  "room:view": (view: TicTacToeView) => void;
  /** To spectators and those who came by `room:join`: the party, on entering and whenever it changes. It comes before that moment's view. */
  "room:party": (party: TicTacToeParty) => void;
  /** In place of `room:view` and `room:party`, if you have asked for changes. */
  "room:change": (subject: "party" | "view", number: number, pieces: string[]) => void;
  /** To those who get `room:party`: this person's place has moved to another device. */
  "room:claimed": (person: Named) => void;
  /** Somebody spoke. */
  "room:chat": (line: ChatLine) => void;
  /** To those who get `room:party`, on entering: the last 100 lines, if there are any. */
  "room:chat_so_far": (lines: ChatLine[]) => void;
  /** The host switched games. Resume with this token on that game's namespace. A spectator's `token` is null: watch there instead. */
  "room:moved": (destination: Destination) => void;
  /** An event was refused, or your place was taken away. */
  "ERROR": (message: string, error: ErrorCode) => void;
  /** One of your seats has a move to make. Answer every question, also one that you are too late for. */
  "resident:ask": (question: QuestionFields & { view: TicTacToeState }) => void;
  /** Your answer was late or refused, so a built-in bot makes that move. */
  "resident:fault": (fault: SeatFault) => void;
  /** A match in which you had that seat is over. Only if you registered with `want: "end"`. */
  "resident:end": (end: SeatEnd) => void;
}

export interface TelephoneClientEvents {
  /** Open a chain with a sentence, or say what a drawing shows. `legal` lists it without `text`, which you add. */
  "write": Answered<[text: string]>;
  /** Draw the sentence that you were handed. `legal` lists it without `png`, which you add. */
  "draw": Answered<[png: Binary]>;
  /** Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If your `team` is full, you join another. With `bench` you wait there when no seat is free. A game may deal its words in your `language`. */
  "room:join": Answered<[request: JoinRequest], SeatAck>;
  /** Take your place back by its `token`, also after a server restart. The game's events for the present position are sent again. An older connection of yours gets the error `replaced`. `bench` and `language` are as for `room:join`. With `leave` you give the place up instead, so no match starts for your being back. */
  "room:resume": Answered<[request: ResumeRequest], SeatAck>;
  /** Ask for the place of somebody who is offline, by `room` and `name`. You get `room:seat` once that is approved, and otherwise `ERROR`. `bench`, `device` and `language` are as for `room:join`. */
  "room:claim": Answered<[request: ClaimRequest], RoomAck>;
  /** Get the public view, and the chat unless the room is locked or you were removed from it. A spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it out for a `big_screen`. */
  "room:watch": Answered<[request: WatchRequest], RoomAck>;
  /** Give up your place, or stop watching. */
  "room:leave": Answered<[]>;
  /** Say something to the room. */
  "room:chat": Answered<[request: ChatRequest]>;
  /** Change your name `to` another. The host may `name` somebody else. The score follows, and finished matches keep their names. */
  "room:rename": Answered<[request: RenameRequest]>;
  /** Vote for another match. It starts, under a new match id, once all who would play have voted or are away. */
  "room:rematch": Answered<[]>;
  /** Vote against another match. With `bench` you sit that one out, and the others can play on. */
  "room:decline": Answered<[]>;
  /** Stay on the bench from the next match on, until `out` is false. The host may `name` somebody else. */
  "room:sit_out": Answered<[] | [request: SitOutRequest | null]>;
  /** Count somebody as away until they act. The host and team-mates may at any time; others once the room has stood still for 30 s. */
  "room:pass_over": Answered<[request: NamedRequest]>;
  /** You are no longer away. Any other event to the room says so too. */
  "room:back": Answered<[]>;
  /** Answered at once, to show that the connection is alive. */
  "room:ping": Answered<[]>;
  /** In a waiting room: change to another team, if it has a place. */
  "room:team": Answered<[request: TeamRequest]>;
  /** Your next event is meant for the phase with this `number`. If it is a move, and a slow line brings it into a later phase, it is refused. Send both without waiting. */
  "room:aim": Answered<[request: AimRequest]>;
  /** Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake. */
  "room:next": Answered<[] | [request: NextRequest | null]>;
  /** Host: hide a player's `text`, or the `picture` with that URL, from everybody and in the replay. It cannot be undone. The table marks what can be hidden as `made`. */
  "room:hide": Answered<[request: HideRequest]>;
  /** Host: start, dropping the empty seats, if that many can play and any teams are even. Seats are renumbered. After a match, `only_willing` leaves out of the next one those who can wait on the bench and have not voted. */
  "room:start": Answered<[] | [request: StartRequest | null]>;
  /** Host: stop the clocks and bots, or let them go on. Meanwhile a move is refused, unless it comes from a published client, which cannot be told. */
  "room:pause": Answered<[] | [request: PauseRequest | null]>;
  /** Host: end the match. It has no winners, and counts for nobody. */
  "room:end": Answered<[]>;
  /** Host: deal the seated people into new teams, for the next match. */
  "room:shuffle": Answered<[]>;
  /** Host: give an empty seat to a bot from `GET /api/games`. */
  "room:add_bot": Answered<[] | [request: BotRequest | null]>;
  /** Host: play another game in this room, or the same with other `seats` or `options`. Without `seats` it gets the fewest that fit everyone, bots included. */
  "room:switch": Answered<[request: SwitchRequest], SwitchAck>;
  /** Host: give a claimed place to its claimant, or refuse. For the host's own place, anybody in the room may. Its old token ends. */
  "room:approve": Answered<[request: ApproveRequest]>;
  /** Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a match it counts as leaving. */
  "room:kick": Answered<[request: KickRequest]>;
  /** Host: let somebody who was removed come back. */
  "room:allow": Answered<[request: NamedRequest]>;
  /** Host: let nobody new join. Those who are in can still resume. */
  "room:lock": Answered<[request: LockRequest]>;
  /** Host: keep somebody from chatting. */
  "room:mute": Answered<[request: MuteRequest]>;
  /** Host: hand the role to somebody else. */
  "room:host": Answered<[request: NamedRequest]>;
  /** List this connection among the game's bots. Make up a random `secret`, and send the same one after each reconnection. */
  "resident:register": Answered<[request: RegistrationRequest]>;
  /** Answer a question with an index into `view.legal`, or one of its moves filled in. Null lets optional moves go, and leaves any other to a built-in bot. */
  "resident:answer": Answered<[reply: ReplyRequest]>;
  /** Give the name up at once. */
  "resident:leave": Answered<[]>;
}

export interface TelephoneServerEvents {
  /** You joined or resumed, or your seat has changed; on the bench it is null. Keep the token for `room:resume`. The acks of `room:join` and `room:resume` have the same fields. */
  "room:seat": (ticket: Ticket) => void;
  /** All that you may know, after each committed move or change of presence. */
  "room:view": (view: TelephoneView) => void;
  /** To spectators and those who came by `room:join`: the party, on entering and whenever it changes. It comes before that moment's view. */
  "room:party": (party: TelephoneParty) => void;
  /** In place of `room:view` and `room:party`, if you have asked for changes. */
  "room:change": (subject: "party" | "view", number: number, pieces: string[]) => void;
  /** To those who get `room:party`: this person's place has moved to another device. */
  "room:claimed": (person: Named) => void;
  /** Somebody spoke. */
  "room:chat": (line: ChatLine) => void;
  /** To those who get `room:party`, on entering: the last 100 lines, if there are any. */
  "room:chat_so_far": (lines: ChatLine[]) => void;
  /** The host switched games. Resume with this token on that game's namespace. A spectator's `token` is null: watch there instead. */
  "room:moved": (destination: Destination) => void;
  /** An event was refused, or your place was taken away. */
  "ERROR": (message: string, error: ErrorCode) => void;
  /** One of your seats has a move to make. Answer every question, also one that you are too late for. */
  "resident:ask": (question: QuestionFields & { view: TelephoneState }) => void;
  /** Your answer was late or refused, so a built-in bot makes that move. */
  "resident:fault": (fault: SeatFault) => void;
  /** A match in which you had that seat is over. Only if you registered with `want: "end"`. */
  "resident:end": (end: SeatEnd) => void;
}

export interface QuipsClientEvents {
  /** Answer your prompt. `legal` lists it without `text`, which you add. */
  "write": Answered<[text: string]>;
  /** Vote for an answer, counted from 1. */
  "vote": Answered<[n: number]>;
  /** Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If your `team` is full, you join another. With `bench` you wait there when no seat is free. A game may deal its words in your `language`. */
  "room:join": Answered<[request: JoinRequest], SeatAck>;
  /** Take your place back by its `token`, also after a server restart. The game's events for the present position are sent again. An older connection of yours gets the error `replaced`. `bench` and `language` are as for `room:join`. With `leave` you give the place up instead, so no match starts for your being back. */
  "room:resume": Answered<[request: ResumeRequest], SeatAck>;
  /** Ask for the place of somebody who is offline, by `room` and `name`. You get `room:seat` once that is approved, and otherwise `ERROR`. `bench`, `device` and `language` are as for `room:join`. */
  "room:claim": Answered<[request: ClaimRequest], RoomAck>;
  /** Get the public view, and the chat unless the room is locked or you were removed from it. A spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it out for a `big_screen`. */
  "room:watch": Answered<[request: WatchRequest], RoomAck>;
  /** Give up your place, or stop watching. */
  "room:leave": Answered<[]>;
  /** Say something to the room. */
  "room:chat": Answered<[request: ChatRequest]>;
  /** Change your name `to` another. The host may `name` somebody else. The score follows, and finished matches keep their names. */
  "room:rename": Answered<[request: RenameRequest]>;
  /** Vote for another match. It starts, under a new match id, once all who would play have voted or are away. */
  "room:rematch": Answered<[]>;
  /** Vote against another match. With `bench` you sit that one out, and the others can play on. */
  "room:decline": Answered<[]>;
  /** Stay on the bench from the next match on, until `out` is false. The host may `name` somebody else. */
  "room:sit_out": Answered<[] | [request: SitOutRequest | null]>;
  /** Count somebody as away until they act. The host and team-mates may at any time; others once the room has stood still for 30 s. */
  "room:pass_over": Answered<[request: NamedRequest]>;
  /** You are no longer away. Any other event to the room says so too. */
  "room:back": Answered<[]>;
  /** Answered at once, to show that the connection is alive. */
  "room:ping": Answered<[]>;
  /** In a waiting room: change to another team, if it has a place. */
  "room:team": Answered<[request: TeamRequest]>;
  /** Your next event is meant for the phase with this `number`. If it is a move, and a slow line brings it into a later phase, it is refused. Send both without waiting. */
  "room:aim": Answered<[request: AimRequest]>;
  /** Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake. */
  "room:next": Answered<[] | [request: NextRequest | null]>;
  /** Host: hide a player's `text`, or the `picture` with that URL, from everybody and in the replay. It cannot be undone. The table marks what can be hidden as `made`. */
  "room:hide": Answered<[request: HideRequest]>;
  /** Host: start, dropping the empty seats, if that many can play and any teams are even. Seats are renumbered. After a match, `only_willing` leaves out of the next one those who can wait on the bench and have not voted. */
  "room:start": Answered<[] | [request: StartRequest | null]>;
  /** Host: stop the clocks and bots, or let them go on. Meanwhile a move is refused, unless it comes from a published client, which cannot be told. */
  "room:pause": Answered<[] | [request: PauseRequest | null]>;
  /** Host: end the match. It has no winners, and counts for nobody. */
  "room:end": Answered<[]>;
  /** Host: deal the seated people into new teams, for the next match. */
  "room:shuffle": Answered<[]>;
  /** Host: give an empty seat to a bot from `GET /api/games`. */
  "room:add_bot": Answered<[] | [request: BotRequest | null]>;
  /** Host: play another game in this room, or the same with other `seats` or `options`. Without `seats` it gets the fewest that fit everyone, bots included. */
  "room:switch": Answered<[request: SwitchRequest], SwitchAck>;
  /** Host: give a claimed place to its claimant, or refuse. For the host's own place, anybody in the room may. Its old token ends. */
  "room:approve": Answered<[request: ApproveRequest]>;
  /** Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a match it counts as leaving. */
  "room:kick": Answered<[request: KickRequest]>;
  /** Host: let somebody who was removed come back. */
  "room:allow": Answered<[request: NamedRequest]>;
  /** Host: let nobody new join. Those who are in can still resume. */
  "room:lock": Answered<[request: LockRequest]>;
  /** Host: keep somebody from chatting. */
  "room:mute": Answered<[request: MuteRequest]>;
  /** Host: hand the role to somebody else. */
  "room:host": Answered<[request: NamedRequest]>;
  /** List this connection among the game's bots. Make up a random `secret`, and send the same one after each reconnection. */
  "resident:register": Answered<[request: RegistrationRequest]>;
  /** Answer a question with an index into `view.legal`, or one of its moves filled in. Null lets optional moves go, and leaves any other to a built-in bot. */
  "resident:answer": Answered<[reply: ReplyRequest]>;
  /** Give the name up at once. */
  "resident:leave": Answered<[]>;
}

export interface QuipsServerEvents {
  /** You joined or resumed, or your seat has changed; on the bench it is null. Keep the token for `room:resume`. The acks of `room:join` and `room:resume` have the same fields. */
  "room:seat": (ticket: Ticket) => void;
  /** All that you may know, after each committed move or change of presence. */
  "room:view": (view: QuipsView) => void;
  /** To spectators and those who came by `room:join`: the party, on entering and whenever it changes. It comes before that moment's view. */
  "room:party": (party: QuipsParty) => void;
  /** In place of `room:view` and `room:party`, if you have asked for changes. */
  "room:change": (subject: "party" | "view", number: number, pieces: string[]) => void;
  /** To those who get `room:party`: this person's place has moved to another device. */
  "room:claimed": (person: Named) => void;
  /** Somebody spoke. */
  "room:chat": (line: ChatLine) => void;
  /** To those who get `room:party`, on entering: the last 100 lines, if there are any. */
  "room:chat_so_far": (lines: ChatLine[]) => void;
  /** The host switched games. Resume with this token on that game's namespace. A spectator's `token` is null: watch there instead. */
  "room:moved": (destination: Destination) => void;
  /** An event was refused, or your place was taken away. */
  "ERROR": (message: string, error: ErrorCode) => void;
  /** One of your seats has a move to make. Answer every question, also one that you are too late for. */
  "resident:ask": (question: QuestionFields & { view: QuipsState }) => void;
  /** Your answer was late or refused, so a built-in bot makes that move. */
  "resident:fault": (fault: SeatFault) => void;
  /** A match in which you had that seat is over. Only if you registered with `want: "end"`. */
  "resident:end": (end: SeatEnd) => void;
}

export interface QuizClientEvents {
  /** Pick an answer, counted from 1. */
  "answer": Answered<[n: number]>;
  /** Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If your `team` is full, you join another. With `bench` you wait there when no seat is free. A game may deal its words in your `language`. */
  "room:join": Answered<[request: JoinRequest], SeatAck>;
  /** Take your place back by its `token`, also after a server restart. The game's events for the present position are sent again. An older connection of yours gets the error `replaced`. `bench` and `language` are as for `room:join`. With `leave` you give the place up instead, so no match starts for your being back. */
  "room:resume": Answered<[request: ResumeRequest], SeatAck>;
  /** Ask for the place of somebody who is offline, by `room` and `name`. You get `room:seat` once that is approved, and otherwise `ERROR`. `bench`, `device` and `language` are as for `room:join`. */
  "room:claim": Answered<[request: ClaimRequest], RoomAck>;
  /** Get the public view, and the chat unless the room is locked or you were removed from it. A spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it out for a `big_screen`. */
  "room:watch": Answered<[request: WatchRequest], RoomAck>;
  /** Give up your place, or stop watching. */
  "room:leave": Answered<[]>;
  /** Say something to the room. */
  "room:chat": Answered<[request: ChatRequest]>;
  /** Change your name `to` another. The host may `name` somebody else. The score follows, and finished matches keep their names. */
  "room:rename": Answered<[request: RenameRequest]>;
  /** Vote for another match. It starts, under a new match id, once all who would play have voted or are away. */
  "room:rematch": Answered<[]>;
  /** Vote against another match. With `bench` you sit that one out, and the others can play on. */
  "room:decline": Answered<[]>;
  /** Stay on the bench from the next match on, until `out` is false. The host may `name` somebody else. */
  "room:sit_out": Answered<[] | [request: SitOutRequest | null]>;
  /** Count somebody as away until they act. The host and team-mates may at any time; others once the room has stood still for 30 s. */
  "room:pass_over": Answered<[request: NamedRequest]>;
  /** You are no longer away. Any other event to the room says so too. */
  "room:back": Answered<[]>;
  /** Answered at once, to show that the connection is alive. */
  "room:ping": Answered<[]>;
  /** In a waiting room: change to another team, if it has a place. */
  "room:team": Answered<[request: TeamRequest]>;
  /** Your next event is meant for the phase with this `number`. If it is a move, and a slow line brings it into a later phase, it is refused. Send both without waiting. */
  "room:aim": Answered<[request: AimRequest]>;
  /** Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake. */
  "room:next": Answered<[] | [request: NextRequest | null]>;
  /** Host: hide a player's `text`, or the `picture` with that URL, from everybody and in the replay. It cannot be undone. The table marks what can be hidden as `made`. */
  "room:hide": Answered<[request: HideRequest]>;
  /** Host: start, dropping the empty seats, if that many can play and any teams are even. Seats are renumbered. After a match, `only_willing` leaves out of the next one those who can wait on the bench and have not voted. */
  "room:start": Answered<[] | [request: StartRequest | null]>;
  /** Host: stop the clocks and bots, or let them go on. Meanwhile a move is refused, unless it comes from a published client, which cannot be told. */
  "room:pause": Answered<[] | [request: PauseRequest | null]>;
  /** Host: end the match. It has no winners, and counts for nobody. */
  "room:end": Answered<[]>;
  /** Host: deal the seated people into new teams, for the next match. */
  "room:shuffle": Answered<[]>;
  /** Host: give an empty seat to a bot from `GET /api/games`. */
  "room:add_bot": Answered<[] | [request: BotRequest | null]>;
  /** Host: play another game in this room, or the same with other `seats` or `options`. Without `seats` it gets the fewest that fit everyone, bots included. */
  "room:switch": Answered<[request: SwitchRequest], SwitchAck>;
  /** Host: give a claimed place to its claimant, or refuse. For the host's own place, anybody in the room may. Its old token ends. */
  "room:approve": Answered<[request: ApproveRequest]>;
  /** Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a match it counts as leaving. */
  "room:kick": Answered<[request: KickRequest]>;
  /** Host: let somebody who was removed come back. */
  "room:allow": Answered<[request: NamedRequest]>;
  /** Host: let nobody new join. Those who are in can still resume. */
  "room:lock": Answered<[request: LockRequest]>;
  /** Host: keep somebody from chatting. */
  "room:mute": Answered<[request: MuteRequest]>;
  /** Host: hand the role to somebody else. */
  "room:host": Answered<[request: NamedRequest]>;
  /** List this connection among the game's bots. Make up a random `secret`, and send the same one after each reconnection. */
  "resident:register": Answered<[request: RegistrationRequest]>;
  /** Answer a question with an index into `view.legal`, or one of its moves filled in. Null lets optional moves go, and leaves any other to a built-in bot. */
  "resident:answer": Answered<[reply: ReplyRequest]>;
  /** Give the name up at once. */
  "resident:leave": Answered<[]>;
}

export interface QuizServerEvents {
  /** You joined or resumed, or your seat has changed; on the bench it is null. Keep the token for `room:resume`. The acks of `room:join` and `room:resume` have the same fields. */
  "room:seat": (ticket: Ticket) => void;
  /** All that you may know, after each committed move or change of presence. */
  "room:view": (view: QuizView) => void;
  /** To spectators and those who came by `room:join`: the party, on entering and whenever it changes. It comes before that moment's view. */
  "room:party": (party: QuizParty) => void;
  /** In place of `room:view` and `room:party`, if you have asked for changes. */
  "room:change": (subject: "party" | "view", number: number, pieces: string[]) => void;
  /** To those who get `room:party`: this person's place has moved to another device. */
  "room:claimed": (person: Named) => void;
  /** Somebody spoke. */
  "room:chat": (line: ChatLine) => void;
  /** To those who get `room:party`, on entering: the last 100 lines, if there are any. */
  "room:chat_so_far": (lines: ChatLine[]) => void;
  /** The host switched games. Resume with this token on that game's namespace. A spectator's `token` is null: watch there instead. */
  "room:moved": (destination: Destination) => void;
  /** An event was refused, or your place was taken away. */
  "ERROR": (message: string, error: ErrorCode) => void;
  /** One of your seats has a move to make. Answer every question, also one that you are too late for. */
  "resident:ask": (question: QuestionFields & { view: QuizState }) => void;
  /** Your answer was late or refused, so a built-in bot makes that move. */
  "resident:fault": (fault: SeatFault) => void;
  /** A match in which you had that seat is over. Only if you registered with `want: "end"`. */
  "resident:end": (end: SeatEnd) => void;
}

export interface LobbyServerEvents {
  /** The first page of public rooms, on `/lobby`. */
  "rooms": (page: RoomPage) => void;
}

interface AimRequest {
  number: number;
}

interface ApproveRequest {
  name: string;
  approved?: boolean;
}

interface Blank {
  name: string;
  kind: "number" | "picture" | "text";
  label: string;
  least: number;
  most: number;
}

interface BotRequest {
  bot?: string | null;
}

interface BuiltInBot {
  kind: string;
  number: number;
}

export interface ChatLine {
  seat: number | null;
  name: string;
  text: string;
}

interface ChatRequest {
  text: string;
}

interface ClaimRequest {
  room: string | number;
  name: string;
  bench?: boolean;
  device?: string | null;
  language?: string | null;
}

interface Committed {
  seq?: number;
}

interface Destination {
  room: string;
  game: GameId;
  token: string | null;
}

interface Dismissal {
  error: ErrorCode;
  message: string;
  reason?: string;
  values?: Record<string, string | number>;
}

export type Entered = Ticket & { last_move?: number };

export type ErrorCode = "already_seated" | "bad_request" | "chat_blocked" | "forbidden" | "illegal_move" | "kicked" | "name_taken" | "no_such_room" | "not_host" | "not_seated" | "not_your_turn" | "rate_limited" | "replaced" | "room_full" | "too_large" | "unavailable" | "unknown_event" | "unknown_token";

export type GameId = "mankomania" | "uno" | "sketch" | "tictactoe" | "telephone" | "quips" | "quiz";

interface HideRequest {
  text?: string;
  picture?: string;
}

interface JoinRequest {
  name: string;
  room?: string | number | null;
  team?: string | null;
  bench?: boolean;
  device?: string | null;
  language?: string | null;
}

interface KickRequest {
  seat?: number | null;
  name?: string | null;
}

interface Leaver {
  seat: number;
  bot: boolean;
}

export interface Listing {
  room: string;
  game: GameId;
  phase: Phase;
  seats: number;
  taken: number;
  extended?: boolean;
  house_rules?: boolean;
  locked?: boolean;
  full?: boolean;
  held_up?: boolean;
}

interface LockRequest {
  locked: boolean;
}

interface MadeFor {
  seat: number;
  seq: number;
  cause: "away" | "clock";
  moves: number;
}

interface MankomaniaAsked {
  type: "asked";
  seat: number;
  stage: "lot" | "path";
  offer: number[];
}

interface MankomaniaChooseLot {
  type: "lot";
  price: number;
}

interface MankomaniaChoosePath {
  type: "path";
  field: number;
}

interface MankomaniaChooseStocks {
  type: "stocks";
  stocks: MankomaniaStocks;
}

interface MankomaniaChose {
  type: "chose";
  seat: number;
  choice: number;
}

interface MankomaniaCollided {
  type: "collided";
  seat: number;
  others: number[];
}

interface MankomaniaDuelCalled {
  type: "duel_called";
  seats: number[];
  tie: boolean;
}

interface MankomaniaDuelRolled {
  type: "duel_rolled";
  seat: number;
  dice: [number, number];
}

interface MankomaniaLotSold {
  type: "lot_sold";
  seat: number;
  price: number;
  multiplier: number;
  difference: number;
}

interface MankomaniaMillionaire {
  position: number;
  money: number;
  stocks: MankomaniaStocks;
  dice: [number, number];
}

interface MankomaniaMoneyChanged {
  type: "money";
  seat: number;
  amount: number;
  cause: "auction" | "collision" | "double_six" | "field" | "race" | "stock";
}

export type MankomaniaMove = [event: "JOIN_ROOM", room?: string | number] | [event: "LEAVE_ROOM"] | [event: "READY_FOR_GAME", room: string | number] | [event: "CHOSE_STOCKS", room: string | number, stocks: MankomaniaStocks] | [event: "ROLE_THE_HIGHEST_DICE", room: string | number, dice?: [number, number] | string | null] | [event: "ROLE_THE_HIGHEST_DICE_AGAIN", room: string | number, dice?: [number, number] | string | null, count?: number] | [event: "ROLE_THE_DICE", room: string | number, dice?: [number, number] | string | null] | [event: "CHOOSE_PATH", room: string | number, field: number] | [event: "CHOOSE_LOT", room: string | number, price: number];

export interface MankomaniaOptions {
  turn_seconds?: number;
  bot_delay?: number;
  seed?: number | string | null;
  start?: "full" | "host";
  dice?: "client" | "server";
  tied?: "ids" | "players";
  money?: number;
}

type MankomaniaParty = PartyFields & { options: MankomaniaOptions };

interface MankomaniaPlayerObject {
  socket: string;
  playerIndex: number;
  money: number;
  position: number;
  stocks: MankomaniaStocks;
  yourTurn: boolean;
  dice_1: number;
  dice_2: number;
  dice_Count: number;
}

export interface MankomaniaPosition {
  players: MankomaniaStandingRequest[];
  stage?: "roll" | "stocks";
  turn?: number | null;
  dice?: [number, number][];
}

interface MankomaniaRaced {
  type: "raced";
  seat: number;
  strides: number[];
}

interface MankomaniaRoll {
  type: "roll";
  stage: "duel" | "lot" | "path" | "roll" | "stocks" | "tiebreak";
  dice?: [number, number];
}

interface MankomaniaRolled {
  type: "rolled";
  seat: number;
  dice: [number, number];
}

interface MankomaniaSale {
  itemprice: number;
  multiplicator: number;
  difference: number;
}

interface MankomaniaStandingRequest {
  field?: number | null;
  money?: number | null;
  stocks?: MankomaniaStocksRequest | null;
}

export interface MankomaniaState {
  seat: number;
  stage: "duel" | "lot" | "path" | "roll" | "stocks" | "tiebreak";
  turn: number;
  waiting_for: number[];
  duellists: number[];
  players: MankomaniaMillionaire[];
  steps_left: number;
  events: (MankomaniaDuelCalled | MankomaniaDuelRolled | MankomaniaTurn | MankomaniaRolled | MankomaniaWalked | MankomaniaAsked | MankomaniaChose | MankomaniaCollided | MankomaniaStockMoved | MankomaniaLotSold | MankomaniaRaced | MankomaniaMoneyChanged | MankomaniaWon)[];
  first_event: number;
  legal: (MankomaniaChooseStocks | MankomaniaRoll | MankomaniaChoosePath | MankomaniaChooseLot)[];
  start_money: number;
}

interface MankomaniaStockChange {
  stockName: "HardSteel_PLC" | "ShortCircuit_PLC" | "DryOil_PLC";
  status: boolean;
}

interface MankomaniaStockMoved {
  type: "stock_moved";
  seat: number;
  stock: "HardSteel_PLC" | "ShortCircuit_PLC" | "DryOil_PLC";
  rose: boolean;
}

interface MankomaniaStocks {
  HardSteel_PLC: number;
  ShortCircuit_PLC: number;
  DryOil_PLC: number;
}

interface MankomaniaStocksRequest {
  HardSteel_PLC?: number;
  ShortCircuit_PLC?: number;
  DryOil_PLC?: number;
}

interface MankomaniaStride {
  horseIndex: number;
  winner: boolean;
}

interface MankomaniaTurn {
  type: "turn";
  seat: number;
  first: boolean;
}

type MankomaniaView = RoomView<MankomaniaState, MankomaniaMove, "mankomania">;

interface MankomaniaWalked {
  type: "walked";
  seat: number;
  fields: number[];
}

interface MankomaniaWon {
  type: "won";
  seat: number;
}

interface Member {
  name: string;
  away: boolean;
  sitting_out: boolean;
  muted: boolean;
  vote: boolean | null;
  plays_next: boolean;
}

export type Move = [event: string, ...args: unknown[]];

interface MuteRequest {
  name: string;
  muted?: boolean;
}

interface Named {
  name: string;
}

interface NamedRequest {
  name: string;
}

interface NextRequest {
  number?: number | null;
}

interface PartyFields {
  host: string | null;
  locked: boolean;
  seats: number;
  members: Member[];
  queue: string[];
  left: Leaver[];
  gone: Score[];
  removed: string[];
  watching: number;
  claims: string[];
  absent_host?: string;
  stalled?: boolean;
  content?: Record<string, number>;
  matches: PastMatch[];
  you: string | null;
  games?: string[];
  dismissal?: Dismissal;
}

interface PastMatch {
  match: string;
  game: string;
  names: string[];
  winners: number[];
  reason?: "ended" | "left";
  built_in?: (BuiltInBot | null)[];
}

interface PauseRequest {
  paused?: boolean;
}

interface PersonView {
  name: string;
  seat: number | null;
  online: boolean;
  played: number;
  wins: number;
}

type Phase = "over" | "playing" | "waiting";

interface QuestionFields {
  id: string;
  room: string;
  match: string;
  seat: number;
  seconds: number;
}

export type QuipsMove = [event: "write", text?: string] | [event: "vote", n: number];

export interface QuipsOptions {
  seconds?: number;
  reveal_seconds?: number;
  host_paced?: boolean;
  hurry?: boolean;
  rounds?: number;
  prompts?: string[] | string | null;
  turn_seconds?: number;
  bot_delay?: number;
  seed?: number | string | null;
  start?: "full" | "host";
}

type QuipsParty = PartyFields & { options: QuipsOptions };

interface QuipsQuote {
  text: string;
}

export interface QuipsState {
  phase: "write" | "vote" | "votes" | "authors" | "standings" | "over";
  round: number;
  rounds: number;
  language: string | null;
  prompt: string;
  answers: QuipsQuote[];
  yours: number | null;
  picked: number | null;
  votes: number[];
  authors: number[];
  points: Record<string, number>;
  legal: (QuipsWrite | QuipsVote)[];
}

type QuipsView = RoomView<QuipsState, QuipsMove, "quips">;

interface QuipsVote {
  type: "vote";
  n: number;
}

interface QuipsWrite {
  type: "write";
  text?: string;
}

interface QuizAnswer {
  type: "answer";
  n: number;
}

export type QuizMove = [event: "answer", n: number];

export interface QuizOptions {
  seconds?: number;
  reveal_seconds?: number;
  host_paced?: boolean;
  hurry?: boolean;
  rounds?: number;
  questions?: QuizQuestionRequest[] | string | null;
  shuffle?: boolean;
  turn_seconds?: number;
  bot_delay?: number;
  seed?: number | string | null;
  start?: "full" | "host";
}

type QuizParty = PartyFields & { options: QuizOptions };

interface QuizQuestionRequest {
  question: string;
  answers: string[];
  correct: number[];
  seconds?: number | null;
}

export interface QuizState {
  seat: number;
  phase: "question" | "reveal" | "over";
  round: number;
  rounds: number;
  question: string;
  answers: string[];
  picked: number | null;
  legal: QuizAnswer[];
  correct: number[];
  votes: number[];
  gained: number;
  points: Record<string, number>;
}

type QuizView = RoomView<QuizState, QuizMove, "quiz">;

export interface Refusal {
  ok: false;
  error: ErrorCode;
  message: string;
  reason?: string;
  values?: Record<string, string | number>;
}

interface RegistrationRequest {
  name: string;
  secret: string;
  want?: "end" | null;
}

interface RenameRequest {
  to: string;
  name?: string | null;
}

interface ReplyRequest {
  id: string;
  move: number | Record<string, unknown> | null;
}

interface Result {
  winners: number[];
  names: string[];
  reason: "ended" | "left" | null;
  scores: number[] | null;
  built_in?: (BuiltInBot | null)[];
}

interface ResumeRequest {
  token: string;
  bench?: boolean;
  leave?: boolean;
  language?: string | null;
}

type RoomAck = { ok: true } & { room: string } | Refusal;

interface RoomPage {
  rooms: Listing[];
}

interface Score {
  name: string;
  played: number;
  wins: number;
}

export type SeatAck = { ok: true } & Entered | Refusal;

interface SeatEnd {
  match: string;
  seat: number;
  winners: number[];
  scores: number[] | null;
  reason: "ended" | "left" | null;
}

interface SeatFault {
  id: string;
  room: string;
  seat: number;
  message: string;
}

interface SeatView {
  name: string | null;
  bot: boolean;
  online: boolean;
  team?: string;
  built_in?: BuiltInBot;
}

interface SitOutRequest {
  out?: boolean;
  name?: string | null;
}

interface SketchAnsweredRelay {
  team: "A" | "B";
  word: string;
  pictures: SketchExhibit[];
  guesser: number;
  answer: string;
  correct: boolean;
  translations?: Record<string, string>;
  answer_translations?: Record<string, string>;
}

interface SketchDraw {
  type: "draw";
  png?: SketchPicture | string;
}

interface SketchExhibit {
  seat: number;
  url: string;
}

interface SketchGuess {
  type: "guess";
  text?: string;
}

interface SketchMember {
  name: string;
  team: "A" | "B";
  sequence: number;
}

export type SketchMove = [event: "SUBMITNAME", name: string, room?: string | number | null] | [event: "SUBMITTEAM", team: "A" | "B"] | [event: "send"] | [event: "ACANVAS", byteCount?: number, png?: Binary] | [event: "BCANVAS", byteCount?: number, png?: Binary] | [event: "Aanswer", text?: string] | [event: "Banswer", text?: string] | [event: "PASS"] | [event: "RESTART", vote: "NO" | "YES"] | [event: "YES"] | [event: "NO"];

interface SketchNextTurn {
  words: number;
  role: "draw" | "guess" | "redraw";
}

export interface SketchOptions {
  turn_seconds?: number;
  bot_delay?: number;
  seed?: number | string | null;
  start?: "full" | "host";
  seconds?: number;
  countdown?: number;
  category?: string | null;
  words?: string[] | string | null;
  rotate?: boolean | "auto";
  take_turns?: "always" | "except_4_and_6" | "large_teams";
  fair_bots?: boolean | "auto";
  second_try?: boolean;
}

type SketchParty = PartyFields & { options: SketchOptions };

interface SketchPass {
  type: "pass";
}

interface SketchPicture {
  url?: string;
  png?: string;
}

export interface SketchPosition {
  A?: SketchStandingRequest;
  B?: SketchStandingRequest;
}

interface SketchResult {
  A: number;
  B: number;
  winner: "A" | "B" | null;
}

interface SketchStandingRequest {
  score?: number;
  word?: string | null;
  pictures?: number;
}

export interface SketchState {
  seat: number;
  team: "A" | "B" | null;
  stage: "countdown" | "over" | "relay";
  category: string;
  seconds: number;
  teams: { A: SketchTeamView; B: SketchTeamView };
  out: number[];
  task: "draw" | "guess" | null;
  word: string | null;
  picture: string | null;
  sending: boolean;
  answered: number;
  gallery: SketchAnsweredRelay[];
  legal: (SketchDraw | SketchGuess | SketchPass)[];
  png?: string;
  next_turn?: SketchNextTurn;
  best?: number;
  repeating?: boolean;
  was_out?: boolean;
  translations?: Record<string, string>;
  close?: string;
  languages?: string[];
  kept?: boolean;
  stopped?: boolean;
}

interface SketchTeamView {
  order: number[];
  score: number;
  holder: number | null;
  task: "draw" | "guess" | null;
  paused: boolean;
  relay: number[];
  pictures: number;
}

type SketchView = RoomView<SketchState, SketchMove, "sketch">;

interface StandIn {
  seat: number;
  cause: "failed" | "offline" | "slow";
}

interface StartRequest {
  only_willing?: boolean;
}

type SwitchAck = { ok: true } & { room: string; game: GameId } | Refusal;

interface SwitchRequest {
  game: string;
  seats?: number | null;
  options?: Record<string, unknown> | null;
}

interface TableArea {
  shape: "answered" | "ask" | "bars" | "card" | "choices" | "heading" | "paragraph" | "picture" | "ranking" | "round" | "square" | "strip";
  title: string;
  rows: TableCell[][];
  seat?: number;
  picture?: string;
  bars?: TableBar[];
  ask?: TableAsk;
  made?: "hidden" | "shown";
}

interface TableAsk {
  move: number;
  blanks: Blank[];
  button?: string;
  suggestion?: string;
}

interface TableBar {
  text: string;
  value: number;
  seat?: number;
  colour?: "blue" | "green" | "grey" | "orange" | "purple" | "red" | "yellow";
  marked?: boolean;
  place?: number;
  made?: "hidden" | "shown";
}

interface TableButton {
  label: string;
  move: number;
}

interface TableCell {
  text?: string;
  move?: number;
  seat?: number;
  colour?: "blue" | "green" | "grey" | "orange" | "purple" | "red" | "yellow";
  label?: string;
  picture?: string;
  marked?: boolean;
  made?: "hidden" | "shown";
}

interface TablePhase {
  name: string;
  number: number;
  done: number[];
  pause?: boolean;
  secret?: boolean;
  chat?: boolean;
}

interface TableView {
  areas: TableArea[];
  buttons: TableButton[];
  prompt: string;
  news: string;
  notes: string[];
  awaited: number[];
  phase?: TablePhase;
  log?: string[];
  told?: number;
}

interface TeamRequest {
  team: string;
}

interface TelephoneDraw {
  type: "draw";
  png?: TelephonePicture;
}

export type TelephoneMove = [event: "write", text?: string] | [event: "draw", png?: Binary];

export interface TelephoneOptions {
  seconds?: number;
  reveal_seconds?: number;
  host_paced?: boolean;
  hurry?: boolean;
  rounds?: number;
  turn_seconds?: number;
  bot_delay?: number;
  seed?: number | string | null;
  start?: "full" | "host";
}

type TelephoneParty = PartyFields & { options: TelephoneOptions };

interface TelephonePicture {
  url?: string;
  png?: string;
}

interface TelephoneQuote {
  text: string;
}

export interface TelephoneState {
  phase: "write" | "draw" | "reveal" | "over";
  round: number;
  language: string | null;
  handed: TelephoneStep | null;
  idea: string;
  chains: TelephoneStep[][];
  number: number;
  count: number;
  legal: (TelephoneWrite | TelephoneDraw)[];
}

interface TelephoneStep {
  seat?: number;
  text?: TelephoneQuote;
  picture?: TelephonePicture;
  idea?: string;
}

type TelephoneView = RoomView<TelephoneState, TelephoneMove, "telephone">;

interface TelephoneWrite {
  type: "write";
  text?: string;
}

interface TicTacToeMark {
  type: "mark";
  cell: number;
  ten_cells?: boolean;
}

interface TicTacToeMarked {
  type: "marked";
  seat: number;
  cell: number;
  ten_cells?: boolean;
}

interface TicTacToeMatchEnded {
  type: "match_ended";
  cells: ("x" | "o" | "")[];
  winner: number | null;
  line: [number, number, number] | null;
}

export type TicTacToeMove = [event: "BOARD", cells: ("" | " " | "O" | "X" | "o" | "q" | "x")[]] | [event: "RESTART"] | [event: "NO_RESTART"] | [event: "QUIT"];

export interface TicTacToeOptions {
  turn_seconds?: number;
  bot_delay?: number;
  seed?: number | string | null;
  start?: "full" | "host";
  wins?: number;
}

interface TicTacToeOutcome {
  won: boolean;
}

type TicTacToeParty = PartyFields & { options: TicTacToeOptions };

export interface TicTacToePosition {
  cells?: ("" | "o" | "x")[];
  turn?: "o" | "x" | null;
  wins?: [number, number];
  ties?: number;
}

interface TicTacToeRestarted {
  type: "restarted";
}

export interface TicTacToeState {
  seat: number;
  mark: "x" | "o" | "";
  marks: ("x" | "o")[];
  cells: ("x" | "o" | "")[];
  turn: number;
  wins: number[];
  ties: number;
  wins_needed: number;
  wants_restart: number[];
  last_match: TicTacToeMatchEnded | null;
  events: (TicTacToeMarked | TicTacToeMatchEnded | TicTacToeRestarted)[];
  first_event: number;
  legal: TicTacToeMark[];
}

interface TicTacToeTally {
  wins: number;
  losses: number;
  ties: number;
}

type TicTacToeView = RoomView<TicTacToeState, TicTacToeMove, "tictactoe">;

export interface Ticket {
  room: string;
  seat: number | null;
  token: string;
}

interface UnoCatch {
  type: "catch";
}

interface UnoChallenge {
  type: "challenge";
}

interface UnoDraw {
  type: "draw";
}

interface UnoEvent {
  type: "caught" | "challenged" | "dealt" | "drew" | "left" | "passed" | "played" | "refilled" | "rotated" | "scored" | "skipped" | "swapped" | "turned";
  seat?: number;
  card?: string;
  count?: number;
  reason?: "bluff" | "card" | "caught" | "challenge" | "choice" | "no_uno" | "stuck";
  by?: number;
  other?: number;
  guilty?: boolean;
  points?: number;
  counts?: number[];
  hand_number?: number;
}

interface UnoHouseRules {
  auto_draw: boolean;
  stack: boolean;
  challenge: boolean;
  catch: boolean;
  seven_zero: boolean;
  draw_until_playable: boolean;
  target: number;
}

export type UnoMove = [event: "CG", players: string | number] | [event: "JG", room: string | number] | [event: "RR", content?: ""] | [event: "SC", content: string] | [event: "DC", content?: ""] | [event: "SWAP", seat: number] | [event: "CHALLENGE"] | [event: "CATCH"] | [event: "IA", content?: ""];

export interface UnoOptions {
  turn_seconds?: number;
  bot_delay?: number;
  seed?: number | string | null;
  start?: "full" | "host";
  auto_draw?: boolean;
  stack?: boolean;
  challenge?: boolean;
  catch?: boolean;
  seven_zero?: boolean;
  draw_until_playable?: boolean;
  target?: number;
}

type UnoParty = PartyFields & { options: UnoOptions };

interface UnoPlay {
  type: "play";
  card: string;
  uno: boolean;
}

export interface UnoPosition {
  hands: string[][];
  top: string;
  pile?: string[];
}

export interface UnoState {
  seat: number;
  hand: string[];
  top: string;
  turn: number;
  direction: number;
  counts: number[];
  pile: number;
  drawn: string | null;
  events: UnoEvent[];
  first_event: number;
  legal: (UnoPlay | UnoDraw | UnoSwap | UnoChallenge | UnoCatch)[];
  new_cards?: number;
  rules?: UnoHouseRules;
  owed?: number;
  swapping?: boolean;
  catchable?: number;
  scores?: number[];
  hand_number?: number;
  challenge_colour?: string;
}

interface UnoSwap {
  type: "swap";
  seat: number;
}

type UnoView = RoomView<UnoState, UnoMove, "uno">;

interface ViewFields {
  room: string;
  match: string | null;
  phase: Phase;
  host: number | null;
  seats: SeatView[];
  people: PersonView[];
  paused: boolean;
  result: Result | null;
  made_for?: MadeFor[];
  stand_ins?: StandIn[];
  seq: number;
  seconds_left: number | null;
  you: number | null;
  table?: TableView;
}

export interface WaitingState {
  teams: (string | null)[];
  ready: number[];
}

interface WatchRequest {
  room: string | number;
  device?: string | null;
  language?: string | null;
  big_screen?: boolean;
}
