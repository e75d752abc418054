// baboNet and bv2.db as a C++ game links and calls them. The first argument names the story.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>
#include <unistd.h>

#include "baboNet.h"
#include "sqlite3.h"

#define CHECK(condition) \
  if (!(condition)) fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)

// Only a failing story runs out of tries.
#define AWAIT(condition) \
  for (int tries = 0; !(condition); usleep(1000)) CHECK(++tries < 20000)

static const float TICK = 1.0f / 30;
static char hello[] = "hello";
static char loopback[] = "127.0.0.1";

static bool is(const char *text, const char *expected) { return text && !strcmp(text, expected); }

static void hosted(unsigned short port) {
  char address[16];
  UINT4 from;
  int type, size;
  CHECK(is(bb_getVersion(), "4.0") && is(bb_getMyIP(), loopback));
  CHECK(bb_serverCreate(false, 32, port) == 0 && bb_serverCreate(false, 32, port) == 0);
  UINT4 client = bb_clientConnect(bb_getMyIP(), port);
  CHECK(client == 1 && bb_clientUpdate(client, TICK) == 3 && *bb_clientGetLastMessage(client));
  CHECK(bb_clientUpdate(client, TICK) == 0 && is(bb_clientGetLastMessage(client), ""));
  CHECK(bb_serverUpdate(TICK, 0, address) == 1 && is(address, loopback));
  CHECK(*bb_serverGetLastMessage() && is(bb_serverGetLastError(), ""));

  CHECK(bb_serverSetClientRate(1000, 1) == 0 && bb_clientSetRate(client, 1000) == 0);
  CHECK(bb_serverSend(hello, 5, 101) == 0 && bb_serverSend(0, 0, 106, 1, NET_UDP) == 0);
  CHECK(bb_serverSend(hello, 5, 1, 99) == 0 && bb_serverGetQueueCount(NET_TCP) == 2);
  CHECK(bb_clientSend(client, hello, 4, 201) == 0 && bb_clientUpdate(client, TICK) == 0);
  CHECK(bb_serverUpdate(TICK) == 0);
  CHECK(bb_serverGetBytesSent() == 13 && bb_serverGetBytesReceived() == 8);

  // The game kicks a client while it holds that client's packet.
  char *held = bb_serverReceive(from, type, &size);
  CHECK(bb_serverDisconnectClient(from) == 0 && bb_serverUpdate(TICK) == 0);
  CHECK(is(held, "hell") && from == 1 && type == 201 && size == 4);

  CHECK(bb_clientUpdate(client, TICK) == 0);
  CHECK(is(bb_clientReceive(client, &type), hello) && type == 101);
  held = bb_clientReceive(client, &type);
  CHECK(held && type == 106 && bb_clientUpdate(client, TICK) == 2);
  CHECK(bb_clientGetBytesSent(client) == 8 && bb_clientGetBytesReceived(client) == 13);
  CHECK(*bb_clientGetLastError(client) && bb_clientDisconnect(client) == 0);
  for (int i = 0; i < 1024; i++) CHECK(held[i] == 0);

  bb_disable(NET_ACCEPT_CLIENTS);
  client = bb_clientConnect("", port);
  CHECK(bb_clientUpdate(client, TICK) == 3 && bb_serverUpdate(TICK) == 0);
  CHECK(bb_clientUpdate(client, TICK) == 2);
  bb_enable(NET_ACCEPT_CLIENTS);
  client = bb_clientConnect("localhost", port);
  CHECK(bb_serverUpdate(TICK) == 2 && bb_clientDisconnect(client) == 0);
  CHECK(bb_serverUpdate(TICK) == -2 && bb_serverShutdown() == 0);
}

static void mistakes() {
  UINT4 from;
  int type = 5;
  CHECK(bb_serverShutdown() == 1 && bb_serverSend(hello, 5, 1) == 1);
  CHECK(!bb_serverGetLastError() && !bb_serverReceive(from, type));
  CHECK(bb_serverUpdate(TICK) == BBNET_ERROR);
  CHECK(bb_serverCreate(false, 32, 11111) == 1 && *bb_serverGetLastError());
  CHECK(bb_serverCreate(false, 32, 0) == 0 && bb_serverDisconnectClient(1) == 1);
  CHECK(bb_serverSend(0, 5, 1) == 1 && bb_serverSend(hello, -1, 1) == 1);
  CHECK(bb_serverSend(hello, 1 << 30, 1) == 1 && bb_serverSend(hello, 5, 65536) == 1);

  CHECK(bb_clientUpdate(7, TICK) == 1 && bb_clientSend(7, hello, 5, 1) == 1);
  CHECK(!bb_clientReceive(7, &type) && type == 0 && !bb_clientReceive(7, 0));
  CHECK(bb_clientGetLastError(7) && !bb_clientGetLastMessage(7) && bb_clientDisconnect(7) == 1);
  // The game never frees a handle to the master.
  for (int i = 0; i < 200; i++) {
    UINT4 client = bb_clientConnect(i % 2 ? "" : 0, 0);
    CHECK(client && bb_clientUpdate(client, TICK) == 1);
    CHECK(is(bb_clientGetLastError(client), "No address was given."));
  }

  bool is_new = true;
  CHECK(bb_peerUpdate(-1, is_new) == 0 && !is_new && !bb_peerReceive(0, 0));
  CHECK(bb_peerSend((char *)0, 1, hello, 1, 5) == -1 && *bb_peerGetLastError());
  CHECK(bb_peerSend(7, hello, 1, 5) == 1 && bb_peerDelete(7) == 0);
  CHECK(bb_peerGetIPport(7, 0, 0) == 1);
  bb_getMyMAC(0);
}

