import createClient from "openapi-fetch";
import type { components, paths } from "../generated/openapi.js";

type Problem = components["schemas"]["Problem"];

/** Every refusal has a stable `code`, and a `detail` that says what to do. */
async function answer<Data>(call: Promise<{ data?: Data; error?: Problem }>): Promise<Data> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8000";
const guest = createClient<paths>({ baseUrl });
const player = await answer(guest.POST("/v1/players", { body: {} }));
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${player.token}` } });

// With the legal moves and their previews included, a turn is one round trip.
const query = { include: "legal_moves" } as const;
let game = await answer(api.POST("/v1/games", { params: { query }, body: { mode: "daily" } }));

while (game.legal_moves?.length) {
  const greediest = game.legal_moves.reduce((best, move) =>
    (move.preview?.score ?? 0) > (best.preview?.score ?? 0) ? move : best,
  );
  const params = { path: { id: game.id }, query };
  game = await answer(api.POST("/v1/games/{id}/moves", { params, body: greediest }));
  console.log(`Turn ${greediest.turn}: card ${greediest.card}, score ${game.score}`);
}

console.log(`${player.name} scored ${game.score}: rank ${game.standing?.rank} today.`);
