// A pod in C. It plays the game of `rejoin mesh pod`, so the two can share a mission.
//
//   cc pod.c $(pkg-config --cflags --libs rejoin-mesh) -o pod
//   ./pod 127.0.0.2

#define _POSIX_C_SOURCE 200809L
#include <rejoin_mesh.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { CLIENT = 1, STATE = 1, STATE_SIZE = 64, MAX_PODS = 64, STATES_PER_SECOND = 30 };

typedef struct {
  bool running;
  double started;
  uint32_t sent;
  uint32_t expected[MAX_PODS + 1];
} Mission;

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void make_state(uint8_t *state, uint32_t from, uint32_t number) {
  for (uint32_t at = 0; at < STATE_SIZE; at++) {
    state[at] = (uint8_t)(at < 4 ? number >> 8 * at : number + from + at);
  }
}

static void check_state(RejoinMeshPod *pod, Mission *mission, const RejoinMeshEvent *packet) {
  uint8_t due[STATE_SIZE];
  make_state(due, packet->host, mission->expected[packet->host]++);
  if (packet->size != sizeof due || memcmp(packet->body, due, sizeof due) != 0) {
    rejoin_mesh_note_damage(pod);
  }
}

static void handle(RejoinMeshPod *pod, Mission *mission, const RejoinMeshEvent *event) {
  switch (event->kind) {
    case REJOIN_MESH_EVENT_KIND_PACKET:
      if (event->client == CLIENT && event->id == STATE) check_state(pod, mission, event);
      return;
    case REJOIN_MESH_EVENT_KIND_EGG:
      memset(mission, 0, sizeof *mission);
      break;
    case REJOIN_MESH_EVENT_KIND_LOAD: {
      const char *map = rejoin_mesh_egg_value(pod, "mission", "map", 0);
      printf("host %u of %u on %s\n", rejoin_mesh_host(pod), rejoin_mesh_pod_count(pod), map ? map : "no map");
      rejoin_mesh_loaded(pod);
      break;
    }
    case REJOIN_MESH_EVENT_KIND_RUN:
      mission->running = true;
      mission->started = seconds();
      break;
    case REJOIN_MESH_EVENT_KIND_END:
      mission->running = false;
      break;
    default:
      break;
  }
  puts(event->text);
  fflush(stdout);
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: %s ADDRESS\n", argv[0]);
    return 2;
  }
  RejoinMeshConfig config = {.address = argv[1]};
  RejoinMeshPod *pod;
  if (rejoin_mesh_open(&config, &pod) != REJOIN_MESH_STATUS_OK) {
    fprintf(stderr, "%s\n", rejoin_mesh_error());
    return 1;
  }

  Mission mission = {0};
  for (;;) {
    RejoinMeshEvent event;
    RejoinMeshStatus status = rejoin_mesh_wait(pod, 5, &event);
    if (status == REJOIN_MESH_STATUS_OK) {
      handle(pod, &mission, &event);
    } else if (status != REJOIN_MESH_STATUS_NOTHING) {
      fprintf(stderr, "%s\n", rejoin_mesh_error());
      rejoin_mesh_close(pod);
      return 1;
    }
    if (mission.running && (seconds() - mission.started) * STATES_PER_SECOND >= mission.sent) {
      uint8_t state[STATE_SIZE];
      make_state(state, rejoin_mesh_host(pod), mission.sent++);
      if (rejoin_mesh_broadcast(pod, CLIENT, STATE, state, sizeof state) != REJOIN_MESH_STATUS_OK) {
        fprintf(stderr, "%s\n", rejoin_mesh_error());
      }
    }
  }
}
