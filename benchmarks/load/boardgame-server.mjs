// Usage: node boardgame-server.mjs PORT. Games are kept in memory.
import { createRequire } from "node:module";
import { isLegal, startingUnits } from "./toy.mjs";

const require = createRequire(import.meta.url);
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const game = {
  name: "battle",
  setup: () => ({ units: startingUnits() }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    move({ G, playerID }, move) {
      if (!isLegal(G.units, Number(playerID), move)) return INVALID_MOVE;
      Object.assign(G.units[move.unit], { x: move.x, y: move.y, facing: move.facing });
    },
  },
};
// The "port" goes straight to net.Server.listen, so an object also sets the host.
const port = { port: Number(process.argv[2]), host: "127.0.0.1" };
await Server({ games: [game], origins: [] }).run({ port });
