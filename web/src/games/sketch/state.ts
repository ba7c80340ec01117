import type { SketchState } from "../../net/protocol";
import type { TableProps } from "../game";

export const TEAMS = ["A", "B"] as const;

export type State = SketchState;
export type TeamName = keyof State["teams"];
export type Team = State["teams"][TeamName];
export type Relay = State["gallery"][number];
export type Props = TableProps<State, never>;
