import type { TableProps } from "../game";

export const TEAMS = ["A", "B"] as const;
export type TeamName = (typeof TEAMS)[number];
type Task = "draw" | "guess";

export interface Team {
  order: number[];
  score: number;
  holder: number | null;
  task: Task | null;
  paused: boolean;
}

export interface Relay {
  team: TeamName;
  word: string;
  pictures: { seat: number; url: string }[];
  guesser: number;
  answer: string;
  correct: boolean;
}

export interface State {
  seat: number;
  team: TeamName | null;
  stage: "countdown" | "relay" | "over";
  category: string;
  seconds: number;
  teams: Record<TeamName, Team>;
  out: number[];
  task: Task | null;
  word: string | null;
  picture: string | null;
  sending: boolean;
  answered: number;
  gallery: Relay[];
  legal: { type: Task | "pass" }[];
}

export type Props = TableProps<State, never>;
