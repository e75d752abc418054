// The client of rejoin's lobby service. SPDX-License-Identifier: MIT OR Apache-2.0
//
// - No call blocks. One thread at a time may use a client.
// - Each pointer is null or valid. A null where a value is needed gives NULL_POINTER. Nothing is
//   retained unless a function says so.
// - Text is UTF-8 of at most 4,096 bytes, and ends in NUL. An array has at most 256 items.
// - A function with a `ticket` queues a request. If it returns OK, it stores a number in `ticket`
//   (which may be null), and a later pump delivers exactly one event with that number: the one
//   that the function names, or FAILED. Requests run in the order in which they were made.
// - Callbacks must not throw or longjmp.

#ifndef REJOIN_LOBBY_H
#define REJOIN_LOBBY_H

// Generated: REJOIN_WRITE_HEADER=1 cargo test -p lobby-client --test header

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a function returns, and why a request failed.
typedef enum {
  REJOIN_LOBBY_STATUS_OK = 0,
  REJOIN_LOBBY_STATUS_NULL_POINTER = 1,
  // Text was not UTF-8. See `rejoin_lobby_from_cp1252`.
  REJOIN_LOBBY_STATUS_BAD_UTF8 = 2,
  // An argument broke one of the library's limits.
  REJOIN_LOBBY_STATUS_INVALID = 3,
  REJOIN_LOBBY_STATUS_BUFFER_TOO_SMALL = 4,
  // 64 requests are waiting.
  REJOIN_LOBBY_STATUS_QUEUE_FULL = 5,
  // The call came from within the send callback.
  REJOIN_LOBBY_STATUS_BUSY = 6,
  // The datagram is not the library's.
  REJOIN_LOBBY_STATUS_NOT_OURS = 7,
  REJOIN_LOBBY_STATUS_SIGNED_OUT = 8,
  REJOIN_LOBBY_STATUS_ALREADY_SIGNED_IN = 9,
  // The service said no, and the failure's `code` says why.
  REJOIN_LOBBY_STATUS_REFUSED = 10,
  REJOIN_LOBBY_STATUS_UNREACHABLE = 11,
  // What answered is not a lobby service.
  REJOIN_LOBBY_STATUS_BAD_REPLY = 12,
  REJOIN_LOBBY_STATUS_NO_SOCKET = 13,
  // The service does not answer the game's socket.
  REJOIN_LOBBY_STATUS_UDP_BLOCKED = 14,
  // The host did not answer, directly or through the relay.
  REJOIN_LOBBY_STATUS_NO_PATH = 15,
  REJOIN_LOBBY_STATUS_CANCELLED = 16,
  REJOIN_LOBBY_STATUS_NO_THREAD = 17,
  // The library has a bug. Close the client.
  REJOIN_LOBBY_STATUS_PANIC = 18,
  // The request has a password, and the URL is `http://` to a public address. Nothing was sent.
  REJOIN_LOBBY_STATUS_PLAIN_PASSWORD = 19,
} RejoinLobbyStatus;

typedef enum {
  REJOIN_LOBBY_PRESENCE_OFFLINE,
  REJOIN_LOBBY_PRESENCE_ONLINE,
  REJOIN_LOBBY_PRESENCE_CHATTING,
  REJOIN_LOBBY_PRESENCE_HOSTING,
  REJOIN_LOBBY_PRESENCE_PLAYING,
  REJOIN_LOBBY_PRESENCE_OBSERVING,
} RejoinLobbyPresence;

// One player's link to the service.
typedef struct RejoinLobbyClient RejoinLobbyClient;

typedef struct {
  RejoinLobbyStatus status;
  // The service's word for a refusal, such as `lobby_full`. For other failures it is empty.
  const char *code;
  // The cause, for a person.
  const char *message;
} RejoinLobbyFailure;

