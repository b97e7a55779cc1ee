import { useState } from "preact/hooks";
import type { Army, Mode, Reading } from "../protocol";
import { useBack } from "../ui/back";
import "./armies.css";
import { Import } from "./Import";
import { Library } from "./Library";
import { ListView } from "./ListView";
import { keepList, lists } from "./lists";
import { fillGaps } from "./memory";
import { t } from "./strings";

interface Props {
  game?: string;
  mode?: Mode;
  onChoose?: (army: Army) => void;
  onClose?: () => void;
}

/** Loads, edits and keeps army lists. With `onChoose`, it also picks one for a game. */
export function Armies({ game, mode, onChoose }: Props) {
  const [open, setOpen] = useState<{ id: string; remarks: string[] } | null>(null);
  const list = lists.value.find(({ id }) => id === open?.id);
  useBack(list && (() => setOpen(null)));

  const adopt = (reading: Reading, fileName: string) => {
    const name = reading.army.name || fileName || t("myArmy");
    const [army, recalled] = fillGaps({ ...reading.army, name }, reading.notes);
    const remarks = reading.notes.filter((note) => note.kind === "warning").map((note) => note.message);
    if (recalled) remarks.push(t("recalled", { n: recalled }));
    setOpen({ id: keepList(army), remarks });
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
    />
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
