/* A planning guard, for any engine that can load a C library.
 *
 * A Guard pointer is null or comes from guard_create, and is not used after guard_destroy. Calls on
 * one guard must not overlap. Different guards may be used on different threads at once. */
#ifndef GUARD_H
#define GUARD_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Guard Guard;

typedef enum {
    GUARD_OK,
    GUARD_BAD_ARGUMENT, /* A null pointer, or a time that is no duration. The guard is unchanged. */
    GUARD_STALE_TICKET, /* That action has already ended or been halted. The guard is unchanged. */
    GUARD_PANICKED      /* The domain has a bug. Every later call says the same: destroy the guard. */
} GuardResult;

typedef struct {
    uint32_t post; /* Where it stands: 0 is the depot, and 1 to 3 are its round. */
    uint32_t ammo;
    uint32_t enemy_near; /* Zero or not. */
} GuardFacts;

typedef enum { GUARD_IDLE, GUARD_GO_TO, GUARD_SHOOT, GUARD_RESTOCK } GuardActionKind;

typedef struct {
    uint64_t ticket; /* Zero when idle. When it changes, stop the old action and start this one. */
    GuardActionKind kind;
    uint32_t post; /* For GUARD_GO_TO. */
} GuardAction;

/* Returns null if the domain panics. */
Guard *guard_create(void);

/* Takes null too. */
void guard_destroy(Guard *guard);

GuardResult guard_set_facts(Guard *guard, GuardFacts facts);

/* Thinks once, `seconds` of game time after it last did. */
GuardResult guard_tick(Guard *guard, double seconds);

/* Writes what the guard is doing to `out`: GUARD_IDLE if nothing, or on an error. */
GuardResult guard_action(Guard *guard, GuardAction *out);

/* Reports how an action ended. */
GuardResult guard_finish(Guard *guard, uint64_t ticket, uint32_t succeeded);

/* Panics inside the library, to try out how your engine takes GUARD_PANICKED. */
GuardResult guard_test_panic(Guard *guard);

#ifdef __cplusplus
}
#endif

#endif
