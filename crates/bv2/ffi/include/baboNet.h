/* Babo Violent 2's network library. The functions have C++ linkage, as the game expects.
 * SPDX-License-Identifier: GPL-3.0-or-later
 *
 * Any thread may call them, and none blocks. An int result is 0 for success and 1 for failure,
 * unless it says otherwise. Returned text belongs to the library. A received packet is padded
 * with zeros to 4096 bytes, and lasts until the next receive call of the same kind. */

#ifndef REJOIN_BABONET_H
#define REJOIN_BABONET_H

/* Always 32 bits wide. The choice shows in the functions' link names. */
#ifndef INT4
#ifdef _WIN32
#define INT4 long
#define UINT4 unsigned long
#else
#define INT4 int
#define UINT4 unsigned int
#endif
#endif

/* What bb_serverUpdate gives when there is no server. */
#define BBNET_ERROR (-999999999)

/* What bb_clientUpdate gives. */
#define CLIENT_CONNECT_FAILURE 1
#define SERVER_CLOSED_CONNECTION 2
#define CLIENT_CONNECT_SUCCESS 3

/* The peer that stands for the local network. */
#define NET_BROADCAST (-1)

/* An update's `mode`. */
#define UPDATE_SEND_RECV 0
#define UPDATE_SEND 1
#define UPDATE_RECV 2

/* A send's `protocol`. Delivery is reliable and ordered with either. */
#define NET_TCP 0
#define NET_UDP 1

/* Flags for bb_enable and bb_disable. The second has no effect. */
#define NET_ACCEPT_CLIENTS 1
#define NET_PUBLISH_PEERS 2

int bb_init();
void bb_shutdown();
char *bb_getVersion();
char *bb_getMyIP();
void bb_getMyMAC(unsigned char *six_bytes);
void bb_enable(unsigned char flags);
void bb_disable(unsigned char flags);

/* ---- The server ---- */

int bb_serverCreate(bool udp = false, int max_clients = 64, unsigned short port = 11112);
/* 0: nothing. n: client n has come, and `address` (16 bytes) says from where. -n: it has left. */
INT4 bb_serverUpdate(float elapsed, int mode = UPDATE_SEND_RECV, char *address = 0);
/* A `client` below 1 means all. */
int bb_serverSend(char *data, int size, int type, INT4 client = 0, int protocol = NET_TCP);
char *bb_serverReceive(UINT4 &client, int &type, int *size = 0);
int bb_serverDisconnectClient(UINT4 client);
int bb_serverShutdown();
int bb_serverSetClientRate(int bytes, UINT4 client);
int bb_serverGetQueueCount(int protocol);
UINT4 bb_serverGetBytesSent();
UINT4 bb_serverGetBytesReceived();
char *bb_serverGetLastError();
char *bb_serverGetLastMessage();

/* ---- Clients ---- */

/* Always gives a handle. `host` may be a whole ws:// or wss:// URL. */
UINT4 bb_clientConnect(const char *host, unsigned short port);
/* 0: nothing. 3: connected. 1: could not connect. 2: closed, and every packet has been read. */
int bb_clientUpdate(UINT4 client, float elapsed, int mode = UPDATE_SEND_RECV);
int bb_clientSend(UINT4 client, char *data, int size, int type, int protocol = NET_TCP);
char *bb_clientReceive(UINT4 client, int *type);
int bb_clientDisconnect(UINT4 client);
int bb_clientSetRate(UINT4 client, int bytes);
UINT4 bb_clientGetBytesSent(UINT4 client);
UINT4 bb_clientGetBytesReceived(UINT4 client);
char *bb_clientGetLastError(UINT4 client);
char *bb_clientGetLastMessage(UINT4 client);

/* ---- Peers ---- */

int bb_peerBindPort(unsigned short port);
/* 0: nothing. n: peer n is new, or else gone. */
int bb_peerUpdate(float elapsed, bool &is_new);
/* A `peer` of -1 means the local network, and 0 every peer. The type comes before the size. */
int bb_peerSend(INT4 peer, char *data, int type, int size, bool reliable = false);
/* Opens a peer and gives its handle; 0 if it is open already, -1 on failure. */
int bb_peerSend(char *host, unsigned short port, char *data, int type, int size,
                bool reliable = false);
/* A broadcast comes from peer -1. */
char *bb_peerReceive(INT4 *peer, int *type);
/* Unless `instant`, the peer is reported gone once it has acknowledged everything. */
int bb_peerDelete(UINT4 peer, bool instant = false);
int bb_peerGetIPport(UINT4 peer, char *address, unsigned short *port);
int bb_peerShutdown();
UINT4 bb_peerGetBytesSent();
UINT4 bb_peerGetBytesReceived();
char *bb_peerGetLastError();
char *bb_peerGetLastMessage();

#endif
