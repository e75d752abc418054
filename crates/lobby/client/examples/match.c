// The smallest online game: sign in, say hello, meet through the punch, play one ranked match.
//
//     match URL host Tony
//     match URL join Bam
//
// The joiner scores 100 while the host stands still. The "netcode" is two lines of text. The
// joiner repeats its own ten times a second and the host replies to each, so loss does no harm:
//
//     joiner: PLAYER <id> <score>        host: MATCH <id>, or OVER

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#define poll WSAPoll
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
typedef int SOCKET;
#endif

#include "rejoin_lobby.h"

#define LEVEL "load_nj"
#define MODE "nettrickattack"
#define PASSWORD "kickflip"

typedef struct {
  RejoinLobbyClient *lobby;
  SOCKET socket;
  const char *name;
  bool is_host;
  uint32_t player_id;
  uint64_t creating, confirming, leaving; // tickets
  struct sockaddr_in peer;
  double last_heard, last_sent;
  char match[33];
  unsigned score;
  bool joining, connected, reported, over, rated, done;
} Game;

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void die(const char *cause) {
  fprintf(stderr, "match: %s\n", cause);
  exit(1);
}

static void check(RejoinLobbyStatus status) {
  if (status == REJOIN_LOBBY_STATUS_OK) return;
  fprintf(stderr, "match: %s\n", rejoin_lobby_status_text(status));
  exit(1);
}

static struct sockaddr_in to_sockaddr(const RejoinLobbyAddress *address) {
  struct sockaddr_in result = {.sin_family = AF_INET, .sin_port = htons(address->port)};
  memcpy(&result.sin_addr, address->ip, 4);
  return result;
}

static void send_for_library(void *context, const RejoinLobbyAddress *to, const uint8_t *data,
                             size_t size) {
  const Game *game = context;
  struct sockaddr_in address = to_sockaddr(to);
  if (to->is_ipv6) return;
  sendto(game->socket, (const char *)data, size, 0, (void *)&address, sizeof address);
}

static void send_to_peer(Game *game, const char *line) {
  sendto(game->socket, line, strlen(line), 0, (void *)&game->peer, sizeof game->peer);
  game->last_sent = seconds();
}

static void meet(Game *game, struct sockaddr_in peer) {
  game->peer = peer;
  game->connected = true;
  printf("peer %s:%u\n", inet_ntoa(peer.sin_addr), ntohs(peer.sin_port));
}

static void end_match(Game *game) {
  game->over = true;
  check(rejoin_lobby_get_stats(game->lobby, NULL));
}

// Requests run in order, so none of these waits for the one before.
static void enter(Game *game, uint32_t lobby) {
  check(rejoin_lobby_join_lobby(game->lobby, lobby, NULL));
  check(rejoin_lobby_say(game->lobby, "Hello!", NULL));
  if (game->is_host) {
    RejoinLobbyKey skill = {.name = "skilllevel", .number = 3};
    RejoinLobbyGameReport report = {
        .name = game->name, .mode = MODE, .level = LEVEL, .max_players = 2, .keys = {&skill, 1}};
    check(rejoin_lobby_host(game->lobby, &report, NULL));
  } else {
    check(rejoin_lobby_watch_games(game->lobby, true));
  }
}

static void join(Game *game, const RejoinLobbyGame *listed) {
  printf("joining %s on %s\n", listed->name, listed->level);
  game->joining = true;
  check(rejoin_lobby_watch_games(game->lobby, false));
  check(rejoin_lobby_join_game(game->lobby, listed->id, false, NULL));
  check(rejoin_lobby_set_presence(game->lobby, listed->id, false, NULL));
}

static void on_event(void *context, uint64_t ticket, const RejoinLobbyEvent *event) {
  Game *game = context;
  switch (event->tag) {
  case REJOIN_LOBBY_EVENT_SIGNED_IN:
    game->player_id = event->signed_in.player_id;
    break;
  case REJOIN_LOBBY_EVENT_LOBBIES:
    if (event->lobbies.count == 0) die("the title has no lobbies");
    enter(game, event->lobbies.items[0].id);
    break;
  case REJOIN_LOBBY_EVENT_CHAT:
    printf("<%s> %s\n", event->chat.name, event->chat.text);
    break;
  case REJOIN_LOBBY_EVENT_HOSTING:
    printf("hosting game %u\n", event->hosting);
    break;
  case REJOIN_LOBBY_EVENT_GAMES:
    if (event->games.count > 0 && !game->joining) join(game, &event->games.items[0]);
    break;
  case REJOIN_LOBBY_EVENT_CONNECTED:
    printf("path %s\n", event->connected.relayed ? "relayed" : "direct");
    meet(game, to_sockaddr(&event->connected.address));
    break;
  case REJOIN_LOBBY_EVENT_MATCH_STARTED:
    snprintf(game->match, sizeof game->match, "%s", event->match_started);
    break;
  case REJOIN_LOBBY_EVENT_VERDICT:
    if (!event->verdict.ranked) printf("not ranked: %s\n", event->verdict.reason);
    end_match(game);
    break;
  case REJOIN_LOBBY_EVENT_STATS:
    printf("rating %u\n", event->stats.rating);
    game->rated = true;
    break;
  case REJOIN_LOBBY_EVENT_DONE:
    // Scoring only now keeps the confirmation ahead of the host's results.
    if (ticket == game->confirming) game->score = 100;
    if (ticket == game->leaving) game->done = true;
    break;
  case REJOIN_LOBBY_EVENT_FAILED:
    // The profile may be left from an earlier run. If it is not, signing in will say so.
    if (ticket != game->creating) die(event->failed.message);
    break;
  case REJOIN_LOBBY_EVENT_UNLISTED:
    die(event->unlisted.message);
    break;
  case REJOIN_LOBBY_EVENT_LOST:
    die(event->lost.message);
    break;
  default:
    break;
  }
}