typedef struct {
  uint32_t player_id;
  // The profile's id, or 0 for a guest.
  uint32_t profile_id;
  const char *motd;
} RejoinLobbySession;

typedef struct {
  uint32_t id;
  const char *name;
  uint32_t players;
  uint32_t games;
  uint32_t max_players;
  uint32_t max_games;
  // The lowest rating that is let in. Both bounds are inclusive.
  uint32_t min_rating;
  uint32_t max_rating;
  // Whether only chosen profiles may host here.
  bool official;
} RejoinLobbyRoom;

typedef struct {
  const RejoinLobbyRoom *items;
  size_t count;
} RejoinLobbyList_Room;

typedef struct {
  uint32_t id;
  // The profile's id, or 0 for a guest.
  uint32_t profile_id;
  const char *name;
  uint32_t rating;
} RejoinLobbyPlayer;

typedef struct {
  const RejoinLobbyPlayer *items;
  size_t count;
} RejoinLobbyList_Player;

typedef struct {
  const char *name;
  uint32_t rating;
} RejoinLobbyGamePlayer;

typedef struct {
  const RejoinLobbyGamePlayer *items;
  size_t count;
} RejoinLobbyList_GamePlayer;

// One of the title's own game keys.
typedef struct {
  const char *name;
  // The value as text, or null if the value is `number`.
  const char *text;
  int64_t number;
} RejoinLobbyKey;

typedef struct {
  const RejoinLobbyKey *items;
  size_t count;
} RejoinLobbyList_Key;

typedef struct {
  uint32_t id;
  const char *name;
  const char *mode;
  const char *level;
  uint32_t max_players;
  // Whether the host has a profile.
  bool ranked;
  RejoinLobbyList_GamePlayer players;
  RejoinLobbyList_Key keys;
} RejoinLobbyGame;

typedef struct {
  const RejoinLobbyGame *items;
  size_t count;
} RejoinLobbyList_Game;

typedef struct {
  // The address, in network order. IPv4 takes the first four bytes.
  uint8_t ip[16];
  // The port, in the machine's own byte order.
  uint16_t port;
  bool is_ipv6;
} RejoinLobbyAddress;

typedef struct {
  // Where the game sends its own datagrams.
  RejoinLobbyAddress address;
  bool relayed;
} RejoinLobbyPath;

typedef struct {
  uint32_t profile_id;
  const char *name;
  RejoinLobbyPresence presence;
  // The game that they are in, or 0 with an empty name for none. To join it, join `lobby` first.
  uint32_t game;
  const char *game_name;
  uint32_t lobby;
  const char *lobby_name;
} RejoinLobbyHomie;

typedef struct {
  const RejoinLobbyHomie *items;
  size_t count;
} RejoinLobbyList_Homie;

typedef struct {
  bool ranked;
  // Why the match was not ranked. It is empty if it was.
  const char *reason;
} RejoinLobbyVerdict;

typedef struct {
  const char *level;
  uint32_t score;
  uint32_t combo;
} RejoinLobbyLevelStats;

typedef struct {
  const RejoinLobbyLevelStats *items;
  size_t count;
} RejoinLobbyList_LevelStats;

typedef struct {
  uint32_t rating;
  uint32_t rank;
  uint32_t games;
  // The stats of each ranked level, in the title's order.
  RejoinLobbyList_LevelStats levels;
} RejoinLobbyStats;

typedef struct {
  uint32_t player_id;
  const char *name;
} RejoinLobbyWho;

typedef struct {
  // Who said it, or 0 for a moderator.
  uint32_t player_id;
  const char *name;
  const char *text;
} RejoinLobbyChat;

// Another profile, with nothing on where they are.
typedef struct {
  uint32_t profile_id;
  const char *name;
} RejoinLobbyContact;

typedef struct {
  const RejoinLobbyContact *items;
  size_t count;
} RejoinLobbyList_Contact;

