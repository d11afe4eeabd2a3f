// The staff page's names for parts of the admin API's answers.

declare namespace Staff {
  type PlayerFile = Api.Answer<"get", "/v1/admin/players/{id}">;
  type Result = PlayerFile["results"][number];
  type Report = PlayerFile["reports"][number];
  type Action = PlayerFile["sanctions"][number];
  type ReviewEntry = Api.Answer<"get", "/v1/admin/daily/{date}/review">["entries"][number];
  type WordMatch = Api.Answer<"get", "/v1/admin/words/matches">["matches"][number];
  type DayStats = Api.Answer<"get", "/v1/admin/stats">["days"][number];
}
