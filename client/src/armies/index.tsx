import { useEffect, useState } from "preact/hooks";
import type { Army, Mode, Reading } from "../protocol";
import { useBack } from "../ui/back";
import { toastError } from "../ui/toast";
import "./armies.css";
import { Import } from "./Import";
import { Library } from "./Library";
import { ListView } from "./ListView";
import { deleteList, keepList, lists } from "./lists";
import { Mend } from "./Mend";
import { recallAll } from "./memory";
import { fetchClub } from "./server";
import { t } from "./strings";
import { withMeanings } from "./teaching/book";

interface Props {
  game?: string;
  mode?: Mode;
  onChoose?: (army: Army) => void;
  onClose?: () => void;
}

/** Loads, edits and keeps army lists. With `onChoose`, it also picks one for a game. */
export function Armies({ game, mode, onChoose }: Props) {
  const [open, setOpen] = useState<{ id: string; remarks: string[]; reading?: Reading } | null>(null);
  const list = lists.value.find(({ id }) => id === open?.id);
  useBack(list && (() => setOpen(null)));

  useEffect(() => void fetchClub().catch(toastError), []);

  const adopt = async (reading: Reading, fileName: string) => {
    await fetchClub().catch(toastError);
    const name = reading.army.name || fileName || t("myArmy");
    const [filled, recalled] = recallAll({ ...reading.army, name }, reading.notes);
    const [army, known] = withMeanings(filled);
    const remarks = reading.notes
      .filter((note) => note.kind === "warning" && note.text.key !== "list.line-unread")
      .map((note) => note.message);
    if (recalled) remarks.push(t("recalled", { n: recalled }));
    if (known) remarks.push(t("rulesRecalled", { n: known }));
    setOpen({ id: keepList(army), remarks, reading });
  };
  const show = (id: string) => setOpen({ id, remarks: [] });

  return list && open ? (
    <ListView
      key={list.id}
      list={list}
      remarks={open.remarks}
      mode={mode}
      onChoose={onChoose}
      onBack={() => setOpen(null)}
    >
      {!!open.reading?.lines?.length && (
        <Mend
          key={open.reading.lines.join()}
          reading={open.reading}
          game={game}
          onRead={(reading) => {
            deleteList(list.id);
            adopt(reading, list.army.name);
          }}
        />
      )}
    </ListView>
  ) : (
    <div class="armies-start">
      <Import
        game={game}
        onRead={adopt}
        onNew={(game) => show(keepList({ game, name: t("myArmy"), units: [] }))}
      />
      <Library game={game} onOpen={show} onChoose={onChoose} />
    </div>
  );
}
