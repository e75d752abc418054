// baboNet has C++ linkage, so this one file is C++.

#include <baboNet.h>
#include <string.h>

#include "orbs.h"

enum { PORT = 3399, COLLECTED = 1, SCORE = 2 };

static UINT4 connection;
static int servers_score, clients_score;

int open_score(void) {
  if (bb_init() != 0 || bb_serverCreate(false, 1, PORT) != 0) return -1;
  connection = bb_clientConnect("127.0.0.1", PORT);
  return 0;
}

void report_orb(void) { bb_clientSend(connection, 0, 0, COLLECTED); }

int update_score(void) {
  UINT4 sender;
  int type;
  bb_serverUpdate(1 / 30.0f);
  while (bb_serverReceive(sender, type)) {
    servers_score += type == COLLECTED;
    bb_serverSend((char *)&servers_score, sizeof servers_score, SCORE);
  }
  bb_clientUpdate(connection, 1 / 30.0f);
  while (char *data = bb_clientReceive(connection, &type)) {
    if (type == SCORE) memcpy(&clients_score, data, sizeof clients_score);
  }
  return clients_score;
}

void close_score(void) { bb_shutdown(); }
