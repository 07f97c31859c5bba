/* frames GUARDS FRAMES: the loop of c.rs, through the C API. */
#include <assert.h>
#include <stdlib.h>

#include "guard.h"

int main(int count, char **words) {
    assert(count == 3);
    unsigned size = atoi(words[1]), frames = atoi(words[2]);
    Guard **guards = malloc(size * sizeof *guards);
    for (unsigned place = 0; place < size; place++) guards[place] = guard_create();
    for (unsigned frame = 0; frame < frames; frame++) {
        for (unsigned place = 0; place < size; place++) {
            GuardFacts facts = {.post = 1, .ammo = 1, .enemy_near = (frame + place) / 32 % 2};
            GuardAction action;
            guard_set_facts(guards[place], facts);
            guard_tick(guards[place], 1.0 / 64);
            guard_action(guards[place], &action);
            assert(action.kind == (facts.enemy_near ? GUARD_SHOOT : GUARD_GO_TO));
        }
    }
    for (unsigned place = 0; place < size; place++) guard_destroy(guards[place]);
    free(guards);
}
