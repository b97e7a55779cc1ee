import { kept } from "../device/storage";
import { language, strings } from "../i18n/strings";

const t = strings({
  unreachable: [
    "The server cannot be reached. Are you on the same network?",
    "Der Server ist nicht erreichbar. Bist du im selben Netz?",
  ],
  failed: ["The server answered with error {status}.", "Der Server antwortet mit Fehler {status}."],
});

/** Some servers let only those who know their key start a game. */
export const serverKey = kept("server-key", "");

export class HttpError extends Error {
  constructor(
    message: string,
    readonly status = 0,
    readonly code = "",
  ) {
    super(message);
  }
}

export interface Call {
  token?: string;
  /** A Blob is sent as it is, anything else as JSON. With a body the method is POST. */
  body?: unknown;
  method?: string;
}

/** Throws an HttpError whose message can be shown to the player. */
export async function request(path: string, { token, body, method }: Call = {}): Promise<Response> {
  const headers: Record<string, string> = { "Accept-Language": language.peek() };
  const isJson = body !== undefined && !(body instanceof Blob);
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body && serverKey.peek()) headers["Schiri-Key"] = encodeURI(serverKey.peek());
  if (isJson) headers["Content-Type"] = "application/json";
  const reply = await fetch(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers,
    body: isJson ? JSON.stringify(body) : (body as Blob | undefined),
  }).catch(() => {
    throw new HttpError(t("unreachable"));
  });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({}));
  throw new HttpError(problem.message ?? t("failed", { status: reply.status }), reply.status, problem.error);
}

export async function fetchJson<T>(path: string, call?: Call): Promise<T> {
  return (await request(path, call)).json();
}
