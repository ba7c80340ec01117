import { t } from "../../language/messages";
import { Bars } from "./Bars";
import { useHiding } from "./Hiding";
import { Notes } from "./Players";
import { isStrip, Strips } from "./Strips";
import { type Props, rankingOf } from "./state";

/** The ranking, or else the notes, which are usually the score; and the last table's strips. */
export function Summary(props: Props) {
  const { view, cast } = props;
  const ranking = rankingOf(view);
  const hiding = useHiding(props);
  return (
    <>
      {ranking.length > 0 ? (
        <Bars bars={ranking} label={t("generic.ranking")} cast={cast} />
      ) : (
        <Notes {...props} />
      )}
      {view.state.table.areas.some(isStrip) && <Strips {...props} hiding={hiding} />}
      {hiding.dialog}
    </>
  );
}
