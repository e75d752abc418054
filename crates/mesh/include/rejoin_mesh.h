// rejoin's pod mesh. SPDX-License-Identifier: MIT OR Apache-2.0
//
// - `rejoin_mesh_*` is a pod's network manager. `rejoin_mesh_nub_*` is the layer below it, for a
//   game that keeps its own manager. A pod uses one or the other.
// - The library starts no thread. One thread at a time may use a pod or a nub.
// - Each pointer is null or valid, and text ends in NUL. A null where a value is needed gives
//   NULL_POINTER; a query then gives 0 or null. No pointer of the game's is retained.
// - After a status other than OK or NOTHING, `rejoin_mesh_error` says why.

#ifndef REJOIN_MESH_H
#define REJOIN_MESH_H

// Generated: REJOIN_WRITE_HEADER=1 cargo test -p mesh --test header

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The most bytes in a message, after the frame's header.
#define REJOIN_MESH_MAX_BODY 1576

// The most data in one send.
#define REJOIN_MESH_NUB_MAX_SEND 1596

// The most data in one received record.
#define REJOIN_MESH_NUB_MAX_RECEIVE 1600

// Room for ten full records.
#define REJOIN_MESH_NUB_BUFFER_SIZE 16080

typedef enum {
  REJOIN_MESH_STATUS_OK = 0,
  // No event waits.
  REJOIN_MESH_STATUS_NOTHING = 1,
  REJOIN_MESH_STATUS_NULL_POINTER = 2,
  // There is a bad address, client 0, or more than ten destinations.
  REJOIN_MESH_STATUS_INVALID = 3,
  REJOIN_MESH_STATUS_MASTER_MODE = 4,
  // The system refused a socket.
  REJOIN_MESH_STATUS_NO_SOCKET = 5,
  REJOIN_MESH_STATUS_TOO_LARGE = 6,
  REJOIN_MESH_STATUS_NOT_CONNECTED = 7,
  // The host's queue is full, and the message was not sent to it.
  REJOIN_MESH_STATUS_DATA_DUMPED = 8,
  REJOIN_MESH_STATUS_WRONG_PHASE = 9,
  // The library has a bug. Close the pod.
  REJOIN_MESH_STATUS_PANIC = 10,
} RejoinMeshStatus;

// A mission gives EGG, LOAD, RUN, END and LOBBY. One that is called off may skip LOAD and RUN.
typedef enum {
  REJOIN_MESH_EVENT_KIND_PACKET = 1,
  REJOIN_MESH_EVENT_KIND_HOST_CONNECTED = 2,
  // A host has gone. This comes after every packet that arrived from it.
  REJOIN_MESH_EVENT_KIND_HOST_DISCONNECTED = 3,
  // The egg and this pod's id can now be asked for.
  REJOIN_MESH_EVENT_KIND_EGG = 4,
  // Load the map, and then call `rejoin_mesh_loaded`.
  REJOIN_MESH_EVENT_KIND_LOAD = 5,
  REJOIN_MESH_EVENT_KIND_RUN = 6,
  // Nothing more can be sent to pods. What they have sent is still delivered.
  REJOIN_MESH_EVENT_KIND_END = 7,
  // The links to pods are closed.
  REJOIN_MESH_EVENT_KIND_LOBBY = 8,
  // A caller or an egg was turned away.
  REJOIN_MESH_EVENT_KIND_REFUSED = 9,
} RejoinMeshEventKind;

// How a command went. The status of a multiple send is the highest of its destinations'.
typedef enum {
  // The command was carried out in full.
  REJOIN_MESH_NUB_STATUS_OK = 0,
  // The connection is not made yet.
  REJOIN_MESH_NUB_STATUS_PENDING = 1,
  // The send would have had to wait. None of it was taken, so it can be sent again.
  REJOIN_MESH_NUB_STATUS_DATA_DUMPED = 2,
  // The dial failed, or the peer has gone. The handle must still be closed.
  REJOIN_MESH_NUB_STATUS_DISCONNECTED = 3,
  // The handle was never given out, or has been closed.
  REJOIN_MESH_NUB_STATUS_BAD_HANDLE = 4,
  // The request has the wrong size, too much data or too many destinations.
  REJOIN_MESH_NUB_STATUS_BAD_LENGTH = 5,
  // No function has that number.
  REJOIN_MESH_NUB_STATUS_BAD_FUNCTION = 6,
  // The system refused the address or the port, or 256 handles are open.
  REJOIN_MESH_NUB_STATUS_NO_SOCKET = 7,
  // The nub or the block is null.
  REJOIN_MESH_NUB_STATUS_NULL_POINTER = 8,
  // The library has a bug.
  REJOIN_MESH_NUB_STATUS_PANIC = 9,
} RejoinMeshNubStatus;

