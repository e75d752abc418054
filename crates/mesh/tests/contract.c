// Every function of the C API, with good and bad arguments. A console runs a one-pod mission on it.

#include <assert.h>
#include <rejoin_mesh.h>
#include <string.h>

#define IS(call, status) assert((call) == REJOIN_MESH_STATUS_##status)

// With the pump alone, as a port of the original's loop would.
static RejoinMeshEvent pump_until(RejoinMeshPod *pod, RejoinMeshEventKind kind) {
  RejoinMeshEvent event;
  while (rejoin_mesh_pump(pod, &event) != REJOIN_MESH_STATUS_OK || event.kind != kind) {
    rejoin_mesh_background(pod);
  }
  return event;
}

static void check_manager(const char *address) {
  RejoinMeshPod *pod;
  IS(rejoin_mesh_open(NULL, &pod), NULL_POINTER);
  assert(strcmp(rejoin_mesh_status_text(rejoin_mesh_open(NULL, &pod)), "a pointer is null") == 0);
  assert(strstr(rejoin_mesh_status_text(-1), "unknown") && strstr(rejoin_mesh_status_text(1000), "unknown"));
  IS(rejoin_mesh_open(&(RejoinMeshConfig){.address = "pod one"}, &pod), INVALID);
  assert(pod == NULL && strstr(rejoin_mesh_error(), "pod one"));
  IS(rejoin_mesh_open(&(RejoinMeshConfig){.address = address, .master = true}, &pod), MASTER_MODE);
  IS(rejoin_mesh_open(&(RejoinMeshConfig){.address = address}, &pod), OK);

  size_t size = 1;
  assert(!rejoin_mesh_egg(pod, &size) && size == 0 && rejoin_mesh_is_reliable(pod));
  assert(rejoin_mesh_host(NULL) == 0 && !rejoin_mesh_egg_value(pod, NULL, "map", 0));
  IS(rejoin_mesh_wait(pod, 0, NULL), NULL_POINTER);
  IS(rejoin_mesh_loaded(pod), WRONG_PHASE);
  IS(rejoin_mesh_background(pod), NOTHING);
  IS(rejoin_mesh_background(NULL), NULL_POINTER);

  RejoinMeshEvent event = pump_until(pod, REJOIN_MESH_EVENT_KIND_LOAD);
  assert(event.client == 0 && strcmp(event.text, "loading") == 0 && !rejoin_mesh_is_reliable(pod));
  assert(rejoin_mesh_host(pod) == 1 && rejoin_mesh_pod_count(pod) == 1);
  assert(memcmp(rejoin_mesh_egg(pod, &size), "[mission]", 9) == 0 && size > 9);
  assert(strcmp(rejoin_mesh_egg_value(pod, "PODS", "pod", 0), address) == 0);
  assert(!rejoin_mesh_egg_value(pod, "pods", "pod", 1));
  IS(rejoin_mesh_loaded(pod), OK);
  pump_until(pod, REJOIN_MESH_EVENT_KIND_RUN);

  static const char body[REJOIN_MESH_MAX_BODY + 1];
  static const uint32_t hosts[11];
  assert(rejoin_mesh_is_connected(pod, 0) && !rejoin_mesh_is_connected(pod, 1));
  IS(rejoin_mesh_set_reliable(pod, true), OK);
  IS(rejoin_mesh_send(pod, 0, 1, 1, body, sizeof body - 1), OK);
  IS(rejoin_mesh_send(pod, 0, 1, 1, NULL, 0), OK);
  IS(rejoin_mesh_send(pod, 0, 1, 1, body, sizeof body), TOO_LARGE);
  IS(rejoin_mesh_send(pod, 0, 1, 1, NULL, 1), NULL_POINTER);
  IS(rejoin_mesh_send(pod, 0, 0, 1, body, 1), INVALID);
  IS(rejoin_mesh_send(pod, 2, 1, 1, body, 1), NOT_CONNECTED);
  IS(rejoin_mesh_send_multiple(pod, hosts, 11, 1, 1, body, 1), INVALID);
  IS(rejoin_mesh_broadcast(pod, 1, 1, body, SIZE_MAX), TOO_LARGE);
  IS(rejoin_mesh_note_damage(pod), OK);
  IS(rejoin_mesh_leave(pod), OK);
  assert(pump_until(pod, REJOIN_MESH_EVENT_KIND_HOST_DISCONNECTED).host == 0);
  rejoin_mesh_close(pod);
  rejoin_mesh_close(NULL);
}

static RejoinMeshNubBlock block;

static RejoinMeshNubStatus command(RejoinMeshNub *nub, uint32_t function, const void *request, size_t size) {
  block.function = function;
  block.length = (uint32_t)size;
  memcpy(block.buffer, request, size);
  return rejoin_mesh_nub_command(nub, &block);
}

static void check_nub(void) {
  RejoinMeshNub *nub;
  IS(rejoin_mesh_nub_open("::1", &nub), INVALID);
  IS(rejoin_mesh_nub_open("127.0.0.1", &nub), OK);
  assert(rejoin_mesh_nub_command(nub, NULL) == REJOIN_MESH_NUB_STATUS_NULL_POINTER);
  assert(command(NULL, REJOIN_MESH_NUB_FUNCTION_CLOSE, "", 0) == REJOIN_MESH_NUB_STATUS_NULL_POINTER);
  assert(command(nub, 99, "", 0) == REJOIN_MESH_NUB_STATUS_BAD_FUNCTION);

  RejoinMeshNubEndpoint any_port = {{0}, 0};
  uint32_t handle;
  assert(command(nub, REJOIN_MESH_NUB_FUNCTION_LISTEN, &any_port, sizeof any_port) == REJOIN_MESH_NUB_STATUS_OK);
  memcpy(&handle, block.buffer, block.length);
  command(nub, REJOIN_MESH_NUB_FUNCTION_CHECK, &handle, sizeof handle);
  assert(block.status == REJOIN_MESH_NUB_STATUS_PENDING);
  rejoin_mesh_nub_close(nub);
}

int main(int argc, char **argv) {
  assert(argc == 2);
  check_nub();
  check_manager(argv[1]);
}