static void lan() {
  bool is_new;
  INT4 from;
  int type;
  char *data;
  CHECK(bb_peerSend(NET_BROADCAST, hello, 301, 5) == 0);
  AWAIT((bb_peerUpdate(0, is_new), data = bb_peerReceive(&from, &type)));
  CHECK(is(data, hello) && from == -1 && type == 301);
  CHECK(bb_peerGetBytesSent() == 14 && bb_peerGetBytesReceived() == 14);
}

static char *await_packet(UINT4 client, int wanted) {
  int type;
  char *data;
  AWAIT((bb_clientUpdate(client, TICK), data = bb_clientReceive(client, &type)) && type == wanted);
  return data;
}

// From the database to the master, and from its row to a ping and into the game.
static void browse() {
  sqlite3 *db;
  char **table;
  CHECK(sqlite3_open("bv2.db", &db) == 0);
  CHECK(sqlite3_get_table(db, "Select * From MasterServers;", &table, 0, 0, 0) == 0);
  CHECK(strlen(table[7]) < 16);
  UINT4 master = bb_clientConnect(table[7], atoi(table[9]) - 1000);
  AWAIT(bb_clientUpdate(master, TICK) == 3);
  char version[] = "2.11";
  CHECK(bb_clientSend(master, version, 5, 999) == 0);
  char *row = await_packet(master, 997), *host = row + 97, address[16];
  unsigned short port = *(unsigned short *)(row + 114), pinged;

  bool is_new;
  CHECK(bb_peerBindPort(0) == 0);
  int ping = bb_peerSend(host, port, 0, 0, 0, true);
  CHECK(ping > 0 && bb_peerSend(host, port, 0, 0, 0, true) == 0);
  CHECK(bb_peerGetIPport(ping, address, &pinged) == 0 && is(address, loopback) && pinged == port);
  bb_peerDelete(ping);
  // No time passes, so only an answer can end it.
  AWAIT(bb_peerUpdate(0, is_new) == ping);
  CHECK(!is_new && *bb_peerGetLastMessage() && bb_peerShutdown() == 0);

  UINT4 game = bb_clientConnect(host, port);
  AWAIT(bb_clientUpdate(game, TICK) == 3);
  CHECK(*(int *)await_packet(game, 116) == 21100);
}

static void mac() {
  unsigned char bytes[8] = {0};
  bb_getMyMAC(bytes);
  CHECK((bytes[0] & 3) == 2 && bytes[6] == 0);
  for (int i = 0; i < 6; i++) printf("%02x", bytes[i]);
}

static int stop_at_version(void *, int columns, char **values, char **names) {
  return columns == 2 && is(names[0], "Name") && is(values[0], "Version");
}

// Prints the result of opening, then each statement's result and table.
static void database(char **statements) {
  sqlite3 *db;
  char **table, *message;
  int rows, columns;
  printf("%d", sqlite3_open("./bv2.db", &db));
  for (; *statements; statements++) {
    int code = sqlite3_get_table(db, *statements, &table, &rows, &columns, &message);
    printf(" | %d %dx%d", code, rows, columns);
    for (int i = 0; i < (rows + 1) * columns; i++) printf(" [%s]", table[i]);
    CHECK(!message == !code);
    free(message);
    sqlite3_free_table(table);
    sqlite3_free_table(table);
  }
  CHECK(sqlite3_exec(db, "select * from LauncherSettings", stop_at_version, 0, 0) == SQLITE_ABORT);
  CHECK(sqlite3_exec(db, 0, 0, 0, 0) == SQLITE_MISUSE);
  CHECK(sqlite3_get_table(db, "", 0, 0, 0, 0) == SQLITE_MISUSE);
  CHECK(sqlite3_close(db) == 0 && sqlite3_close(db) == SQLITE_MISUSE && sqlite3_close(0) == 0);
  CHECK(sqlite3_get_table(db, "", &table, &rows, 0, 0) == SQLITE_MISUSE && !table && !rows);
  CHECK(sqlite3_open(0, &db) == SQLITE_MISUSE && !db && sqlite3_open("a", 0) == SQLITE_MISUSE);
}

int main(int, char **arguments) {
  std::string story = arguments[1];
  CHECK(bb_init() == 0);
  if (story == "hosted") hosted(atoi(arguments[2]));
  else if (story == "mistakes") mistakes();
  else if (story == "lan") lan();
  else if (story == "browse") browse();
  else if (story == "mac") mac();
  else if (story == "database") database(arguments + 2);
  else return 2;
  bb_shutdown();
  return 0;
}
