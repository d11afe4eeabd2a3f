import java.util.UUID;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** Plays with the client that openapi-generator makes for Java's HttpClient. */
public class Play {
  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    var name = arguments[1];
    var key = UUID.randomUUID().toString();
    var player = new PlayersApi(client).signUp(new PlayerDetails().name(name), key);
    check(new PlayersApi(client).signUp(new PlayerDetails().name(name), key).equals(player));
    client.setRequestInterceptor(
        request -> request.header("Authorization", "Bearer " + player.getToken()));

    var games = new GamesApi(client);
    check(games.startGame(new NewGame().seed("Lemon"), null, null).getSeed().equals("lemon"));
    var game = games.startGame(new NewGame().mode(NewGame.ModeEnum.DAILY), null, null);
    Problem problem = null;
    try {
      games.getHint(game.getId());
    } catch (ApiException refusal) {
      problem = client.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);
    }
    while (game.getTurn() != null) {
      var move = games.listLegalMoves(game.getId(), null, true).getMoves().get(0);
      var placement = client.getObjectMapper().convertValue(move, Placement.class);
      game = games.placeCard(game.getId(), placement, null);
    }

    check(game.getFinishedAt().isBefore(new ContestsApi(client).getDay("today", null).getFinalAt()));
    var board = new LeaderboardsApi(client).getLeaderboard("today", null, null, null, null, null, null);
    check(board.getMe().getPlayer().getName().equals(name));
    System.out.println(game.getScore() + " " + board.getMe().getRank() + " " + problem.getCode());
  }

  private static void check(boolean holds) {
    if (!holds) throw new AssertionError();
  }
}