typedef struct {
  // Those who have the player as a homie.
  RejoinLobbyList_Contact followers;
  // Those who would like to, and wait for the player's answer.
  RejoinLobbyList_Contact requests;
  // Those whose answer the player waits for.
  RejoinLobbyList_Contact asked;
  RejoinLobbyList_Contact blocked;
} RejoinLobbyFollowers;

// `tag` says which member is set: `signed_in` for `SIGNED_IN`, and so on. Ignore a tag that you do
// not know.
typedef enum {
  // A request with nothing to say has succeeded.
  REJOIN_LOBBY_EVENT_DONE,
  REJOIN_LOBBY_EVENT_FAILED,
  // The profile's id.
  REJOIN_LOBBY_EVENT_PROFILE_CREATED,
  // All that the service stores about the profile, as JSON for the player to keep.
  REJOIN_LOBBY_EVENT_PROFILE_EXPORTED,
  REJOIN_LOBBY_EVENT_SIGNED_IN,
  REJOIN_LOBBY_EVENT_LOBBIES,
  // Replaces the lobby's players: on joining, and after events were lost.
  REJOIN_LOBBY_EVENT_PLAYERS,
  REJOIN_LOBBY_EVENT_GAMES,
  // The hosted game's id.
  REJOIN_LOBBY_EVENT_HOSTING,
  // The join has found a path to the host.
  REJOIN_LOBBY_EVENT_CONNECTED,
  // Replaces the homies: on request, and after events were lost.
  REJOIN_LOBBY_EVENT_HOMIES,
  // The match's id, of at most 32 bytes.
  REJOIN_LOBBY_EVENT_MATCH_STARTED,
  REJOIN_LOBBY_EVENT_VERDICT,
  REJOIN_LOBBY_EVENT_STATS,
  // Somebody is in the lobby. They may be listed already.
  REJOIN_LOBBY_EVENT_PLAYER_JOINED,
  REJOIN_LOBBY_EVENT_PLAYER_LEFT,
  // Somebody has spoken. The player's own lines come back too.
  REJOIN_LOBBY_EVENT_CHAT,
  REJOIN_LOBBY_EVENT_HOMIE_STATUS,
  // Somebody is joining the hosted game. Their first game datagram shows the path they chose.
  REJOIN_LOBBY_EVENT_VISITOR,
  // The service refused the repeated report, so the hosted game is no longer listed.
  REJOIN_LOBBY_EVENT_UNLISTED,
  // The player was signed out without asking to be. This comes once, and the game may sign in
  // again.
  REJOIN_LOBBY_EVENT_LOST,
  // Replaces the followers and requests: on request, and after events were lost.
  REJOIN_LOBBY_EVENT_FOLLOWERS,
  // Somebody would like the player as a homie. It comes again at each sign-in until it is answered.
  REJOIN_LOBBY_EVENT_HOMIE_REQUEST,
  // Somebody has the player as a homie, without the player having answered a request.
  REJOIN_LOBBY_EVENT_NEW_FOLLOWER,
  // The profile id of a homie who has left the list without the player removing them.
  REJOIN_LOBBY_EVENT_HOMIE_REMOVED,
} RejoinLobbyEvent_Tag;

