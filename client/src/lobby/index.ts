// One download serves both, since joining leads straight into the lobby.
export { Join } from "./Join";
export { Lobby } from "./Lobby";