// What a command does. Each says what its request holds, and what its answer. A handle is a
// `uint32_t`.
typedef enum {
  // Dials an endpoint. Answers a handle at once.
  REJOIN_MESH_NUB_FUNCTION_OPEN = 1,
  // Waits for one caller, from any address, on an endpoint's port. Answers a handle at once.
  REJOIN_MESH_NUB_FUNCTION_LISTEN = 2,
  // Takes a handle. Answers the peer's four address bytes, or is `PENDING`.
  REJOIN_MESH_NUB_FUNCTION_CHECK = 3,
  // Sends data. Takes a handle, then the data.
  REJOIN_MESH_NUB_FUNCTION_SEND = 4,
  // Sends to several connections. Takes destinations, then the data, and answers them with a
  // status in each handle's place.
  REJOIN_MESH_NUB_FUNCTION_MULTIPLE_SEND = 5,
  // Receives from every connection. Takes nothing, and answers records, each followed by its
  // data and padded to a multiple of four.
  REJOIN_MESH_NUB_FUNCTION_MULTIPLE_RECEIVE = 6,
  // Chooses whether sends wait. Takes a `uint32_t`: 1, as at first, has a send wait for up to 10
  // s, and 0 has it never wait.
  REJOIN_MESH_NUB_FUNCTION_SET_SWITCHES = 7,
  // Closes a connection. Takes its handle.
  REJOIN_MESH_NUB_FUNCTION_CLOSE = 8,
} RejoinMeshNubFunction;

// Byte streams by handle, on IPv4.
typedef struct RejoinMeshNub RejoinMeshNub;

// A pod's network manager.
typedef struct RejoinMeshPod RejoinMeshPod;

// Where a pod listens. Zero all of it, and then set what is needed.
typedef struct {
  // The IP address by which eggs name this pod.
  const char *address;
  // The port for the console's call. 0 means 1501.
  uint16_t console_port;
  // The port for other pods' calls. 0 means 1502.
  uint16_t pod_port;
  // Master mode is refused: only the console leads.
  bool master;
} RejoinMeshConfig;

// What a pump or a wait gives. Its pointers are valid until the next pump or wait.
typedef struct {
  RejoinMeshEventKind kind;
  // The packet's client. It is 0, the network manager, for all other events.
  uint32_t client;
  uint32_t game;
  // The sender, or the host that connected or disconnected. 0 is the console.
  uint32_t host;
  // Milliseconds on the sender's own clock, which wrap.
  uint32_t time_stamp;
  uint16_t id;
  const uint8_t *body;
  size_t size;
  // A line for the log. It is empty for a packet.
  const char *text;
} RejoinMeshEvent;

// One command: the game fills in the request, and finds the answer in its place.
typedef struct {
  // What to do, as a `NubFunction`.
  uint32_t function;
  // How it went, as a `NubStatus`, on return.
  uint32_t status;
  // How much of the buffer the request uses and, on return, the answer.
  uint32_t length;
  // The request and then the answer, laid out as the function says.
  uint8_t buffer[REJOIN_MESH_NUB_BUFFER_SIZE];
} RejoinMeshNubBlock;

// The request of an open or a listen.
typedef struct {
  // The IPv4 address, in the order in which it is written. A listen ignores it.
  uint8_t address[4];
  // The TCP port, up to 65535.
  uint32_t port;
} RejoinMeshNubEndpoint;

// The start of a multiple send's request, and all of its answer.
typedef struct {
  // How many of the handles are used.
  uint32_t count;
  // The destinations. In the answer, each that was used has become its status.
  uint32_t handles[10];
} RejoinMeshNubDestinations;

// The header that stands before each piece of data in a multiple receive's answer.
typedef struct {
  // The connection that it came from.
  uint32_t handle;
  // How much data follows. 0 means that the peer has gone, which is said once.
  uint32_t length;
} RejoinMeshNubRecord;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Starts listening for the console and for pods.
RejoinMeshStatus rejoin_mesh_open(const RejoinMeshConfig *config, RejoinMeshPod **pod);