static void host_hears(Game *game, struct sockaddr_in from, const char *line) {
  unsigned player, score;
  if (sscanf(line, "PLAYER %9u %9u", &player, &score) != 2) return;
  if (!game->connected) {
    meet(game, from);
    check(rejoin_lobby_start_match(game->lobby, LEVEL, MODE, NULL));
  }
  if (!game->match[0]) return;
  if (score > 0 && !game->reported) {
    RejoinLobbyScore scores[] = {{game->player_id, 0, 0}, {player, score, score}};
    check(rejoin_lobby_report_results(game->lobby, game->match, false, scores, 2, NULL));
    game->reported = true;
  }
  char reply[48];
  snprintf(reply, sizeof reply, "MATCH %s", game->match);
  send_to_peer(game, game->over ? "OVER" : reply);
}

static void joiner_hears(Game *game, const char *line) {
  if (!game->match[0] && sscanf(line, "MATCH %32s", game->match) == 1) {
    check(rejoin_lobby_confirm_match(game->lobby, game->match, &game->confirming));
  } else if (!game->over && strcmp(line, "OVER") == 0) {
    end_match(game);
  }
}

static void read_socket(Game *game) {
  char data[1301];
  struct sockaddr_in from;
  socklen_t from_size = sizeof from;
  ssize_t size = recvfrom(game->socket, data, sizeof data - 1, 0, (void *)&from, &from_size);
  if (size < 0) return;

  RejoinLobbyAddress address = {.port = ntohs(from.sin_port)};
  memcpy(address.ip, &from.sin_addr, 4);
  RejoinLobbyStatus status =
      rejoin_lobby_receive(game->lobby, &address, (uint8_t *)data, (size_t)size);
  if (status != REJOIN_LOBBY_STATUS_NOT_OURS) return;

  bool is_peer =
      from.sin_addr.s_addr == game->peer.sin_addr.s_addr && from.sin_port == game->peer.sin_port;
  data[size] = '\0';
  if (game->is_host && (is_peer || !game->connected)) host_hears(game, from, data);
  if (!game->is_host && is_peer) joiner_hears(game, data);
  if (is_peer) game->last_heard = seconds();
}

static void play(Game *game) {
  if (!game->is_host && game->connected && !game->over && seconds() - game->last_sent > 0.1) {
    char line[48];
    snprintf(line, sizeof line, "PLAYER %u %u", game->player_id, game->score);
    send_to_peer(game, line);
  }
  // The host stays until the joiner stops asking, which shows that an OVER got through.
  bool is_needed = game->is_host && seconds() - game->last_heard < 2.5;
  if (game->rated && !is_needed && !game->leaving) {
    check(rejoin_lobby_sign_out(game->lobby, &game->leaving));
  }
}

static bool open_nonblocking(SOCKET *udp) {
#ifdef _WIN32
  if (WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) != 0) return false;
  *udp = socket(AF_INET, SOCK_DGRAM, 0);
  return ioctlsocket(*udp, FIONBIO, &(u_long){1}) == 0;
#else
  *udp = socket(AF_INET, SOCK_DGRAM, 0);
  return fcntl(*udp, F_SETFL, O_NONBLOCK) == 0;
#endif
}

// Binds every address of the machine, and returns the port that it really got.
static uint16_t open_socket(Game *game) {
  struct sockaddr_in address = {.sin_family = AF_INET};
  socklen_t size = sizeof address;
  if (!open_nonblocking(&game->socket) || bind(game->socket, (void *)&address, size) != 0 ||
      getsockname(game->socket, (void *)&address, &size) != 0) {
    die("cannot open a UDP socket");
  }
  return ntohs(address.sin_port);
}

int main(int argc, char **argv) {
  if (argc != 4 || (strcmp(argv[2], "host") != 0 && strcmp(argv[2], "join") != 0)) {
    die("usage: match URL host|join NAME");
  }
  setvbuf(stdout, NULL, _IONBF, 0);
  Game game = {.name = argv[3], .is_host = strcmp(argv[2], "host") == 0};
  char login[64];
  snprintf(login, sizeof login, "%s@example.com", game.name);

  check(rejoin_lobby_open(argv[1], &game.lobby));
  check(rejoin_lobby_attach_socket(game.lobby, open_socket(&game), send_for_library, &game));
  check(rejoin_lobby_create_profile(game.lobby, login, PASSWORD, &game.creating));
  check(rejoin_lobby_sign_in(game.lobby, "thug", game.name, login, PASSWORD, NULL));
  check(rejoin_lobby_list_lobbies(game.lobby, NULL));

  for (double start = seconds(); !game.done;) {
    if (seconds() - start > 60) die("no match within a minute");
    poll(&(struct pollfd){.fd = game.socket, .events = POLLIN}, 1, 10);
    read_socket(&game);
    check(rejoin_lobby_pump(game.lobby, on_event, &game));
    play(&game);
  }
  check(rejoin_lobby_close(game.lobby));
  return 0;
}
