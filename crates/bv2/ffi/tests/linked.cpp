// Uses bv2.db and baboNet once each, to show that an installed library or a gasm guest has them.

#include <baboNet.h>
#include <sqlite3.h>
#include <stdio.h>

enum { PORT = 3399, GREETING = 7, MOST_UPDATES = 30 };

int main() {
  sqlite3 *database;
  char **table;
  int rows = 0, columns, type = 0;
  sqlite3_open("bv2.db", &database);
  sqlite3_get_table(database, "Select Value From LauncherSettings Where Name = 'Version';", &table, &rows, &columns, NULL);
  if (rows != 1 || bb_init() != 0 || bb_serverCreate(false, 1, PORT) != 0) return 1;

  UINT4 sender, connection = bb_clientConnect("127.0.0.1", PORT);
  for (int update = 0; update < MOST_UPDATES && !bb_serverReceive(sender, type); update++) {
    bb_clientUpdate(connection, 1 / 30.0f);
    bb_clientSend(connection, 0, 0, GREETING);
    bb_serverUpdate(1 / 30.0f);
  }
  printf("version %s, message %d\n", table[1], type);
  return fflush(stdout);
}