// Closes every connection and frees the pod. Null is ignored.
void rejoin_mesh_close(RejoinMeshPod *pod);

// Sends a message to one host. `client` is any number but 0, and `id` is the game's own.
RejoinMeshStatus rejoin_mesh_send(RejoinMeshPod *pod,
                                  uint32_t host,
                                  uint32_t client,
                                  uint16_t id,
                                  const void *body,
                                  size_t size);

// Sends a message to at most ten hosts. The status is the first host's that failed; the others
// still get it.
RejoinMeshStatus rejoin_mesh_send_multiple(RejoinMeshPod *pod,
                                           const uint32_t *hosts,
                                           size_t count,
                                           uint32_t client,
                                           uint16_t id,
                                           const void *body,
                                           size_t size);

// Sends a message to every connected pod.
RejoinMeshStatus rejoin_mesh_broadcast(RejoinMeshPod *pod,
                                       uint32_t client,
                                       uint16_t id,
                                       const void *body,
                                       size_t size);

// Sends one queued request, of the next host in turn. It returns NOTHING if none could go. A game
// that pumps calls this when it is idle; `rejoin_mesh_wait` does it itself.
RejoinMeshStatus rejoin_mesh_background(RejoinMeshPod *pod);

// Chooses whether sends are reliable. A reliable send waits until the network has accepted the
// message, for at most 10 s. An unreliable one queues it. A pod turns unreliable at LOAD, and
// reliable again at LOBBY.
RejoinMeshStatus rejoin_mesh_set_reliable(RejoinMeshPod *pod, bool reliable);

// Reports that the game has loaded, in answer to LOAD.
RejoinMeshStatus rejoin_mesh_loaded(RejoinMeshPod *pod);

// Leaves the mission before the console ends it. END and LOBBY follow.
RejoinMeshStatus rejoin_mesh_leave(RejoinMeshPod *pod);

// Counts a message that failed the game's own checks, for the console's report.
RejoinMeshStatus rejoin_mesh_note_damage(RejoinMeshPod *pod);

// Returns what a status means, in English. The text is never null and is never freed.
const char *rejoin_mesh_status_text(int status);

// Returns why this thread's last failed call failed. It is valid until another one does.
const char *rejoin_mesh_error(void);

// Gives a complete packet or an event if one waits. If none does, it moves one connection a step
// on, reads all that has arrived, and returns NOTHING. It never waits.
RejoinMeshStatus rejoin_mesh_pump(RejoinMeshPod *pod, RejoinMeshEvent *event);

// Pumps and drains until there is an event. It returns NOTHING once `milliseconds` have passed and
// nothing is left to do.
RejoinMeshStatus rejoin_mesh_wait(RejoinMeshPod *pod,
                                  uint32_t milliseconds,
                                  RejoinMeshEvent *event);

// Makes a nub that listens at `local_address` and dials from it. Null means any.
RejoinMeshStatus rejoin_mesh_nub_open(const char *local_address, RejoinMeshNub **nub);

// Carries out the block's function, and leaves the answer and the status in it. Zero a block before
// its first use. Connections move on only during this call.
RejoinMeshNubStatus rejoin_mesh_nub_command(RejoinMeshNub *nub, RejoinMeshNubBlock *block);

// Closes every connection and frees the nub. Null is ignored.
void rejoin_mesh_nub_close(RejoinMeshNub *nub);

// Returns this pod's id, from 1 in the egg's order, or 0 in the lobby.
uint32_t rejoin_mesh_host(const RejoinMeshPod *pod);

// Returns how many pods the egg lists, this one included.
uint32_t rejoin_mesh_pod_count(const RejoinMeshPod *pod);

// Returns whether the host can be sent to. 0 is the console.
bool rejoin_mesh_is_connected(const RejoinMeshPod *pod, uint32_t host);

bool rejoin_mesh_is_reliable(const RejoinMeshPod *pod);

// Returns the egg exactly as it was written and without a NUL, or null in the lobby. It is valid
// until the next pump or wait.
const uint8_t *rejoin_mesh_egg(const RejoinMeshPod *pod, size_t *size);

// Returns a key's value in UTF-8, or null. It is valid until the next call of this. `index` counts
// repeats of the key from 0. Names match in any letter case.
const char *rejoin_mesh_egg_value(RejoinMeshPod *pod,
                                  const char *section,
                                  const char *key,
                                  size_t index);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* REJOIN_MESH_H */