typedef struct {
  RejoinLobbyEvent_Tag tag;
  union {
    struct {
      RejoinLobbyFailure failed;
    };
    struct {
      uint32_t profile_created;
    };
    struct {
      const char *profile_exported;
    };
    struct {
      RejoinLobbySession signed_in;
    };
    struct {
      RejoinLobbyList_Room lobbies;
    };
    struct {
      RejoinLobbyList_Player players;
    };
    struct {
      RejoinLobbyList_Game games;
    };
    struct {
      uint32_t hosting;
    };
    struct {
      RejoinLobbyPath connected;
    };
    struct {
      RejoinLobbyList_Homie homies;
    };
    struct {
      const char *match_started;
    };
    struct {
      RejoinLobbyVerdict verdict;
    };
    struct {
      RejoinLobbyStats stats;
    };
    struct {
      RejoinLobbyPlayer player_joined;
    };
    struct {
      RejoinLobbyWho player_left;
    };
    struct {
      RejoinLobbyChat chat;
    };
    struct {
      RejoinLobbyHomie homie_status;
    };
    struct {
      RejoinLobbyWho visitor;
    };
    struct {
      RejoinLobbyFailure unlisted;
    };
    struct {
      RejoinLobbyFailure lost;
    };
    struct {
      RejoinLobbyFollowers followers;
    };
    struct {
      RejoinLobbyContact homie_request;
    };
    struct {
      RejoinLobbyContact new_follower;
    };
    struct {
      uint32_t homie_removed;
    };
  };
} RejoinLobbyEvent;

// Takes one event, which is valid until it returns. `ticket` is that of the request that has
// finished, or 0. It may call any function of this library.
typedef void (*RejoinLobbyOnEvent)(void *context, uint64_t ticket, const RejoinLobbyEvent *event);

// Sends a datagram from the game's socket without blocking. If it calls this client, it gets `BUSY`.
typedef void (*RejoinLobbyOnSend)(void *context,
                                  const RejoinLobbyAddress *to,
                                  const uint8_t *data,
                                  size_t size);

typedef struct {
  const char *name;
  // The player's id, which lets the service fill in their rating. It may be 0.
  uint32_t player_id;
} RejoinLobbyReportedPlayer;

typedef struct {
  const RejoinLobbyReportedPlayer *items;
  size_t count;
} RejoinLobbyList_ReportedPlayer;

typedef struct {
  const char *name;
  const char *mode;
  const char *level;
  uint32_t max_players;
  // Whether to keep the host's address from everybody.
  bool relay_only;
  // Who is playing, the host included. None means the host alone.
  RejoinLobbyList_ReportedPlayer players;
  RejoinLobbyList_Key keys;
} RejoinLobbyGameReport;

typedef struct {
  uint32_t player_id;
  uint64_t score;
  uint64_t combo;
} RejoinLobbyScore;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a client, without touching the network. A null or empty `url` means the built-in one.
RejoinLobbyStatus rejoin_lobby_open(const char *url, RejoinLobbyClient **client);

// Frees the client at once. Its workers sign out and end in the background, so do not unload
// the library afterwards.
RejoinLobbyStatus rejoin_lobby_close(RejoinLobbyClient *client);

// Does what is due, and calls `on_event` for all that has happened. Call it once a frame.
RejoinLobbyStatus rejoin_lobby_pump(RejoinLobbyClient *client,
                                    RejoinLobbyOnEvent on_event,
                                    void *context);

// Writes to `out` what the service knows this device by, with a NUL. It needs up to 128 bytes, and is
// empty until `login` has signed in here. Save it with the player's settings, and other people's
// wrong passwords will not lock the player out.
RejoinLobbyStatus rejoin_lobby_get_device_key(RejoinLobbyClient *client,
                                              const char *login,
                                              char *out,
                                              size_t capacity);

// Takes back a saved device key, for the next sign-in of `login`.
RejoinLobbyStatus rejoin_lobby_set_device_key(RejoinLobbyClient *client,
                                              const char *login,
                                              const char *key);

// Turns the watching of games on or off. While it is on, the lobby's games are fetched every 3 s,
// and `GAMES` comes when they have changed.
RejoinLobbyStatus rejoin_lobby_watch_games(RejoinLobbyClient *client, bool watching);

// Lends the game's UDP socket, which is bound to `local_port`. `send` and `context` are kept
// until the socket is detached, and used only within `pump` and `receive`.
RejoinLobbyStatus rejoin_lobby_attach_socket(RejoinLobbyClient *client,
                                             uint16_t local_port,
                                             RejoinLobbyOnSend send,
                                             void *context);

