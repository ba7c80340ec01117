import type { Game } from "../../games/game";
import type { GameInfo, RoomView, WaitingState } from "../../net/protocol";

export interface Team {
  name: string;
  label: string;
  seats: number[];
  /** The most that it can have. */
  places: number;
  /** Bots make way for people, so only people fill a team. */
  full: boolean;
}

/** None where the game has no teams, or so few all play together. */
export function teamNames({ teams }: Game, players: number): string[] {
  return players >= teams.least ? teams.names : [];
}

/** In the page's language. */
export const teamLabel = ({ labels }: GameInfo, name: string) => labels[`team.${name}`] ?? name;

export function teamsIn(game: Game, view: RoomView<WaitingState>): Team[] {
  const names = teamNames(game, view.seats.length);
  const places = Math.ceil(view.seats.length / names.length);
  return names.map((name) => {
    const seats = view.state.teams.flatMap((team, index) => (team === name ? [index + 1] : []));
    const people = seats.filter((seat) => !view.seats[seat - 1]?.bot);
    return { name, label: teamLabel(game, name), seats, places, full: people.length >= places };
  });
}

/** Whether those who are there could not start in the teams that they are in. */
export function areUneven(game: Game, view: RoomView<WaitingState>): boolean {
  const sizes = teamsIn(game, view).map(({ seats }) => seats.length);
  const players = sizes.reduce((sum, size) => sum + size, 0);
  return teamNames(game, players).length > 0 && Math.max(...sizes) - Math.min(...sizes) > 1;
}
