// What players have written or drawn, which the host can hide.

import { t } from "../../language/messages";
import type { TableView } from "../../net/protocol";
import type { Area, Cell } from "./state";

export type Work = Pick<Cell, "text" | "picture" | "made">;

/** The table with a notice in place of each hidden text and picture. */
export function withNotices(table: TableView): TableView {
  const notice = t("generic.hidden");
  const marked = <Item extends Work>(item: Item): Item =>
    item.made === "hidden" ? { ...item, text: notice } : item;
  const areas = table.areas.map((area): Area => {
    if (area.made !== "hidden") {
      return {
        ...area,
        rows: area.rows.map((row) => row.map(marked)),
        bars: area.bars?.map(marked),
      };
    }
    return { ...area, title: notice, shape: area.shape === "picture" ? "paragraph" : area.shape };
  });
  return { ...table, areas };
}

/** Those that can be hidden, in the table's order, but a strip's newest step first. */
export function worksIn(areas: Area[]): Work[] {
  return areas
    .flatMap(({ shape, title, picture, made, rows, bars = [] }): Work[] => [
      { text: title, picture, made },
      ...(shape === "strip" ? rows.flat().reverse() : rows.flat()),
      ...bars,
    ])
    .filter(({ made }) => made === "shown");
}

/** As `room:hide` names it. */
export const requestFor = ({ text, picture }: Work) => (picture ? { picture } : { text });

export const keyOf = (work: Work): string => JSON.stringify(requestFor(work));

export const distinct = (works: Work[]): Work[] => [
  ...new Map(works.map((work) => [keyOf(work), work])).values(),
];