// Forgets the socket, and abandons a join that is under way.
RejoinLobbyStatus rejoin_lobby_detach_socket(RejoinLobbyClient *client);

// Takes a datagram of at most 65,535 bytes from the game's socket. Returns `NOT_OURS` unless it
// has the library's format.
RejoinLobbyStatus rejoin_lobby_receive(RejoinLobbyClient *client,
                                       const RejoinLobbyAddress *from,
                                       const uint8_t *data,
                                       size_t size);

// Returns what a status means, in English. The text is never null and is never freed.
const char *rejoin_lobby_status_text(int status);

// Creates a profile, which needs no sign-in. Ends in `PROFILE_CREATED`.
RejoinLobbyStatus rejoin_lobby_create_profile(RejoinLobbyClient *client,
                                              const char *login,
                                              const char *password,
                                              uint64_t *ticket);

// Changes the profile's password. Ends in `DONE`.
RejoinLobbyStatus rejoin_lobby_change_password(RejoinLobbyClient *client,
                                               const char *current,
                                               const char *replacement,
                                               uint64_t *ticket);

// Deletes the profile and signs out. Ends in `DONE`.
RejoinLobbyStatus rejoin_lobby_delete_profile(RejoinLobbyClient *client,
                                              const char *password,
                                              uint64_t *ticket);

// Signs the player in. Ends in `SIGNED_IN`. A guest's `login` and `password` are null.
RejoinLobbyStatus rejoin_lobby_sign_in(RejoinLobbyClient *client,
                                       const char *title,
                                       const char *name,
                                       const char *login,
                                       const char *password,
                                       uint64_t *ticket);

// Signs the player out. Ends in `DONE`.
RejoinLobbyStatus rejoin_lobby_sign_out(RejoinLobbyClient *client, uint64_t *ticket);

// Lists the title's lobbies. Ends in `LOBBIES`.
RejoinLobbyStatus rejoin_lobby_list_lobbies(RejoinLobbyClient *client, uint64_t *ticket);

// Joins a lobby. Ends in `PLAYERS`.
RejoinLobbyStatus rejoin_lobby_join_lobby(RejoinLobbyClient *client,
                                          uint32_t lobby,
                                          uint64_t *ticket);

// Leaves the lobby. Ends in `DONE`. A hosted game stays listed.
RejoinLobbyStatus rejoin_lobby_leave_lobby(RejoinLobbyClient *client, uint64_t *ticket);

// Sends a line to the lobby's chat. Ends in `DONE`. The line comes back as `CHAT`.
RejoinLobbyStatus rejoin_lobby_say(RejoinLobbyClient *client, const char *line, uint64_t *ticket);

// Lists the lobby's games. Ends in `GAMES`. `rejoin_lobby_watch_games` keeps the list fresh.
RejoinLobbyStatus rejoin_lobby_list_games(RejoinLobbyClient *client, uint64_t *ticket);

// Lists a hosted game, which needs the game's socket. Ends in `HOSTING`. The latest report is
// repeated every 15 s.
RejoinLobbyStatus rejoin_lobby_host(RejoinLobbyClient *client,
                                    const RejoinLobbyGameReport *report,
                                    uint64_t *ticket);

// Unlists the hosted game. Ends in `DONE`.
RejoinLobbyStatus rejoin_lobby_stop_hosting(RejoinLobbyClient *client, uint64_t *ticket);

// Finds a path to a game's host, which needs the game's socket and the game's lobby. Ends in
// `CONNECTED`. With `relay_only`, neither side learns the other's address.
RejoinLobbyStatus rejoin_lobby_join_game(RejoinLobbyClient *client,
                                         uint32_t game,
                                         bool relay_only,
                                         uint64_t *ticket);

// Tells homies which game the player is in, where 0 is none. Ends in `DONE`.
RejoinLobbyStatus rejoin_lobby_set_presence(RejoinLobbyClient *client,
                                            uint32_t game,
                                            bool observing,
                                            uint64_t *ticket);

