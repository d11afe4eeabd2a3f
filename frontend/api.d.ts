// The browser client's view of the OpenAPI document. Nothing here describes the API by hand, so a
// change to the API that the client has not followed fails the type check.

import type { components, paths } from "./generated/openapi.js";

type Schemas = components["schemas"];
type Json<Message> = Message extends { content: { "application/json": infer Body } } ? Body : null;
type Body<Operation> = Operation extends { requestBody: infer Required }
  ? { body: Json<Required> }
  : Operation extends { requestBody?: infer Optional }
    ? { body?: [NonNullable<Optional>] extends [never] ? never : Json<NonNullable<Optional>> }
    : never;
type Success<Responses> = Json<Responses[keyof Responses & (200 | 201 | 204)]>;

declare global {
  namespace Api {
    type Method = "get" | "post" | "put" | "patch" | "delete";

    type PathsWith<M extends Method> = {
      [P in keyof paths]: paths[P][M] extends { responses: unknown } ? P : never;
    }[keyof paths];

    type Input<M extends Method, P extends keyof paths> = paths[P][M] extends {
      parameters: infer Parameters;
    }
      ? Omit<Parameters, "header" | "cookie"> & Body<paths[P][M]>
      : never;

    type Answer<M extends Method, P extends keyof paths> = paths[P][M] extends {
      responses: infer Responses;
    }
      ? Success<Responses>
      : never;

    type Game = Answer<"get", "/v1/games/{id}">;
    type NewGame = NonNullable<Input<"post", "/v1/games">["body"]>;
    type Move = NonNullable<Input<"post", "/v1/games/{id}/moves">["body"]>;
    type Variant = NonNullable<NewGame["variant"]>;
    type Day = Answer<"get", "/v1/daily/{date}">;
    type Challenge = Answer<"get", "/v1/challenges/{id}">;
    type League = Answer<"get", "/v1/leagues/{id}">;
    type Leaderboard = Answer<"get", "/v1/leaderboards/{period}">;
    type Entry = Leaderboard["entries"][number];
    type Analysis = Answer<"get", "/v1/games/{id}/analysis">;
    type TurnReview = Analysis["turns"][number];
    type Position = Answer<"get", "/v1/games/{id}/positions">["positions"][number];
    type Stats = Answer<"get", "/v1/players/me">["stats"][Variant];
    type Standings = Answer<"get", "/v1/players/me/standings">;
    type DailyResult = Answer<"get", "/v1/players/{id}/results">["results"][number];
    type Problem = Schemas["Problem"];

    type Card = Game["hand"][number];
    type Face = Card["cells"][number][number];
    type Fruit = NonNullable<Face["fruit"]>;
    type GroveCell = Game["grove"][number];
    type Piece = NonNullable<GroveCell["piece"]>;
    type Supply = Game["supply"];
    type Recipe = Game["recipes"][number];
    type Title = NonNullable<Game["title"]>;
    type PlayedMove = Game["moves"][number];
    type Rotation = PlayedMove["rotation"];
    type Event = PlayedMove["events"][number];
    type Cell = PlayedMove["prefer"][number];
    type LegalMove = NonNullable<Game["legal_moves"]>[number];
    type Preview = NonNullable<LegalMove["preview"]>;
  }
}
