import type { Line } from "../session/record";

/** Sixty-four words that are spelt the same in German and English, so that everyone reads out the same. */
const WORDS = `alpha arena aroma atlas banjo bison bonus chaos delta diva echo finger fjord gecko gold gorilla
hammer hotel idol jaguar kimono kiwi koala laser lava magma mango museum nest ninja olive opal orange panda
piano pilot pizza planet puma python quiz radar ring rose safari salsa sand sofa tango taxi tiger torpedo
tundra vase veto video villa whisky winter wolf yeti yoga zebra zoo`.split(/\s/);

/** A word for the low six bits of each of the hash's first six bytes. */
export function fingerprint(hash: string): string[] {
  return Array.from(
    { length: 6 },
    (_, byte) => WORDS[Number.parseInt(hash.slice(2 * byte, 2 * byte + 2), 16) % 64] ?? "",
  );
}

/** The line that gave the result, so that a chat after the game does not change the words. Else the last. */
export const resultLine = (lines: readonly Line[]) =>
  lines.filter(({ type }) => type === "ended" || type === "amended").at(-1)?.seq ?? lines.length;