// Lists the player's homies. Ends in `HOMIES`.
RejoinLobbyStatus rejoin_lobby_list_homies(RejoinLobbyClient *client, uint64_t *ticket);

// Adds a homie, and asks for their consent if the title does. Ends in `DONE`. `HOMIE_STATUS` comes
// once they are a homie.
RejoinLobbyStatus rejoin_lobby_add_homie(RejoinLobbyClient *client,
                                         uint32_t profile_id,
                                         uint64_t *ticket);

// Removes a homie, or withdraws a request. Ends in `DONE`.
RejoinLobbyStatus rejoin_lobby_remove_homie(RejoinLobbyClient *client,
                                            uint32_t profile_id,
                                            uint64_t *ticket);

// Lists the player's followers and requests. Ends in `FOLLOWERS`.
RejoinLobbyStatus rejoin_lobby_list_followers(RejoinLobbyClient *client, uint64_t *ticket);

// Accepts a homie request, so that its sender sees where the player is. Ends in `FOLLOWERS`.
RejoinLobbyStatus rejoin_lobby_accept_follower(RejoinLobbyClient *client,
                                               uint32_t profile_id,
                                               uint64_t *ticket);

// Declines a homie request, or removes a follower. They may ask again. Ends in `FOLLOWERS`.
RejoinLobbyStatus rejoin_lobby_remove_follower(RejoinLobbyClient *client,
                                               uint32_t profile_id,
                                               uint64_t *ticket);

// Blocks a profile: in every title, neither follows the other any more, or can ask to. Ends in
// `FOLLOWERS`.
RejoinLobbyStatus rejoin_lobby_block(RejoinLobbyClient *client,
                                     uint32_t profile_id,
                                     uint64_t *ticket);

// Lifts a block. Ends in `FOLLOWERS`.
RejoinLobbyStatus rejoin_lobby_unblock(RejoinLobbyClient *client,
                                       uint32_t profile_id,
                                       uint64_t *ticket);

// Starts a ranked match. Ends in `MATCH_STARTED`, with the id that the host passes to the other
// players.
RejoinLobbyStatus rejoin_lobby_start_match(RejoinLobbyClient *client,
                                           const char *level,
                                           const char *mode,
                                           uint64_t *ticket);

// Confirms that the player is in a match. Ends in `DONE`. Each player but the host confirms,
// before the results.
RejoinLobbyStatus rejoin_lobby_confirm_match(RejoinLobbyClient *client,
                                             const char *match_id,
                                             uint64_t *ticket);

// Reports a match's results. Ends in `VERDICT`.
RejoinLobbyStatus rejoin_lobby_report_results(RejoinLobbyClient *client,
                                              const char *match_id,
                                              bool cheats,
                                              const RejoinLobbyScore *scores,
                                              size_t count,
                                              uint64_t *ticket);

// Fetches all that the service stores about the profile. Ends in `PROFILE_EXPORTED`.
RejoinLobbyStatus rejoin_lobby_export_profile(RejoinLobbyClient *client, uint64_t *ticket);

// Fetches the player's stats. Ends in `STATS`.
RejoinLobbyStatus rejoin_lobby_get_stats(RejoinLobbyClient *client, uint64_t *ticket);

// Writes Windows-1252 `text` to `out` as UTF-8, with a NUL. Each byte takes at most three.
// Text that does not fit leaves `out` empty. `out` may be `text`.
RejoinLobbyStatus rejoin_lobby_from_cp1252(const char *text, char *out, size_t capacity);

// Writes UTF-8 `text` to `out` as Windows-1252, with a NUL, and `?` for what that lacks.
// Text that does not fit leaves `out` empty. `out` may be `text`.
RejoinLobbyStatus rejoin_lobby_to_cp1252(const char *text, char *out, size_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* REJOIN_LOBBY_H */
