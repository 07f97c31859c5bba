/* Plays the engine's part, and checks each answer. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "guard.h"

#define CHECK(condition)                                                     \
    do {                                                                     \
        if (!(condition)) {                                                  \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(EXIT_FAILURE);                                              \
        }                                                                    \
    } while (0)

static const char *const NAMES[] = {"idle", "go to", "shoot", "restock"};

/* One frame: tell the guard the facts, let it think, and read what it wants. */
static GuardAction frame(Guard *guard, GuardFacts facts) {
    GuardAction action;
    CHECK(guard_set_facts(guard, facts) == GUARD_OK);
    CHECK(guard_tick(guard, 1.0 / 60.0) == GUARD_OK);
    CHECK(guard_action(guard, &action) == GUARD_OK);
    printf("ticket %d: %s", (int)action.ticket, NAMES[action.kind]);
    if (action.kind == GUARD_GO_TO) printf(" %d", (int)action.post);
    printf("\n");
    return action;
}

static void an_enemy_interrupts_the_patrol(Guard *guard) {
    GuardFacts facts = {.post = 1, .ammo = 0, .enemy_near = 0};
    GuardAction patrol = frame(guard, facts);
    CHECK(patrol.kind == GUARD_GO_TO && patrol.post == 2);
    CHECK(frame(guard, facts).ticket == patrol.ticket);

    facts.enemy_near = 1;
    GuardAction action = frame(guard, facts);
    CHECK(action.kind == GUARD_GO_TO && action.post == 0);
    CHECK(guard_finish(guard, patrol.ticket, 1) == GUARD_STALE_TICKET);

    facts.post = 0;
    CHECK(guard_finish(guard, action.ticket, 1) == GUARD_OK);
    action = frame(guard, facts);
    CHECK(action.kind == GUARD_RESTOCK);

    facts.ammo = 3;
    CHECK(guard_finish(guard, action.ticket, 1) == GUARD_OK);
    CHECK(frame(guard, facts).kind == GUARD_SHOOT);
}

static void bad_arguments_are_refused(Guard *guard) {
    CHECK(guard_tick(NULL, 0.1) == GUARD_BAD_ARGUMENT);
    CHECK(guard_tick(guard, -1.0) == GUARD_BAD_ARGUMENT);
    CHECK(guard_tick(guard, NAN) == GUARD_BAD_ARGUMENT);
    CHECK(guard_tick(guard, INFINITY) == GUARD_BAD_ARGUMENT);
    CHECK(guard_action(guard, NULL) == GUARD_BAD_ARGUMENT);
    CHECK(guard_tick(guard, 0.0) == GUARD_OK);
    guard_destroy(NULL);
}

static void a_panic_stops_only_that_guard(Guard *guard, Guard *other) {
    GuardAction action;
    CHECK(guard_test_panic(guard) == GUARD_PANICKED);
    CHECK(guard_tick(guard, 0.1) == GUARD_PANICKED);
    CHECK(guard_action(guard, &action) == GUARD_PANICKED && action.kind == GUARD_IDLE);
    CHECK(frame(other, (GuardFacts){.post = 3, .ammo = 1, .enemy_near = 0}).post == 1);
}

int main(void) {
    Guard *guard = guard_create(), *other = guard_create();
    CHECK(guard != NULL && other != NULL);
    an_enemy_interrupts_the_patrol(guard);
    bad_arguments_are_refused(guard);
    a_panic_stops_only_that_guard(guard, other);
    guard_destroy(guard);
    guard_destroy(other);
    return EXIT_SUCCESS;
}
